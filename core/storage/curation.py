"""What agents have hidden and pinned. It lies beside the conversations, so it never waits for an import."""

from dataclasses import dataclass

from sqlalchemy import JSON, Column, DateTime, Engine, String, Table, Text, select

from core.answers import Pin
from core.storage.conversations import metadata

hidden_quotes = Table(
    "hidden_quotes",
    metadata,
    Column("element_id", String(32), primary_key=True),
    Column("source", Text, nullable=False),
    Column("thread_id", Text, nullable=False),
    Column("agent", Text, nullable=False),
    Column("created_at", DateTime, nullable=False),
)

pins = Table(
    "pins",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("question", Text, nullable=False),
    Column("car", Text),
    Column("needs", JSON, nullable=False),
    Column("language", String(8), nullable=False),
    Column("text", Text, nullable=False),
    Column("agent", Text, nullable=False),
    Column("created_at", DateTime, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Curation:
    """The ids of the hidden elements, and the pins, newest first."""

    hidden: frozenset[str] = frozenset()
    pins: tuple[Pin, ...] = ()


def read_curation(database: Engine) -> Curation:
    """Read what applies to the next answer."""
    with database.connect() as connection:
        hidden = frozenset(connection.scalars(select(hidden_quotes.c.element_id)))
        rows = connection.execute(select(pins).order_by(pins.c.created_at.desc())).mappings()
        return Curation(hidden, tuple(Pin(**{**row, "needs": frozenset(row["needs"])}) for row in rows))
