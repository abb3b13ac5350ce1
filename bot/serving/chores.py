"""What goes on beside the conversations: Rasa kept up, tickets moving, old messages deleted, the index fresh."""

import asyncio
import logging
import os
import sys
from collections.abc import Awaitable, Callable
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from bot.conversations import Bot
from bot.monitoring import metrics
from bot.rasa_runtime.children import describe_failure, run_child
from core.errors import CarloreError
from core.settings import Settings
from core.storage.agents import ONLINE_FOR

if TYPE_CHECKING:
    from core.engine import Engine

RESTART_PAUSE_SECONDS = 2  # a Rasa that cannot start takes far longer than this to fail
TICKET_PAUSE_SECONDS = 5
MAX_DELETION_DELAY = timedelta(hours=1)

logger = logging.getLogger(__name__)


async def repeat(chore: Callable[[], Awaitable[None]], pause_seconds: float) -> NoReturn:
    """Do a chore now and after each pause. One that fails is logged, and tried again in its time."""
    told = None
    while True:
        try:
            await chore()
            told = None
        except CarloreError as error:
            if str(error) != told:
                logger.warning("%s", told := str(error))
        except Exception:
            logger.exception("A background task failed, and will run again.")
        await asyncio.sleep(pause_seconds)


async def revive_rasa(bot: Bot) -> None:
    """Wait for Rasa to end, and start it again."""
    await bot.rasa.wait_for_exit()
    logger.warning("Rasa has stopped (see %s).", bot.rasa.log)
    await bot.rasa.restart()
    metrics.RASA_RESTARTS.inc()
    logger.info("Rasa is running again.")


async def watch_tickets(bot: Bot) -> NoReturn:
    """Settle the tickets that have lapsed."""
    # After a restart every agent looks gone, until their console has called again.
    await asyncio.sleep(ONLINE_FOR.total_seconds())
    await repeat(lambda: asyncio.to_thread(bot.conversations.handover.settle_lapsed), TICKET_PAUSE_SECONDS)


async def delete_old_conversations(bot: Bot, age: timedelta) -> None:
    """Delete what has been kept for its time."""
    if count := await bot.conversations.delete_older_than(age):
        logger.info("Idle conversations deleted: %d.", count)


async def refresh_forum(bot: Bot) -> None:
    """Sync the live forums, and build anew if the stored threads have changed by that or by an import."""
    await asyncio.to_thread(_sync_forums, bot.engine, bot.settings)
    if await asyncio.to_thread(_needs_build, bot.engine):
        logger.info("The index is out of date: building a new index.")
        await build_apart(bot.settings)


def _needs_build(engine: "Engine") -> bool:
    """Judge by the newest build, and not by one that answers only until that is open."""
    _ = engine.knowledge
    engine.swapper.settle()
    return bool(engine.swapper.fault) or is_index_stale(engine)


def _sync_forums(engine: "Engine", settings: Settings) -> None:
    from core.importing import ImportOptions, sync_live_forums

    for site, result in sync_live_forums(engine.store, ImportOptions(home=settings.home)).items():
        if isinstance(result, CarloreError):
            logger.warning("%s", result)
        elif result.added or result.updated or result.removed:
            logger.info("%s: %s", site, result.summarise())


def is_index_stale(engine: "Engine") -> bool:
    """Tell whether the stored threads differ from those that answers come from."""
    # The demo's index counts the revisions of another database.
    if engine.is_demo:
        return engine.store.has_threads()
    # Once the last thread is forgotten, there is nothing to build.
    return engine.store.has_threads() and engine.store.read_revision() != engine.knowledge.index.manifest.revision


async def build_apart(settings: Settings) -> None:
    """Run `carlore build` in a process of its own, so that its memory is given back and turns keep a core."""
    log = settings.home / "build.log"
    log.write_bytes(b"")
    variables = {f"CARLORE_{name.upper()}": str(value or "") for name, value in settings}
    variables["PYTHONPATH"] = os.pathsep.join(sys.path)
    variables["OMP_NUM_THREADS"] = os.environ.get("OMP_NUM_THREADS") or str(max((os.cpu_count() or 1) - 1, 1))
    variables["LOKY_MAX_CPU_COUNT"] = variables["OMP_NUM_THREADS"]  # the processes that mine threads
    command = [sys.executable, "-P", "-c", "from bot.cli import main; main()", "build"]
    succeeded = await run_child(command, Path.cwd(), log, variables)
    metrics.BUILDS.labels("succeeded" if succeeded else "failed").inc()
    if not succeeded:
        raise CarloreError(f"The build failed, so the last index stays: {describe_failure(log)}.")
