"""Work that only one replica may do, such as polling Telegram. A duty is a lock that ends with its holder."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL

from bot.monitoring.metrics import DUTIES
from core.settings import Settings
from core.storage.database import CONNECT_OPTIONS, locate_parts

CHECK_SECONDS = 1  # between tries for a duty, and between its holder's signs of life
SILENCE_SECONDS = 15  # then PostgreSQL frees the duty; a holder that is cut off finds that out well before

Check = Callable[[], Awaitable[object]]

logger = logging.getLogger(__name__)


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
