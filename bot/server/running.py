"""Starts everything in order, and stops it in the reverse order when cancelled."""

import asyncio
import logging
import socket
from contextlib import AsyncExitStack
from datetime import timedelta
from functools import partial

from bot import monitoring
from bot.channels.telegram import run_telegram
from bot.conversations import Bot, open_bot
from bot.rasa.process import Launch
from bot.replicas import run_as_leader
from bot.server import jobs
from bot.server.app import WebServer, attach_bot, make_app
from bot.server.jobs import Watch
from bot.server.process import write_address
from bot.settings import ServeSettings, TelegramSettings
from core.index.files import UnusableIndexError
from core.settings import Settings

logger = logging.getLogger(__name__)


async def serve_everything(
    listening: socket.socket, settings: Settings, options: ServeSettings, telegram: TelegramSettings, launch: Launch
) -> None:
    """Run the gateway, the bot, Telegram and the jobs until cancelled."""
    app, address = make_app(settings, options), write_address(listening)
    async with AsyncExitStack() as stack:
        if options.metrics_port:
            stack.enter_context(monitoring.serve_metrics(options.metrics_host, options.metrics_port))
        server = WebServer(app, listening)
        stack.push_async_callback(server.aclose)
        try:
            bot = await stack.enter_async_context(open_bot(settings, launch=launch))
        except UnusableIndexError as error:
            logger.error("%s Carlore does so now, from the database.", error)
            await jobs.build_apart(settings)
            bot = await stack.enter_async_context(open_bot(settings, launch=launch))
        bot.conversations.queue.max_waiting = options.max_waiting_turns
        monitoring.watch_rasa(lambda: bot.rasa.is_alive, lambda: bot.rasa.server_pid or 0)
        await stack.enter_async_context(run_telegram(bot, app, telegram))
        stack.push_async_callback(server.aclose)  # turns under way end while Rasa still runs
        if await asyncio.to_thread(lambda: bot.engine.knowledge.is_demo):
            logger.warning("Nothing is imported and built, so answers come from the model-written demo forum.")
        attach_bot(app, bot)
        print(f"Carlore is ready at {address}", flush=True)
        await _run_jobs(bot, options)


async def _run_jobs(bot: Bot, options: ServeSettings) -> None:
    age = timedelta(days=options.keep_days)
    deletion_pause = max(min(age / 10, jobs.MAX_DELETION_DELAY).total_seconds(), 1)
    async with asyncio.TaskGroup() as group:
        group.create_task(jobs.repeat(partial(jobs.revive_rasa, bot), jobs.RESTART_PAUSE_SECONDS))
        group.create_task(jobs.repeat(partial(jobs.delete_old_conversations, bot, age), deletion_pause))
        group.create_task(jobs.watch_tickets(bot))
        group.create_task(Watch(bot).run())
        if options.refresh_minutes:
            refresh = partial(jobs.repeat, partial(jobs.refresh_forum, bot), options.refresh_minutes * 60)
            group.create_task(run_as_leader("refresh", bot.settings, refresh))
