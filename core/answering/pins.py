"""Which of the staff's pinned answers a question gets."""

from collections.abc import Iterable

from core.answers import Pin
from core.lexicon import Lexicon
from core.parsing.query import Query
from core.text.words import stem

MOST_PINS = 2


def list_pin_needs(query: Query, lexicon: Lexicon) -> frozenset[str]:
    """List what a question must hold to get an answer pinned for this one: its terms and codes, or else its words."""
    named = {f"#{slot.key}" for slot in query.slots if slot.key in lexicon.terms} | {f"@{code}" for code in query.codes}
    return frozenset(named or map(stem, query.words))


def match_pins(pins: Iterable[Pin], query: Query, lexicon: Lexicon) -> tuple[Pin, ...]:
    """Find the pins for a question's car, brand or any car whose needs it holds, the most exact first."""
    cars = {None, *(key for car in query.cars for key in (car.key, car.brand_key))}
    held = {f"#{kin}" for slot in query.slots for kin in lexicon.trace(slot.key)}
    held |= {f"@{code}" for code in query.codes} | set(map(stem, query.words))
    fitting = (pin for pin in pins if pin.car in cars and pin.needs and pin.needs <= held)
    ranked = sorted(fitting, key=lambda pin: (pin.language != query.language, -len(pin.needs), pin.car is None))
    return tuple(ranked[:MOST_PINS])
