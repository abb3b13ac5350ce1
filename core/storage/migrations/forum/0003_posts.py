"""What tells one post from another: its member's id, its edit time, and the forum's own position for it."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, DateTime, Text, false

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    """Add the columns."""
    op.alter_column("replies", "position", new_column_name="number")
    for table in ("threads", "replies"):
        op.add_column(table, Column("author_id", Text))
        op.add_column(table, Column("edited_at", DateTime))
        op.add_column(table, Column("position", BigInteger))
    op.add_column("threads", Column("post_id", Text))
    op.add_column("threads", Column("orphaned", Boolean, nullable=False, server_default=false()))
