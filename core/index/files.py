"""Indexes on disk. Each build has its own folder, and one small file says which is current.

Files are read whole and not mapped, so that one that is damaged later cannot crash a running server.
"""

import errno
import json
import os
import re
import secrets
import shutil
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from filelock import FileLock
from pyarrow import feather

from core.classifying.classifier import Classifier, read_classifier
from core.classifying.heads import Heads
from core.classifying.teaching import learn
from core.errors import CarloreError
from core.index.index import BUILD_COLUMNS, FORMAT, SCHEMA, Index, Manifest
from core.index.postings import Postings
from core.index.vocabulary import Vocabulary
from core.settings import Settings

_POINTER = "current"
_TOMBSTONES = "tombstones"

UNFINISHED = "unfinished"  # beside the builds: the embeddings of one that was stopped
_CHECKSUMS = "checksums.json"
_BLOCK_BYTES = 2**20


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
        shutil.rmtree(home / "index" / UNFINISHED, ignore_errors=True)
        if stuck := set(home.glob("index/build-*")) - {find_current_index(home)}:
            raise CarloreError(f"Cannot remove the old index {min(stuck)}: delete it.")
        return find_current_index(home)


def _remove_others(home: Path) -> None:
    for other in set(home.glob("index/build-*")) - {find_current_index(home)}:
        shutil.rmtree(other, ignore_errors=True)


def _sum_up(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    return checksum


def save_index(index: Index, folder: Path) -> None:
    """Write an index, and then a checksum of each file in its folder."""
    (folder / "manifest.json").write_text(index.manifest.model_dump_json(), "utf-8")
    feather.write_feather(index.table, folder / "threads.arrow", chunksize=len(index))
    index.questions.save(folder / "questions")
    index.answers.save(folder / "answers")
    np.save(folder / "vectors", index.vectors)
    index.vocabulary.save(folder / "vocabulary.npz")
    index.heads.save(folder / "heads.npz")
    for name, arrays in index.studies.items():
        np.savez(folder / f"{name}.study.npz", allow_pickle=False, **arrays)
    checksums = {path.name: _sum_up(path) for path in folder.iterdir()}
    (folder / _CHECKSUMS).write_text(json.dumps({"format": FORMAT, "files": checksums}))


def is_outdated(home: Path) -> bool:
    """Tell whether another version of Carlore made the last build."""
    with suppress(OSError, ValueError, KeyError, TypeError):  # the index is damaged, which opening it tells
        if folder := find_current_index(home):
            return bool(json.loads((folder / _CHECKSUMS).read_bytes())["format"] != FORMAT)
    return False


def _check_files(folder: Path) -> None:
    listing = json.loads((folder / _CHECKSUMS).read_bytes())
    if listing["format"] != FORMAT:
        raise UnusableIndexError("Another version of Carlore built the index: run `carlore build`.")
    if any(_sum_up(folder / name) != checksum for name, checksum in listing["files"].items()):
        raise ValueError("a checksum differs")


def _load_index(folder: Path, left_out: Collection[str]) -> Index:
    try:
        _check_files(folder)
        columns = [name for name in SCHEMA.names if name not in left_out]
        studies = {}
        for path in folder.glob("*.study.npz"):
            with np.load(path) as arrays:
                studies[path.name.removesuffix(".study.npz")] = dict(arrays)
        index = Index(
            id=folder.name,
            manifest=Manifest.model_validate_json((folder / "manifest.json").read_bytes()),
            table=feather.read_table(folder / "threads.arrow", columns, memory_map=False),
            questions=Postings.load(folder / "questions"),
            answers=Postings.load(folder / "answers"),
            vectors=np.load(folder / "vectors.npy"),
            vocabulary=Vocabulary.load(folder / "vocabulary.npz"),
            heads=Heads.load(folder / "heads.npz"),
            studies=studies,
        )
        (folder / _CHECKSUMS).stat()  # a folder that was being removed may have listed too few studies
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise UnusableIndexError(f"The index in {folder} is damaged: run `carlore build`.") from error
    return index


def load_current_index(home: Path, to_build: bool = False) -> Index | None:
    """Open the last finished build, or the next if that one is replaced while it is being read."""
    while folder := find_current_index(home):
        try:
            return _load_index(folder, () if to_build else BUILD_COLUMNS)
        except CarloreError:
            if find_current_index(home) == folder:
                raise
    return None


def load_question_classifier(settings: Settings) -> Classifier:
    """Load what the last build learned from the forum's question flags, or else learn from our examples."""
    folder = find_current_index(settings.home)
    if folder and (folder / "question.npz").is_file():
        return read_classifier(folder / "question.npz", "run `carlore build --full`")
    return learn("question", [], settings)
