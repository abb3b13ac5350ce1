"""Where indexes lie. Each build has its own folder, and one small file says which is current."""

import errno
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from core.errors import CarloreError

_POINTER = "current"
_TOMBSTONES = "tombstones"


class UnusableIndexError(CarloreError):
    """The last build is damaged, or another version's. A new build mends it."""


def find_current_index(home: Path) -> Path | None:
    """Find the folder of the last finished build. A damaged pointer leads to a folder that does not exist."""
    pointer = home / "index" / _POINTER
    try:
        name = pointer.read_text("ascii", "replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return pointer.with_name(name if re.fullmatch(r"build-\w{1,64}", name, re.ASCII) else "build-unknown")


def lock_index(home: Path) -> FileLock:
    """Give the lock that a build holds, and that keeps the current index in place."""
    (home / "index").mkdir(parents=True, exist_ok=True)
    return FileLock(home / "index" / "lock")


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def replace_index(home: Path) -> Iterator[Path]:
    """Lend an empty folder, which replaces the current index whole if the block ends well. Builds take turns."""
    with lock_index(home):
        _remove_others(home)  # what a killed build left may be what fills the disk
        folder = home / "index" / f"build-{secrets.token_hex(6)}"
        try:
            folder.mkdir()
            yield folder
            (folder / _POINTER).write_text(folder.name, "ascii")
            for path in folder.iterdir():
                _flush(path)
            (folder / _POINTER).replace(folder.with_name(_POINTER))
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise CarloreError(f"The disk of {folder.parent} is full: free some space, and build again.") from error
        finally:
            _remove_others(home)


def note_tombstones(folder: Path, count: int) -> None:
    """Record how many tombstones there were when a build began."""
    (folder / _TOMBSTONES).write_text(str(count), "ascii")


def has_forgotten_since(folder: Path, count: int) -> bool:
    """Tell whether a build may hold words that were forgotten later, given today's count of tombstones."""
    try:
        return (folder / _TOMBSTONES).read_bytes() != str(count).encode()
    except OSError:
        return count > 0


def tidy_indexes(home: Path, keep_current: bool) -> Path | None:
    """Wait for a running build, remove every index but the current one if that is kept, and give its folder."""
    if not (home / "index").is_dir():
        return None
    with lock_index(home):
        if not keep_current:
            (home / "index" / _POINTER).unlink(missing_ok=True)
        _remove_others(home)
        if stuck := set(home.glob("index/build-*")) - {find_current_index(home)}:
            raise CarloreError(f"Cannot remove the old index {min(stuck)}: delete it.")
        return find_current_index(home)


def _remove_others(home: Path) -> None:
    for other in set(home.glob("index/build-*")) - {find_current_index(home)}:
        shutil.rmtree(other, ignore_errors=True)
