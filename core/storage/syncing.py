"""The live forums that were imported, and the version of each topic that was fetched."""

from sqlalchemy import Connection, delete, insert, select

from core.storage.database import begin_writing, raise_revision
from core.storage.rows import delete_threads
from core.storage.store import Store
from core.storage.tables import live_forums, live_topics
from core.threads import ThreadKey


def list_forums(store: Store) -> dict[str, str]:
    """Map each remembered forum's address to its source."""
    with store.database.connect() as connection:
        return {row.url: row.source for row in connection.execute(select(live_forums).order_by(live_forums.c.url))}


def read_versions(store: Store, source: str) -> dict[str, str]:
    """Map each fetched topic's id to the version that it had."""
    query = select(live_topics).where(live_topics.c.source == source)
    with store.database.connect() as connection:
        return {row.id: row.version for row in connection.execute(query)}


def remember_forum(store: Store, url: str, source: str) -> None:
    """Remember a forum for later syncs. A source has one address, its latest."""
    with begin_writing(store.database) as connection:
        connection.execute(delete(live_forums).where((live_forums.c.url == url) | (live_forums.c.source == source)))
        connection.execute(insert(live_forums).values(url=url, source=source))


def record_version(store: Store, key: ThreadKey, version: str) -> None:
    """Remember that a topic is up to date."""
    with begin_writing(store.database) as connection:
        _delete_version(connection, key)
        connection.execute(insert(live_topics).values(source=key.source, id=key.id, version=version))


def remove_topic(store: Store, key: ThreadKey) -> None:
    """Remove a topic that its forum no longer shows."""
    with begin_writing(store.database) as connection:
        delete_threads(connection, [key])
        _delete_version(connection, key)
        raise_revision(connection)


def _delete_version(connection: Connection, key: ThreadKey) -> None:
    connection.execute(delete(live_topics).where(live_topics.c.source == key.source, live_topics.c.id == key.id))
