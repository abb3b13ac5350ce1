"""An index's files.

They are read whole and not mapped, so that one that is damaged later cannot crash a running server.
"""

import json
import zlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import numpy as np
from pyarrow import feather

from core.classifying.heads import Heads
from core.errors import CarloreError
from core.index.folder import UnusableIndexError, find_current_index
from core.index.index import FORMAT, Index, Manifest
from core.index.postings import Postings
from core.index.table import BUILD_COLUMNS, SCHEMA
from core.index.vocabulary import Vocabulary

_CHECKSUMS = "checksums.json"
_BLOCK_BYTES = 2**20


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
