"""The rate limit of every channel: in bounded memory, and with a Redis across replicas too."""

import math
import time
from collections.abc import Callable, Hashable

from cachetools import LRUCache
from limits import RateLimitItemPerMinute
from limits.storage import RedisStorage
from limits.strategies import MovingWindowRateLimiter

from bot.replicas import REDIS_TIMEOUTS, find_breaker, hash_name

MAX_CALLERS = 50_000  # of each limit; past it the longest silent is forgotten, whose bucket has refilled anyway


class RateLimit:
    """So many of `what` a minute for each caller. Replicas share it by `what`, and go on alone while Redis is away."""

    def __init__(
        self, per_minute: int, what: str, redis_url: str | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.per_minute, self.what, self._clock = per_minute, what, clock
        # Token buckets, and not the `MemoryStorage` of limits 5.8. That has no bound, its moving window never drops a
        # caller, and its thread walks all callers every 10 ms: 35 to 70% of a core at 50,000, by the strategy.
        self._buckets: LRUCache[Hashable, tuple[float, float]] = LRUCache(MAX_CALLERS)
        self._shared = _SharedWindow(per_minute, what, redis_url) if redis_url else None

    def take(self, caller: Hashable) -> bool:
        """Count one use, unless the caller has none left here or on all replicas together."""
        now = self._clock()
        if (left := self._count_left(caller, now)) < 1 or (self._shared and not self._shared.take(caller)):
            return False
        self._buckets[caller] = left - 1, now
        return True

    def measure_wait(self, caller: Hashable) -> float:
        """Give the seconds until a caller has a use again."""
        here = (1 - self._count_left(caller, self._clock())) * 60 / self.per_minute
        return max(here, self._shared.measure_wait(caller) if self._shared else 0, 0)

    def find_retry_after(self, caller: Hashable) -> int:
        """Give the whole seconds that a refused caller is told to wait."""
        return max(math.ceil(self.measure_wait(caller)), 1)

    def _count_left(self, caller: Hashable, now: float) -> float:
        left, then = self._buckets.get(caller, (self.per_minute, now))
        return min(self.per_minute, left + (now - then) * self.per_minute / 60)


class _SharedWindow:
    """Each caller's uses in the last minute, on all replicas. Redis learns only a hash of the caller."""

    def __init__(self, per_minute: int, what: str, url: str) -> None:
        self._breaker, self._what, self._rate = find_breaker(url), what, RateLimitItemPerMinute(per_minute)
        self._window = MovingWindowRateLimiter(RedisStorage(url, key_prefix="carlore:rate", **REDIS_TIMEOUTS))

    def take(self, caller: Hashable) -> bool:
        if self._breaker.is_closed:
            with self._breaker.absorb_faults():
                return self._window.hit(self._rate, self._what, hash_name(caller))
        return True

    def measure_wait(self, caller: Hashable) -> float:
        if self._breaker.is_closed:
            with self._breaker.absorb_faults():
                window = self._window.get_window_stats(self._rate, self._what, hash_name(caller))
                return 0 if window.remaining else window.reset_time - time.time()
        return 0
