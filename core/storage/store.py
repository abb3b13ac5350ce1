"""The forum's threads, the imported car catalogue, and the live forums that they come from."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, case, delete, func, insert, select, tuple_

from core.settings import Settings
from core.storage import rows, tables
from core.storage.database import begin_reading, begin_writing, open_database, raise_revision
from core.storage.rows import REPLY_FIELDS, THREAD_FIELDS
from core.storage.tables import live_forums, live_topics
from core.storage.tombstones import Tombstones, count_tombstones, select_tombstones
from core.threads import Reply, Thread, ThreadKey

HASHES_A_PAGE = 20_000

_IS_OWN = (tables.replies.c.source == tables.threads.c.source) & (tables.replies.c.thread_id == tables.threads.c.id)
_LAST_REPLY = select(func.max(tables.replies.c.number)).where(_IS_OWN).scalar_subquery()


@dataclass(frozen=True, slots=True)
class SaveCounts:
    """What became of some threads."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0


@dataclass(frozen=True, slots=True)
class Store:
    """The database, safe to share between threads: every call takes its own connection."""

    database: Engine

    def count_threads(self) -> int:
        """Count the stored threads."""
        with self.database.connect() as connection:
            return connection.execute(select(func.count()).select_from(tables.threads)).scalar_one()

    def count_replies(self) -> int:
        """Count the stored replies."""
        with self.database.connect() as connection:
            return connection.execute(select(func.count()).select_from(tables.replies)).scalar_one()

    def iter_hashes(self) -> Iterator[Sequence[Any]]:
        """Stream the source, id and content hash of every thread, in pages and in the order of the keys."""
        query = select(*tables.threads.c["source", "id", "content_hash"]).order_by(*tables.threads.primary_key)
        with self.database.connect() as connection:
            yield from connection.execution_options(yield_per=HASHES_A_PAGE).execute(query).partitions()

    def iter_reply_ids(self, source: str) -> Iterator[Sequence[Any]]:
        """Stream the id and the thread's id of each reply of a source that has one."""
        columns = tables.replies.c
        query = select(columns.id, columns.thread_id).where(columns.source == source, columns.id.is_not(None))
        with self.database.connect() as connection:
            yield from connection.execution_options(yield_per=HASHES_A_PAGE).execute(query)

    def list_orphans(self, source: str) -> list[Thread]:
        """List the threads of a source whose opening post has not been imported."""
        columns = tables.threads.c
        with begin_reading(self.database) as connection:
            return rows.select_threads(connection, columns.source == source, columns.orphaned)

    def list_flagged(self) -> Sequence[Any]:
        """List the source, title and flag of each thread that the forum has called a question or not."""
        query = select(*tables.threads.c["source", "title", "is_question"])
        with self.database.connect() as connection:
            return connection.execute(query.where(tables.threads.c.is_question.is_not(None))).all()

    def has_threads(self) -> bool:
        """Tell whether any thread is stored, without counting them."""
        with self.database.connect() as connection:
            return connection.scalar(select(tables.threads.c.id).limit(1)) is not None

    def iter_threads(self) -> Iterator[Thread]:
        """Stream every thread in the order of the keys, as the database stood at the start."""
        with begin_reading(self.database) as connection:
            page = rows.select_threads(connection, limit=rows.BATCH_SIZE)
            while page:
                yield from page
                later = tuple_(*tables.threads.primary_key) > tuple(page[-1].key)
                page = rows.select_threads(connection, later, limit=rows.BATCH_SIZE)

    def read_threads(self, keys: Iterable[ThreadKey]) -> dict[ThreadKey, Thread]:
        """Read some threads with their replies, leaving out those that are not stored."""
        columns = tables.threads.c
        with begin_reading(self.database) as connection:
            return {
                thread.key: thread
                for source, ids in rows.group_keys(keys)
                for thread in rows.select_threads(connection, columns.source == source, columns.id.in_(ids))
            }

    def save_threads(self, threads: Iterable[Thread | ThreadKey], *, dry_run: bool = False) -> SaveCounts:
        """Add or replace threads and delete bare keys, all or none, without what was forgotten. A dry run counts."""
        added = updated = unchanged = removed = 0
        with (begin_reading if dry_run else begin_writing)(self.database) as connection:
            tombstones = select_tombstones(connection)
            for batch in rows.split_batches(threads):
                kept = (tombstones.filter_thread(item) for item in batch if isinstance(item, Thread))
                hashed = {thread.key: (thread, rows.hash_thread(thread)) for thread in kept if thread}
                gone = rows.select_hashes(connection, (item for item in batch if isinstance(item, ThreadKey)))
                stored = rows.select_hashes(connection, hashed)
                changed = {key: pair for key, pair in hashed.items() if stored.get(key) != pair[1]}
                replaced = changed.keys() & stored.keys()
                if not dry_run:
                    rows.delete_threads(connection, replaced | gone.keys())
                    rows.insert_threads(connection, list(changed.values()))
                added += len(changed) - len(replaced)
                updated += len(replaced)
                unchanged += len(hashed) - len(changed)
                removed += len(gone)
            if (added or updated or removed) and not dry_run:
                raise_revision(connection)
        return SaveCounts(added, updated, unchanged, removed)

    def read_tombstones(self) -> Tombstones:
        """Read what `carlore forget` keeps out."""
        with self.database.connect() as connection:
            return select_tombstones(connection)

    def count_tombstones(self) -> int:
        """Read a number that rises whenever something is forgotten."""
        with self.database.connect() as connection:
            return count_tombstones(connection)

    def list_car_values(self) -> list[str]:
        """List the distinct `car` values of the threads, sorted."""
        with self.database.connect() as connection:
            return sorted(filter(None, connection.scalars(select(tables.threads.c.car).distinct())))

    def list_catalogue(self) -> list[tuple[str, str, str]]:
        """List the imported cars as brand, maker and model, sorted."""
        with self.database.connect() as connection:
            return sorted((brand, maker, model) for brand, maker, model in connection.execute(select(tables.catalogue)))

    def save_catalogue(self, listed: Iterable[tuple[str, str, str]]) -> int:
        """Add cars as brand, maker and model, and count those that are new."""
        cars = set(listed)
        with begin_writing(self.database) as connection:
            if new := cars - set(self.list_catalogue()):
                values = [{"brand": brand, "maker": maker, "model": model} for brand, maker, model in new]
                connection.execute(insert(tables.catalogue), values)
                raise_revision(connection)
        return len(new)

    def read_revision(self) -> int:
        """Read a number that rises whenever the threads or the catalogue change."""
        with self.database.connect() as connection:
            return int(connection.execute(select(tables.forum_state.c.revision)).scalar_one())


def open_store(settings: Settings) -> Store:
    """Open the database, making the home and the tables on first use."""
    return Store(open_database(settings))


class Excerpt(NamedTuple):
    """A thread with some replies, their numbers, where the first reply is 1, and how many replies are stored."""

    thread: Thread
    numbers: list[int]
    stored: int


def _choose(numbers: Collection[int]) -> ColumnElement[bool]:
    if isinstance(numbers, range):
        return tables.replies.c.number.between(numbers.start - 1, numbers.stop - 2)
    return tables.replies.c.number.in_([number - 1 for number in numbers])


def read_excerpts(store: Store, keys: Iterable[ThreadKey], numbers: Collection[int]) -> dict[ThreadKey, Excerpt]:
    """Read those of some threads that are stored, each with its replies of some numbers."""
    threads, replies, excerpts = tables.threads, tables.replies, {}
    with begin_reading(store.database) as connection:
        for source, ids in rows.group_keys(keys):
            found: dict[str, list[Any]] = defaultdict(list)
            query = select(*replies.c["thread_id", "number", *REPLY_FIELDS]).order_by(*replies.primary_key)
            query = query.where(replies.c.source == source, replies.c.thread_id.in_(ids), _choose(numbers))
            for row in connection.execute(query).all() if numbers else ():
                found[row[0]].append(row)
            query = select(_LAST_REPLY, *threads.c[*THREAD_FIELDS])
            for row in connection.execute(query.where(threads.c.source == source, threads.c.id.in_(ids))).all():
                own = found[row.id]
                thread = Thread(*row[1:], replies=tuple(Reply(*reply[2:]) for reply in own))  # type: ignore[misc]
                stored = 0 if row[0] is None else row[0] + 1
                excerpts[thread.key] = Excerpt(thread, [reply[1] + 1 for reply in own], stored)
    return excerpts


def find_post_ids(store: Store, source: str, ids: Iterable[str]) -> set[str]:
    """Find which of some posts are stored, in a source whose threads have the ids of their opening posts."""
    threads, replies, found = tables.threads.c, tables.replies.c, set[str]()
    first = case((threads.orphaned, threads.post_id), else_=threads.id)
    with begin_reading(store.database) as connection:
        for batch in rows.split_batches(ids):
            for column, owner in ((first, threads.source), (replies.id, replies.source)):
                found.update(connection.scalars(select(column).where(owner == source, column.in_(batch))))
    return found


def sample_authors(store: Store, source: str, most: int) -> list[str]:
    """List some of the names that a source's replies bear."""
    author = tables.replies.c.author
    query = select(author).where(tables.replies.c.source == source, author.is_not(None)).distinct().limit(most)
    with store.database.connect() as connection:
        return list(connection.scalars(query))


def list_forums(store: Store) -> dict[str, str]:
    """Map each remembered forum's address to its source."""
    with store.database.connect() as connection:
        return {row.url: row.source for row in connection.execute(select(live_forums).order_by(live_forums.c.url))}


def read_choices(store: Store, url: str) -> dict[str, Any]:
    """Give what the operator has chosen for a remembered forum."""
    with store.database.connect() as connection:
        return connection.scalar(select(live_forums.c.choices).where(live_forums.c.url == url)) or {}


def read_versions(store: Store, source: str) -> dict[str, str]:
    """Map each fetched topic's id to the version that it had."""
    query = select(live_topics).where(live_topics.c.source == source)
    with store.database.connect() as connection:
        return {row.id: row.version for row in connection.execute(query)}


def remember_forum(store: Store, url: str, source: str, choices: dict[str, Any] | None = None) -> None:
    """Remember a forum for later syncs. A source has one address, its latest."""
    with begin_writing(store.database) as connection:
        connection.execute(delete(live_forums).where((live_forums.c.url == url) | (live_forums.c.source == source)))
        connection.execute(insert(live_forums).values(url=url, source=source, choices=choices))


def record_versions(store: Store, source: str, versions: Mapping[str, str]) -> None:
    """Remember that some topics are up to date."""
    if versions:
        with begin_writing(store.database) as connection:
            _delete_versions(connection, source, versions)
            values = [{"source": source, "id": key, "version": version} for key, version in versions.items()]
            connection.execute(insert(live_topics), values)


def remove_topics(store: Store, source: str, ids: Collection[str], *, dry_run: bool = False) -> int:
    """Remove the topics that their forum no longer shows, and count those that were stored."""
    removed = store.save_threads((ThreadKey(source, key) for key in ids), dry_run=dry_run).removed if ids else 0
    if ids and not dry_run:
        with begin_writing(store.database) as connection:
            _delete_versions(connection, source, ids)
    return removed


def _delete_versions(connection: Connection, source: str, ids: Iterable[str]) -> None:
    for batch in rows.split_batches(ids):
        connection.execute(delete(live_topics).where(live_topics.c.source == source, live_topics.c.id.in_(batch)))
