"""The rate limit of every channel, in bounded memory."""

import time
from collections.abc import Callable, Hashable

from cachetools import LRUCache

MAX_CALLERS = 50_000  # of each limit; past it the longest silent is forgotten, whose allowance has refilled anyway


class Allowance:
    """A token bucket for each caller, which holds a minute's allowance and refills evenly."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_minute, self._clock = per_minute, clock
        self._buckets: LRUCache[Hashable, tuple[float, float]] = LRUCache(MAX_CALLERS)

    def take(self, caller: Hashable) -> bool:
        """Count one use, unless the caller has none left."""
        now = self._clock()
        if (left := self._count_left(caller, now)) >= 1:
            self._buckets[caller] = left - 1, now
        return left >= 1

    def measure_wait(self, caller: Hashable) -> float:
        """Give the seconds until a caller has a use again."""
        return max(1 - self._count_left(caller, self._clock()), 0) * 60 / self.per_minute

    def _count_left(self, caller: Hashable, now: float) -> float:
        left, then = self._buckets.get(caller, (self.per_minute, now))
        return min(self.per_minute, left + (now - then) * self.per_minute / 60)
