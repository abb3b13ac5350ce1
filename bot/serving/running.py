"""Starts everything in order, and stops it in the reverse order on a signal."""

import asyncio
import logging
import signal
import socket
import sys
from contextlib import AsyncExitStack, suppress
from datetime import timedelta
from functools import partial
from types import FrameType

from bot.channels.telegram import run_telegram
from bot.conversations import Bot, open_bot
from bot.gateway.app import attach_bot, make_app
from bot.gateway.settings import ServeSettings
from bot.serving import chores
from bot.serving.http import WebServer
from bot.serving.port import write_address
from core.settings import Settings

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run_until_stopped(listening: socket.socket, settings: Settings, options: ServeSettings) -> None:
    """Serve until a signal. Threads may still be at work afterwards, as nothing can interrupt them."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("bot").setLevel(logging.INFO)
    loop = asyncio.new_event_loop()
    serving = loop.create_task(serve_everything(listening, settings, options))

    def stop(number: int, frame: FrameType | None) -> None:
        for each in STOP_SIGNALS:
            signal.signal(each, signal.SIG_DFL)  # a second signal ends Carlore at once, and its children with it
        loop.call_soon_threadsafe(serving.cancel)

    for number in STOP_SIGNALS:
        signal.signal(number, stop)
    with suppress(asyncio.CancelledError):
        loop.run_until_complete(serving)


async def serve_everything(listening: socket.socket, settings: Settings, options: ServeSettings) -> None:
    """Run the gateway, the bot, Telegram and the chores until cancelled."""
    app, address = make_app(options, settings.home), write_address(listening)
    async with AsyncExitStack() as stack:
        server = WebServer(app, listening)
        stack.push_async_callback(server.aclose)
        bot = await stack.enter_async_context(open_bot(settings))
        await stack.enter_async_context(run_telegram(bot, app))
        stack.push_async_callback(server.aclose)  # turns under way end while Rasa still runs
        if await asyncio.to_thread(lambda: bot.engine.is_demo):
            print("Nothing is imported and built, so answers come from the model-written demo forum.", file=sys.stderr)
        attach_bot(app, bot)
        print(f"Carlore is ready at {address}", flush=True)
        await _do_chores(bot, options)


async def _do_chores(bot: Bot, options: ServeSettings) -> None:
    age = timedelta(days=options.keep_days)
    deletion_pause = max(min(age / 10, chores.MAX_DELETION_DELAY).total_seconds(), 1)
    async with asyncio.TaskGroup() as group:
        group.create_task(chores.repeat(partial(chores.revive_rasa, bot), chores.RESTART_PAUSE_SECONDS))
        group.create_task(chores.repeat(partial(chores.delete_old_conversations, bot, age), deletion_pause))
        group.create_task(chores.watch_tickets(bot))
        if options.refresh_minutes:
            group.create_task(chores.repeat(partial(chores.refresh_forum, bot), options.refresh_minutes * 60))
