"""The notices that tell a group that its talk is kept."""

from alembic import op
from sqlalchemy import BigInteger, Column, DateTime, String

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    """Create the table."""
    op.create_table(
        "group_notices",
        Column("place_digest", String(64), primary_key=True),
        Column("tried_at", DateTime, nullable=False),
        Column("message_id", BigInteger),
    )
