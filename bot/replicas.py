"""What lets several `carlore serve` processes act as one: locks in Redis, and jobs that only a leader does."""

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
from redis.exceptions import LockNotOwnedError
from sqlalchemy import URL

from bot.monitoring import LEADER, LEADER_LABEL, Outage
from core.settings import Settings
from core.storage.database import CONNECT_OPTIONS, locate_parts

TIMEOUT_SECONDS = 0.5  # a rate is checked on the event loop, which stands still this long if Redis hangs
RETRY_SECONDS = 5  # so it stands still for a tenth of the time at most
LOCK_POLL_SECONDS = 0.02  # a fraction of a turn

REDIS_TIMEOUTS: dict[str, Any] = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}

CHECK_SECONDS = 1  # between tries to lead a job, and between its leader's signs of life
SILENCE_SECONDS = 15  # then PostgreSQL frees the job's lock; a leader that is cut off finds that out well before

Check = Callable[[], Awaitable[object]]

logger = logging.getLogger(__name__)


class CircuitBreaker:
    """Keeps callers away from Redis for a while after it has failed."""

    def __init__(self) -> None:
        self._outage, self._retry_at = Outage("redis"), 0.0

    @property
    def is_closed(self) -> bool:
        """Whether Redis may be called."""
        return time.monotonic() >= self._retry_at

    @contextmanager
    def absorb_faults(self) -> Iterator[None]:
        """End a block quietly if Redis fails in it, and open the breaker."""
        try:
            yield
        except redis.RedisError as error:
            self._retry_at = time.monotonic() + RETRY_SECONDS
            self._outage.begin(f"Cannot use Redis, so this replica keeps its own rates and locks for now: {error}")
        else:
            self._outage.end()


@cache
def find_breaker(url: str) -> CircuitBreaker:
    """Give the one breaker of a Redis, so that a fault that one caller meets spares all the others."""
    return CircuitBreaker()


def hash_name(name: Hashable) -> str:
    """Name a caller or a conversation in Redis, which must not learn an address or a token."""
    return hashlib.sha256(ascii(name).encode()).hexdigest()[:32]


class RedisLocks:
    """Locks for all replicas, by hashed names. Each ends with its lifetime, so a dead replica's does too."""

    def __init__(self, url: str) -> None:
        self._breaker, self._redis = find_breaker(url), redis.asyncio.Redis.from_url(url, **REDIS_TIMEOUTS)

    @asynccontextmanager
    async def hold(self, name: Hashable, lifetime: float) -> AsyncIterator[None]:
        """Wait for a lock, and hold it until the block ends."""
        lock = self._redis.lock(f"carlore:lock:{hash_name(name)}", lifetime, LOCK_POLL_SECONDS, thread_local=False)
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


async def run_as_leader(job: str, settings: Settings, work: Callable[[], Awaitable[object]]) -> None:
    """Wait to be the one replica that does a job, and do it to the end. If the lock is lost, stop and wait again."""
    url = locate_parts(settings.database)["forum"]
    LEADER.labels(job).set(0)
    while True:
        is_file = url.get_backend_name() == "sqlite"
        async with _lock_file(Path(f"{url.database}.{job}.lock")) if is_file else _lock_session(url, job) as check:
            if check and await _work_while_held(job, work, check):
                return
        await asyncio.sleep(CHECK_SECONDS)


async def _work_while_held(job: str, work: Callable[[], Awaitable[object]], check: Check) -> bool:
    logger.info("This replica leads the job %r.", job, extra={LEADER_LABEL: job})
    working = asyncio.ensure_future(work())
    LEADER.labels(job).set(1)
    try:
        while not (await asyncio.wait([working], timeout=CHECK_SECONDS))[0]:
            if not await check():
                logger.warning("This replica has lost the job %r with the database.", job, extra={LEADER_LABEL: job})
                return False
        working.result()
        return True
    finally:
        LEADER.labels(job).set(0)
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
async def _lock_session(url: URL, job: str) -> AsyncIterator[Check | None]:
    """Try for an advisory lock, on a connection of its own."""
    import psycopg  # an extra, which only PostgreSQL needs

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
            tried = await connection.execute("SELECT pg_try_advisory_lock(hashtext(%s))", [f"carlore {job}"])
            held = await tried.fetchone() == (True,)
        yield check if held else None
    finally:
        if connection:
            await connection.close()
