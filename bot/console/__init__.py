"""The agents' console. `bot.console.pages` says how to add a page."""

from bot.console.visit import Entry, Visit, Visiting

__all__ = ["Entry", "Visit", "Visiting"]
