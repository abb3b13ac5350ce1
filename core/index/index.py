"""A finished build, in memory. A row is a thread."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, overload

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pydantic import BaseModel
from scipy import sparse

from core.classifying.heads import Heads
from core.encoder import Vectors
from core.index.postings import Marks, Postings, Rows
from core.index.table import Columns, list_posts, number_values
from core.index.vocabulary import Vocabulary
from core.mining.digest import DIGEST, Digest
from core.mining.notes import Notes, load_elements
from core.mining.topic_map import TopicMap
from core.parsing.query import Build
from core.threads import ThreadKey

FORMAT = 4  # raised whenever the files or the mining of a thread change, so that `build` starts afresh

_NOTES_COLUMNS = ["withheld", "chinese", "title_tokens", "terms", "denied", "year", "engine", "gearbox", "statements"]


class Manifest(BaseModel):
    """What an index was built from, and its small forum-wide models."""

    format: int
    revision: int  # of the database
    recipe: str  # a hash of the word lists and the taught classifiers
    catalogue: str  # a hash of the cars
    encoder: str
    drift: int  # threads mined since the forum-wide models were fitted
    topic_map: TopicMap
    learned_fixes: frozenset[str]


@dataclass(frozen=True)
class Shelf:
    """Some rows of an index, numbered anew, so that matching costs by their number and not by the forum's size."""

    ids: Rows  # in the index
    rows: Columns
    questions: Postings
    answers: Postings


class ThreadKeys(Sequence[ThreadKey]):
    """The keys of some rows, read only when they are used: a demand may have thousands, and shows their count."""

    def __init__(self, index: "Index", rows: Rows) -> None:
        self._index, self.rows = index, rows

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[ThreadKey]:
        return iter(self._index.name_threads(self.rows))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    @overload
    def __getitem__(self, place: int) -> ThreadKey: ...
    @overload
    def __getitem__(self, place: slice) -> "ThreadKeys": ...
    def __getitem__(self, place: int | slice) -> "ThreadKey | ThreadKeys":
        if isinstance(place, slice):
            return ThreadKeys(self._index, self.rows[place])
        return self._index.name_thread(int(self.rows[place]))


@dataclass(frozen=True)
class Index:
    """A finished build. `table` has the columns of `table.SCHEMA`, and `studies` the arrays of each study."""

    id: str
    manifest: Manifest
    table: pa.Table
    questions: Postings
    answers: Postings
    vectors: Vectors  # for each answered row, in their order: one of its question and one of its best replies
    vocabulary: Vocabulary
    heads: Heads
    studies: Mapping[str, Columns] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def _numbered(self) -> dict[str, tuple[NDArray[np.int32], list[str]]]:
        return {name: number_values(self.table[name]) for name in ("car", "engine", "gearbox")}

    @cached_property
    def rows(self) -> Columns:
        """The short columns as arrays. A text is its place in `list_values`. What is unknown is -1, or NaT."""
        plain = ("title", "time", "chinese", "is_question", "sentiment", "answered", "names_fix")
        rows: dict[str, NDArray[Any]] = {name: self.table[name].to_numpy() for name in plain}
        rows["year"] = self.table["year"].fill_null(-1).to_numpy()
        return rows | {name: places for name, (places, _) in self._numbered.items()}

    def list_values(self, column: str) -> list[str]:
        """List the cars, engines or gearboxes that `rows` counts."""
        return self._numbered[column][1]

    @cached_property
    def posts(self) -> Columns:
        """Every post's fields (`table.POST`), with its `row` and `position`."""
        return list_posts(self.table)

    @cached_property
    def answered(self) -> Shelf:
        """The rows that hold elements."""
        return self.shelve(np.flatnonzero(self.rows["answered"]))

    @cached_property
    def terms_by_row(self) -> tuple[list[str], sparse.csr_array]:
        """The tokens of lexicon terms, and a matrix of which questions hold them that is quick to take rows of."""
        tokens = sorted(token for token in self.questions.columns if token[0] in "=#")
        return tokens, self.questions.counts[:, [self.questions.columns[t] for t in tokens]].astype(bool).tocsr()

    @cached_property
    def _car_places(self) -> dict[str, int]:
        return {key: place for place, key in enumerate(self.list_values("car"))}

    def shelve(self, ids: Rows) -> Shelf:
        """Set some rows apart, in their order."""
        rows = {name: column[ids] for name, column in self.rows.items()}
        return Shelf(ids, rows, self.questions.take(ids), self.answers.take(ids))

    def name_thread(self, row: int) -> ThreadKey:
        """Give a row's thread key."""
        return ThreadKey(self.table["source"][row].as_py(), self.table["id"][row].as_py())

    def name_threads(self, rows: Sequence[int] | Rows) -> list[ThreadKey]:
        """Give some rows' thread keys."""
        return list(map(ThreadKey, *self._read_columns(["source", "id"], rows)))

    def find_rows(self, keys: Collection[ThreadKey]) -> Rows:
        """Find the rows of those of some threads that were built."""
        ids = pa.array([key.id for key in keys], self.table["id"].type)
        rows = np.flatnonzero(pc.is_in(self.table["id"], ids).to_numpy())
        return np.compress([key in keys for key in self.name_threads(rows)], rows)

    def read_digest(self, row: int) -> Digest | None:
        """Read which posts stand for a row's thread, if it is too long to be read whole."""
        dumped = self.table["digest"][row].as_py()
        return DIGEST.validate_json(dumped) if dumped else None

    def read_notes(self, rows: Sequence[int] | Rows) -> list[Notes]:
        """Read what was mined from some rows' threads. Of a long one's elements, these are its digest's."""
        notes, places = [], np.asarray(rows, np.intp)
        for place, row in zip(places.tolist(), self.table.select(_NOTES_COLUMNS).take(places).to_pylist(), strict=True):
            digest = self.read_digest(place)
            notes.append(
                Notes(
                    language="zh" if row["chinese"] else "en",
                    title_tokens=tuple(row["title_tokens"]),
                    terms=tuple(row["terms"]),
                    denied=tuple(row["denied"]),
                    build=Build(row["year"], row["engine"], row["gearbox"]),
                    elements=digest.elements if digest else load_elements(self.table["elements"][place].as_py()),
                    statements=load_elements(row["statements"]),
                    withheld=tuple(row["withheld"]),
                )
            )
        return notes

    def _read_columns(self, names: list[str], rows: Sequence[int] | Rows) -> list[list[Any]]:
        return [column.to_pylist() for column in self.table.select(names).take(np.asarray(rows, np.intp)).columns]

    def mark_cars(self, keys: Collection[str], rows: Rows | None = None) -> Marks:
        """Mark the rows about any of some cars, among all rows or those given."""
        wanted = np.zeros(len(self._car_places) + 1, bool)  # the last place is for rows with no car
        wanted[[self._car_places[key] for key in keys if key in self._car_places]] = True
        marks: Marks = wanted[self.rows["car"] if rows is None else self.rows["car"][rows]]
        return marks
