"""Where an action leaves its reply, so that Rasa carries only an id and keeps no text of the forum."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from actions.replies import Reply, Slots
from actions.views import Request, View
from core.answers import Status
from core.language import Language


@dataclass(frozen=True, slots=True)
class Asked:
    """A question and how it was answered. It is `fresh` on the turn that asks it, and not on one that pages it."""

    text: str  # empty when only a car was named
    car: str | None  # a catalogue key
    topic: str | None  # one of `keys`
    keys: tuple[str, ...]  # the lexicon's keys of its terms
    status: Status
    language: Language
    solutions: tuple[str, ...] = ()  # the labels of those that were shown
    fresh: bool = False


@dataclass(frozen=True, slots=True)
class Outgoing:
    """A reply, what each of its buttons stands for by id, and the slots after it.

    With a `request`, `asked` is the answer that it is about, if there is one.
    """

    reply: Reply
    targets: Mapping[str, View]
    slots: Slots
    asked: Asked | None = None
    request: Request | None = None


class Outbox:
    """The turns that are being waited for. It is used from one event loop."""

    def __init__(self) -> None:
        self._turns: dict[str, Outgoing | None] = {}

    @contextmanager
    def expect(self) -> Iterator[str]:
        """Give a new turn's id, which is good until the block ends."""
        turn = secrets.token_hex(8)
        self._turns[turn] = None
        try:
            yield turn
        finally:
            del self._turns[turn]

    def is_expected(self, turn: str) -> bool:
        """Tell whether anyone still waits for a turn's reply."""
        return turn in self._turns

    def put(self, turn: str, outgoing: Outgoing) -> None:
        """Leave the reply to a turn that is expected."""
        self._turns[turn] = outgoing

    def take(self, turn: str) -> Outgoing | None:
        """Give a turn's reply, if an action has left one."""
        return self._turns.get(turn)
