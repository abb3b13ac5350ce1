"""What was asked, how people voted on the answers, and where the bot falls short.

Each row hangs on a message and is deleted with it. None holds a word of the answer.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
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

from bot.conversations.store import MessageRecord
from core.answers import Status
from core.language import Language
from core.storage.tables import chat_metadata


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
    chat_metadata,
    Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), primary_key=True),
    Column("conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False),
    *_describe_question(),
    Index("ix_questions_conversation", "conversation_id", "message_id"),
)

votes = Table(
    "votes",
    chat_metadata,
    Column("conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True),
    Column("answer_digest", String(64), primary_key=True),
    Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("helpful", Boolean, nullable=False),
    *_describe_question(),
)

fixes = Table(
    "fixes",
    chat_metadata,
    Column("conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True),
    Column("answer_digest", String(64), primary_key=True),
    Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("solution", Text, nullable=False),  # a fix's key, or the id of a solution that names none
    *_describe_question(),
)


def _even_out(text: str) -> str:
    return " ".join(text.casefold().split())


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
        return _even_out(self.text), self.car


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


_ASKS = questions.c.text != ""  # a car's name alone is logged with no text, and asks nothing
_MISSED = questions.c.status != "answered"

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
    _replace_row(connection, votes, question, _make_row(conversation_id, thanks, question) | {"helpful": helpful})


def report_fix(
    connection: Connection, conversation_id: str, thanks: MessageRecord, question: Question, solution: str
) -> None:
    """Put what fixed a problem in place of the conversation's earlier word on it. The conversation must be locked."""
    _replace_row(connection, fixes, question, _make_row(conversation_id, thanks, question) | {"solution": solution})


def _replace_row(connection: Connection, table: Table, question: Question, row: dict[str, Any]) -> None:
    digest = hashlib.sha256(json.dumps(question.subject).encode()).hexdigest()
    own = table.c.conversation_id == row["conversation_id"], table.c.answer_digest == digest
    connection.execute(delete(table).where(*own))
    connection.execute(insert(table), row | {"answer_digest": digest})


def count_fixes(database: Engine, topic: str, car: str | None) -> list[tuple[str, int]]:
    """Count the conversations that report each fix for a topic, on one car or on any, the commonest first."""
    count = func.count(fixes.c.conversation_id.distinct())
    query = select(fixes.c.solution, count).where(fixes.c.topic == topic, *([fixes.c.car == car] if car else []))
    with database.connect() as connection:
        rows = connection.execute(query.group_by(fixes.c.solution).order_by(count.desc(), fixes.c.solution))
        return [(solution, number) for solution, number in rows]


def list_latest_questions(connection: Connection, conversation_id: str, limit: int) -> list[Entry]:
    """List a conversation's last questions, oldest first."""
    rows = connection.execute(_LATEST, {"conversation": conversation_id, "limit": limit}).all()
    return [_read_entry(row) for row in reversed(rows)]


def list_misses(database: Engine, since: datetime, limit: int) -> list[Entry]:
    """List the latest questions that got no solution."""
    return _list_entries(database, questions, _ASKS & _MISSED, since, limit)


def list_thumbs_down(database: Engine, since: datetime, limit: int) -> list[Entry]:
    """List the latest questions whose answer was voted not helpful."""
    return _list_entries(database, votes, ~votes.c.helpful, since, limit)


def count_totals(database: Engine, since: datetime) -> Totals:
    """Count the questions and votes since a time."""
    asked = select(func.count(), func.count().filter(_MISSED)).where(_ASKS)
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


@dataclass(frozen=True, slots=True)
class Gap:
    """The wordings of one question, the most asked first. Every count is of people, so that a repeat adds nothing."""

    wordings: tuple[Question, ...]
    people: int
    nothing: int
    unanswered: int
    unhelpful: int
    last: datetime


def rank_texts(entries: Sequence[Entry]) -> list[str]:
    """List the distinct texts, whatever their cars, by the people who asked them and then by time."""
    return [question.text for question in _rank_questions(entries, lambda question: question.text)]


def rank_gaps(misses: Sequence[Entry], thumbs_down: Sequence[Entry], leaders: Mapping[str, str]) -> list[Gap]:
    """Rank gaps by people, then by time. Texts with one leader are one gap, and a text with none leads itself."""
    groups: defaultdict[str, tuple[list[Entry], list[Entry]]] = defaultdict(lambda: ([], []))
    for side, entries in enumerate((misses, thumbs_down)):
        for entry in entries:
            text = entry.question.text
            groups[_even_out(leaders.get(text, text))][side].append(entry)
    return sorted((_count(*sides) for sides in groups.values()), key=lambda gap: (gap.people, gap.last), reverse=True)


def _rank_questions(entries: Sequence[Entry], identify: Callable[[Question], Hashable]) -> list[Question]:
    alike: defaultdict[Hashable, list[Entry]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.time, reverse=True):
        alike[identify(entry.question)].append(entry)
    return [own[0].question for own in sorted(alike.values(), key=_count_people, reverse=True)]


def _count(missed: list[Entry], voted: list[Entry]) -> Gap:
    entries = missed + voted
    nothing, unanswered = (
        _count_people([entry for entry in missed if entry.question.status == status])
        for status in ("nothing", "unanswered")
    )
    wordings, last = _rank_questions(entries, lambda question: question.subject), max(each.time for each in entries)
    return Gap(tuple(wordings), _count_people(entries), nothing, unanswered, _count_people(voted), last)


def _count_people(entries: Sequence[Entry]) -> int:
    return len({entry.conversation_id for entry in entries})
