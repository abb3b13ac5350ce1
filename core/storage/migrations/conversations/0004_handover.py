"""Tickets and their deliveries, the questions that were asked, and the votes on their answers."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, ForeignKey, Integer, String, Text, text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    """Create the tables."""
    op.create_table(
        "tickets",
        Column("id", Integer, primary_key=True),
        _refer_to_conversation(nullable=False, index=True),
        _refer_to_message(nullable=False, index=True),
        Column("last_message_id", Integer),
        Column("state", String(16), nullable=False),
        Column("agent", Text),
        Column("address", Text),
        Column("question", Text, nullable=False),
        Column("car", Text),
        Column("owed", Boolean, nullable=False),
        Column("since", DateTime, nullable=False),
        Column("created_at", DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    is_open = text("last_message_id IS NULL")
    op.create_index(
        "uq_tickets_open", "tickets", ["conversation_id"], unique=True, sqlite_where=is_open, postgresql_where=is_open
    )
    op.create_table(
        "deliveries",
        _refer_to_message(primary_key=True),
        Column("channel", String(32), nullable=False),
        Column("address", Text, nullable=False),
        Column("due_at", DateTime, nullable=False),
        Column("taken_at", DateTime),
        Column("failed", Boolean, nullable=False),
    )
    op.create_table(
        "questions",
        _refer_to_message(primary_key=True),
        _refer_to_conversation(nullable=False),
        *_describe_question(),
    )
    op.create_index("ix_questions_conversation", "questions", ["conversation_id", "message_id"])
    op.create_table(
        "votes",
        _refer_to_conversation(primary_key=True),
        Column("answer_digest", String(64), primary_key=True),
        _refer_to_message(nullable=False, index=True),
        Column("helpful", Boolean, nullable=False),
        *_describe_question(),
    )


def _refer_to_conversation(**options: Any) -> Column[str]:
    return Column("conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), **options)


def _refer_to_message(**options: Any) -> Column[int]:
    return Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), **options)


def _describe_question() -> list[Column[Any]]:
    return [
        Column("text", Text, nullable=False),
        Column("car", Text),
        Column("topic", Text),
        Column("terms", JSON, nullable=False),
        Column("status", String(16), nullable=False),
        Column("language", String(8), nullable=False),
        Column("created_at", DateTime, nullable=False),
    ]
