"""What users have told the bot fixed their problem."""

from alembic import op
from sqlalchemy import JSON, Column, DateTime, ForeignKey, Integer, String, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    """Create the table."""
    op.create_table(
        "fixes",
        Column("conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True),
        Column("answer_digest", String(64), primary_key=True),
        Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("solution", Text, nullable=False),
        Column("text", Text, nullable=False),
        Column("car", Text),
        Column("topic", Text),
        Column("terms", JSON, nullable=False),
        Column("status", String(16), nullable=False),
        Column("language", String(8), nullable=False),
        Column("created_at", DateTime, nullable=False),
    )
