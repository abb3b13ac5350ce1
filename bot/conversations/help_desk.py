"""The signed webhook that tells a help desk of tickets, in the form of Standard Webhooks.

An event is a row of ids, written in the transaction of the message that it hangs on, and deleted with that message.
Its body is written when it is sent, so it holds nothing that has been forgotten by then.
"""

import asyncio
import base64
import hmac
import json
import logging
import random
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

import httpx
from sqlalchemy import (
    Column,
    Connection,
    DateTime,
    Engine,
    ForeignKey,
    Integer,
    String,
    Table,
    delete,
    func,
    insert,
    select,
    update,
)

from bot.conversations.store import ConversationStore, MessageRecord
from bot.conversations.tickets import Ticket, find_ticket
from bot.conversations.transcript import unpack_message
from bot.monitoring import HELP_DESK_EVENTS
from core.car import Car
from core.proxies import choose_proxy
from core.storage.tables import chat_metadata, read_clock

TIMEOUT_SECONDS = 15  # for a whole try; the least that the specification advises
TRY_LIFE = timedelta(seconds=TIMEOUT_SECONDS + 5)  # an event that was taken for longer died with its process
FIRST_PAUSE_SECONDS = 5
LONGEST_PAUSE_SECONDS = 15 * 60  # so a help desk that is back soon has everything
JITTER = 0.2  # the share of a pause that is cut off at random, so that tickets do not all come again at once
GIVE_UP_AFTER = timedelta(days=3)  # outlasts a weekend
TRIES_AT_ONCE = 4
EARLIER_MESSAGES = 20  # of the chat before a ticket: ten turns, and usually within the advised 20 KB

EventType = Literal["ticket.opened", "ticket.message", "ticket.closed"]

events = Table(
    "ticket_events",
    chat_metadata,
    Column("message_id", Integer, ForeignKey("messages.id", ondelete="CASCADE"), primary_key=True),
    Column("ticket_id", Integer, ForeignKey("tickets.id", ondelete="CASCADE"), nullable=False, index=True),
    # Random, since a restored or second home counts its rows from the same numbers.
    Column("id", String(36), nullable=False),
    Column("type", String(16), nullable=False),
    Column("tries", Integer, nullable=False),
    Column("due_at", DateTime, nullable=False),
)

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Event:
    """What a help desk has yet to be told. `tries` counts the one under way."""

    message_id: int
    ticket_id: int
    id: str
    type: EventType
    tries: int


@dataclass(frozen=True, slots=True)
class _Failure:
    cause: str
    asked_seconds: float = 0  # from Retry-After


def queue_event(connection: Connection, ticket: Ticket, kind: EventType, message: MessageRecord) -> None:
    """Leave an event of a locked ticket for the replica that sends them, if the ticket is announced."""
    if ticket.announced:
        row = {"message_id": message.id, "ticket_id": ticket.id, "type": kind, "due_at": message.created_at}
        connection.execute(insert(events).values(**row, id=f"msg_{secrets.token_hex(16)}", tries=0))


def queue_messages(connection: Connection, ticket: Ticket, records: Sequence[MessageRecord]) -> None:
    """Leave an event for each new message of a locked ticket, less the bot's lines on how the ticket stands."""
    for record in filter(_is_spoken, records):
        queue_event(connection, ticket, "ticket.message", record)


def sign(keys: Sequence[bytes], event_id: str, timestamp: int, body: bytes) -> str:
    """Write the `webhook-signature` header: for each key, the HMAC-SHA256 of the id, the time and the body."""
    signed = f"{event_id}.{timestamp}.".encode() + body
    return " ".join(f"v1,{base64.b64encode(hmac.digest(key, signed, 'sha256')).decode()}" for key in keys)


def choose_pause(tries: int, asked_seconds: float = 0) -> timedelta:
    """Give the wait after a failed try: it doubles each time, and is at least what was asked for, up to the longest."""
    doubled = min(FIRST_PAUSE_SECONDS * 2 ** (tries - 1), LONGEST_PAUSE_SECONDS)
    return timedelta(seconds=max(doubled * random.uniform(1 - JITTER, 1), min(asked_seconds, LONGEST_PAUSE_SECONDS)))


class HelpDesk:
    """Sends the events to one address, each at least once and after the earlier ones of its ticket."""

    def __init__(
        self, database: Engine, find_car: Callable[[str], Car | None], url: str, keys: Sequence[bytes]
    ) -> None:
        self._database, self._find_car, self._keys, given = database, find_car, keys, httpx.URL(url)
        self._url = given.copy_with(userinfo=b"")
        self._headers = {"Content-Type": "application/json", "User-Agent": "Carlore"}
        if given.userinfo:
            login = base64.b64encode(f"{given.username}:{given.password}".encode()).decode()
            self._headers["Authorization"] = f"Basic {login}"
        # Unlike a client, a bare transport follows no redirect, keeps no cookie and logs no address.
        limits = httpx.Limits(max_keepalive_connections=0)
        self._transport = httpx.AsyncHTTPTransport(proxy=choose_proxy(url), limits=limits)

    async def send_due(self) -> None:
        """Try events until none is due."""
        while taken := await asyncio.to_thread(self._take_events):
            for outcome in await asyncio.gather(*map(self._try, taken), return_exceptions=True):
                if outcome is not None:
                    raise outcome

    def _take_events(self) -> list[Event]:
        """Take some tickets' first events. That is a write, so a full disk cannot have one sent over and over."""
        now, columns = read_clock(), events.c
        firsts = select(func.min(columns.message_id)).group_by(columns.ticket_id)
        due = select(columns.message_id).where(columns.message_id.in_(firsts), columns.due_at <= now)
        with self._database.connect() as connection:
            chosen = list(connection.scalars(due.order_by(columns.due_at).limit(TRIES_AT_ONCE)))
        if not chosen:
            return []
        take = update(events).where(columns.message_id.in_(chosen), columns.due_at <= now)
        take = take.values(due_at=now + TRY_LIFE, tries=columns.tries + 1)
        with self._database.begin() as connection:
            rows = connection.execute(take.returning(*columns["message_id", "ticket_id", "id", "type", "tries"]))
            return [Event(*row) for row in rows]

    async def _try(self, event: Event) -> None:
        if written := await asyncio.to_thread(self._write_body, event):
            body, happened_at = written
            await asyncio.to_thread(self._settle, event, happened_at, await self._post(event.id, body))

    def _write_body(self, event: Event) -> tuple[bytes, datetime] | None:
        """Give an event's body and its time, or None if it was deleted just now."""
        if (ticket := find_ticket(self._database, event.ticket_id)) is None:
            return None
        earlier = EARLIER_MESSAGES if event.type == "ticket.opened" else 0
        store = ConversationStore(self._database)
        records = store.list_last_messages(ticket.conversation_id, event.message_id, earlier + 1)
        if not records or (own := records[-1]).id != event.message_id:
            return None
        data: dict[str, Any] = {"ticket": _describe_ticket(ticket, self._find_car(ticket.car) if ticket.car else None)}
        match event.type:
            case "ticket.opened":
                data["messages"] = [_describe_message(record) for record in filter(_is_spoken, records)]
            case "ticket.message":
                data["message"] = _describe_message(own)
            case "ticket.closed":
                data |= {"ending": ticket.state, "agent": ticket.agent}
        body = {"id": event.id, "type": event.type, "timestamp": _write_time(own.created_at), "data": data}
        return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(), own.created_at

    async def _post(self, event_id: str, body: bytes) -> _Failure | None:
        """Send a body, and read no more of the response than its status and headers."""
        now = int(time.time())
        signature = sign(self._keys, event_id, now, body)
        proof = {"webhook-id": event_id, "webhook-timestamp": str(now), "webhook-signature": signature}
        request = httpx.Request("POST", self._url, headers=self._headers | proof, content=body)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                response = await self._transport.handle_async_request(request)
                await response.aclose()
        except TimeoutError:
            return _Failure(f"no response in {TIMEOUT_SECONDS} seconds")
        except httpx.ConnectError as error:  # a name, a port or a certificate: nothing of the request was sent yet
            return _Failure(f"cannot connect: {error}")
        except Exception as error:  # httpx lets some of TLS and SOCKS through, and the words may quote the response
            return _Failure(type(error).__name__)
        if response.is_success:
            return None
        asked = response.headers.get("Retry-After", "")
        return _Failure(f"status {response.status_code}", float(asked) if asked.isdecimal() else 0)

    def _settle(self, event: Event, happened_at: datetime, failure: _Failure | None) -> None:
        """Delete an event that has arrived or has failed for too long, and put off any other."""
        now, own = read_clock(), events.c.message_id == event.message_id
        about = {"ticket": event.ticket_id, "webhook_id": event.id, "tries": event.tries}
        HELP_DESK_EVENTS.labels("failed" if failure else "delivered").inc()
        with self._database.begin() as connection:
            if failure and now - happened_at < GIVE_UP_AFTER:
                due_at = now + choose_pause(event.tries, failure.asked_seconds)
                connection.execute(update(events).where(own).values(due_at=due_at))
                logger.warning("The help desk has not taken an event (%s).", failure.cause, extra=about)
                return
            connection.execute(delete(events).where(own))
        if failure:
            HELP_DESK_EVENTS.labels("dropped").inc()
            logger.error("An event for the help desk is given up (%s).", failure.cause, extra=about)


def _is_spoken(record: MessageRecord) -> bool:
    return not record.content.get("about_handover")


def _describe_ticket(ticket: Ticket, car: Car | None) -> dict[str, Any]:
    return {
        "id": ticket.id,
        "channel": ticket.channel,
        "language": ticket.language,
        "question": ticket.question or None,
        "car": car.say(ticket.language) if car else None,
        "opened_at": _write_time(ticket.created_at),
    }


def _describe_message(record: MessageRecord) -> dict[str, Any]:
    return {
        "id": record.id,
        "sender": record.sender,
        "agent": record.content.get("agent"),
        "text": record.text,
        "says_stop": unpack_message(record).says_stop,
        "created_at": _write_time(record.created_at),
    }


def _write_time(moment: datetime) -> str:
    return f"{moment.isoformat(timespec='milliseconds')}Z"
