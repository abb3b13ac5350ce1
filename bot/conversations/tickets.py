"""Tickets: conversations that wait for a person, or have one.

Every change first locks the ticket's conversation and then reads the ticket anew, so that of two agents or two
processes only one makes it. A ticket hangs on the message that opened it, and is deleted with it.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    DateTime,
    Engine,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    bindparam,
    false,
    insert,
    select,
    text,
    update,
)

from bot.conversations.store import MessageRecord, conversations, lock_conversation
from core.language import Language
from core.storage.tables import chat_metadata

OpenState = Literal["waiting", "claimed"]
Ending = Literal["returned", "cancelled", "unclaimed", "dropped", "idle"]

_IS_OPEN = text("last_message_id IS NULL")

tickets = Table(
    "tickets",
    chat_metadata,
    Column("id", Integer, primary_key=True),
    Column(
        "conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("last_message_id", Integer),
    Column("state", String(16), nullable=False),
    Column("agent", Text),
    Column("address", Text),
    Column("question", Text, nullable=False),
    Column("car", Text),
    Column("owed", Boolean, nullable=False),
    Column("since", DateTime, nullable=False),
    Column("created_at", DateTime, nullable=False),
    Column("announced", Boolean, nullable=False, server_default=false()),
    Index("uq_tickets_open", "conversation_id", unique=True, sqlite_where=_IS_OPEN, postgresql_where=_IS_OPEN),
    sqlite_autoincrement=True,  # a ticket's address must never come to mean another
)

_TICKETS = select(tickets, conversations.c.channel, conversations.c.language).join(
    conversations, conversations.c.id == tickets.c.conversation_id
)
_OPEN = _TICKETS.where(tickets.c.last_message_id.is_(None))
_OPEN_OF_CONVERSATION = _OPEN.where(tickets.c.conversation_id == bindparam("conversation"))

CLAIM_WITHIN = timedelta(minutes=5)  # few people wait longer at an open chat
REPLY_WITHIN = timedelta(minutes=10)  # time for an agent to ring a workshop
IDLE_WITHIN = timedelta(minutes=30)  # time for a user to go out to the car and back


@dataclass(frozen=True, slots=True)
class Ticket:
    """A request for a person. Times are naive UTC."""

    id: int
    conversation_id: str
    message_id: int  # the message that opened it
    last_message_id: int | None  # and the one that closed it
    state: OpenState | Ending
    agent: str | None
    address: str | None  # where the channel sends to, if its user does not fetch; dropped when the ticket closes
    question: str
    car: str | None  # a catalogue key
    owed: bool  # whether the next word is the staff's
    since: datetime  # when that became so, or when the ticket closed
    created_at: datetime
    announced: bool  # whether a help desk is told of it, which is settled as it opens
    channel: str
    language: Language

    @property
    def open_state(self) -> OpenState | None:
        """The state, unless the ticket is closed."""
        return self.state if self.state in ("waiting", "claimed") else None


def insert_ticket(
    connection: Connection,
    conversation_id: str,
    opening: MessageRecord,
    question: str,
    car: str | None,
    address: str | None,
    *,
    announced: bool = False,
) -> Ticket:
    """Put a locked conversation that has no open ticket in the queue."""
    row = {"conversation_id": conversation_id, "message_id": opening.id, "question": question, "car": car}
    times = {"since": opening.created_at, "created_at": opening.created_at}
    standing = {"address": address, "state": "waiting", "owed": True, "announced": announced}
    connection.execute(insert(tickets).values(**row, **times, **standing))
    return Ticket(*connection.execute(_OPEN_OF_CONVERSATION, {"conversation": conversation_id}).one())


def update_ticket(connection: Connection, ticket: Ticket, **values: Any) -> None:
    """Change a locked ticket."""
    connection.execute(update(tickets).where(tickets.c.id == ticket.id).values(**values))


@contextmanager
def lock_open_ticket(database: Engine, conversation_id: str) -> Iterator[tuple[Connection, Ticket | None]]:
    """Open a transaction in which nobody else writes to a conversation, and give its open ticket as it is now."""
    with database.begin() as connection:
        lock_conversation(connection, conversation_id)
        yield connection, select_open_ticket(connection, conversation_id)


def select_open_ticket(connection: Connection, conversation_id: str) -> Ticket | None:
    """Find a conversation's open ticket."""
    row = connection.execute(_OPEN_OF_CONVERSATION, {"conversation": conversation_id}).first()
    return Ticket(*row) if row else None


def find_ticket(database: Engine, ticket_id: int) -> Ticket | None:
    """Find a ticket, open or closed."""
    with database.connect() as connection:
        row = connection.execute(_TICKETS.where(tickets.c.id == ticket_id)).first()
    return Ticket(*row) if row else None


def list_open_tickets(database: Engine) -> list[Ticket]:
    """List the open tickets, oldest first."""
    with database.connect() as connection:
        found = [Ticket(*row) for row in connection.execute(_OPEN)]
    return sorted(found, key=lambda ticket: ticket.id)  # in SQL, the order would keep SQLite from the index


def list_closed_tickets(database: Engine, limit: int) -> list[Ticket]:
    """List the tickets that closed last."""
    query = _TICKETS.where(tickets.c.last_message_id.is_not(None)).order_by(tickets.c.since.desc()).limit(limit)
    with database.connect() as connection:
        return [Ticket(*row) for row in connection.execute(query)]


def find_lapse(ticket: Ticket, online: Collection[str], now: datetime) -> Ending | Literal["waiting"] | None:
    """Give the state that an open ticket must go to, if its time is up or its agent is gone."""
    still = now - ticket.since
    if ticket.state == "waiting":
        return "unclaimed" if still > CLAIM_WITHIN else None
    if ticket.agent not in online or (ticket.owed and still > REPLY_WITHIN):
        return "waiting" if any(name != ticket.agent for name in online) else "dropped"
    return "idle" if still > IDLE_WITHIN else None
