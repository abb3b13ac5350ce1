"""Messages that a channel has yet to send to a user who is not waiting on a turn. Each is sent at most once."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    DateTime,
    Engine,
    ForeignKey,
    Integer,
    String,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)

from bot.conversations.store import MESSAGE_COLUMNS, MessageRecord, messages
from core.storage.tables import chat_metadata, read_clock

SEND_LIFE = timedelta(seconds=90)  # longer than any send, so a delivery taken for longer died with its process

Progress = Literal["pending", "failed"]

deliveries = Table(
    "deliveries",
    chat_metadata,
    Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), primary_key=True),
    Column("channel", String(32), nullable=False),
    Column("address", Text, nullable=False),
    Column("due_at", DateTime, nullable=False),
    Column("taken_at", DateTime),
    Column("failed", Boolean, nullable=False),
    Column("parts_sent", Integer, nullable=False, server_default="0"),
)


@dataclass(frozen=True, slots=True)
class Delivery:
    """A message, where its channel sends it, and how many parts have arrived if the channel must split it."""

    address: str
    message: MessageRecord
    parts_sent: int = 0


def queue_delivery(connection: Connection, channel: str, address: str, message: MessageRecord) -> None:
    """Leave a message for whichever process runs a channel."""
    row = {"message_id": message.id, "channel": channel, "address": address, "due_at": message.created_at}
    connection.execute(insert(deliveries).values(**row, failed=False))


def take_deliveries(database: Engine, channel: str) -> list[Delivery]:
    """Take each conversation's next message, unless it is put off or another is on its way."""
    now, columns = read_clock(), deliveries.c
    alive = ~columns.failed & (columns.taken_at.is_(None) | (columns.taken_at > now - SEND_LIFE))
    query = select(messages.c.conversation_id, columns.address, *MESSAGE_COLUMNS).join(deliveries)
    with database.connect() as connection:
        rows = connection.execute(query.where(columns.channel == channel, alive).order_by(columns.message_id.desc()))
        firsts = {row[0]: Delivery(row[1], MessageRecord(*row[2:])) for row in rows}
    if not firsts:
        return []
    free = columns.message_id.in_([each.message.id for each in firsts.values()]) & columns.taken_at.is_(None)
    take = update(deliveries).where(free, columns.due_at <= now).values(taken_at=now)
    with database.begin() as connection:
        taken: dict[int, int] = dict(connection.execute(take.returning(columns.message_id, columns.parts_sent)).all())
    return [replace(each, parts_sent=taken[each.message.id]) for each in firsts.values() if each.message.id in taken]


def finish_delivery(database: Engine, delivery: Delivery) -> None:
    """Record that a message has arrived."""
    with database.begin() as connection:
        connection.execute(delete(deliveries).where(deliveries.c.message_id == delivery.message.id))


def advance_delivery(database: Engine, delivery: Delivery) -> None:
    """Record that a part has arrived, and give the message back for its next one."""
    _change(database, delivery, taken_at=None, parts_sent=delivery.parts_sent + 1)


def put_off_delivery(database: Engine, delivery: Delivery, pause: timedelta) -> None:
    """Give back a message that surely has not arrived."""
    _change(database, delivery, taken_at=None, due_at=read_clock() + pause)


def fail_delivery(database: Engine, delivery: Delivery) -> None:
    """Give up on a message, and forget where it was to go."""
    _change(database, delivery, failed=True, address="")


def read_progress(database: Engine, conversation_id: str) -> dict[int, Progress]:
    """Tell, by id, which of a conversation's messages are not known to have arrived."""
    columns, stale = deliveries.c, read_clock() - SEND_LIFE
    query = select(columns.message_id, columns.failed, columns.taken_at).join(messages)
    with database.connect() as connection:
        rows = connection.execute(query.where(messages.c.conversation_id == conversation_id))
        return {key: "failed" if failed or (taken and taken < stale) else "pending" for key, failed, taken in rows}


def _change(database: Engine, delivery: Delivery, **values: object) -> None:
    with database.begin() as connection:
        connection.execute(update(deliveries).where(deliveries.c.message_id == delivery.message.id).values(**values))
