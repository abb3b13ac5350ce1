"""The console's navigation, and the pages that it is gathered from."""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fastapi import APIRouter

from bot.console import pages

if TYPE_CHECKING:
    from bot.console.visit import Visit

SECTIONS = {"serve": 0, "study": 40, "improve": 80}  # each heading, and the lowest order under it


@dataclass(frozen=True, slots=True)
class Entry:
    """A link in the navigation, worded by a line of its page. `badge` is called every few seconds: keep it quick."""

    path: str
    line: str
    order: int
    icon: str = "page"  # one of those in `templates/ui.html`
    badge: "Callable[[Visit], int] | None" = None

    @property
    def section(self) -> str:
        """The heading that the link stands under."""
        return [name for name, lowest in SECTIONS.items() if lowest <= self.order][-1]


@dataclass(frozen=True, slots=True)
class Page:
    """A module of `bot.console.pages`."""

    name: str
    router: APIRouter
    navigation: Sequence[Entry]


def find_pages() -> list[Page]:
    """Import every page."""
    names = [module.name for module in pkgutil.iter_modules(pages.__path__)]
    modules = {name: importlib.import_module(f"{pages.__name__}.{name}") for name in names}
    return [
        Page(name, module.router, getattr(module, "navigation", ()))
        for name, module in modules.items()
        if hasattr(module, "router")
    ]
