"""Conversations, their messages and buttons, and the threads that messages quote."""

from alembic import op
from sqlalchemy import JSON, Column, DateTime, ForeignKey, Integer, String, Text, UniqueConstraint

revision = "0001"
down_revision = None


def upgrade() -> None:
    """Create the tables."""
    op.create_table(
        "conversations",
        Column("id", String(32), primary_key=True),
        Column("channel", String(32), nullable=False),
        Column("key_digest", String(64), nullable=False),
        Column("language", String(8)),
        Column("car", Text),
        Column("topic", Text),
        Column("turns", Integer, nullable=False),
        Column("active_at", DateTime, nullable=False, index=True),
        UniqueConstraint("channel", "key_digest", name="uq_conversations_key"),
    )
    op.create_table(
        "messages",
        Column("id", Integer, primary_key=True),
        Column("conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False),
        Column("sender", String(8), nullable=False),
        Column("text", Text, nullable=False),
        Column("content", JSON, nullable=False),
        Column("created_at", DateTime, nullable=False, index=True),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_messages_conversation", "messages", ["conversation_id", "id"])
    op.create_table(
        "buttons",
        Column("id", String(32), primary_key=True),
        Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("number", Integer, nullable=False),
        Column("title", Text, nullable=False),
        Column("target", JSON, nullable=False),
    )
    op.create_table(
        "citations",
        Column("source", Text, primary_key=True),
        Column("thread_id", Text, primary_key=True),
        Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), primary_key=True, index=True),
    )
