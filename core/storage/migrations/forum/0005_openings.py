"""What a reply keeps while it stands in for an opening post."""

from alembic import op
from sqlalchemy import Boolean, Column, Text, false

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    """Add the columns."""
    op.add_column("threads", Column("reply_to", Text))
    op.add_column("threads", Column("accepted", Boolean, nullable=False, server_default=false()))
