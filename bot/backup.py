"""A backup is a zip file of a home as it would be on SQLite, whatever database it came from or goes to."""

import os
import shutil
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from sqlalchemy import JSON, Connection, Engine, MetaData, Table, delete, func, insert, select

from bot.rasa.trackers import Trackers, events
from bot.work_folders import WORK_PREFIX, open_work_folder, sweep_work_folders
from core.errors import CarloreError
from core.importing import secrets
from core.index.files import find_current_index, lock_index
from core.settings import Settings
from core.storage.database import VERSION_TABLES, begin_reading, locate_parts, open_database
from core.storage.tables import forum_state

ROWS_A_BATCH = 5_000

_MARK = b"Carlore backup 1"
_LEFT_OUT_FOLDERS = ("demo", "index", "lost+found", secrets.FOLDER)  # of the index, only the current build is taken
_LEFT_OUT_ENDINGS = (".db", "-wal", "-shm", ".lock", ".log", ".zip")


@dataclass(frozen=True, slots=True)
class Contents:
    """What a backup holds."""

    threads: int
    conversations: int
    has_index: bool


def back_up(settings: Settings, file: Path) -> Contents:
    """Write the database, the index and the operator's files to one file, while Carlore may go on serving."""
    url = locate_parts(settings.database)["forum"]
    if url.get_backend_name() == "sqlite" and not Path(str(url.database)).exists():
        raise CarloreError(f"There is nothing to back up: {url.database} does not exist. Is CARLORE_HOME right?")
    if file.is_dir() or not file.parent.is_dir():
        raise CarloreError(f"Cannot write {file}: name a file in a folder that exists.")
    if file.exists() and not is_backup(file):
        raise CarloreError(f"{file} exists and is not a backup, so it is left alone: choose another name.")
    sweep_work_folders(settings.home, file.parent)
    # `forget` waits for this lock, and so never returns while a copy is being made.
    with _open(settings) as live, lock_index(settings.home), open_work_folder(settings.home, file.parent) as work:
        with _open(_as_home(settings, work / "home")) as copy:
            counts = _copy(live, copy, list(reflect_tables(copy[0])))
        index = find_current_index(settings.home)
        files = {path.name: path for path in (work / "home").glob("*.db")}
        files |= {path.relative_to(settings.home).as_posix(): path for path in _list_files(settings, index)}
        _write_archive(work / "backup", files)
        (work / "backup").replace(file)
    return Contents(counts["threads"], counts["conversations"], index is not None)


def restore(settings: Settings, file: Path) -> Contents:
    """Put a backup into a home whose database is empty. After a failure, it can be run again."""
    if not is_backup(file):
        raise CarloreError(f"{file} is not a whole file from `carlore backup`.")
    sweep_work_folders(settings.home, file.parent)
    with _open(settings) as live, open_work_folder(settings.home, settings.home) as work:
        _extract(file, work)
        with _open(_as_home(settings, work)) as copy:  # which brings an older backup's tables up to date
            names = list(reflect_tables(copy[0]))
            if filled := _list_filled(live[0], [name for name in names if name != forum_state.name]):
                raise CarloreError(
                    f"The database already holds {filled[0]}: restore into a new CARLORE_HOME or an empty database."
                )
            index = find_current_index(work)
            with lock_index(settings.home):
                for path in _list_files(_as_home(settings, work), index):
                    (place := settings.home / path.relative_to(work)).parent.mkdir(parents=True, exist_ok=True)
                    shutil.move(path, place)
            counts = _copy(copy, live, names)
    return Contents(counts["threads"], counts["conversations"], index is not None)


def _as_home(settings: Settings, folder: Path) -> Settings:
    return settings.model_copy(update={"home": folder, "database_url": None})


@contextmanager
def _open(settings: Settings) -> Iterator[tuple[Engine, Engine]]:
    """Open the data's database and the trackers'. Closing them folds SQLite's logs into its files."""
    with ExitStack() as stack:
        stack.callback((database := open_database(settings)).dispose)
        stack.callback((trackers := Trackers(settings)).database.dispose)
        trackers.create()
        yield database, trackers.database


def _copy(source: tuple[Engine, Engine], target: tuple[Engine, Engine], names: list[str]) -> dict[str, int]:
    _copy_tables(source[1], target[1], [events.name])
    return _copy_tables(source[0], target[0], names)


def reflect_tables(database: Engine) -> dict[str, Table]:
    """Read the tables as the database has them, each after those that it refers to."""
    found = MetaData()
    with database.connect() as connection:
        is_file = database.name == "sqlite"
        attached = [name for _, name, _ in connection.exec_driver_sql("PRAGMA database_list")] if is_file else []
        for schema in (None, *(name for name in attached if name not in ("main", "temp"))):
            found.reflect(connection, schema)
    for table in found.tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=bool(column.nullable))
    return {table.name: table for table in found.sorted_tables if table.name not in VERSION_TABLES.values()}


def _list_filled(database: Engine, names: Collection[str]) -> list[str]:
    """List those of some tables that have a row."""
    tables = reflect_tables(database)
    with database.connect() as connection:
        return [name for name in names if connection.execute(select(tables[name]).limit(1)).first()]


def _copy_tables(source: Engine, target: Engine, names: Collection[str]) -> dict[str, int]:
    """Replace some tables' rows with the source's, as they stood at one moment, all or none. Count each one's rows."""
    theirs = reflect_tables(source)
    ours = {name: table for name, table in reflect_tables(target).items() if name in names}
    with begin_reading(source) as reading, target.begin() as writing:
        for table in reversed(ours.values()):
            writing.execute(delete(table))
        counts = {name: sum(_copy_rows(reading, theirs[name], writing, table)) for name, table in ours.items()}
        if target.name != "sqlite":
            _advance_sequences(writing, ours)
    return counts


def _copy_rows(reading: Connection, theirs: Table, writing: Connection, ours: Table) -> Iterator[int]:
    """Copy a table's rows, and give the size of each batch."""
    query = select(*theirs.c[*ours.c.keys()]).order_by(*theirs.primary_key)
    if reading.dialect.name == writing.dialect.name == "sqlite":
        # The values then need no converting, which takes most of the time.
        adding = str(insert(ours).compile(writing))
        for values in reading.exec_driver_sql(str(query.compile(reading))).partitions(ROWS_A_BATCH):
            writing.exec_driver_sql(adding, list(map(tuple, values)))
            yield len(values)
        return
    for rows in reading.execute(query.execution_options(yield_per=ROWS_A_BATCH)).mappings().partitions():
        writing.execute(insert(ours), [dict(row) for row in rows])
        yield len(rows)


def _advance_sequences(connection: Connection, tables: Mapping[str, Table]) -> None:
    """Make PostgreSQL number new rows after those that came with their ids."""
    for table in tables.values():
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(sequence, func.max(column))))


def _list_files(settings: Settings, index: Path | None) -> Iterator[Path]:
    """List the operator's files, and then the index with its pointer last."""
    databases = {Path(str(url.database)) for url in locate_parts(settings.database).values()}
    for top in sorted(settings.home.iterdir()):
        if top.name in _LEFT_OUT_FOLDERS or top.name.startswith(".") or top == settings.cache:
            continue
        for path in sorted(top.rglob("*")) if top.is_dir() else [top]:
            is_work = any(part.startswith(WORK_PREFIX) for part in path.relative_to(top).parts)
            if path.is_file() and not (is_work or path in databases or path.name.endswith(_LEFT_OUT_ENDINGS)):
                yield path
    if index:
        yield from (*sorted(index.glob("*")), index.with_name("current"))


def _write_archive(path: Path, files: dict[str, Path]) -> None:
    path.touch(mode=0o600)
    with path.open("wb") as output:
        with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.comment = _MARK
            for name, file in files.items():
                archive.write(file, name)
        output.flush()
        os.fsync(output.fileno())


def is_backup(file: Path) -> bool:
    """Tell whether a file is a whole backup, whatever its name."""
    try:
        with ZipFile(file) as archive:
            return archive.comment == _MARK
    except BadZipFile:
        return False


def _extract(file: Path, folder: Path) -> None:
    try:
        with ZipFile(file) as archive:
            archive.extractall(folder)
    except (BadZipFile, EOFError, NotImplementedError, zlib.error) as error:
        raise CarloreError(f"The backup {file} is damaged, so nothing was restored.") from error
