"""Starting and stopping the channel."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import telegram
from fastapi import FastAPI
from telegram.error import BadRequest, InvalidToken, TelegramError

from actions.wording import Wording, load_wording
from bot.channels.telegram.answering import CHANNEL, Answerer, list_menu
from bot.channels.telegram.client import Sender, open_client, retry
from bot.channels.telegram.collecting import Collector
from bot.channels.telegram.deliveries import Deliverer
from bot.channels.telegram.moves import Moves
from bot.channels.telegram.receiving import WANTED_UPDATES, Dispatcher, add_webhook, explain_error, keep_trying, poll
from bot.conversations import Bot
from bot.replicas import run_as_leader
from bot.settings import TelegramSettings
from core.errors import CarloreError
from core.settings import Settings

START_SECONDS = 5.0  # how long the website waits to learn whether the token is right
STOP_SECONDS = 5.0  # for the replies in hand; a container is killed after ten

logger = logging.getLogger(__name__)


@asynccontextmanager
async def run_telegram(bot: Bot, app: FastAPI, settings: TelegramSettings) -> AsyncIterator[None]:
    """Answer on Telegram until the block ends, if there is a token. While Telegram is out of reach, keep trying."""
    if settings.token is None:
        yield
        return
    wording = load_wording(bot.settings.home, "telegram")
    async with open_client(settings, settings.token.get_secret_value()) as client:
        moves = Moves(bot.conversations.store, CHANNEL)
        sender = Sender(client, moves.note)
        answerer = Answerer(bot, sender, wording, moves)
        collector = Collector(settings.source_groups, bot.engine, sender, wording, moves)
        dispatcher = Dispatcher(
            answerer, collector, sender, wording, settings.messages_per_minute, bot.settings.redis_url
        )
        if settings.webhook:
            add_webhook(app, settings.webhook_secret.get_secret_value(), dispatcher)
        dispatcher.me = await _sign_in_at_start(client, settings)
        serving = asyncio.create_task(_serve(client, settings, dispatcher, wording, bot.settings))
        collector.start()
        deliverer = Deliverer(bot.conversations.store.database, bot.conversations.outage, sender, wording)
        try:
            yield
        finally:
            serving.cancel()
            closing = dispatcher.close(STOP_SECONDS), deliverer.close(STOP_SECONDS), collector.close(STOP_SECONDS)
            await asyncio.gather(serving, *closing, return_exceptions=True)


async def _sign_in_at_start(client: telegram.Bot, settings: TelegramSettings) -> telegram.User | None:
    """Try once. Only a mistake in the settings stops Carlore."""
    try:
        return await asyncio.wait_for(_sign_in(client, settings), START_SECONDS)
    except InvalidToken as error:
        raise CarloreError(explain_error(error)) from None
    except (TelegramError, TimeoutError) as error:
        if isinstance(error, BadRequest) and "webhook" in error.message.lower():
            raise CarloreError(f"Telegram refused CARLORE_TELEGRAM_WEBHOOK_URL: {error}.") from None
        return None


async def _sign_in(client: telegram.Bot, settings: TelegramSettings) -> telegram.User:
    me = await client.get_me()
    if settings.webhook:
        secret = settings.webhook_secret.get_secret_value()
        await client.set_webhook(settings.webhook, allowed_updates=WANTED_UPDATES, secret_token=secret)
    else:
        await client.delete_webhook()
    logger.info("Answering on Telegram as @%s.", me.username)
    if settings.source_groups and not me.can_read_all_group_messages:
        logger.warning("The bot is in privacy mode, so it hears a source group's talk only if it is an admin there.")
    return me


async def _serve(
    client: telegram.Bot, settings: TelegramSettings, dispatcher: Dispatcher, wording: Wording, bot_settings: Settings
) -> None:
    dispatcher.me = dispatcher.me or await keep_trying(partial(_sign_in, client, settings))
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_publish_menus(client, wording))
        if not settings.webhook:
            tasks.create_task(run_as_leader("telegram", bot_settings, partial(poll, client, dispatcher)))


async def _publish_menus(client: telegram.Bot, wording: Wording) -> None:
    """Set the Chinese menu for apps in Chinese, and the English one for all others."""
    try:
        await retry(partial(client.set_my_commands, list_menu(wording, "en")))
        await retry(partial(client.set_my_commands, list_menu(wording, "zh"), language_code="zh"))
    except TelegramError as error:
        logger.warning("Telegram did not take the command menu: %s", error)
