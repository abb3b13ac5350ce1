"""What lets several `carlore serve` processes act as one: locks and rates in Redis, and work that only one may do."""

import asyncio
import hashlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import redis
import redis.asyncio
from filelock import FileLock, Timeout
from limits import RateLimitItemPerMinute
from limits.storage import RedisStorage
from limits.strategies import MovingWindowRateLimiter
from redis.exceptions import LockNotOwnedError
from sqlalchemy import URL

from bot.monitoring import DUTIES, Outage
from core.settings import Settings
from core.storage.database import CONNECT_OPTIONS, locate_parts

TIMEOUT_SECONDS = 0.5  # a rate is checked on the event loop, which stands still this long if Redis hangs
RETRY_SECONDS = 5  # so it stands still for a tenth of the time at most
LOCK_POLL_SECONDS = 0.02  # a fraction of a turn

_TIMEOUTS: dict[str, Any] = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}

CHECK_SECONDS = 1  # between tries for a duty, and between its holder's signs of life
SILENCE_SECONDS = 15  # then PostgreSQL frees the duty; a holder that is cut off finds that out well before

Check = Callable[[], Awaitable[object]]

logger = logging.getLogger(__name__)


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


class RedisStore:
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


async def do_alone(duty: str, settings: Settings, work: Callable[[], Awaitable[object]]) -> None:
    """Wait for a duty, and do its work to the end. If the duty is lost, stop the work and wait for it again."""
    url = locate_parts(settings.database)["forum"]
    DUTIES.labels(duty).set(0)
    while True:
        is_file = url.get_backend_name() == "sqlite"
        async with _lock_file(Path(f"{url.database}.{duty}.lock")) if is_file else _lock_session(url, duty) as check:
            if check and await _work_while_held(duty, work, check):
                return
        await asyncio.sleep(CHECK_SECONDS)


async def _work_while_held(duty: str, work: Callable[[], Awaitable[object]], check: Check) -> bool:
    logger.info("This replica has the duty %r.", duty, extra={"duty": duty})
    working = asyncio.ensure_future(work())
    DUTIES.labels(duty).set(1)
    try:
        while not (await asyncio.wait([working], timeout=CHECK_SECONDS))[0]:
            if not await check():
                logger.warning("This replica has lost the duty %r with the database.", duty, extra={"duty": duty})
                return False
        working.result()
        return True
    finally:
        DUTIES.labels(duty).set(0)
        working.cancel()
        await asyncio.wait([working])


@asynccontextmanager
async def _lock_file(path: Path) -> AsyncIterator[Check | None]:
    """Try for a lock among the processes of one machine."""
    lock = FileLock(path, blocking=False)

    async def check() -> bool:
        return lock.is_locked

    with suppress(Timeout, OSError):
        lock.acquire()
    try:
        yield check if lock.is_locked else None
    finally:
        lock.release()


@asynccontextmanager
async def _lock_session(url: URL, duty: str) -> AsyncIterator[Check | None]:
    """Try for an advisory lock, on a connection of its own."""
    import psycopg

    async def check() -> bool:
        with suppress(psycopg.Error):
            return bool(connection and await connection.execute("SELECT 1"))
        return False

    options: dict[str, Any] = url.translate_connect_args(username="user", database="dbname") | dict(url.query)
    connection, held = None, False
    try:
        with suppress(psycopg.OperationalError):  # an outage, which is logged where turns meet it
            connection = await psycopg.AsyncConnection.connect(autocommit=True, **options | CONNECT_OPTIONS)
            with suppress(psycopg.errors.UndefinedObject):  # before PostgreSQL 14, only TCP finds a silent holder
                await connection.execute(f"SET idle_session_timeout = '{SILENCE_SECONDS}s'")
            tried = await connection.execute("SELECT pg_try_advisory_lock(hashtext(%s))", [f"carlore {duty}"])
            held = await tried.fetchone() == (True,)
        yield check if held else None
    finally:
        if connection:
            await connection.close()
