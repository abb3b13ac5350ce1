"""Live forums, and the versions of their topics."""

from alembic import op
from sqlalchemy import Column, String, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """Create the tables."""
    key = Text().with_variant(Text(collation="C"), "postgresql")
    op.create_table("live_forums", Column("url", key, primary_key=True), Column("source", Text, nullable=False))
    op.create_table(
        "live_topics",
        Column("source", key, primary_key=True),
        Column("id", key, primary_key=True),
        Column("version", String(32), nullable=False),
    )
