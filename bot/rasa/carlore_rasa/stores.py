"""Where Rasa keeps its trackers and its locks."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from typing import Any

import redis.asyncio
import sqlalchemy as sa
from rasa.core.lock_store import LOCK_LIFETIME, InMemoryLockStore
from rasa.core.tracker_store import SQLTrackerStore, TrackerStore
from rasa.shared.core.constants import ACTION_LISTEN_NAME, ACTION_SESSION_START_NAME
from rasa.shared.core.events import ActionExecuted, SessionStarted, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

DATABASE_WAIT_SECONDS = 2  # Rasa serves nobody else while it waits
REDIS_WAIT_SECONDS = 0.5
LOCK_POLL_SECONDS = 0.02  # Rasa's own second is many turns long

# How many of the conversation's turns Carlore had stored when it sent the message in hand.
turn_number: ContextVar[int | None] = ContextVar("turn_number", default=None)

_events = SQLTrackerStore.SQLEvent.__table__


class LastTurnStore(TrackerStore):  # type: ignore[misc]
    """Keeps a conversation's last turn and the slots before it, in the table of Rasa's SQL store.

    No rule looks further back, and so the 300th turn costs what the first does.
    """

    def __init__(self, domain: Any, url: str) -> None:
        super().__init__(domain)
        self._database = _connect(url)

    async def retrieve(self, sender_id: str) -> Any:
        """Read a tracker, less a last turn whose reply Carlore never stored, and so never showed."""
        query = sa.select(_events.c.data).where(_events.c.sender_id == sender_id).order_by(_events.c.id)
        with self._database.connect() as connection:
            events = [json.loads(data) for data in connection.execute(query).scalars()]
        said = [place for place, event in enumerate(events) if event["event"] == UserUttered.type_name]
        if said and events[said[-1]]["metadata"].get("number", -1) == turn_number.get():
            del events[said[-1] :]
        return DialogueStateTracker.from_dict(sender_id, events, self.domain.slots) if events else None

    async def save(self, tracker: Any) -> None:
        """Replace what is kept of a conversation, all or none."""
        events = list(tracker.events)
        said = [place for place, event in enumerate(events) if isinstance(event, UserUttered)]
        if not said:
            return
        slots = {event.key: event.value for event in events[: said[-1]] if isinstance(event, SlotSet)}
        kept = [ActionExecuted(ACTION_SESSION_START_NAME), SessionStarted()]
        kept += [SlotSet(name, value) for name, value in slots.items() if name in self._own_slots and value is not None]
        kept += [ActionExecuted(ACTION_LISTEN_NAME), *events[said[-1] :]]
        with self._database.begin() as connection:
            connection.execute(_events.delete().where(_events.c.sender_id == tracker.sender_id))
            connection.execute(_events.insert(), [_make_row(tracker.sender_id, event.as_dict()) for event in kept])

    @property
    def _own_slots(self) -> set[str]:
        """The domain's slots, less the one in which Rasa would keep a first message's metadata for good."""
        return {slot.name for slot in self.domain.slots if slot.mappings}


class SharedLockStore(InMemoryLockStore):  # type: ignore[misc]
    """Locks a conversation here, and in Redis if there is one and it answers.

    Rasa's own Redis store reads and writes a lock in two steps, and fails every turn while Redis is away.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self._redis = redis.asyncio.Redis.from_url(url, socket_timeout=REDIS_WAIT_SECONDS) if url else None

    @asynccontextmanager
    async def lock(self, conversation_id: str) -> AsyncIterator[None]:
        """Wait for a conversation's turn."""
        name, held = f"carlore:rasa:{conversation_id}", False
        shared = self._redis and self._redis.lock(name, LOCK_LIFETIME, LOCK_POLL_SECONDS, thread_local=False)
        async with super().lock(conversation_id, wait_time_in_seconds=LOCK_POLL_SECONDS):
            with suppress(redis.RedisError):
                held = bool(shared and await shared.acquire())
            try:
                yield
            finally:
                if shared and held:
                    with suppress(redis.RedisError):
                        await shared.release()


def _connect(url: str) -> Any:
    if not url.startswith("sqlite"):
        limits = {"connect_timeout": DATABASE_WAIT_SECONDS, "tcp_user_timeout": DATABASE_WAIT_SECONDS * 1000}
        database = sa.create_engine(url, connect_args=limits, pool_pre_ping=True, hide_parameters=True)
        set_up = [f"SET lock_timeout = '{DATABASE_WAIT_SECONDS}s'", "COMMIT"]
    else:
        limits = {"timeout": DATABASE_WAIT_SECONDS}
        database = sa.create_engine(url, connect_args=limits, poolclass=sa.pool.StaticPool, hide_parameters=True)
        set_up = ["PRAGMA secure_delete=ON", "PRAGMA synchronous=NORMAL"]
    sa.event.listen(database, "connect", lambda connection, _: [connection.cursor().execute(each) for each in set_up])
    return database


def _make_row(sender_id: str, event: dict[str, Any]) -> dict[str, Any]:
    return {
        "sender_id": sender_id,
        "type_name": event["event"],
        "timestamp": event["timestamp"],
        "intent_name": event.get("parse_data", {}).get("intent", {}).get("name"),
        "action_name": event.get("name"),
        "data": json.dumps(event),
    }
