"""The fingerprints of forgotten posts, by which their quotations are known."""

from alembic import op
from sqlalchemy import Column, LargeBinary, String

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    """Create the table."""
    op.create_table(
        "fingerprints", Column("digest", String(32), primary_key=True), Column("records", LargeBinary, nullable=False)
    )
