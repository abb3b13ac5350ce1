"""The agents' console. `bot.console.pages` says how to add a page."""

from bot.console.navigation import Entry
from bot.console.visit import Visit, Visiting

__all__ = ["Entry", "Visit", "Visiting"]
