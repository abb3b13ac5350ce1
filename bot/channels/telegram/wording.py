"""The channel's own lines, from `data/wording/telegram.yml` and the operator's overlay of it."""

from pathlib import Path
from typing import get_args

from telegram import BotCommand
from telegram.constants import BotCommandLimit

from actions.screens.page import shorten
from actions.wording import Wording
from bot.channels.telegram.reading import COMMANDS
from core.errors import CarloreError
from core.files import load_mapping
from core.text.folding import Language

_FILE = "wording/telegram.yml"


def load_telegram_wording(home: Path | None) -> Wording:
    """Load the lines, and refuse now an operator's line that would fail in a chat."""
    ours, lines = load_mapping(_FILE, None), load_mapping(_FILE, home)
    for name, versions in lines.items():
        if name not in ours:
            raise CarloreError(f"{_FILE}: there is no line named {name!r}.")
        blanks = {"car": "car"} if "{car}" in ours[name]["en"] else {}
        try:
            valid = all(versions[language].format(**blanks).strip() for language in get_args(Language))
        except (AttributeError, LookupError, TypeError, ValueError):
            valid = False
        if not valid:
            raise CarloreError(f"{_FILE}: {name!r} needs an `en` and a `zh` text, with no braces of their own.")
    return Wording({each: {name: versions[each] for name, versions in lines.items()} for each in get_args(Language)})


def list_menu(wording: Wording, language: Language) -> list[BotCommand]:
    """List the commands with what each does."""
    limit = BotCommandLimit.MAX_DESCRIPTION
    return [BotCommand(name, shorten(wording.say(language, f"menu_{name}"), limit)) for name in COMMANDS]
