"""Telegram as a channel."""

from bot.channels.telegram.running import run_telegram

__all__ = ["run_telegram"]
