"""A finished build, in memory: a table with a row a thread, and what is derived from it."""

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
from core.index.notes import DIGEST, Digest, Notes, load_elements
from core.index.postings import Postings, RowMask, Rows, Scores, flatten
from core.index.topic_map import TopicMap
from core.index.vocabulary import Vocabulary
from core.language import LANGUAGES, Language
from core.query import Build
from core.text.encoder import Vectors
from core.threads import ThreadKey

Columns = dict[str, NDArray[Any]]

_WORDS = pa.large_list(pa.large_string())

POST = pa.struct(
    [
        ("member", pa.uint64()),  # a hash of the source and the name, or 0 for nobody, a placeholder or a robot
        ("addressee", pa.uint64()),  # the member replied to, who by default is the asker
        ("time", pa.timestamp("s")),
        ("score", pa.int64()),
        ("accepted", pa.bool_()),
        ("useful", pa.bool_()),  # it holds an element
        ("worthless", pa.bool_()),  # an advert, a robot's or a deleted post
    ]
)

SCHEMA = pa.schema(
    [
        ("source", pa.large_string()),
        ("id", pa.large_string()),
        ("content", pa.large_string()),  # hashes of the thread and of its gist, by which a later build reuses work
        ("gist", pa.large_string()),
        ("title", pa.uint64()),  # a hash of its letters
        ("plain", pa.uint64()),  # of a thread with nothing to mask: see `seal_thread`
        ("filed", pa.large_string()),  # the thread's `car` value
        ("car", pa.large_string()),  # a key of the catalogue
        ("year", pa.int16()),
        ("engine", pa.large_string()),
        ("gearbox", pa.large_string()),
        ("time", pa.timestamp("s")),
        ("chinese", pa.bool_()),
        ("is_question", pa.bool_()),
        ("sentiment", pa.int8()),  # of the title, from 0 (negative) to 2 (positive)
        ("answered", pa.bool_()),  # it has elements, and so embeddings
        ("names_fix", pa.bool_()),
        ("terms", _WORDS),  # the lexicon keys of the question
        ("denied", _WORDS),  # those that it rules out
        ("fixes", _WORDS),  # those of its elements
        ("withheld", _WORDS),  # ids of posts
        ("title_tokens", _WORDS),
        ("body_tokens", _WORDS),
        ("answer_tokens", _WORDS),
        ("elements", pa.large_binary()),
        ("statements", pa.large_binary()),
        ("digest", pa.large_binary()),  # of a long thread only
        ("posts", pa.large_list(POST)),  # in the order of `Thread.posts`
    ]
)

# What only the next build reads.
BUILD_COLUMNS = ("content", "gist", "filed", "body_tokens", "answer_tokens")

FORMAT = 5  # raised whenever the files or the mining of a thread change, so that `build` starts afresh

_NOTES_COLUMNS = ["withheld", "chinese", "title_tokens", "terms", "denied", "year", "engine", "gearbox", "statements"]


def number_values(column: pa.ChunkedArray) -> tuple[NDArray[np.int32], list[str]]:
    """Give each row its value's place among the sorted values, or -1 for none, and list those."""
    values = sorted(pc.unique(column).drop_null().to_pylist())
    return pc.index_in(column, pa.array(values, column.type)).fill_null(-1).to_numpy(), values


def list_posts(table: pa.Table) -> Columns:
    """Give each field of every post as an array, with the post's `row` and its `position` in the thread."""
    rows, posts = flatten(table["posts"])
    fields = {field.name: pc.struct_field(posts, field.name).to_numpy() for field in POST}
    return fields | {"row": rows, "position": np.arange(len(rows)) - np.searchsorted(rows, rows)}


def join_keys(table: pa.Table) -> pa.ChunkedArray:
    """Spell each row's source and id as one string."""
    return pc.binary_join_element_wise(table["source"], table["id"], pa.scalar("\0", pa.large_string()))


class Manifest(BaseModel):
    """What an index was built from, and its small forum-wide models."""

    format: int
    revision: int  # of the database
    mining_data: str  # a hash of the word lists and the taught classifiers
    catalogue: str  # a hash of the cars
    encoder: str
    drift: int  # threads mined since the forum-wide models were fitted
    topic_map: TopicMap
    learned_fixes: frozenset[str]
    embedded: bool = True  # or else this index answers by words alone, until a first build has ended


@dataclass(frozen=True)
class Subset:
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
    """A finished build. `table` has the columns of `SCHEMA`, and `studies` the arrays of each study."""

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
        short = ("title", "plain", "time", "chinese", "is_question", "sentiment", "answered", "names_fix")
        rows: dict[str, NDArray[Any]] = {name: self.table[name].to_numpy() for name in short}
        rows["year"] = self.table["year"].fill_null(-1).to_numpy()
        return rows | {name: places for name, (places, _) in self._numbered.items()}

    def list_values(self, column: str) -> list[str]:
        """List the cars, engines or gearboxes that `rows` counts."""
        return self._numbered[column][1]

    @cached_property
    def posts(self) -> Columns:
        """Every post's fields (`POST`), with its `row` and `position`."""
        return list_posts(self.table)

    @cached_property
    def answered(self) -> Subset:
        """The rows that hold elements."""
        return self.take_subset(np.flatnonzero(self.rows["answered"]))

    @cached_property
    def _sums(self) -> dict[Language, tuple[Rows, Vectors]]:
        """The places of each language's answered rows, and the sums of their two vectors: all that a search scans."""
        own = {each: np.flatnonzero(self.answered.rows["chinese"] == (each == "zh")) for each in LANGUAGES}
        return {each: (places, self.vectors[places, 0] + self.vectors[places, 1]) for each, places in own.items()}

    def add_cosines(self, vector: Vectors, language: Language) -> Scores:
        """Add a vector's cosines with the question and with the replies of each answered row in one language."""
        (places, sums), scores = self._sums[language], np.zeros(len(self.vectors), np.float32)
        scores[places] = sums @ vector
        return scores

    @cached_property
    def terms_by_row(self) -> tuple[list[str], sparse.csr_array]:
        """The tokens of lexicon terms, and a matrix of which questions hold them that is quick to take rows of."""
        tokens = sorted(token for token in self.questions.columns if token[0] in "=#")
        return tokens, self.questions.counts[:, [self.questions.columns[t] for t in tokens]].astype(bool).tocsr()

    @cached_property
    def _car_places(self) -> dict[str, int]:
        return {key: place for place, key in enumerate(self.list_values("car"))}

    def take_subset(self, ids: Rows) -> Subset:
        """Set some rows apart, in their order."""
        rows = {name: column[ids] for name, column in self.rows.items()}
        return Subset(ids, rows, self.questions.take(ids), self.answers.take(ids))

    def name_thread(self, row: int) -> ThreadKey:
        """Give a row's thread key."""
        return ThreadKey(self.table["source"][row].as_py(), self.table["id"][row].as_py())

    def name_threads(self, rows: Sequence[int] | Rows) -> list[ThreadKey]:
        """Give some rows' thread keys."""
        keys = self.table.select(["source", "id"]).take(np.asarray(rows, np.intp))
        return list(map(ThreadKey, *(column.to_pylist() for column in keys.columns)))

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

    def mark_cars(self, keys: Collection[str], rows: Rows | None = None) -> RowMask:
        """Mark the rows about any of some cars, among all rows or those given."""
        wanted = np.zeros(len(self._car_places) + 1, bool)  # the last place is for rows with no car
        wanted[[self._car_places[key] for key in keys if key in self._car_places]] = True
        cars = self.rows["car"] if rows is None else self.rows["car"][rows]
        return wanted.take(cars) if wanted.any() else np.zeros(len(cars), bool)
