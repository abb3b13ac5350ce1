"""What every page shares: templates, words, the navigation and the running bot."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic import TypeAdapter

from actions.replies import WebAddress
from actions.wording import Wording
from bot.console.navigation import Entry
from bot.console.words import Words
from bot.conversations import Bot

if TYPE_CHECKING:
    from core.engine import Engine

ROOT = "/console"
STATIC = Path(__file__).with_name("static")

_WEB_ADDRESS: TypeAdapter[str | None] = TypeAdapter(WebAddress)


@dataclass(slots=True)
class Site:
    """The console's parts. `engine` and `bot` are None while Carlore starts."""

    templates: Environment
    words: Words
    bot_wording: Wording
    navigation: Sequence[tuple[str, Entry]]  # each with the name of its page
    engine: "Engine | None" = None
    bot: Bot | None = None


def link(path: str, /, **query: object) -> str:
    """Give the address of a console path, leaving out blank parameters and repeating those that are lists."""
    given = {name: value for name, value in query.items() if value is not None and value != ""}
    return f"{ROOT}{path}?{urlencode(given, doseq=True, errors='replace')}".removesuffix("?")


def make_templates() -> Environment:
    """Make the templates' environment, in which every value is escaped and an unknown name is an error."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["link"] = link
    templates.filters.update(number="{:,}".format, percent=_write_percent, day=_write_day, web_address=keep_web_address)
    return templates


def _write_percent(share: float) -> str:
    if 0 < share < 0.0005:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def _write_day(day: date | None) -> str:
    return day.isoformat()[:10] if day else ""


def keep_web_address(url: str | None) -> str | None:
    """Give a post's address if it leads to the web, and not, say, to a script."""
    return _WEB_ADDRESS.validate_python(url)
