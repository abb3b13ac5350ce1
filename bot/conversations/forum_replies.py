"""How far the bot has got with each new topic of a forum. No text is stored: a draft is written when it is read.

A change to the table needs a script in `core/storage/migrations/conversations`.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Column, DateTime, Engine, String, Table, Text, exc, func, insert, select, update

from core.storage.tables import chat_metadata, read_clock

# "unsure" is set before a reply is sent, and stays unless the forum says what became of it.
State = Literal["passed", "draft", "discarded", "lapsed", "unsure", "queued", "posted"]

forum_replies = Table(
    "forum_replies",
    chat_metadata,
    Column("source", Text, primary_key=True),
    Column("topic_id", String(32), primary_key=True),
    Column("state", String(16), nullable=False, index=True),
    Column("agent", Text),
    Column("changed_at", DateTime, nullable=False),
)
_COLUMNS = forum_replies.c


@dataclass(frozen=True, slots=True)
class Entry:
    """A topic that the bot has looked at, and the agent who last acted on it."""

    topic_id: str
    state: State
    agent: str | None
    changed_at: datetime


@dataclass(frozen=True, slots=True)
class Ledger:
    """The entries of one source. None is ever deleted, since each keeps its topic from a second reply."""

    database: Engine
    source: str

    def holds(self, topic_id: str) -> bool:
        """Tell whether a topic has been looked at."""
        query = select(_COLUMNS.state).where(_COLUMNS.source == self.source, _COLUMNS.topic_id == topic_id)
        with self.database.connect() as connection:
            return connection.scalar(query) is not None

    def add(self, topic_id: str, state: State) -> bool:
        """Enter a topic, and tell whether this was the first to."""
        row = {"source": self.source, "topic_id": topic_id, "state": state, "changed_at": read_clock()}
        try:
            with self.database.begin() as connection:
                connection.execute(insert(forum_replies).values(row))
        except exc.IntegrityError:
            return False
        return True

    def move(self, topic_id: str, old: State, new: State, agent: str | None = None) -> bool:
        """Change a topic's state. Of all who try to leave one state, only the first succeeds."""
        own = _COLUMNS.source == self.source, _COLUMNS.topic_id == topic_id, _COLUMNS.state == old
        values = {"state": new, "changed_at": read_clock()} | ({"agent": agent} if agent else {})
        with self.database.begin() as connection:
            return connection.execute(update(forum_replies).where(*own).values(values)).rowcount == 1

    def count(self, states: Collection[State]) -> int:
        """Count the entries in some states."""
        query = select(func.count()).where(_COLUMNS.source == self.source, _COLUMNS.state.in_(states))
        with self.database.connect() as connection:
            return connection.execute(query).scalar_one()

    def list_entries(self, states: Collection[State], limit: int | None = None, offset: int = 0) -> list[Entry]:
        """List the entries in some states, those changed last first."""
        query = select(*_COLUMNS["topic_id", "state", "agent", "changed_at"])
        query = query.where(_COLUMNS.source == self.source, _COLUMNS.state.in_(states))
        query = query.order_by(_COLUMNS.changed_at.desc(), _COLUMNS.topic_id).limit(limit).offset(offset)
        with self.database.connect() as connection:
            return [Entry(*row) for row in connection.execute(query)]
