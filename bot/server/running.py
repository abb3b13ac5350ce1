"""Starts everything in order, and stops it in the reverse order when cancelled."""

import asyncio
import logging
import socket
from contextlib import AsyncExitStack

from bot import monitoring
from bot.channels.discourse import Replier
from bot.channels.telegram import run_telegram
from bot.conversations import open_bot
from bot.rasa.process import Launch
from bot.server.app import WebServer, attach_bot, make_app
from bot.server.jobs import build_apart, connect_help_desk, run_jobs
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
            await build_apart(settings)
            bot = await stack.enter_async_context(open_bot(settings, launch=launch))
        bot.conversations.queue.max_waiting = options.max_waiting_turns
        help_desk = connect_help_desk(bot, options)
        monitoring.watch_rasa(lambda: bot.rasa.is_alive, lambda: bot.rasa.server_pid or 0)
        if bot.engine.model_reader:
            monitoring.watch_reader(bot.engine.model_reader)
        await stack.enter_async_context(run_telegram(bot, app, telegram))
        stack.push_async_callback(server.aclose)  # turns under way end while Rasa still runs
        if await asyncio.to_thread(lambda: bot.engine.knowledge.is_demo):
            logger.warning("Nothing is imported and built, so answers come from the model-written demo forum.")
        replier = None
        if categories := options.discourse_reply_in:
            replier = Replier(bot.engine, options.discourse_url, categories, review=options.discourse_review)
            app.state.console.state.site.replier = replier
        attach_bot(app, bot)
        print(f"Carlore is ready at {address}", flush=True)
        await run_jobs(bot, options, app.state.changes, replier, help_desk)
