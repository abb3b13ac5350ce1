"""Starting and stopping all that a conversation needs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from actions.desk import make_desk
from actions.outbox import Outbox
from bot.conversations.handover import Handover, load_handover_wording
from bot.conversations.queue import Turnstile
from bot.conversations.service import ConversationService
from bot.conversations.store import ConversationStore
from bot.rasa.callbacks import serve_callbacks
from bot.rasa.process import Launch, RasaServer, launch_rasa
from core.settings import Settings
from core.storage import Store
from core.storage.database import open_database

if TYPE_CHECKING:
    from core.engine import Engine

LOCK_WAIT_SECONDS = 4  # a visitor is better told to try again than kept waiting for a locked database
SWAP_PATIENCE_SECONDS = 1  # for a new index to open; after that the last one answers until it has


@dataclass(frozen=True, slots=True)
class Bot:
    """A running bot. Channels need only `conversations`."""

    conversations: ConversationService
    rasa: RasaServer
    engine: "Engine"
    settings: Settings


@asynccontextmanager
async def open_bot(
    settings: Settings, engine: "Engine | None" = None, launch: Launch | None = None
) -> AsyncIterator[Bot]:
    """Run the bot until the block ends. It is entered once a turn can be served."""
    store = ConversationStore(await asyncio.to_thread(open_database, settings, LOCK_WAIT_SECONDS))
    handover = Handover(store.database, load_handover_wording(settings.home))
    async with AsyncExitStack() as stack:
        launch = launch or await stack.enter_async_context(launch_rasa(settings))
        await launch.installing  # a missing Python is told before the demo is built
        engine = engine or await asyncio.to_thread(_open_warm_engine, settings, Store(store.database))
        desk, outbox = make_desk(engine, settings), Outbox()
        await stack.enter_async_context(serve_callbacks(launch.listener, desk, outbox))
        turnstile = Turnstile(None)
        if settings.redis_url:
            from bot.replicas import Commons

            turnstile = Turnstile(await stack.enter_async_context(aclosing(Commons(settings.redis_url))))
        await launch.starting
        service = ConversationService(
            store, launch.rasa, outbox, desk.wording, handover, turnstile, engine.rate_urgency
        )
        yield Bot(service, launch.rasa, engine, settings)


def _open_warm_engine(settings: Settings, store: Store) -> "Engine":
    """Open the engine and ask it something, so that what it loads on first use is not loaded during a turn."""
    from core.engine import Engine

    engine = Engine(settings, store)
    for question in (*engine.suggest_questions("zh")[:1], *engine.suggest_questions("en")[:1], "异响 noise"):
        engine.ask(question)
    engine.swapper.patience = SWAP_PATIENCE_SECONDS
    return engine
