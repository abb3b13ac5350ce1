"""The channel's own lines, from `data/wording/telegram.yml` and the operator's overlay of it."""

from pathlib import Path

from telegram import BotCommand
from telegram.constants import BotCommandLimit

from actions.wording import Wording
from bot.channels.telegram.markup import shorten_label
from bot.channels.telegram.reading import COMMANDS
from bot.conversations.wording import load_paired_wording
from core.text.folding import Language


def load_telegram_wording(home: Path | None) -> Wording:
    """Load the lines."""
    return load_paired_wording("wording/telegram.yml", home)


def list_menu(wording: Wording, language: Language) -> list[BotCommand]:
    """List the commands with what each does."""
    limit = BotCommandLimit.MAX_DESCRIPTION
    return [BotCommand(name, shorten_label(wording.say(language, f"menu_{name}"), limit)) for name in COMMANDS]
