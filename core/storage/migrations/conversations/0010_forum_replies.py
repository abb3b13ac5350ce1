"""How far the bot has got with each new topic of a forum."""

from alembic import op
from sqlalchemy import Column, DateTime, String, Text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    """Create the table."""
    op.create_table(
        "forum_replies",
        Column("source", Text, primary_key=True),
        Column("topic_id", String(32), primary_key=True),
        Column("state", String(16), nullable=False, index=True),
        Column("agent", Text),
        Column("changed_at", DateTime, nullable=False),
    )
