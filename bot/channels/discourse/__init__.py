"""A Discourse forum: its webhook, and the bot's replies to its new topics."""

from bot.channels.discourse.replying import Replier
from bot.channels.discourse.webhook import Changes, add_webhook

__all__ = ["Changes", "Replier", "add_webhook"]
