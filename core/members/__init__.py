"""The members study."""
