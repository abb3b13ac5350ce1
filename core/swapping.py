"""Holds the build that answers, and opens the next one beside it."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.answering.knowledge import Knowledge
from core.errors import CarloreError
from core.index.folder import find_current_index

RETRY_SECONDS = 30  # on a shared folder, a build's files can show up later than the pointer to them


@dataclass(slots=True)
class _Attempt:
    folder: Path
    started: float = field(default_factory=time.monotonic)
    ended: threading.Event = field(default_factory=threading.Event)


class Swapper:
    """Keeps the last good build until a newer one has opened. `fault` tells why the newest has not.

    Callers wait for a new build for `patience` seconds from when it is first seen, and with None until it is open.
    """

    def __init__(self, home: Path, open_build: Callable[[Path | None], Knowledge]) -> None:
        self.patience: float | None = None
        self.fault: str | None = None
        self._home, self._open_build = home, open_build
        self._lock = threading.Lock()
        self._held: Knowledge | None = None
        self._revision: int | None = None
        self._attempt: _Attempt | None = None

    def follow(self, revision: int) -> Knowledge:
        """Give the newest build that is open, for a revision of the database."""
        with self._lock:
            if self._held is None:
                self._held, self._revision = self._open_build(find_current_index(self._home)), revision
            attempt = self._look_for_next(self._held, revision)
        if attempt:
            attempt.ended.wait(self.patience and attempt.started + self.patience - time.monotonic())
        with self._lock:
            if self._revision != revision:
                # The copy looks anew at which threads are still stored.
                self._held, self._revision = replace(self._held), revision
            return self._held

    def settle(self) -> None:
        """Wait until the build that is being opened, if any, is open or has failed."""
        if attempt := self._attempt:
            attempt.ended.wait()

    def _look_for_next(self, held: Knowledge, revision: int) -> _Attempt | None:
        last = self._attempt
        if last and not last.ended.is_set():
            return last
        try:
            folder = find_current_index(self._home)
        except OSError as error:
            self.fault = f"Cannot read the index: {error}."
            return None
        # With no folder, what is held is the demo, which answers until the first build is done.
        if not folder or folder.name == held.index.id:
            self.fault = None
            return None
        if last and last.folder == folder and time.monotonic() < last.started + RETRY_SECONDS:
            return None
        self._attempt = _Attempt(folder)
        threading.Thread(target=self._open_next, args=(self._attempt, revision), name="swap", daemon=True).start()
        return self._attempt

    def _open_next(self, attempt: _Attempt, revision: int) -> None:
        try:
            opened = self._open_build(attempt.folder)
            with self._lock:
                self._held, self._revision, self.fault = opened, revision, None
        except Exception as error:
            self.fault = str(error) if isinstance(error, CarloreError) else f"Cannot open the new index: {error!r}."
        finally:
            attempt.ended.set()
