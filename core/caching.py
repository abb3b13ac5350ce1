"""Arrays that are slow to make, kept in the cache that all homes share."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock


def cache_arrays(path: Path, make: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """Read some arrays from the cache, making them first if they are not there or are damaged."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        with suppress(FileNotFoundError, BadZipFile, EOFError, ValueError):
            return _read_arrays(path)
        np.savez(draft := path.with_suffix(".part.npz"), allow_pickle=False, **make())
        return _read_arrays(draft.replace(path))


def _read_arrays(path: Path) -> dict[str, Any]:
    with path.open("rb") as file, np.load(file) as arrays:
        return dict(arrays)
