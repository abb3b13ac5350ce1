"""Private folders for a command's copies of the data, and the sweep of those that a killed command left."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

WORK_PREFIX = ".carlore-"

_NAME = re.compile(r"\.carlore-work-[0-9a-f]{16}")
_EARLIER_NAME = re.compile(r"\.carlore-[a-z0-9_]{8}")  # earlier versions' folders, which have no lock


@contextmanager
def open_work_folder(home: Path, parent: Path) -> Iterator[Path]:
    """Lend a private folder. A lock beside it shows that it is in use, and a note in the home says where it is."""
    folder = parent.absolute() / f"{WORK_PREFIX}work-{secrets.token_hex(8)}"
    note = home / f"{folder.name}.note"
    try:
        with _lock(folder):
            note.write_bytes(os.fsencode(folder.parent))
            folder.mkdir(mode=0o700)
            yield folder
    finally:
        _remove(folder)
        note.unlink(missing_ok=True)


def sweep_work_folders(home: Path, *beside: Path) -> list[Path]:
    """Remove what killed commands left in a home, where its notes lead, and in some folders. List what has to stay."""
    notes = {}
    for note in home.glob(f"{WORK_PREFIX}work-*.note"):
        with suppress(FileNotFoundError):  # its command has just ended
            notes[Path(os.fsdecode(note.read_bytes())) / note.stem] = note
    found = [*home.rglob(f"{WORK_PREFIX}*"), *(path for parent in beside for path in parent.glob(f"{WORK_PREFIX}*"))]
    folders = {path for path in (*found, *notes) if _NAME.fullmatch(path.name) or _is_earlier_work(path, home)}
    stay = []
    for folder in sorted(folders):
        with suppress(Timeout, OSError):
            if folder.parent.is_dir() and not folder.is_symlink():
                with _lock(folder).acquire(blocking=False):
                    _remove(folder)
                if folder in notes and not folder.exists():
                    notes[folder].unlink()
        if os.path.lexists(folder):
            stay.append(folder)
    return stay


def _is_earlier_work(path: Path, home: Path) -> bool:
    """Know a folder by its contents too, since an operator's `.carlore-settings` has such a name as well."""
    if not _EARLIER_NAME.fullmatch(path.name):
        return False
    try:
        names = {each.name for each in path.iterdir()}
    except OSError:
        return False
    of_backup = names <= {"home", "backup"} and (path / "home" / "migration.lock").exists()
    return of_backup or (
        path.parent == home and not names.isdisjoint({"carlore.db", "carlore-conversations.db", "trackers.db"})
    )


def _lock(folder: Path) -> FileLock:
    return FileLock(folder.with_name(f"{folder.name}.lock"))


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.with_name(f"{folder.name}.lock").unlink()
