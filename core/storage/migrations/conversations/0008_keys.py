"""The keys of the answer API."""

from alembic import op
from sqlalchemy import Column, DateTime, Integer, String, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    """Create the table."""
    op.create_table(
        "api_keys",
        Column("name", Text, primary_key=True),
        Column("digest", String(64), nullable=False, unique=True),
        Column("per_minute", Integer, nullable=False),
        Column("created_at", DateTime, nullable=False),
    )
