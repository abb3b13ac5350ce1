"""Threads, replies, the car catalogue and tombstones."""

import secrets

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, DateTime, Integer, String, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    """Create the tables."""
    key = Text().with_variant(Text(collation="C"), "postgresql")
    op.create_table(
        "threads",
        Column("source", key, primary_key=True),
        Column("id", key, primary_key=True),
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
    )
    op.create_table(
        "replies",
        Column("source", key, primary_key=True),
        Column("thread_id", key, primary_key=True),
        Column("position", Integer, primary_key=True),
        Column("body", Text, nullable=False),
        Column("id", Text),
        Column("author", Text),
        Column("created_at", DateTime),
        Column("score", BigInteger),
        Column("accepted", Boolean, nullable=False),
        Column("reply_to", Text),
    )
    op.create_table(
        "catalogue",
        Column("brand", key, primary_key=True),
        Column("maker", key, primary_key=True),
        Column("model", key, primary_key=True),
    )
    state = op.create_table(
        "forum_state",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("revision", BigInteger, nullable=False),
        Column("salt", String(32), nullable=False),
    )
    op.bulk_insert(state, [{"id": 1, "revision": 0, "salt": secrets.token_hex(16)}])
    op.create_table("tombstones", Column("digest", String(32), primary_key=True))
