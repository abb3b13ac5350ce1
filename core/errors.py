"""Errors that a user can mend."""


class CarloreError(Exception):
    """A mistake in input or set-up, worded as the one line that the user sees."""
