"""Some of a thread's posts, read without the others, so that a long thread costs no more than a short one."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import fields
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select

from core.storage.database import begin_reading
from core.storage.rows import group_keys
from core.storage.store import Store
from core.storage.tables import replies, threads
from core.threads import Reply, Thread, ThreadKey

_THREAD_FIELDS = [field.name for field in fields(Thread) if field.name != "replies"]
_REPLY_FIELDS = [field.name for field in fields(Reply)]
_IS_OWN = (replies.c.source == threads.c.source) & (replies.c.thread_id == threads.c.id)
_LAST = select(func.max(replies.c.number)).where(_IS_OWN).scalar_subquery()


class Excerpt(NamedTuple):
    """A thread with some replies, their numbers, where the first reply is 1, and how many replies are stored."""

    thread: Thread
    numbers: list[int]
    stored: int


def _choose(numbers: Collection[int]) -> ColumnElement[bool]:
    if isinstance(numbers, range):
        return replies.c.number.between(numbers.start - 1, numbers.stop - 2)
    return replies.c.number.in_([number - 1 for number in numbers])


def read_excerpts(store: Store, keys: Iterable[ThreadKey], numbers: Collection[int]) -> dict[ThreadKey, Excerpt]:
    """Read those of some threads that are stored, each with its replies of some numbers."""
    excerpts = {}
    with begin_reading(store.database) as connection:
        for source, ids in group_keys(keys):
            found: dict[str, list[Any]] = defaultdict(list)
            query = select(*replies.c["thread_id", "number", *_REPLY_FIELDS]).order_by(*replies.primary_key)
            query = query.where(replies.c.source == source, replies.c.thread_id.in_(ids), _choose(numbers))
            for row in connection.execute(query) if numbers else ():
                found[row[0]].append(row)
            query = select(_LAST, *threads.c[*_THREAD_FIELDS]).where(threads.c.source == source, threads.c.id.in_(ids))
            for row in connection.execute(query):
                own = found[row.id]
                thread = Thread(*row[1:], replies=tuple(Reply(*reply[2:]) for reply in own))  # type: ignore[misc]
                stored = 0 if row[0] is None else row[0] + 1
                excerpts[thread.key] = Excerpt(thread, [reply[1] + 1 for reply in own], stored)
    return excerpts
