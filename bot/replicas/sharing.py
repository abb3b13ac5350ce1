"""Rate limits and locks in Redis. While it is away, each replica goes by its own."""

import hashlib
import time
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache
from typing import Any

import redis
import redis.asyncio
from limits import RateLimitItemPerMinute
from limits.storage import RedisStorage
from limits.strategies import MovingWindowRateLimiter
from redis.exceptions import LockNotOwnedError

from bot.monitoring.outages import Outage

TIMEOUT_SECONDS = 0.5  # a rate is checked on the event loop, which stands still this long if Redis hangs
RETRY_SECONDS = 5  # so it stands still for a tenth of the time at most
LOCK_POLL_SECONDS = 0.02  # a fraction of a turn

_TIMEOUTS: dict[str, Any] = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}


class _Breaker:
    """Keeps callers away from Redis for a while after it has failed."""

    def __init__(self) -> None:
        self._outage, self._retry_at = Outage("redis"), 0.0

    @property
    def is_closed(self) -> bool:
        return time.monotonic() >= self._retry_at

    @contextmanager
    def absorb_faults(self) -> Iterator[None]:
        try:
            yield
        except redis.RedisError as error:
            self._retry_at = time.monotonic() + RETRY_SECONDS
            self._outage.begin(f"Cannot use Redis, so this replica keeps its own rates and locks for now: {error}")
        else:
            self._outage.end()


@cache
def _find_breaker(url: str) -> _Breaker:
    return _Breaker()


class SharedRate:
    """Each caller's uses in the last minute, on all replicas. Redis learns only a hash of the caller."""

    def __init__(self, url: str, name: str, per_minute: int) -> None:
        self._breaker, self._name, self._rate = _find_breaker(url), name, RateLimitItemPerMinute(per_minute)
        self._window = MovingWindowRateLimiter(RedisStorage(url, key_prefix="carlore:rate", **_TIMEOUTS))

    def take(self, caller: Hashable) -> bool:
        """Count one use, unless Redis says that the caller has none left."""
        if self._breaker.is_closed:
            with self._breaker.absorb_faults():
                return self._window.hit(self._rate, self._name, _digest(caller))
        return True

    def measure_wait(self, caller: Hashable) -> float:
        """Give the seconds until a caller has a use again."""
        if self._breaker.is_closed:
            with self._breaker.absorb_faults():
                window = self._window.get_window_stats(self._rate, self._name, _digest(caller))
                return 0 if window.remaining else max(window.reset_time - time.time(), 0)
        return 0


class Commons:
    """Locks for all replicas, by hashed names. Each ends with its lifetime, so a dead replica's does too."""

    def __init__(self, url: str) -> None:
        self._breaker, self._redis = _find_breaker(url), redis.asyncio.Redis.from_url(url, **_TIMEOUTS)

    @asynccontextmanager
    async def hold(self, name: Hashable, lifetime: float) -> AsyncIterator[None]:
        """Wait for a lock, and hold it until the block ends."""
        lock = self._redis.lock(f"carlore:lock:{_digest(name)}", lifetime, LOCK_POLL_SECONDS, thread_local=False)
        held = False
        if self._breaker.is_closed:
            with self._breaker.absorb_faults():
                held = await lock.acquire()
        try:
            yield
        finally:
            if held:
                with self._breaker.absorb_faults(), suppress(LockNotOwnedError):
                    await lock.release()

    async def aclose(self) -> None:
        """Close the connections."""
        await self._redis.aclose()


def _digest(name: Hashable) -> str:
    return hashlib.sha256(ascii(name).encode()).hexdigest()[:32]
