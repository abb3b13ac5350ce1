"""The sentence encoder: loads a model, and has it converted on its first use."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from core.text.embedding import DETAILS, UNFIT, Converted, Encoder, Role, Vectors, locate_converted

__all__ = ["Encoder", "Role", "Vectors", "load_encoder"]

_loading = threading.Lock()


def _find_converted(name: str) -> Path | None:
    """Convert a model unless that was tried, in a process of its own, which gives PyTorch's memory back."""
    folder = locate_converted(name)
    if not folder or not any((folder / mark).exists() for mark in (DETAILS, UNFIT)):
        command = [sys.executable, "-P", "-m", "core.text.converting", name]
        variables = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        subprocess.run(command, env=variables, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False)
        folder = locate_converted(name)
    return folder if folder and (folder / DETAILS).exists() else None


@cache
def _load(name: str) -> Encoder:
    with suppress(PermissionError):  # the cache of models is read-only
        if folder := _find_converted(name):
            return Converted(folder)
    from core.text.converting import Original

    return Original(name)


def load_encoder(name: str) -> Encoder:
    """Load a model by its hub name or folder, once a process. One that cannot be converted runs as it is."""
    with _loading:
        return _load(name)
