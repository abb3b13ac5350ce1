"""The forum's tables. A change here needs a script in `migrations/forum`."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    false,
)

metadata = MetaData()
# For the conversations' tables. On SQLite they have a file of their own, so no foreign key may lead to the forum's.
chat_metadata = MetaData()

# Keys sort by code point on every database, so that one input gives one build.
_KEY = Text().with_variant(Text(collation="C"), "postgresql")

threads = Table(
    "threads",
    metadata,
    Column("source", _KEY, primary_key=True),
    Column("id", _KEY, primary_key=True),
    Column("content_hash", String(32), nullable=False),
    Column("title", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("car", Text, index=True),
    Column("author", Text),
    Column("created_at", DateTime),
    Column("url", Text),
    Column("is_question", Boolean),
    Column("score", BigInteger),
    Column("reply_count", BigInteger),
    Column("author_id", Text),
    Column("edited_at", DateTime),
    Column("post_id", Text),
    Column("position", BigInteger),
    Column("orphaned", Boolean, nullable=False, server_default=false()),
    Column("reply_to", Text),
    Column("accepted", Boolean, nullable=False, server_default=false()),
)

replies = Table(
    "replies",
    metadata,
    Column("source", _KEY, primary_key=True),
    Column("thread_id", _KEY, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    Column("id", Text),
    Column("author", Text),
    Column("created_at", DateTime),
    Column("score", BigInteger),
    Column("accepted", Boolean, nullable=False),
    Column("reply_to", Text),
    Column("author_id", Text),
    Column("edited_at", DateTime),
    Column("position", BigInteger),
)

catalogue = Table(
    "catalogue",
    metadata,
    Column("brand", _KEY, primary_key=True),
    Column("maker", _KEY, primary_key=True),
    Column("model", _KEY, primary_key=True),
)

# One row. Writers update it first, which makes them take turns.
forum_state = Table(
    "forum_state",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("revision", BigInteger, nullable=False),
    Column("salt", String(32), nullable=False),
)

tombstones = Table("tombstones", metadata, Column("digest", String(32), primary_key=True))

# A row for each `forget`, with an array of `fingerprints.RECORD`.
fingerprints = Table(
    "fingerprints",
    metadata,
    Column("digest", String(32), primary_key=True),
    Column("records", LargeBinary, nullable=False),
)

live_forums = Table(
    "live_forums",
    metadata,
    Column("url", _KEY, primary_key=True),
    Column("source", Text, nullable=False),
    Column("choices", JSON),  # the operator's, which later syncs follow. Never a secret.
)

live_topics = Table(
    "live_topics",
    metadata,
    Column("source", _KEY, primary_key=True),
    Column("id", _KEY, primary_key=True),
    Column("version", String(32), nullable=False),
)


def read_clock() -> datetime:
    """Give the time as the database keeps it."""
    return datetime.now(UTC).replace(tzinfo=None)
