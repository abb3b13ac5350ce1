"""The one conversation service under every channel."""

from bot.conversations.running import Bot, open_bot
from bot.conversations.service import MAX_MESSAGE_LENGTH, Command, ConversationService, Setting
from bot.conversations.transcript import Message, Turn

__all__ = ["MAX_MESSAGE_LENGTH", "Bot", "Command", "ConversationService", "Message", "Setting", "Turn", "open_bot"]
