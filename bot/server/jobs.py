"""What goes on beside the conversations: Rasa kept up, tickets moving, old messages deleted, the index watched."""

import asyncio
import logging
import os
import secrets
import sys
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import NoReturn

from sqlalchemy import Engine as Database
from sqlalchemy import delete, insert

from bot import monitoring
from bot.channels.discourse import Changes, Replier
from bot.conversations import Bot
from bot.conversations.agents import ONLINE_FOR
from bot.conversations.help_desk import HelpDesk
from bot.conversations.store import NewMessage, conversations, insert_message
from bot.monitoring import Outage
from bot.rasa.environment import describe_failure, run_child
from bot.replicas import run_as_leader
from bot.server.process import release_memory
from bot.settings import ServeSettings
from core.engine import Engine, Snapshot
from core.errors import CarloreError
from core.importing import ImportOptions, sync_live_forums
from core.settings import Settings
from core.storage.database import DatabaseFaultError
from core.storage.tables import read_clock

RESTART_PAUSE_SECONDS = 2  # a Rasa that cannot start takes far longer than this to fail
TICKET_PAUSE_SECONDS = 5
EVENT_PAUSE_SECONDS = 1
MAX_DELETION_DELAY = timedelta(hours=1)
LOOK_SECONDS = 1
CHANGES_PAUSE_SECONDS = 2  # one post sets off several events, which are then fetched as one
FORUM_PAUSE_SECONDS = 60  # between looks for new topics, and between builds after a webhook's changes
PROBE = "." * 32_000  # more than a turn stores, so that a nearly full disk does not pass for a mended one

logger = logging.getLogger(__name__)


async def run_jobs(
    bot: Bot, options: ServeSettings, changes: Changes, replier: Replier | None, help_desk: HelpDesk | None
) -> None:
    """Run every job until cancelled."""
    age = timedelta(days=options.keep_days)
    deletion_pause = max(min(age / 10, MAX_DELETION_DELAY).total_seconds(), 1)
    async with asyncio.TaskGroup() as group:
        group.create_task(_repeat(partial(_revive_rasa, bot), RESTART_PAUSE_SECONDS))
        group.create_task(_repeat(partial(_delete_old_conversations, bot, age), deletion_pause))
        group.create_task(_watch_tickets(bot))
        group.create_task(HealthWatcher(bot).run())
        if options.refresh_minutes:
            refresh = partial(_repeat, partial(_refresh_forum, bot), options.refresh_minutes * 60)
            group.create_task(run_as_leader("refresh", bot.settings, refresh))
        if options.discourse_webhook_secret:
            group.create_task(_repeat(partial(changes.fetch, bot.engine), CHANGES_PAUSE_SECONDS))
            rebuild = partial(_repeat, partial(_build_if_stale, bot), FORUM_PAUSE_SECONDS)
            group.create_task(run_as_leader("rebuild", bot.settings, rebuild))
        if replier:
            reply = partial(_repeat, partial(asyncio.to_thread, replier.look), FORUM_PAUSE_SECONDS)
            group.create_task(run_as_leader("replies", bot.settings, reply))
        if help_desk:
            send = partial(_repeat, help_desk.send_due, EVENT_PAUSE_SECONDS)
            group.create_task(run_as_leader("help_desk", bot.settings, send))


def connect_help_desk(bot: Bot, options: ServeSettings) -> HelpDesk | None:
    """If a help desk is set, have the tickets that open from now on announced, and give what sends their events."""
    if options.help_desk_url is None:
        return None
    service, url = bot.conversations, options.help_desk_url.get_secret_value()
    service.handover = replace(service.handover, announces=True)
    return HelpDesk(service.store.database, lambda key: bot.engine.knowledge.find_car(key), url, options.help_desk_keys)


async def _repeat(job: Callable[[], Awaitable[None]], pause_seconds: float) -> NoReturn:
    """Do a job now and after each pause. One that fails is logged, and tried again in its time."""
    told = None
    while True:
        try:
            await job()
            told = None
        except CarloreError as error:
            if str(error) != told:
                logger.warning("%s", told := str(error))
        except Exception:
            logger.exception("A background task failed, and will run again.")
        await asyncio.sleep(pause_seconds)


async def _revive_rasa(bot: Bot) -> None:
    """Wait for Rasa to end, and start it again."""
    await bot.rasa.wait_for_exit()
    logger.warning("Rasa has stopped (see %s).", bot.rasa.log)
    await bot.rasa.restart()
    monitoring.RASA_RESTARTS.inc()
    logger.info("Rasa is running again.")


async def _watch_tickets(bot: Bot) -> NoReturn:
    """Settle the tickets that have lapsed."""
    # After a restart every agent looks gone, until their console has called again.
    await asyncio.sleep(ONLINE_FOR.total_seconds())
    await _repeat(lambda: asyncio.to_thread(bot.conversations.handover.settle_lapsed), TICKET_PAUSE_SECONDS)


async def _delete_old_conversations(bot: Bot, age: timedelta) -> None:
    """Delete what has been kept for its time."""
    if count := await bot.conversations.delete_older_than(age):
        logger.info("Idle conversations deleted: %d.", count)


async def _refresh_forum(bot: Bot) -> None:
    """Sync the live forums, and build anew if the stored threads have changed by that or by an import."""
    await asyncio.to_thread(_sync_forums, bot.engine, bot.settings)
    await _build_if_stale(bot)


async def _build_if_stale(bot: Bot) -> None:
    if await asyncio.to_thread(_needs_build, bot.engine):
        logger.info("The index is out of date: building a new index.")
        await build_apart(bot.settings)


def _needs_build(engine: Engine) -> bool:
    """Judge by the newest build, and not by one that answers only until that is open."""
    _ = engine.knowledge
    engine.loader.settle()
    return bool(engine.loader.fault) or is_index_stale(engine)


def _sync_forums(engine: Engine, settings: Settings) -> None:
    for site, result in sync_live_forums(engine.store, ImportOptions(home=settings.home)).items():
        if isinstance(result, CarloreError):
            logger.warning("%s", result)
        elif result.added or result.updated or result.removed:
            logger.info("%s: %s", site, result.summarise())
        for warning in () if isinstance(result, CarloreError) else result.warnings:
            logger.warning("%s", warning)


def is_index_stale(engine: Engine) -> bool:
    """Tell whether the stored threads differ from those that answers come from."""
    # The demo's index counts the revisions of another database.
    if (snapshot := engine.knowledge).is_demo:
        return engine.store.has_threads()
    # Once the last thread is forgotten, there is nothing to build.
    is_behind = snapshot.is_early or engine.store.read_revision() != snapshot.index.manifest.revision
    return engine.store.has_threads() and is_behind


async def build_apart(settings: Settings) -> None:
    """Run `carlore build` in a process of its own, so that its memory is given back and turns keep a core."""
    log = settings.home / "build.log"
    log.write_bytes(b"")
    variables = {f"CARLORE_{name.upper()}": "" if value is None else str(value) for name, value in settings}
    variables["PYTHONPATH"] = os.pathsep.join(sys.path)
    variables["OMP_NUM_THREADS"] = os.environ.get("OMP_NUM_THREADS") or str(max((os.cpu_count() or 1) - 1, 1))
    variables["LOKY_MAX_CPU_COUNT"] = variables["OMP_NUM_THREADS"]  # the processes that mine threads
    command = [sys.executable, "-P", "-c", "from bot.cli import main; main()", "build"]
    succeeded = await run_child(command, Path.cwd(), log, variables)
    monitoring.BUILDS.labels("succeeded" if succeeded else "failed").inc()
    if not succeeded:
        raise CarloreError(f"The build failed, so the last index stays: {describe_failure(log)}.")


class HealthWatcher:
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
        monitoring.INDEX_STALE.set(is_index_stale(engine))
        if fault := engine.loader.fault:
            self._index.begin(f"{fault} The last good index answers meanwhile.")
        else:
            self._index.end()

    def _note_index(self, snapshot: Snapshot) -> None:
        index = snapshot.index
        if self._build not in (None, index.id):
            logger.info("Answering from the new index.", extra={"build": index.id, "threads": len(index)})
            self._holds_garbage = True
        self._build = index.id
        monitoring.INDEX_THREADS.set(len(index))


def _try_writing(database: Database) -> None:
    """Commit what a turn would, and leave nothing of it."""
    name = secrets.token_hex(16)
    row = {"id": name, "channel": "probe", "key_digest": name, "turns": 0, "active_at": read_clock()}
    with database.begin() as connection:
        connection.execute(insert(conversations).values(row))
        insert_message(connection, name, NewMessage("bot", PROBE, {}))
        connection.execute(delete(conversations).where(conversations.c.id == name))
