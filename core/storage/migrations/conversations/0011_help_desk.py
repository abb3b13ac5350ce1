"""The events that a help desk has yet to get, and the tickets that it is told of."""

from alembic import op
from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Integer, String, false

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    """Add the column, and create the table."""
    op.add_column("tickets", Column("announced", Boolean, nullable=False, server_default=false()))
    op.create_table(
        "ticket_events",
        Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), primary_key=True),
        Column("ticket_id", Integer, ForeignKey("tickets.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("id", String(36), nullable=False),
        Column("type", String(16), nullable=False),
        Column("tries", Integer, nullable=False),
        Column("due_at", DateTime, nullable=False),
    )
