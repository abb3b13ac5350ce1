"""Whose turn it is: one at a time in a conversation, a few at a time in all, and a bounded queue for the rest."""

import asyncio
import math
from collections.abc import AsyncIterator, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from bot.monitoring.metrics import WAITING
from core.errors import CarloreError

if TYPE_CHECKING:
    from bot.replicas.sharing import Commons

TURNS_AT_ONCE = 4  # keeps Rasa and the engine both at work; more would only wait inside them, out of sight
WAITING_SHARE = 0.8  # of a turn's time limit, which leaves enough for the turn itself


class BusyError(CarloreError):
    """A turn has found no place, and has changed nothing."""

    def __init__(self) -> None:
        super().__init__("Carlore is busy. Please try again in a moment.")


class Turnstile:
    """Lets turns in, first come first served. With `commons`, a conversation also takes turns between replicas."""

    def __init__(self, commons: "Commons | None") -> None:
        self.commons, self.max_waiting = commons, math.inf  # `serve` sets the bound; a terminal has one user
        self._places, self._waiting = asyncio.Semaphore(TURNS_AT_ONCE), 0
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def admit(self, conversation: Hashable, seconds: float) -> AsyncIterator[None]:
        """Hold a place for a turn that has some seconds in all. Refuse at once if the queue is full."""
        latest = asyncio.get_running_loop().time() + seconds * WAITING_SHARE
        async with AsyncExitStack() as held:
            # The conversation's own lock comes first, so that one sender can fill only one place in the queue.
            await held.enter_async_context(self._locks.setdefault(conversation, asyncio.Lock()))
            try:
                async with asyncio.timeout_at(latest):
                    if self.commons:
                        await held.enter_async_context(self.commons.hold(conversation, seconds))
                    await self._wait_for_place()
                    held.callback(self._places.release)
            except TimeoutError:
                raise BusyError from None
            yield

    async def _wait_for_place(self) -> None:
        if self._places.locked() and self._waiting >= self.max_waiting:
            raise BusyError
        self._waiting += 1
        try:
            with WAITING.track_inprogress():
                await self._places.acquire()
        finally:
            self._waiting -= 1
