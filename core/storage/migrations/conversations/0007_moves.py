"""The former names of the places, such as groups, that a channel has renamed."""

from alembic import op
from sqlalchemy import Column, String, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    """Create the table."""
    op.create_table(
        "moves",
        Column("channel", String(32), primary_key=True),
        Column("place_digest", String(64), primary_key=True),
        Column("former_place", Text, nullable=False),
    )
