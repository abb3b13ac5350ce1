"""The engine: it stores a forum, mines it and answers questions about it."""
