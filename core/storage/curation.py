"""What agents have hidden and pinned. It lies beside the conversations, so it never waits for an import."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import JSON, Column, DateTime, Engine, String, Table, Text, delete, exc, insert, select

from core.answers import Pin
from core.storage.tables import chat_metadata, read_clock
from core.threads import ThreadKey

hidden_quotes = Table(
    "hidden_quotes",
    chat_metadata,
    Column("element_id", String(32), primary_key=True),
    Column("source", Text, nullable=False),
    Column("thread_id", Text, nullable=False),
    Column("agent", Text, nullable=False),
    Column("created_at", DateTime, nullable=False),
)

pins = Table(
    "pins",
    chat_metadata,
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


@dataclass(frozen=True, slots=True)
class HiddenQuote:
    """What an agent has hidden. Its text stays in the thread, so that forgetting the thread removes it."""

    id: str  # a post's, which hides all its elements, or one element's
    thread: ThreadKey
    agent: str
    created_at: datetime


def read_curation(database: Engine) -> Curation:
    """Read what applies to the next answer."""
    with database.connect() as connection:
        hidden = frozenset(connection.scalars(select(hidden_quotes.c.element_id)))
        rows = connection.execute(select(pins).order_by(pins.c.created_at.desc())).mappings()
        return Curation(hidden, tuple(Pin(**{**row, "needs": frozenset(row["needs"])}) for row in rows))


def hide_quote(database: Engine, quote_id: str, thread: ThreadKey, agent: str) -> None:
    """Keep a post or an element out of every answer from now on. Doing so twice changes nothing."""
    row = {"element_id": quote_id, "source": thread.source, "thread_id": thread.id, "agent": agent}
    with suppress(exc.IntegrityError), database.begin() as connection:
        connection.execute(insert(hidden_quotes).values(**row, created_at=read_clock()))


def restore_quote(database: Engine, quote_id: str) -> None:
    """Let what was hidden answer again."""
    with database.begin() as connection:
        connection.execute(delete(hidden_quotes).where(hidden_quotes.c.element_id == quote_id))


def list_hidden_quotes(database: Engine) -> list[HiddenQuote]:
    """List what is hidden, newest first."""
    with database.connect() as connection:
        rows = connection.execute(select(hidden_quotes).order_by(hidden_quotes.c.created_at.desc()))
        return [HiddenQuote(r.element_id, ThreadKey(r.source, r.thread_id), r.agent, r.created_at) for r in rows]


def add_pin(database: Engine, pin: Pin) -> None:
    """Store a pin, unless one has its id."""
    with suppress(exc.IntegrityError), database.begin() as connection:
        connection.execute(insert(pins).values(asdict(pin) | {"needs": sorted(pin.needs)}))


def remove_pin(database: Engine, pin_id: str) -> None:
    """Delete a pin, if it is there."""
    with database.begin() as connection:
        connection.execute(delete(pins).where(pins.c.id == pin_id))
