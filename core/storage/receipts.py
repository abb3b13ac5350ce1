"""Receipts: which messages a sender's retry key has stored, so that sending again stores nothing.

A receipt is written in its messages' transaction. It holds their ids and no words, so a deleted message stays deleted.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, delete, insert, select, update

from core.storage.conversations import MESSAGE_COLUMNS, MessageRecord, lock_conversation, messages, read_clock, receipts

RetryKey = tuple[str | int | None, ...]  # whatever is the same when a message is sent again, and differs otherwise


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
    row = connection.execute(select(receipts).where(_match(conversation_id, key), ~receipts.c.failed)).first()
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
    own = _match(conversation_id, key)
    if earlier := connection.execute(select(receipts).where(own)).first():
        if not earlier.failed:
            raise AlreadyStoredError
        connection.execute(delete(messages).where(_among(conversation_id, earlier.message_ids)))
        connection.execute(delete(receipts).where(own))
    ids = [record.id for record in records]
    _insert(connection, conversation_id, key, message_ids=ids, request=request, failed=failed, reply_sent=False)


def claim_reply(database: Engine, conversation_id: str, key: RetryKey) -> bool:
    """Mark a key's reply as sent, for a channel that pushes it. Of all who try, only the first is told to send."""
    own = _match(conversation_id, key)
    with database.begin() as connection:
        lock_conversation(connection, conversation_id)
        was_sent = connection.scalar(select(receipts.c.reply_sent).where(own))
        if was_sent is None:  # the reply is the channel's own, and took no turn
            _insert(connection, conversation_id, key, message_ids=[], failed=False, reply_sent=True)
        else:
            connection.execute(update(receipts).where(own).values(reply_sent=True))
    return not was_sent


def _insert(connection: Connection, conversation_id: str, key: RetryKey, **values: object) -> None:
    row = {"conversation_id": conversation_id, "key_digest": _digest(key), "created_at": read_clock()}
    connection.execute(insert(receipts).values(**row, **values))


def _match(conversation_id: str, key: RetryKey) -> ColumnElement[bool]:
    return (receipts.c.conversation_id == conversation_id) & (receipts.c.key_digest == _digest(key))


def _among(conversation_id: str, ids: Sequence[int]) -> ColumnElement[bool]:
    return (messages.c.conversation_id == conversation_id) & messages.c.id.in_(ids)


def _digest(key: RetryKey) -> str:
    return hashlib.sha256(json.dumps(key).encode()).hexdigest()
