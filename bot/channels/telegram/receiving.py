"""The two ways that updates arrive: long polling and the webhook."""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from typing import TypeVar

from fastapi import FastAPI, Request, Response
from telegram import Bot, Update
from telegram.error import Conflict, InvalidToken
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type

from bot.channels.telegram.client import read_update
from bot.channels.telegram.dispatching import Dispatcher
from bot.channels.telegram.sending import choose_pause
from bot.channels.telegram.settings import WEBHOOK_PATH

WANTED_UPDATES = (Update.MESSAGE, Update.CALLBACK_QUERY)
POLL_SECONDS = 25  # under the idle limit of usual proxies
IDLE_SECONDS = 0.1  # between polls that a server answers at once, and between looks at a full queue
BUSY_SECONDS = 0.3  # between polls while an update is being answered, since Telegram then gives it again at once
MAX_UPDATE_BYTES = 2**20  # ten times a longest message in reply to another

T = TypeVar("T")

logger = logging.getLogger(__name__)


def explain_error(error: BaseException) -> str:
    """Word an error for the operator."""
    if isinstance(error, InvalidToken):
        return "Telegram rejected CARLORE_TELEGRAM_TOKEN. Copy the bot's current token from @BotFather."
    if isinstance(error, Conflict):
        return "Another program takes this Telegram bot's updates. Stop it, or give Carlore a bot of its own."
    return f"Telegram cannot be reached ({' '.join(str(error).split())[:200]})."


async def keep_trying(call: Callable[[], Awaitable[T]]) -> T:
    """Make a call until it succeeds, and report each cause of failure once."""
    causes: set[type] = set()

    def report(attempt: RetryCallState) -> None:
        if attempt.outcome and (error := attempt.outcome.exception()) and type(error) not in causes:
            causes.add(type(error))
            logger.warning("%s Carlore keeps trying.", explain_error(error))

    async for attempt in AsyncRetrying(retry=retry_if_exception_type(), wait=choose_pause, before_sleep=report):
        with attempt:
            result = await call()
    if causes:
        logger.warning("Telegram answers again.")
    return result


async def poll(client: Bot, dispatcher: Dispatcher) -> None:
    """Fetch updates until cancelled. Each poll tells Telegram to forget those before the first unanswered one."""
    offset = None
    while True:
        while not dispatcher.has_room:
            await asyncio.sleep(IDLE_SECONDS)
        fetch = partial(client.get_updates, offset, timeout=POLL_SECONDS, allowed_updates=WANTED_UPDATES)
        updates = await keep_trying(fetch)
        if not updates:
            await asyncio.sleep(IDLE_SECONDS)
            continue
        held = {update.update_id: hold for update in updates if (hold := dispatcher.accept(update))}
        if held:
            await asyncio.wait(held.values(), timeout=BUSY_SECONDS)
        unanswered = [update_id for update_id, hold in held.items() if not hold.done()]
        offset = min(unanswered, default=max(update.update_id for update in updates) + 1)


def add_webhook(app: FastAPI, secret: str, dispatcher: Dispatcher) -> None:
    """Add the route that Telegram posts updates to. It answers after the turn, so a lost one is posted again."""

    async def receive(request: Request) -> Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not secrets.compare_digest(given.encode(), secret.encode()):
            return Response(status_code=HTTPStatus.FORBIDDEN)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_UPDATE_BYTES:
                    return Response(status_code=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            values = json.loads(body)
        except (RecursionError, ValueError):
            return Response(status_code=HTTPStatus.BAD_REQUEST)
        if not dispatcher.has_room:
            return Response(status_code=HTTPStatus.SERVICE_UNAVAILABLE)
        hold = dispatcher.accept(update) if (update := read_update(values)) else None
        if hold and not await asyncio.shield(hold):
            return Response(status_code=HTTPStatus.SERVICE_UNAVAILABLE)
        return Response()

    app.add_api_route(WEBHOOK_PATH, receive, methods=["POST"], include_in_schema=False)
