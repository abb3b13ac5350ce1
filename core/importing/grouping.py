"""Bringing a thread's scattered posts together."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from core.errors import CarloreError

T = TypeVar("T")


@contextmanager
def group_on_disk(items: Iterable[tuple[str, T]]) -> Iterator[Iterator[list[T]]]:
    """Read every item, then give those of each key together, in their own order, with little in memory."""
    # With no name, SQLite unlinks its file at once, so that no text is left behind even after a kill.
    with closing(sqlite3.connect("")) as spool:
        try:
            spool.execute("CREATE TABLE items (key BLOB, item BLOB)")
            rows = ((key.encode(errors="replace"), pickle.dumps(item)) for key, item in items)
            spool.executemany("INSERT INTO items VALUES (?, ?)", rows)
            ordered = spool.execute("SELECT key, item FROM items ORDER BY key, rowid")
            yield ([pickle.loads(item) for _, item in group] for _, group in groupby(ordered, itemgetter(0)))
        except sqlite3.OperationalError as error:
            raise CarloreError(f"Cannot use the temporary folder: {error}. Set TMPDIR to one with room.") from error


def find_roots(parents: Mapping[str, str | None]) -> dict[str, str]:
    """Follow each post up its chain of replies to the first, which may itself be missing."""
    roots: dict[str, str] = {}
    for post in parents:
        chain: dict[str, None] = {}
        while post not in roots and post not in chain and (parent := parents.get(post)):
            chain[post] = None
            post = parent
        roots |= dict.fromkeys([*chain, post], roots.get(post, post))
    return roots
