"""What was asked, and how people voted on the answers.

Each row hangs on a message and is deleted with it. None holds a word of the answer.
"""

import hashlib
import json
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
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
    delete,
    func,
    insert,
    select,
)

from core.answers import Status
from core.storage.conversations import MessageRecord, metadata
from core.text.folding import Language


def _describe_question() -> list[Column[Any]]:
    return [
        Column("text", Text, nullable=False),
        Column("car", Text),
        Column("topic", Text),
        Column("terms", JSON, nullable=False),
        Column("status", String(16), nullable=False),
        Column("language", String(8), nullable=False),
        Column("created_at", DateTime, nullable=False),
    ]


questions = Table(
    "questions",
    metadata,
    Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), primary_key=True),
    Column("conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False),
    *_describe_question(),
    Index("ix_questions_conversation", "conversation_id", "message_id"),
)

votes = Table(
    "votes",
    metadata,
    Column("conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True),
    Column("answer_digest", String(64), primary_key=True),
    Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("helpful", Boolean, nullable=False),
    *_describe_question(),
)


@dataclass(frozen=True, slots=True)
class Question:
    """A question and how it was answered. The car, the topic and the terms are keys."""

    text: str
    car: str | None
    topic: str | None
    terms: tuple[str, ...]
    status: Status
    language: Language

    @property
    def subject(self) -> tuple[str, str | None]:
        """What is alike in two askings of one question."""
        return " ".join(self.text.casefold().split()), self.car


@dataclass(frozen=True, slots=True)
class Entry:
    """A question in a conversation, at the time that it was asked or voted on."""

    question: Question
    conversation_id: str
    time: datetime


@dataclass(frozen=True, slots=True)
class Totals:
    """How the bot did over some time."""

    asked: int
    missed: int
    helpful: int
    unhelpful: int


# Built once, since every turn runs it.
_LATEST = (
    select(questions)
    .where(questions.c.conversation_id == bindparam("conversation"))
    .order_by(questions.c.message_id.desc())
    .limit(bindparam("limit"))
)


def note_question(connection: Connection, conversation_id: str, answer: MessageRecord, question: Question) -> None:
    """Log a question beside the message that answered it."""
    connection.execute(insert(questions), _make_row(conversation_id, answer, question))


def cast_vote(
    connection: Connection, conversation_id: str, thanks: MessageRecord, question: Question, *, helpful: bool
) -> None:
    """Put a vote in place of the conversation's earlier one on that answer. The conversation must be locked."""
    digest = hashlib.sha256(json.dumps(question.subject).encode()).hexdigest()
    connection.execute(delete(votes).where(votes.c.conversation_id == conversation_id, votes.c.answer_digest == digest))
    row = _make_row(conversation_id, thanks, question)
    connection.execute(insert(votes), {**row, "answer_digest": digest, "helpful": helpful})


def list_latest_questions(connection: Connection, conversation_id: str, limit: int) -> list[Entry]:
    """List a conversation's last questions, oldest first."""
    rows = connection.execute(_LATEST, {"conversation": conversation_id, "limit": limit}).all()
    return [_read_entry(row) for row in reversed(rows)]


def list_misses(database: Engine, since: datetime, limit: int) -> list[Entry]:
    """List the latest questions that got no solution."""
    return _list_entries(database, questions, questions.c.status != "answered", since, limit)


def list_thumbs_down(database: Engine, since: datetime, limit: int) -> list[Entry]:
    """List the latest questions whose answer was voted not helpful."""
    return _list_entries(database, votes, ~votes.c.helpful, since, limit)


def count_totals(database: Engine, since: datetime) -> Totals:
    """Count the questions and votes since a time."""
    asked = select(func.count(), func.count().filter(questions.c.status != "answered"))
    voted = select(func.count().filter(votes.c.helpful), func.count().filter(~votes.c.helpful))
    with database.connect() as connection:
        return Totals(
            *connection.execute(asked.where(questions.c.created_at >= since)).one(),
            *connection.execute(voted.where(votes.c.created_at >= since)).one(),
        )


def _list_entries(
    database: Engine, table: Table, wanted: ColumnElement[bool], since: datetime, limit: int
) -> list[Entry]:
    query = select(table).where(wanted, table.c.created_at >= since).order_by(table.c.message_id.desc()).limit(limit)
    with database.connect() as connection:
        return [_read_entry(row) for row in connection.execute(query)]


def _make_row(conversation_id: str, message: MessageRecord, question: Question) -> dict[str, Any]:
    place = {"conversation_id": conversation_id, "message_id": message.id, "created_at": message.created_at}
    return asdict(question) | place


def _read_entry(row: Any) -> Entry:
    question = Question(row.text, row.car, row.topic, tuple(row.terms), row.status, row.language)
    return Entry(question, row.conversation_id, row.created_at)
