"""Where an action leaves its reply, so that Rasa carries only an id and keeps no text of the forum."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from actions.replies import Reply, Slots
from actions.views import View


@dataclass(frozen=True, slots=True)
class Outgoing:
    """A reply, what each of its buttons stands for by id, and the slots after it."""

    reply: Reply
    targets: Mapping[str, View]
    slots: Slots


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
