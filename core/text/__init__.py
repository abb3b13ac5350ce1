"""Plain text work that every stage shares."""
