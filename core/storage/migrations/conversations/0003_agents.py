"""Agents' accounts, and their sessions in the console."""

from alembic import op
from sqlalchemy import Column, DateTime, ForeignKey, String, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    """Create the tables."""
    op.create_table(
        "agents",
        Column("key", String(128), primary_key=True),
        Column("name", Text, nullable=False),
        Column("password_hash", Text, nullable=False),
        Column("created_at", DateTime, nullable=False),
    )
    op.create_table(
        "agent_sessions",
        Column("token_digest", String(64), primary_key=True),
        Column("agent_key", String(128), ForeignKey("agents.key", ondelete="CASCADE"), nullable=False),
        Column("created_at", DateTime, nullable=False),
        Column("seen_at", DateTime, nullable=False),
    )
