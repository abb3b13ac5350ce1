"""An index's files, and its form in memory. A row is a thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from core.encoder import Vectors
from core.errors import CarloreError
from core.index.folder import find_current_index
from core.index.postings import Marks, Postings
from core.mining.notes import Notes
from core.mining.topic_map import TopicMap
from core.threads import ThreadKey

FORMAT = 1  # raised whenever the files or the mining of a thread change, so that `build` starts afresh

ROW = np.dtype(
    [
        ("content", "S16"),  # hashes of the thread and of its question, by which a later build reuses work
        ("question", "S16"),
        ("car", "i4"),  # places in the manifest's lists, or -1
        ("engine", "i2"),
        ("gearbox", "i2"),
        ("year", "i2"),
        ("chinese", "?"),
        ("is_question", "?"),
        ("names_fix", "?"),
        ("vector", "i4"),  # the row in `vectors`, or -1 for a thread that answers nothing
        ("notes_end", "i8"),
    ]
)


class Manifest(BaseModel):
    """What an index was built from, and its small forum-wide models."""

    format: int
    revision: int  # of the database
    recipe: str  # a hash of the lexicons
    encoder: str
    keys: list[tuple[str, str]]
    cars: list[str]
    builds: list[str]  # the engines and gearboxes
    topic_map: TopicMap
    synonyms: dict[str, tuple[str, ...]]
    learned_fixes: list[str]
    car_axis: list[float]


@dataclass(frozen=True)
class Index:
    """A finished build."""

    id: str
    manifest: Manifest
    rows: NDArray[Any]
    questions: Postings
    answers: Postings
    vectors: Vectors
    notes: NDArray[np.uint8]

    def name_thread(self, row: int) -> ThreadKey:
        """Give a row's thread key."""
        return ThreadKey(*self.manifest.keys[row])

    def read_notes(self, row: int) -> Notes:
        """Read what was mined from a row's thread."""
        ends = self.rows["notes_end"]
        return Notes.load(self.notes[ends[row - 1] if row else 0 : ends[row]].tobytes())

    def mark_cars(self, keys: Sequence[str]) -> Marks:
        """Mark the rows about any of some cars."""
        wanted = set(keys)
        marks: Marks = np.array([*(key in wanted for key in self.manifest.cars), False])[self.rows["car"]]
        return marks

    def save(self, folder: Path) -> None:
        """Write every file of the index."""
        (folder / "manifest.json").write_text(self.manifest.model_dump_json(), "utf-8")
        self.questions.save(folder / "questions")
        self.answers.save(folder / "answers")
        for name in ("rows", "vectors", "notes"):
            np.save(folder / name, getattr(self, name))


def _load_index(folder: Path) -> Index:
    """Open an index, with its large arrays mapped and not read."""
    try:
        manifest = Manifest.model_validate_json((folder / "manifest.json").read_bytes())
        vectors, notes = (np.load(folder / f"{name}.npy", mmap_mode="r") for name in ("vectors", "notes"))
        questions, answers = Postings.load(folder / "questions"), Postings.load(folder / "answers")
        index = Index(folder.name, manifest, np.load(folder / "rows.npy"), questions, answers, vectors, notes)
    except (OSError, ValueError, EOFError, BadZipFile) as error:
        raise CarloreError(f"The index in {folder} is damaged: run `carlore build`.") from error
    if manifest.format != FORMAT:
        raise CarloreError("Another version of Carlore built the index: run `carlore build`.")
    return index


def load_current_index(home: Path) -> Index | None:
    """Open the last finished build, or the next if that one is replaced while it is being read."""
    while folder := find_current_index(home):
        try:
            return _load_index(folder)
        except CarloreError:
            if find_current_index(home) == folder:
                raise
    return None
