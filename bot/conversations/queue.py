"""Whose turn it is: one at a time in a conversation, a few at a time in all, and a bounded queue for the rest."""

import asyncio
import math
from collections.abc import AsyncIterator, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from actions.replies import Notice
from bot.monitoring import WAITING
from bot.replicas import RedisLocks
from core.errors import CarloreError

TURNS_AT_ONCE = 4  # keeps Rasa and the engine both at work; more would only wait inside them, out of sight
LONGEST_STAY = 1.5  # times a turn's limit, with its wait: the last in line has half the limit left for its turn


class BusyError(CarloreError):
    """A turn has found no place, and has changed nothing. `warning` is set if its message tells of a danger."""

    warning: Notice | None = None

    def __init__(self) -> None:
        super().__init__("Carlore is busy. Please try again in a moment.")


class TurnQueue:
    """Lets turns in by arrival, until the queue is full. With `shared_locks`, replicas take turns too."""

    def __init__(self, shared_locks: RedisLocks | None) -> None:
        self._shared_locks = shared_locks
        self.max_waiting = math.inf  # `serve` sets the bound; a terminal has one user
        self._places, self._waiting = asyncio.Semaphore(TURNS_AT_ONCE), 0
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def admit(self, conversation: Hashable, seconds: float) -> AsyncIterator[float]:
        """Hold a place for a turn that may wait some seconds and take as many, and give the loop's time of its end.

        The clock starts before the lock, so that messages queued behind a stalled one do not each take their full time.
        """
        loop = asyncio.get_running_loop()
        arrived = loop.time()
        async with AsyncExitStack() as held:
            # The conversation's own lock comes first, so that one sender can fill only one place in the queue.
            await held.enter_async_context(self._locks.setdefault(conversation, asyncio.Lock()))
            try:
                async with asyncio.timeout_at(arrived + seconds):
                    if self._shared_locks:
                        await held.enter_async_context(self._shared_locks.hold(conversation, seconds * LONGEST_STAY))
                    await self._wait_for_place()
                    held.callback(self._places.release)
            except TimeoutError:
                raise BusyError from None
            yield min(loop.time() + seconds, arrived + seconds * LONGEST_STAY)

    async def _wait_for_place(self) -> None:
        if self._places.locked() and self._waiting >= self.max_waiting:
            raise BusyError
        self._waiting += 1
        try:
            with WAITING.track_inprogress():
                await self._places.acquire()
        finally:
            self._waiting -= 1
