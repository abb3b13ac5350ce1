"""Look up: a customer's words in, and on one screen all that the forum has on them."""

from bot.console import Entry
from bot.console.pages.lookup.routes import router

navigation = (Entry("/lookup", "title", order=0, icon="search"),)

__all__ = ["navigation", "router"]
