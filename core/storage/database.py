"""Connecting, migrating and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, inspect, make_url, text, update
from sqlalchemy.engine import ExceptionContext

from core.errors import CarloreError
from core.settings import Settings
from core.storage.tables import forum_state

# Longer than an import of 300,000 threads holds the write lock.
LOCK_WAIT_SECONDS = 120
# A PostgreSQL server that has vanished is given up on after 5 seconds, where TCP would try for a quarter of an hour.
CONNECT_OPTIONS: dict[str, Any] = {
    "connect_timeout": 5,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
}
KEPT_CONNECTIONS = 10  # about the threads of one `serve`; more are opened when needed

VERSION_TABLES = {"forum": "alembic_version", "conversations": "conversations_version"}
_SCRIPTS = Path(__file__).parent / "migrations"
_BAD_URL = "CARLORE_DATABASE_URL must look like sqlite:////path/to/file.db or postgresql://user:password@host/name."

# Alembic keeps the running migration in module globals.
_MIGRATING = threading.Lock()


class DatabaseFaultError(CarloreError):
    """The database is locked, corrupt, full or out of reach."""


def make_home(settings: Settings) -> None:
    """Make the home, for its owner alone, unless it exists."""
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _explain_no_home(error, settings) from error


def _explain_no_home(error: OSError, settings: Settings) -> CarloreError:
    return CarloreError(f"Cannot keep data in {error.filename or settings.home}: {error.strerror}.")


def open_database(settings: Settings, lock_wait: float | None = None) -> Engine:
    """Connect to the database, and bring its tables up to date. `lock_wait` is for those who cannot wait long."""
    make_home(settings)
    try:
        urls = locate_parts(settings.database)
        with _MIGRATING, FileLock(settings.home / "migration.lock"):
            for part, url in urls.items():
                alone = make_engine(url)
                if not _is_current(alone, part):
                    _migrate(alone, part)
                alone.dispose()
    except OSError as error:
        raise _explain_no_home(error, settings) from error
    database = make_engine(urls["forum"], lock_wait)
    if database.name == "sqlite":
        attach = ("ATTACH DATABASE ? AS conversations", [urls["conversations"].database])
        event.listen(database, "connect", lambda connection, _record: connection.execute(*attach))
    return database


@contextmanager
def begin_reading(database: Engine) -> Iterator[Connection]:
    """Open a transaction in which every query sees the same data."""
    with database.connect() as connection:
        if database.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


@contextmanager
def begin_writing(database: Engine) -> Iterator[Connection]:
    """Open a transaction that waits for other writers of the forum."""
    with database.begin() as connection:
        connection.execute(update(forum_state).values(revision=forum_state.c.revision))
        yield connection


def raise_revision(connection: Connection) -> None:
    """Record that the index is now out of date."""
    connection.execute(update(forum_state).values(revision=forum_state.c.revision + 1))


def locate_parts(address: str) -> dict[str, URL]:
    """Give the database of the forum's tables and that of the conversations'.

    An SQLite file takes one writer at a time, so conversations get a file of their own and never wait for an import.
    """
    try:
        url = make_url(address)
        if url.drivername in ("postgres", "postgresql"):
            url = url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() not in ("postgresql", "sqlite") or url.database in (None, "", ":memory:"):
            raise ValueError
        if url.get_backend_name() != "sqlite":
            return {"forum": url, "conversations": url}
        file = Path(str(url.database))
        return {"forum": url, "conversations": url.set(database=str(file.with_stem(f"{file.stem}-conversations")))}
    except (exc.ArgumentError, ValueError) as error:
        raise CarloreError(_BAD_URL) from error


def make_engine(url: URL, lock_wait: float | None = None) -> Engine:
    """Connect to one SQLite file or PostgreSQL database, whose faults are raised as DatabaseFaultError."""
    is_remote = url.get_backend_name() != "sqlite"
    wait_ms = round(1000 * (LOCK_WAIT_SECONDS if lock_wait is None else lock_wait))
    try:
        database = create_engine(
            url,
            hide_parameters=True,
            pool_size=KEPT_CONNECTIONS,
            max_overflow=-1,
            pool_pre_ping=is_remote,
            connect_args=CONNECT_OPTIONS if is_remote else {},
        )
    except (exc.ArgumentError, ValueError) as error:
        raise CarloreError(_BAD_URL) from error
    except ImportError as error:
        raise CarloreError(f"CARLORE_DATABASE_URL needs a driver that is not installed: {error.name}.") from error
    if is_remote:
        event.listen(database, "connect", partial(_limit_lock_wait, wait_ms))
    else:
        # SQLite would make the file readable by all, and gives its log the file's permissions.
        if not (file := Path(str(url.database))).exists():
            file.touch(mode=0o600)
        event.listen(database, "connect", partial(_set_pragmas, wait_ms))
    event.listen(database, "handle_error", _explain_fault)
    return database


def _limit_lock_wait(wait_ms: int, connection: Any, _record: object) -> None:
    connection.cursor().execute(f"SET lock_timeout = {wait_ms}")
    connection.commit()


def _set_pragmas(wait_ms: int, connection: sqlite3.Connection, _record: object) -> None:
    for pragma in (f"busy_timeout={wait_ms}", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _explain_fault(context: ExceptionContext) -> None:
    """Word a locked, corrupt, full or unreachable database as one line, and let a caller's own mistakes through."""
    fault = context.sqlalchemy_exception
    if "sqlite_temp_master" in (context.statement or ""):  # SQLAlchemy reads an attached table by trial and error
        return
    if context.engine and (isinstance(fault, exc.OperationalError) or type(fault) is exc.DatabaseError):
        cause = str(context.original_exception).partition("\n")[0]
        raise DatabaseFaultError(f"Cannot use the database {context.engine.url.database}: {cause}.")


def _is_current(database: Engine, part: str) -> bool:
    """Tell without Alembic, which is slow to import, whether a part's version starts the name of its last script."""
    head, table = max((_SCRIPTS / part).glob("[0-9]*.py")).name.partition("_")[0], VERSION_TABLES[part]
    with database.connect() as connection:
        return inspect(connection).has_table(table) and head == connection.scalar(text(f"SELECT * FROM {table}"))


def _migrate(database: Engine, part: str) -> None:
    """Run one part's scripts. Each part records its own version, so a kill between the two is harmless."""
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config, scripts = Config(), str(_SCRIPTS).replace("%", "%%")
    config.set_main_option("script_location", scripts)
    config.set_main_option("path_separator", "newline")
    config.set_main_option("version_locations", f"{scripts}/{part}")
    with database.begin() as connection:
        # One transaction, so that a kill leaves no half-made schema and two homes can share a database.
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if database.name == "sqlite" else "SELECT pg_advisory_xact_lock(1)"
        )
        config.attributes.update(version_table=VERSION_TABLES[part], connection=connection)
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise CarloreError(f"The database {database.url.database} is from a newer Carlore: upgrade.") from error
