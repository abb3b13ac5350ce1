"""Takes the signals and launches Rasa, whose start is the longest, before anything heavy is imported."""

import asyncio
import importlib
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import FrameType

from bot.rasa.process import launch_rasa
from bot.server.process import pool_memory, start_logging
from bot.settings import ServeSettings, TelegramSettings
from core.settings import Settings

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
THREADS = 16  # enough that turns which wait for a locked database leave some for everything else


def run_until_stopped(
    listening: socket.socket, settings: Settings, options: ServeSettings, telegram: TelegramSettings
) -> None:
    """Serve until a signal. Threads may still be at work afterwards, as nothing can interrupt them."""
    pool_memory()
    start_logging(options.log_format, options.log_level)
    loop = asyncio.new_event_loop()
    loop.set_default_executor(ThreadPoolExecutor(THREADS))
    serving = loop.create_task(_launch_and_serve(listening, settings, options, telegram))

    def stop(number: int, frame: FrameType | None) -> None:
        for each in STOP_SIGNALS:
            signal.signal(each, signal.SIG_DFL)  # a second signal ends Carlore at once, and its children with it
        loop.call_soon_threadsafe(serving.cancel)

    for number in STOP_SIGNALS:
        signal.signal(number, stop)
    with suppress(asyncio.CancelledError):
        loop.run_until_complete(serving)


async def _launch_and_serve(
    listening: socket.socket, settings: Settings, options: ServeSettings, telegram: TelegramSettings
) -> None:
    async with launch_rasa(settings) as launch:
        await asyncio.to_thread(importlib.import_module, "bot.server.running")  # the loop goes on with the launch
        from bot.server.running import serve_everything

        await serve_everything(listening, settings, options, telegram, launch)
