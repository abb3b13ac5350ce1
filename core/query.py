"""What a question asks, in the form that the engine and Rasa share."""

from dataclasses import dataclass
from typing import Literal

from core.car import Car
from core.language import Language

MAX_QUESTION_LENGTH = 4096  # characters: Telegram's own limit, and eight times a long opening post

Kind = Literal["fault", "howto", "fact"]
Urgency = Literal["stop", "check"]  # stop safely now, or have the car checked before it is driven


@dataclass(frozen=True, slots=True)
class Slot:
    """A part, symptom, condition, repair or aspect in a question. `key` is its lexicon key, or else its own words."""

    kind: str
    key: str
    label: str

    @property
    def token(self) -> str:
        """What the index finds it by."""
        return ("@" if self.kind == "code" else "#") + self.key


@dataclass(frozen=True, slots=True)
class Build:
    """The year, engine and gearbox of a car, as far as a text tells."""

    year: int | None = None
    engine: str | None = None
    gearbox: str | None = None

    @property
    def labels(self) -> list[str]:
        """The year and the engine, as they are written in both languages."""
        return [str(value).upper() for value in (self.year, self.engine) if value]


@dataclass(frozen=True, slots=True)
class Query:
    """A parsed question. Follow-ups make new ones from it, with `core.parsing.editing`."""

    text: str
    language: Language
    cars: tuple[Car, ...] = ()
    ambiguous: tuple[Car, ...] = ()  # the candidates, when the first car's name fits several
    rest: str = ""  # the folded text without its car, unless it compares several
    words: tuple[str, ...] = ()  # what is left to search for: none when the text only names a car
    plain_words: tuple[str, ...] = ()  # those of them that are no part of a lexicon term
    slots: tuple[Slot, ...] = ()
    denied: frozenset[str] = frozenset()  # keys of the conditions and symptoms that the asker denies
    tried: frozenset[str] = frozenset()  # keys of the repairs that the asker has made
    ruled_out: frozenset[str] = frozenset()  # keys of the fixes that were checked or are called fine; none is a slot
    troubled: frozenset[str] = frozenset()  # keys that stand beside a symptom, which outweighs a "fine" elsewhere
    codes: tuple[str, ...] = ()
    build: Build = Build()
    kind: Kind = "fact"
    topic: Slot | None = None  # the slot that the question is mainly about
    urgency: Urgency | None = None  # the parser knows "check" from the lexicon, and "stop" takes the encoder
    notes: tuple[str, ...] = ()  # the asker's details that are kept, and not searched for
    narrowed: bool = False  # to a demand
    corrections: tuple[tuple[str, str], ...] = ()  # each typo, folded, and what `rest` has in its place

    @property
    def candidates(self) -> tuple[str, ...]:
        """The keys of the cars that the first name may mean, likeliest first."""
        return tuple(car.key for car in self.ambiguous or self.cars[:1])

    @property
    def has_terms(self) -> bool:
        """Whether it names anything but a car: a slot, what is not the case, a code or a build."""
        return bool(self.slots or self.denied or self.ruled_out or self.codes) or self.build != Build()

    def list_keys(self, *kinds: str) -> set[str]:
        """Give the keys of the slots of some kinds."""
        return {slot.key for slot in self.slots if slot.kind in kinds}

    @property
    def set_aside(self) -> frozenset[str]:
        """The fixes that come after the others: tried, or ruled out."""
        return self.tried | self.ruled_out

    @property
    def safety(self) -> bool:
        """Whether the question calls for either warning."""
        return self.urgency is not None
