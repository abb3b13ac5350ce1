"""What the operator chose for a live forum, such as its boards."""

from alembic import op
from sqlalchemy import JSON, Column

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    """Add the column."""
    op.add_column("live_forums", Column("choices", JSON))
