"""Starting and stopping all that a conversation needs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass

from actions.context import Context, RecentAnswers
from actions.outbox import Outbox
from actions.wording import load_phrases, load_wording
from bot.conversations.handover import Handover
from bot.conversations.queue import TURNS_AT_ONCE, TurnQueue
from bot.conversations.service import ConversationService
from bot.conversations.store import ConversationStore
from bot.rasa.callbacks import serve_callbacks
from bot.rasa.process import Launch, RasaServer, launch_rasa
from bot.replicas import RedisLocks
from core.engine import Engine, warm_up
from core.settings import Settings
from core.storage import Store
from core.storage.database import open_database

LOCK_WAIT_SECONDS = 4  # a visitor is better told to try again than kept waiting for a locked database
ACTION_THREADS = 2  # so that a slow turn holds up no other; four lose a fifth of their time in handing over the GIL
SWAP_PATIENCE_SECONDS = 1  # for a new index to open; after that the last one answers until it has


@dataclass(frozen=True, slots=True)
class Bot:
    """A running bot. Channels need only `conversations`."""

    conversations: ConversationService
    rasa: RasaServer
    engine: Engine
    settings: Settings


@asynccontextmanager
async def open_bot(
    settings: Settings, engine: Engine | None = None, launch: Launch | None = None
) -> AsyncIterator[Bot]:
    """Run the bot until the block ends. It is entered once a turn can be served."""
    store = ConversationStore(await asyncio.to_thread(open_database, settings, LOCK_WAIT_SECONDS))
    handover = Handover(store.database, load_wording(settings.home, "handover"))
    async with AsyncExitStack() as stack:
        launch = launch or await stack.enter_async_context(launch_rasa(settings))
        await launch.installing  # a missing Python is told before the demo is built
        answering = engine or Engine(settings, Store(store.database))
        await asyncio.to_thread(lambda: warm_up(answering.knowledge))
        if engine is None:
            answering.loader.patience = SWAP_PATIENCE_SECONDS
        wording, phrases = load_wording(settings.home), load_phrases(settings.home)
        outbox, recent = Outbox(), RecentAnswers()
        threads = TURNS_AT_ONCE if answering.model_reader else ACTION_THREADS  # waiting for a reader takes no processor
        await stack.enter_async_context(serve_callbacks(launch.listener, outbox, threads))
        locks = None
        if settings.redis_url:
            locks = await stack.enter_async_context(aclosing(RedisLocks(settings.redis_url)))
        await launch.starting
        service = ConversationService(
            store,
            launch.rasa,
            outbox,
            wording,
            handover,
            TurnQueue(locks),
            lambda: Context(answering.knowledge, wording, phrases, recent),
        )
        if answering.model_reader:
            service.timeout += settings.reader_seconds  # a turn outlasts the wait for it
        yield Bot(service, launch.rasa, answering, settings)
