"""Forgetting in the whole home: the database, Rasa's trackers, the logs, the index and temporary folders."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import inspect, select

from bot.backup import is_backup
from bot.forgetting.database import ForgetCounts, Surroundings
from bot.forgetting.redacting import Redactor
from bot.rasa.trackers import Trackers, events
from bot.work_folders import WORK_PREFIX, sweep_work_folders
from core.engine import purge_index
from core.errors import CarloreError
from core.settings import Settings
from core.storage import Store, open_store
from core.storage.database import locate_parts

OWN_LOGS = ("rasa.log", "build.log")
BLOCK_CHARACTERS = 100_000  # of a file, searched at a time

_OWN_FOLDERS = ("index", "demo")

Forget = Callable[[Store, str, str | None, Surroundings], ForgetCounts]


@dataclass(frozen=True, slots=True)
class Outcome:
    """What was removed, and what is the operator's to delete."""

    counts: ForgetCounts
    backups: list[Path]
    files: list[Path]  # the operator's own, or the folder of a running restore


def forget_in_home(settings: Settings, forget: Forget, target: str, source: str | None) -> Outcome:
    """Forget a thread or a member everywhere. Repeating it completes one that was interrupted."""
    store, redactors = open_store(settings), []

    def clear(redactor: Redactor) -> None:
        redactors.append(redactor)
        _clear_trackers(settings, redactor)
        for log in (settings.home / name for name in OWN_LOGS):
            if log.is_file() and _holds_words(log, redactor):
                log.write_bytes(b"")  # a running Rasa appends, and so goes on from the start

    counts = forget(store, target, source, Surroundings(settings.home, clear))
    sweep_work_folders(settings.home)
    try:
        purge_index(settings, store)
    except (CarloreError, OSError) as error:
        raise CarloreError(
            f"The posts are out of the database and the answers, but the index keeps their words. {error} "
            "Then repeat this command."
        ) from error
    busy, files = sweep_work_folders(settings.home), list(_list_operators_files(settings))
    backups = [file for file in files if _is_readable_backup(file)]
    return Outcome(counts, backups, [*busy, *(f for f in files if f not in backups and _holds_words(f, redactors[-1]))])


def _clear_trackers(settings: Settings, redactor: Redactor) -> None:
    """Delete the trackers that hold the words. Their conversations go on, without their last question."""
    trackers = Trackers(settings)
    try:
        with trackers.database.connect() as connection:
            if not inspect(connection).has_table(events.name):
                return
            rows = connection.execute(select(events.c.sender_id, events.c.data).execution_options(yield_per=1000))
            senders = {sender for sender, data in rows if data and redactor.holds(json.loads(data))}
        trackers.delete_conversations(senders)
        # Every turn replaces the one before, which stays in SQLite's log and among PostgreSQL's dead rows.
        with trackers.database.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            if trackers.database.name != "sqlite":
                connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {events.name}")
            elif connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise CarloreError(f"Another program is reading {trackers.path}: repeat this command after it.")
    finally:
        trackers.database.dispose()


def _list_operators_files(settings: Settings) -> Iterator[Path]:
    databases = [str(url.database) for url in locate_parts(settings.database).values()]
    own = {Path(f"{name}{end}") for name in (*databases, settings.home / "trackers.db") for end in ("", "-wal", "-shm")}
    for top in sorted(settings.home.iterdir()):
        if top.name not in _OWN_FOLDERS and top != settings.cache and not top.name.startswith(WORK_PREFIX):
            yield from (p for p in (sorted(top.rglob("*")) if top.is_dir() else [top]) if p.is_file() and p not in own)


def _is_readable_backup(file: Path) -> bool:
    with suppress(OSError):
        return is_backup(file)
    return False


def _holds_words(file: Path, redactor: Redactor) -> bool:
    with suppress(OSError), file.open(encoding="utf-8", errors="ignore") as stream:
        last = ""
        while block := stream.read(BLOCK_CHARACTERS):
            if redactor.holds(last + block):
                return True
            last = block[-BLOCK_CHARACTERS // 100 :]  # for the words that a block's end cuts through
    return False
