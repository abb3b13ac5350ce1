"""What the bot works with."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from actions.wording import Phrases, Wording, load_phrases, load_wording
from core.settings import Settings

if TYPE_CHECKING:
    from core.engine import Engine


@dataclass(frozen=True, slots=True)
class Desk:
    """The engine, and the words to put its answers in."""

    engine: "Engine"
    wording: Wording
    phrases: Phrases


def make_desk(engine: "Engine", settings: Settings) -> Desk:
    """Put a home's words beside its engine."""
    return Desk(engine, load_wording(settings.home), load_phrases(settings.home))
