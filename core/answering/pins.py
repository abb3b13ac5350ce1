"""Which of the staff's pinned answers a question gets."""

from collections.abc import Collection, Iterable

from core.answers import Pin
from core.errors import CarloreError
from core.language import Language
from core.parsing.reader import Reader
from core.query import Query
from core.storage.tables import read_clock
from core.text.lexicon import Lexicon
from core.text.privacy import mask_personal_details
from core.text.words import stem
from core.threads import make_id

MOST_PINS = 2
MAX_PIN_LENGTH = 800  # characters: two pins and an answer fit one Telegram message
KEPT_QUESTION_LENGTH = 200  # enough to recognise it by


def list_pin_needs(query: Query, lexicon: Lexicon) -> frozenset[str]:
    """List what a question must hold to get an answer pinned for this one: its terms and codes, or else its words."""
    named = {f"#{slot.key}" for slot in query.slots if slot.key in lexicon.terms} | {f"@{code}" for code in query.codes}
    return frozenset(named or map(stem, query.words))


def name_need(need: str, lexicon: Lexicon, language: Language) -> str:
    """Name one of a pin's needs for a user."""
    if need.startswith("#"):
        return lexicon.label(need[1:], language)
    return need[1:].upper() if need.startswith("@") else need


def make_pin(query: Query, reader: Reader, needs: Collection[str], car: str | None, text: str, agent: str) -> Pin:
    """Make a pin for the questions that hold some of this one's needs. The same pin always gets the same id."""
    if not (kept := list_pin_needs(query, reader.lexicon).intersection(needs)):
        raise CarloreError("A pin needs at least one of its question's terms.")
    if not 0 < len(text) <= MAX_PIN_LENGTH:
        raise CarloreError(f"A pinned answer has 1 to {MAX_PIN_LENGTH} characters.")
    question = " ".join(mask_personal_details(query.text, reader.privacy).split())[:KEPT_QUESTION_LENGTH]
    return Pin(make_id(car, text, *sorted(kept)), question, car, kept, query.language, text, agent, read_clock())


def match_pins(pins: Iterable[Pin], query: Query, lexicon: Lexicon) -> tuple[Pin, ...]:
    """Find the pins for a question's car, brand or any car whose needs it holds, the most exact first."""
    cars = {None, *(key for car in query.cars for key in (car.key, car.brand_key))}
    held = {f"#{kin}" for slot in query.slots for kin in lexicon.trace(slot.key)}
    held |= {f"@{code}" for code in query.codes} | set(map(stem, query.words))
    fitting = (pin for pin in pins if pin.car in cars and pin.needs and pin.needs <= held)
    ranked = sorted(fitting, key=lambda pin: (pin.language != query.language, -len(pin.needs), pin.car is None))
    return tuple(ranked[:MOST_PINS])
