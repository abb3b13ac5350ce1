"""Where indexes lie. Each build has its own folder, and one small file says which is current."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

_POINTER = "current"


def find_current_index(home: Path) -> Path | None:
    """Find the folder of the last finished build."""
    pointer = home / "index" / _POINTER
    return pointer.with_name(pointer.read_text("ascii", "replace")) if pointer.exists() else None


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def replace_index(home: Path) -> Iterator[Path]:
    """Lend an empty folder, which replaces the current index whole if the block ends well. Builds take turns."""
    (home / "index").mkdir(parents=True, exist_ok=True)
    with FileLock(home / "index" / "lock"):
        folder = home / "index" / f"build-{secrets.token_hex(6)}"
        folder.mkdir()
        try:
            yield folder
            (folder / _POINTER).write_text(folder.name, "ascii")
            for path in folder.iterdir():
                _flush(path)
            (folder / _POINTER).replace(folder.with_name(_POINTER))
        finally:
            for other in set(folder.parent.glob("build-*")) - {find_current_index(home)}:
                shutil.rmtree(other, ignore_errors=True)
