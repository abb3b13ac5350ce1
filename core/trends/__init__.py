"""The trends study."""
