"""Hidden quotes and pinned answers."""

from alembic import op
from sqlalchemy import JSON, Column, DateTime, String, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """Create the tables."""
    op.create_table(
        "hidden_quotes",
        Column("element_id", String(32), primary_key=True),
        Column("source", Text, nullable=False),
        Column("thread_id", Text, nullable=False),
        Column("agent", Text, nullable=False),
        Column("created_at", DateTime, nullable=False),
    )
    op.create_table(
        "pins",
        Column("id", String(32), primary_key=True),
        Column("question", Text, nullable=False),
        Column("car", Text),
        Column("needs", JSON, nullable=False),
        Column("language", String(8), nullable=False),
        Column("text", Text, nullable=False),
        Column("agent", Text, nullable=False),
        Column("created_at", DateTime, nullable=False),
    )
