"""The rate limit of every channel: in bounded memory, and with CARLORE_REDIS_URL across replicas too."""

import time
from collections.abc import Callable, Hashable

from cachetools import LRUCache

from core.settings import Settings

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


class SharedAllowance(Allowance):
    """An allowance that all replicas draw on. This one's own count is what still holds while Redis is away."""

    def __init__(self, per_minute: int, name: str, redis_url: str) -> None:
        from bot.replicas import SharedRate

        super().__init__(per_minute)
        self._shared = SharedRate(redis_url, name, per_minute)

    def take(self, caller: Hashable) -> bool:
        """Count one use, unless the caller has none left here or on all replicas together."""
        return not super().measure_wait(caller) and self._shared.take(caller) and super().take(caller)

    def measure_wait(self, caller: Hashable) -> float:
        """Give the seconds until a caller has a use again."""
        return max(super().measure_wait(caller), self._shared.measure_wait(caller))


def make_allowance(per_minute: int, name: str) -> Allowance:
    """Make an allowance, which replicas share by its name if the settings name a Redis."""
    redis_url = Settings().redis_url
    return SharedAllowance(per_minute, name, redis_url) if redis_url else Allowance(per_minute)
