"""Starting and stopping all that a conversation needs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from actions.desk import make_desk
from actions.outbox import Outbox
from bot.conversations.handover import Handover, load_handover_wording
from bot.conversations.service import ConversationService
from bot.rasa_runtime.environment import ensure_environment
from bot.rasa_runtime.listener import Listener
from bot.rasa_runtime.process import RasaServer
from core.settings import Settings
from core.storage import open_store
from core.storage.conversations import ConversationStore

if TYPE_CHECKING:
    from core.engine import Engine


@dataclass(frozen=True, slots=True)
class Bot:
    """A running bot. Channels need only `conversations`."""

    conversations: ConversationService
    rasa: RasaServer
    engine: "Engine"
    settings: Settings


@asynccontextmanager
async def open_bot(settings: Settings, engine: "Engine | None" = None) -> AsyncIterator[Bot]:
    """Run the bot until the block ends. It is entered once a turn can be served."""
    store = ConversationStore((await asyncio.to_thread(open_store, settings)).database)
    handover = Handover(store.database, load_handover_wording(settings.home))
    python = await ensure_environment(settings)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(closing(Listener()))
        rasa = RasaServer(python, listener, settings)
        stack.push_async_callback(rasa.stop)
        starting = asyncio.create_task(rasa.restart())
        stack.callback(starting.cancel)
        engine = engine or await asyncio.to_thread(_open_warm_engine, settings)
        desk, outbox = make_desk(engine, settings), Outbox()
        await stack.enter_async_context(listener.serve(desk, outbox))
        await starting
        yield Bot(ConversationService(store, rasa, outbox, desk.wording, handover), rasa, engine, settings)


def _open_warm_engine(settings: Settings) -> "Engine":
    """Open the engine and ask it something, so that what it loads on first use is not loaded during a turn."""
    from core.engine import open_engine

    engine = open_engine(settings)
    for question in (*engine.suggest_questions("zh")[:1], *engine.suggest_questions("en")[:1], "异响 noise"):
        engine.ask(question)
    return engine
