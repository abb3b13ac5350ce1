"""Conversations, their messages, buttons and receipts. What a message or a button holds is JSON to this module.

A change to the tables needs a script in `core/storage/migrations/conversations`.
"""

import hashlib
import json
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import (
    JSON,
    BigInteger,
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
    UniqueConstraint,
    delete,
    exc,
    insert,
    select,
    update,
)

from core.language import Language
from core.storage.keys import hash_token
from core.storage.rows import group_keys, select_threads
from core.storage.tables import chat_metadata, read_clock
from core.storage.tables import threads as stored_threads
from core.threads import Thread, ThreadKey

RUN_BYTES = 24  # eight Chinese characters or some five English words, which two writers seldom share by chance

Sender = Literal["user", "bot", "agent"]

conversations = Table(
    "conversations",
    chat_metadata,
    Column("id", String(32), primary_key=True),
    Column("channel", String(32), nullable=False),
    # A channel's key may be a session token, which must not be readable from here.
    Column("key_digest", String(64), nullable=False),
    Column("language", String(8)),
    Column("car", Text),
    Column("topic", Text),
    Column("turns", Integer, nullable=False),
    Column("active_at", DateTime, nullable=False, index=True),
    UniqueConstraint("channel", "key_digest", name="uq_conversations_key"),
)

messages = Table(
    "messages",
    chat_metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False),
    Column("sender", String(8), nullable=False),
    Column("text", Text, nullable=False),
    Column("content", JSON, nullable=False),
    Column("created_at", DateTime, nullable=False, index=True),
    Index("ix_messages_conversation", "conversation_id", "id"),
    sqlite_autoincrement=True,  # clients ask for what follows an id, so none may come twice
)

MESSAGE_COLUMNS = messages.c["id", "sender", "text", "content", "created_at"]

buttons = Table(
    "buttons",
    chat_metadata,
    Column("id", String(32), primary_key=True),
    Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("target", JSON, nullable=False),
)

citations = Table(
    "citations",
    chat_metadata,
    Column("source", Text, primary_key=True),
    Column("thread_id", Text, primary_key=True),
    Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), primary_key=True, index=True),
)

receipts = Table(
    "receipts",
    chat_metadata,
    Column("conversation_id", String(32), ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True),
    Column("key_digest", String(64), primary_key=True),
    # No foreign key: a receipt outlasts a forgotten message, or a retry would count as new.
    Column("message_ids", JSON, nullable=False),
    Column("request", String(16)),
    Column("failed", Boolean, nullable=False),
    Column("reply_sent", Boolean, nullable=False),
    Column("created_at", DateTime, nullable=False, index=True),
)

moves = Table(
    "moves",
    chat_metadata,
    Column("channel", String(32), primary_key=True),
    Column("place_digest", String(64), primary_key=True),
    Column("former_place", Text, nullable=False),
)

group_notices = Table(
    "group_notices",
    chat_metadata,
    Column("place_digest", String(64), primary_key=True),
    Column("tried_at", DateTime, nullable=False),
    Column("message_id", BigInteger),  # once the group has been told that its talk is kept
)

RetryKey = tuple[str | int | None, ...]  # whatever is the same when a message is sent again, and differs otherwise


@dataclass(frozen=True, slots=True)
class Conversation:
    """A conversation, with the language and slots of its last turn."""

    id: str
    channel: str
    language: Language | None = None
    car: str | None = None
    topic: str | None = None
    turns: int = 0


@dataclass(frozen=True, slots=True)
class ButtonRecord:
    """A button, and what it stands for."""

    id: str
    number: int
    title: str
    target: Any


@dataclass(frozen=True, slots=True)
class NewMessage:
    """A message to store, with the threads that it takes text from."""

    sender: Sender
    text: str
    content: Any
    buttons: Sequence[ButtonRecord] = ()
    cited: Sequence[ThreadKey] = ()


@dataclass(frozen=True, slots=True)
class MessageRecord:
    """A stored message. Ids rise with time, and times are naive UTC."""

    id: int
    sender: Sender
    text: str
    content: Any
    created_at: datetime


@dataclass(frozen=True, slots=True)
class ConversationStore:
    """The conversations' tables, safe to share between threads."""

    database: Engine

    def find(self, channel: str, key: str) -> Conversation | None:
        """Find the conversation that a channel knows by a key."""
        columns = conversations.c
        query = select(columns.id, columns.channel, columns.language, columns.car, columns.topic, columns.turns)
        with self.database.connect() as connection:
            row = connection.execute(
                query.where(columns.channel == channel, columns.key_digest == hash_token(key))
            ).first()
        return Conversation(*row) if row else None

    def open(self, channel: str, key: str) -> Conversation:
        """Find a conversation, or start it."""
        while (found := self.find(channel, key)) is None:
            row = {"id": secrets.token_hex(16), "channel": channel, "key_digest": hash_token(key), "turns": 0}
            # Another process may start it first.
            with suppress(exc.IntegrityError), self.database.begin() as connection:
                connection.execute(insert(conversations).values(**row, active_at=read_clock()))
        return found

    def note_move(self, channel: str, former_place: str, place: str) -> None:
        """Record, once, that a channel has renamed a place that its keys hold, such as a group."""
        row = {"channel": channel, "place_digest": hash_token(place), "former_place": former_place}
        with suppress(exc.IntegrityError), self.database.begin() as connection:
            connection.execute(insert(moves).values(**row))

    def find_former_place(self, channel: str, place: str) -> str | None:
        """Give the name that a place had before it moved."""
        own = moves.c.channel == channel, moves.c.place_digest == hash_token(place)
        with self.database.connect() as connection:
            former_place: str | None = connection.scalar(select(moves.c.former_place).where(*own))
        return former_place

    def list_messages(self, conversation: Conversation, after: int, limit: int) -> list[MessageRecord]:
        """List the first messages that follow an id."""
        query = select(*MESSAGE_COLUMNS).where(messages.c.conversation_id == conversation.id, messages.c.id > after)
        with self.database.connect() as connection:
            return [MessageRecord(*row) for row in connection.execute(query.order_by(messages.c.id).limit(limit))]

    def list_last_messages(self, conversation_id: str, until: int | None, limit: int) -> list[MessageRecord]:
        """List the last messages, up to an id if one is given, oldest first."""
        query = select(*MESSAGE_COLUMNS).where(messages.c.conversation_id == conversation_id)
        query = query.where(messages.c.id <= until) if until else query
        with self.database.connect() as connection:
            rows = connection.execute(query.order_by(messages.c.id.desc()).limit(limit)).all()
        return [MessageRecord(*row) for row in reversed(rows)]

    def find_button(self, conversation: Conversation, button_id: str) -> ButtonRecord | None:
        """Find a button, if it was shown in this conversation."""
        query = select(buttons.c.id, buttons.c.number, buttons.c.title, buttons.c.target).join(messages)
        query = query.where(buttons.c.id == button_id, messages.c.conversation_id == conversation.id)
        with self.database.connect() as connection:
            row = connection.execute(query).first()
        return ButtonRecord(*row) if row else None

    def list_latest_buttons(self, conversation: Conversation) -> list[ButtonRecord]:
        """List the buttons of the last message that had any."""
        latest = select(messages.c.id).where(messages.c.conversation_id == conversation.id)
        latest = latest.where(select(buttons.c.id).where(buttons.c.message_id == messages.c.id).exists())
        with self.database.connect() as connection:
            message = connection.scalar(latest.order_by(messages.c.id.desc()).limit(1))
            query = select(buttons.c.id, buttons.c.number, buttons.c.title, buttons.c.target)
            return [ButtonRecord(*row) for row in connection.execute(query.where(buttons.c.message_id == message))]

    def list_idle(self, since: datetime) -> list[str]:
        """List the ids of the conversations that have had no message since a time."""
        with self.database.connect() as connection:
            return list(connection.scalars(select(conversations.c.id).where(conversations.c.active_at < since)))

    def delete_citing(self, threads: Iterable[ThreadKey]) -> None:
        """Delete the messages that quote some threads. An agent's are found only while those threads are stored."""
        by_agents = select(messages.c.id, messages.c.text).where(messages.c.sender == "agent")
        with self.database.begin() as connection:
            written = dict(connection.execute(by_agents).all())
            for source, ids in group_keys(threads):
                chosen = (stored_threads.c.source == source) & stored_threads.c.id.in_(ids)
                pasted = _find_pasted(written, select_threads(connection, chosen)) if written else ()
                citing = select(citations.c.message_id).where(
                    citations.c.source == source, citations.c.thread_id.in_(ids)
                )
                connection.execute(delete(messages).where(messages.c.id.in_(citing) | messages.c.id.in_(pasted)))

    def delete_before(self, time: datetime) -> int:
        """Delete the messages from before a time and the conversations idle since then, and count the latter."""
        with self.database.begin() as connection:
            connection.execute(delete(messages).where(messages.c.created_at < time))
            connection.execute(delete(receipts).where(receipts.c.created_at < time))
            return connection.execute(delete(conversations).where(conversations.c.active_at < time)).rowcount


def _find_pasted(texts: Mapping[int, str], threads: Iterable[Thread]) -> set[int]:
    """Give the keys of the texts that share a run of words with a post of some threads."""
    holders: defaultdict[bytes, set[int]] = defaultdict(set)
    for key, text in texts.items():
        for run in _list_runs(text):
            holders[run].add(key)
    posts = (post for thread in threads for post in (thread.title, thread.body, *(r.body for r in thread.replies)))
    return {key for post in posts for run in _list_runs(post) for key in holders.get(run, ())}


def _list_runs(text: str) -> Iterator[bytes]:
    packed = "".join(text.split()).encode(errors="surrogatepass")
    return (packed[start : start + RUN_BYTES] for start in range(len(packed) - RUN_BYTES + 1))


def lock_conversation(connection: Connection, conversation_id: str, **state: object) -> None:
    """Mark a conversation as active. Its other writers now wait, so its messages appear in the order of their ids."""
    own = conversations.c.id == conversation_id
    connection.execute(update(conversations).where(own).values(**state, active_at=read_clock()))


def write_turn(connection: Connection, conversation: Conversation, new: Sequence[NewMessage]) -> list[MessageRecord]:
    """Lock a conversation, and store messages and its state after them."""
    state = {name: getattr(conversation, name) for name in ("language", "car", "topic", "turns")}
    lock_conversation(connection, conversation.id, **state)
    return [insert_message(connection, conversation.id, message) for message in new]


def insert_message(connection: Connection, conversation_id: str, message: NewMessage) -> MessageRecord:
    """Add a message to a locked conversation."""
    now = read_clock()
    row = {"sender": message.sender, "text": message.text, "content": message.content, "created_at": now}
    added = insert(messages).values(**row, conversation_id=conversation_id).returning(messages.c.id)
    message_id = connection.execute(added).scalar_one()
    if message.buttons:
        rows = [
            {"id": each.id, "message_id": message_id, "number": each.number, "title": each.title, "target": each.target}
            for each in message.buttons
        ]
        connection.execute(insert(buttons), rows)
    if message.cited:
        rows = [{"source": key.source, "thread_id": key.id, "message_id": message_id} for key in set(message.cited)]
        connection.execute(insert(citations), rows)
    return MessageRecord(message_id, message.sender, message.text, message.content, now)


class AlreadyStoredError(Exception):
    """Another request with the same retry key came first, and the transaction must be rolled back."""


@dataclass(frozen=True, slots=True)
class Receipt:
    """Those of a key's messages that are still stored, and what they asked for."""

    records: Sequence[MessageRecord]
    request: Any


def select_receipt(connection: Connection, conversation_id: str, key: RetryKey | None) -> Receipt | None:
    """Find what a key has stored, unless that was a failed turn, which may be taken again."""
    if key is None:
        return None
    row = connection.execute(select(receipts).where(_match_receipt(conversation_id, key), ~receipts.c.failed)).first()
    if row is None:
        return None
    query = select(*MESSAGE_COLUMNS).where(_among(conversation_id, row.message_ids)).order_by(messages.c.id)
    return Receipt([MessageRecord(*each) for each in connection.execute(query)], row.request)


def write_receipt(
    connection: Connection,
    conversation_id: str,
    key: RetryKey | None,
    records: Sequence[MessageRecord],
    request: str | None = None,
    *,
    failed: bool = False,
) -> None:
    """Note what a key has just stored in a locked conversation, and delete what a failed try of it had stored."""
    if key is None:
        return
    own = _match_receipt(conversation_id, key)
    if earlier := connection.execute(select(receipts).where(own)).first():
        if not earlier.failed:
            raise AlreadyStoredError
        connection.execute(delete(messages).where(_among(conversation_id, earlier.message_ids)))
        connection.execute(delete(receipts).where(own))
    ids = [record.id for record in records]
    _insert_receipt(connection, conversation_id, key, message_ids=ids, request=request, failed=failed, reply_sent=False)


def claim_reply(database: Engine, conversation_id: str, key: RetryKey) -> bool:
    """Mark a key's reply as sent, for a channel that pushes it. Of all who try, only the first is told to send."""
    own = _match_receipt(conversation_id, key)
    with database.begin() as connection:
        lock_conversation(connection, conversation_id)
        was_sent = connection.scalar(select(receipts.c.reply_sent).where(own))
        if was_sent is None:  # the reply is the channel's own, and took no turn
            _insert_receipt(connection, conversation_id, key, message_ids=[], failed=False, reply_sent=True)
        else:
            connection.execute(update(receipts).where(own).values(reply_sent=True))
    return not was_sent


def _insert_receipt(connection: Connection, conversation_id: str, key: RetryKey, **values: object) -> None:
    row = {"conversation_id": conversation_id, "key_digest": _digest_retry_key(key), "created_at": read_clock()}
    connection.execute(insert(receipts).values(**row, **values))


def _match_receipt(conversation_id: str, key: RetryKey) -> ColumnElement[bool]:
    return (receipts.c.conversation_id == conversation_id) & (receipts.c.key_digest == _digest_retry_key(key))


def _among(conversation_id: str, ids: Sequence[int]) -> ColumnElement[bool]:
    return (messages.c.conversation_id == conversation_id) & messages.c.id.in_(ids)


def _digest_retry_key(key: RetryKey) -> str:
    return hashlib.sha256(json.dumps(key).encode()).hexdigest()
