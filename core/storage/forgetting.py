"""Removing a thread or a member's posts for good."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from sqlalchemy import Connection, Engine, insert, select

from core.errors import CarloreError
from core.storage import rows, tables
from core.storage.conversations import ConversationStore
from core.storage.database import begin_writing, raise_revision
from core.storage.store import Store
from core.storage.tombstones import QUOTE_PREFIX, Tombstones, fold_author, select_tombstones
from core.threads import Thread, ThreadKey


@dataclass(frozen=True, slots=True)
class ForgetCounts:
    """How much was removed. Both are 0 when it had been forgotten before."""

    threads: int
    replies: int


def forget_thread(store: Store, thread_id: str, source: str | None = None) -> ForgetCounts:
    """Remove a thread with its replies. An id that two sources have needs its source."""
    with begin_writing(store.database) as connection:
        tombstones = select_tombstones(connection)
        found = rows.select_threads(connection, tables.threads.c.id == thread_id)
        found = [thread for thread in found if source in (None, thread.source)]
        if len(found) > 1:
            sources = ", ".join(thread.source for thread in found)
            raise CarloreError(f"Several sources have a thread {thread_id!r}: add --source with one of {sources}.")
        # A receipt lets a repeated command know the id without its source.
        receipt = tombstones.digest("receipt", thread_id)
        known = tombstones.holds_thread(ThreadKey(source, thread_id)) if source else receipt in tombstones.digests
        if not found and not known:
            raise CarloreError(f"No stored thread has the id {thread_id!r}{f' in {source}' if source else ''}.")
        counts = _bury(connection, tombstones, found, [receipt, *(tombstones.digest("thread", *t.key) for t in found)])
    _scrub(store.database, found)
    return counts


def forget_author(store: Store, name: str, source: str | None = None) -> ForgetCounts:
    """Remove a member's replies, the threads that they opened, and the lines that quote them."""
    with begin_writing(store.database) as connection:
        tombstones = select_tombstones(connection)
        keys = {key for key in _find_posts(connection, name) if source in (None, key.source)}
        if not keys and not tombstones.holds_author(source, name):
            raise CarloreError(f"No stored post is by {name!r}{f' in {source}' if source else ''}.")
        found = list(store.read_threads(keys).values())
        digests = [tombstones.digest("author", source, fold_author(name))]
        for thread in found:
            digests += [tombstones.digest("quote", *thread.key, line) for line in _find_quotes(thread, name)]
            if _is_by(thread.author, name):
                digests.append(tombstones.digest("thread", *thread.key))
        counts = _bury(connection, tombstones, found, digests)
    _scrub(store.database, found)
    return counts


def _is_by(author: str | None, name: str) -> bool:
    return author is not None and fold_author(author) == fold_author(name)


def _find_posts(connection: Connection, name: str) -> Iterator[ThreadKey]:
    for columns in (tables.threads.c["author", "source", "id"], tables.replies.c["author", "source", "thread_id"]):
        for author, source, thread_id in connection.execute(select(*columns)):
            if _is_by(author, name):
                yield ThreadKey(source, thread_id)


def _find_quotes(thread: Thread, name: str) -> Iterator[str]:
    written = "\n".join(reply.body for reply in thread.replies if _is_by(reply.author, name))
    lines = (line for reply in thread.replies for line in reply.body.split("\n") if line.startswith(QUOTE_PREFIX))
    return (line for line in lines if (quoted := line.strip("> ")) and quoted in written)


def _bury(connection: Connection, old: Tombstones, threads: list[Thread], digests: Iterable[str]) -> ForgetCounts:
    tombstones = replace(old, digests=old.digests | set(digests))
    if new := tombstones.digests - old.digests:
        connection.execute(insert(tables.tombstones), [{"digest": digest} for digest in new])
    kept = list(filter(None, map(tombstones.filter_thread, threads)))
    keys = [thread.key for thread in threads]
    # Committed before the posts go: after a crash, a repeated command finds the messages only through the posts.
    ConversationStore(connection.engine).delete_citing(keys)
    rows.delete_threads(connection, keys)
    rows.insert_threads(connection, [(thread, rows.hash_thread(thread)) for thread in kept])
    if threads:
        raise_revision(connection)
    before, after = (sum(len(thread.replies) for thread in group) for group in (threads, kept))
    return ForgetCounts(len(threads) - len(kept), before - after)


def _scrub(database: Engine, threads: list[Thread]) -> None:
    """Rewrite the files, where deleted rows would linger in spare space and in SQLite's log."""
    # A turn that was under way may have stored its answer in the meantime.
    ConversationStore(database).delete_citing(thread.key for thread in threads)
    with database.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if database.name != "sqlite":
            connection.exec_driver_sql("VACUUM FULL threads, replies, messages, buttons")
            return
        # One file at a time, so that turns wait only while their own, the small one, is rewritten.
        for file in ("conversations", "main"):
            connection.exec_driver_sql(f"VACUUM {file}")
            if connection.exec_driver_sql(f"PRAGMA {file}.wal_checkpoint(TRUNCATE)").scalar():
                raise CarloreError(
                    "The text is out of the answers, but a running build or export keeps it in the database's files. "
                    "Repeat this command when that has ended."
                )
