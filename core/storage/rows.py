"""Threads to rows and back, inside a caller's transaction."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import islice
from operator import attrgetter, itemgetter
from typing import TypeVar

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, insert, select

from core.storage.tables import replies, threads
from core.threads import Reply, Thread, ThreadKey

# Well under the number of values that either database takes in one statement.
BATCH_SIZE = 500

THREAD_FIELDS = [field.name for field in fields(Thread) if field.name != "replies"]
REPLY_FIELDS = [field.name for field in fields(Reply)]
list_thread_values = attrgetter(*THREAD_FIELDS)
list_reply_values = attrgetter(*REPLY_FIELDS)
_take_key = itemgetter(*map(THREAD_FIELDS.index, ThreadKey._fields))  # a row is slow to read by name

T = TypeVar("T")


def split_batches(items: Iterable[T], size: int = BATCH_SIZE) -> Iterator[list[T]]:
    """Cut a stream into lists, which by default fit one statement."""
    stream = iter(items)
    while batch := list(islice(stream, size)):
        yield batch


def hash_thread(thread: Thread) -> str:
    """Hash everything that is stored of a thread."""
    content = repr((list_thread_values(thread), [list_reply_values(reply) for reply in thread.replies]))
    return hashlib.blake2b(content.encode(), digest_size=16).hexdigest()


def select_threads(connection: Connection, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Thread]:
    """Read the threads that meet some conditions, with their replies, in the order of their keys."""
    query = select(*threads.c[*THREAD_FIELDS]).where(*conditions).order_by(*threads.primary_key).limit(limit)
    rows = connection.execute(query).all()
    keys = list(map(_take_key, rows))
    found = defaultdict(list)
    for source, ids in group_keys(keys):
        query = select(*replies.c["thread_id", *REPLY_FIELDS]).order_by(*replies.primary_key)
        for row in connection.execute(query.where(replies.c.source == source, replies.c.thread_id.in_(ids))).all():
            found[source, row[0]].append(Reply(*row[1:]))
    return [Thread(*row, replies=tuple(found.get(key, ()))) for key, row in zip(keys, rows, strict=True)]  # type: ignore[misc]


def select_hashes(connection: Connection, keys: Iterable[ThreadKey]) -> dict[ThreadKey, str]:
    """Read the content hashes of those threads that are stored."""
    query = select(threads.c.id, threads.c.content_hash)
    return {
        ThreadKey(source, thread_id): content_hash
        for source, ids in group_keys(keys)
        for thread_id, content_hash in connection.execute(
            query.where(threads.c.source == source, threads.c.id.in_(ids))
        )
    }


def select_titles(connection: Connection, keys: Iterable[ThreadKey], *, bare: bool) -> dict[ThreadKey, str]:
    """Read the titles of those threads that are stored or, if `bare`, of those that have no other text."""
    is_own = (replies.c.source == threads.c.source) & (replies.c.thread_id == threads.c.id)
    query = select(threads.c.id, threads.c.title).where(*([threads.c.body == "", ~exists().where(is_own)] * bare))
    return {
        ThreadKey(source, thread_id): title
        for source, ids in group_keys(keys)
        for thread_id, title in connection.execute(query.where(threads.c.source == source, threads.c.id.in_(ids))).all()
    }


def insert_threads(connection: Connection, new: Sequence[tuple[Thread, str]]) -> None:
    """Write threads that are not stored, each with its content hash."""
    thread_rows = [
        dict(zip(THREAD_FIELDS, list_thread_values(thread), strict=True), content_hash=content_hash)
        for thread, content_hash in new
    ]
    reply_rows = [
        dict(
            zip(REPLY_FIELDS, list_reply_values(reply), strict=True),
            source=thread.source,
            thread_id=thread.id,
            number=n,
        )
        for thread, _ in new
        for n, reply in enumerate(thread.replies)
    ]
    for table, rows in ((threads, thread_rows), (replies, reply_rows)):
        if rows:
            connection.execute(insert(table), rows)


def delete_threads(connection: Connection, keys: Iterable[ThreadKey]) -> None:
    """Remove threads and their replies."""
    if rows := [{"of": key.source, "thread": key.id} for key in keys]:
        for table, column in ((replies, replies.c.thread_id), (threads, threads.c.id)):
            connection.execute(
                delete(table).where(table.c.source == bindparam("of"), column == bindparam("thread")), rows
            )


def group_keys(keys: Iterable[tuple[str, str]]) -> Iterator[tuple[str, list[str]]]:
    """Batch ids by source, since SQLite scans the whole table for `(source, id) IN (...)`."""
    by_source = defaultdict(list)
    for source, thread_id in keys:
        by_source[source].append(thread_id)
    for source, ids in by_source.items():
        for batch in split_batches(ids):
            yield source, batch
