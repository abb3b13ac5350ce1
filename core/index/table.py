"""The table of mined threads: a row a thread. Batches of it join, and an unchanged row passes to the next build."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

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


def number_values(column: pa.ChunkedArray) -> tuple[NDArray[np.int32], list[str]]:
    """Give each row its value's place among the sorted values, or -1 for none, and list those."""
    values = sorted(pc.unique(column).drop_null().to_pylist())
    return pc.index_in(column, pa.array(values, column.type)).fill_null(-1).to_numpy(), values


def flatten(column: pa.ChunkedArray) -> tuple[NDArray[np.int32], pa.ChunkedArray]:
    """Give the items of a column of lists, each with its row."""
    lengths = pc.list_value_length(column).to_numpy()
    return np.repeat(np.arange(len(column), dtype=np.int32), lengths), pc.list_flatten(column)


def list_posts(table: pa.Table) -> Columns:
    """Give each field of every post as an array, with the post's `row` and its `position` in the thread."""
    rows, posts = flatten(table["posts"])
    fields = {field.name: pc.struct_field(posts, field.name).to_numpy() for field in POST}
    return fields | {"row": rows, "position": np.arange(len(rows)) - np.searchsorted(rows, rows)}


def join_keys(table: pa.Table) -> pa.ChunkedArray:
    """Spell each row's source and id as one string."""
    return pc.binary_join_element_wise(table["source"], table["id"], pa.scalar("\0", pa.large_string()))
