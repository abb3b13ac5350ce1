"""Looks at the database and the index every second, so that health and metrics are true without a visitor."""

import asyncio
import logging
import secrets
from typing import TYPE_CHECKING, NoReturn

from sqlalchemy import Engine, delete, insert

from bot.conversations import Bot
from bot.monitoring import metrics
from bot.monitoring.outages import Outage
from bot.serving.chores import is_index_stale
from bot.serving.memory import release_memory
from core.storage.conversations import NewMessage, conversations, insert_message, read_clock
from core.storage.database import DatabaseFaultError

if TYPE_CHECKING:
    from core.answering.knowledge import Knowledge

LOOK_SECONDS = 1
PROBE = "." * 32_000  # more than a turn stores, so that a nearly full disk does not pass for a mended one

logger = logging.getLogger(__name__)


class Watch:
    """Notices a database that has failed or is back, and an index that is new or damaged."""

    def __init__(self, bot: Bot) -> None:
        self._bot, self._database, self._index = bot, bot.conversations.outage, Outage("index")
        self._build: str | None = None
        self._holds_garbage = True

    async def run(self) -> NoReturn:
        """Watch until cancelled."""
        while True:
            looking = asyncio.create_task(asyncio.to_thread(self._look))
            if not (await asyncio.wait([looking], timeout=self._bot.conversations.timeout))[0]:
                self._database.begin("The database does not answer.")
            try:
                await looking
            except DatabaseFaultError as error:
                self._database.begin(str(error))
            except Exception:
                logger.exception("The database and the index could not be looked at.")
            await asyncio.sleep(LOOK_SECONDS)

    def _look(self) -> None:
        engine = self._bot.engine
        if self._database.cause:
            _try_writing(engine.store.database)
            self._bot.rasa.trackers.try_writing(PROBE)
            self._database.end()
        # One look after a swap, when the turns that used the last index have ended.
        if self._holds_garbage:
            self._holds_garbage = False
            release_memory()
        self._note_index(engine.knowledge)
        metrics.INDEX_STALE.set(is_index_stale(engine))
        if fault := engine.swapper.fault:
            self._index.begin(f"{fault} The last good index answers meanwhile.")
        else:
            self._index.end()

    def _note_index(self, knowledge: "Knowledge") -> None:
        index = knowledge.index
        if self._build not in (None, index.id):
            logger.info("Answering from the new index.", extra={"build": index.id, "threads": len(index)})
            self._holds_garbage = True
        self._build = index.id
        metrics.INDEX_THREADS.set(len(index))


def _try_writing(database: Engine) -> None:
    """Commit what a turn would, and leave nothing of it."""
    name = secrets.token_hex(16)
    row = {"id": name, "channel": "probe", "key_digest": name, "turns": 0, "active_at": read_clock()}
    with database.begin() as connection:
        connection.execute(insert(conversations).values(row))
        insert_message(connection, name, NewMessage("bot", PROBE, {}))
        connection.execute(delete(conversations).where(conversations.c.id == name))
