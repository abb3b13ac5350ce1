"""Receipts for retry keys, and how much of a long message has been delivered."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, ForeignKey, Integer, String

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    """Create the table and add the column."""
    op.create_table(
        "receipts",
        Column("conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True),
        Column("key_digest", String(64), primary_key=True),
        Column("message_ids", JSON, nullable=False),
        Column("request", String(16)),
        Column("failed", Boolean, nullable=False),
        Column("reply_sent", Boolean, nullable=False),
        Column("created_at", DateTime, nullable=False, index=True),
    )
    op.add_column("deliveries", Column("parts_sent", Integer, nullable=False, server_default="0"))
