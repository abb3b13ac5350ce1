"""What passes between the conversation service and an action. Rasa carries only its id, and so no forum text."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from actions.context import Context
from actions.replies import Reply, Slots
from actions.views import Request, View
from core.answers import Status
from core.language import Language
from core.query import Query


@dataclass(frozen=True, slots=True)
class Asked:
    """A question and how it was answered. It is `fresh` on the turn that asks it, and not on one that pages it."""

    text: str  # empty when only a car was named
    car: str | None  # a catalogue key
    topic: str | None  # one of `keys`
    keys: tuple[str, ...]  # the lexicon's keys of its terms
    status: Status
    language: Language
    fresh: bool = False
    fixed_by: str | None = None  # the key of the solution that the user says has worked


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


@dataclass(slots=True)
class PendingTurn:
    """A turn that is waited for: its snapshot, its message as parsed, and the reply once an action has left it."""

    id: str
    context: Context
    said: Query
    outgoing: Outgoing | None = None


class Outbox:
    """The turns that are being waited for."""

    def __init__(self) -> None:
        self._turns: dict[str, PendingTurn] = {}

    @contextmanager
    def expect(self, context: Context, said: Query) -> Iterator[PendingTurn]:
        """Give a new turn, which can be found until the block ends."""
        turn = PendingTurn(secrets.token_hex(8), context, said)
        self._turns[turn.id] = turn
        try:
            yield turn
        finally:
            del self._turns[turn.id]

    def find(self, turn_id: str) -> PendingTurn | None:
        """Give a turn, if anyone still waits for its reply."""
        return self._turns.get(turn_id)
