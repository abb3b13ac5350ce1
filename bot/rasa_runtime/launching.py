"""Starting Rasa in the background. It imports nothing heavy, so that Rasa can load while the engine does."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from bot.rasa_runtime.environment import ensure_environment
from bot.rasa_runtime.listener import Listener
from bot.rasa_runtime.process import RasaServer
from core.settings import Settings
from core.storage.database import make_home


@dataclass(frozen=True, slots=True)
class Launch:
    """A Rasa on its way. It can answer once `starting` is done and its listener is served."""

    rasa: RasaServer
    listener: Listener
    installing: asyncio.Task[Path]
    starting: asyncio.Task[None]


@asynccontextmanager
async def launch_rasa(settings: Settings) -> AsyncIterator[Launch]:
    """Begin to install, train and start Rasa, and end it with the block."""
    make_home(settings)
    with closing(Listener()) as listener:
        rasa, installing = RasaServer(listener, settings), asyncio.create_task(ensure_environment(settings))

        async def start() -> None:
            await installing
            await rasa.restart()

        starting = asyncio.create_task(start())
        try:
            yield Launch(rasa, listener, installing, starting)
        finally:
            installing.cancel()
            starting.cancel()
            await asyncio.gather(installing, starting, return_exceptions=True)
            await rasa.stop()
