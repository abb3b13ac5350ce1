"""How updates arrive, by long polling or the webhook, and how each is admitted once and acknowledged when answered."""

import asyncio
import json
import logging
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import FIFOCache
from fastapi import FastAPI, Request, Response
from telegram import Bot, CallbackQuery, Message, Update, User
from telegram.error import Conflict, Forbidden, InvalidToken, TelegramError
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type

from actions.wording import Wording
from bot.channels.telegram.answering import Answerer
from bot.channels.telegram.client import Sender, choose_pause, read_update
from bot.channels.telegram.collecting import Collector
from bot.channels.telegram.reading import (
    Press,
    Speaker,
    read_button_data,
    read_language,
    read_move,
    read_request,
    read_thread,
)
from bot.rates import RateLimit
from bot.settings import WEBHOOK_PATH

WANTED_UPDATES = (Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY)
POLL_SECONDS = 25  # under the idle limit of usual proxies
IDLE_SECONDS = 0.1  # between polls that a server answers at once, and between looks at a full queue
BUSY_SECONDS = 0.3  # between polls while an update is being answered, since Telegram then gives it again at once
MAX_UPDATE_BYTES = 2**20  # ten times a longest message in reply to another

REMEMBERED_UPDATES = 20_000  # Telegram repeats an update within minutes, and this is an hour of Rasa at full speed
MAX_WAITING = 1000  # beyond this, updates are left with Telegram, which keeps them for a day
MAX_WAITING_A_CHAT = 100  # a group may be sent 20 messages a minute, so more would wait over five minutes

# Telegram keeps an update until it is acknowledged, so one that a kill interrupts comes again. Long enough for the
# slowest turn, and no longer, since Telegram hands over only so many past the oldest that it keeps.
HOLD_SECONDS = 15

T = TypeVar("T")
Job = Callable[[], Awaitable[None]]
Work = asyncio.Task[None]

logger = logging.getLogger(__name__)


class Dispatcher:
    """Works on updates in each conversation's order and beside all others, once `me`, the bot's account, is known."""

    def __init__(
        self,
        answerer: Answerer,
        collector: Collector,
        sender: Sender,
        wording: Wording,
        messages_per_minute: int,
        redis_url: str | None,
    ) -> None:
        self.me: User | None = None
        self._answerer, self._sender, self._wording = answerer, sender, wording
        self._collector = collector
        self._seen: FIFOCache[int | str, bool] = FIFOCache(REMEMBERED_UPDATES)
        self._turns = RateLimit(messages_per_minute, "Telegram messages", redis_url)
        self._warnings = RateLimit(1, "Telegram warnings", redis_url)
        self._locks: WeakValueDictionary[Speaker, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int] = Counter()
        self._tasks: set[Work] = set()
        self._held: dict[int, asyncio.Task[bool]] = {}

    @property
    def has_room(self) -> bool:
        """Whether more updates are welcome."""
        return self.me is not None and len(self._tasks) < MAX_WAITING

    def accept(self, update: Update) -> asyncio.Task[bool] | None:
        """Start on an update, and give what to await before acknowledging it: False if Carlore stopped first."""
        with _survive_errors():
            if self.me and self._is_new(update.update_id) and (work := self._start_on(update, self.me)):
                self._held[update.update_id] = asyncio.create_task(self._hold(update.update_id, work))
            return self._held.get(update.update_id)
        return None

    async def close(self, patience: float) -> None:
        """Take no more updates, and give those in hand some seconds to be answered."""
        self.me = None
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=patience)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _hold(self, update_id: int, work: Work) -> bool:
        await asyncio.wait([work], timeout=HOLD_SECONDS)
        del self._held[update_id]
        return not work.cancelled()

    def _start_on(self, update: Update, me: User) -> Work | None:
        """Start on a press or a message. An edited message is not answered again."""
        if update.callback_query:
            return self._accept_press(update.callback_query)
        if heard := update.message or update.edited_message:
            with _survive_errors():
                self._collector.hear(heard, me, is_edit=update.message is None)
        return self._accept_message(update.update_id, update.message, me) if update.message else None

    def _accept_message(self, update_id: int, message: Message, me: User) -> Work | None:
        if move := read_move(message):
            return self._start(partial(self._answerer.moves.note, *move))
        request = read_request(update_id, message, me)
        if request is None:
            return None
        # An album comes as one message a photo, with the caption on one of them.
        if message.media_group_id and not self._is_new(message.media_group_id) and request.is_wordless:
            return None
        if self._turns.take(request.speaker.member):
            return self._queue(request.speaker, partial(self._answerer.answer_request, request))
        if self._warnings.take(request.speaker.member):
            return self._queue(request.speaker, partial(self._answerer.ask_to_wait, request))
        return None

    def _accept_press(self, query: CallbackQuery) -> Work | None:
        data, message, language = read_button_data(query.data), query.message, read_language(query.from_user)
        chat, member = message.chat.id if message else query.from_user.id, query.from_user.id
        thread = read_thread(message) if isinstance(message, Message) else None
        speaker = Speaker(chat, data.topic if data else None, member, thread)

        async def refuse(line: str) -> None:
            spoken = await self._answerer.find_language(speaker, language)
            await self._sender.answer_press(query.id, self._wording.say(spoken, line))

        if data is None or message is None:
            return self._start(partial(refuse, "dead_button"))
        if data.member != speaker.member:
            return self._start(partial(refuse, "not_yours"))
        if not self._turns.take(speaker.member):
            return self._start(partial(refuse, "too_fast"))
        self._start(partial(self._sender.answer_press, query.id))
        keyboard = message.reply_markup if isinstance(message, Message) else None
        press = Press(speaker, message.message_id, (query.id,), language, data.button_id, keyboard)
        return self._queue(speaker, partial(self._answerer.answer_press, press))

    def _is_new(self, identity: int | str) -> bool:
        is_new = identity not in self._seen
        self._seen[identity] = True
        return is_new

    def _queue(self, speaker: Speaker, job: Job) -> Work | None:
        async def wait_and_work() -> None:
            try:
                async with self._locks.setdefault(speaker, asyncio.Lock()):
                    await job()
            finally:
                self._waiting -= Counter([speaker.chat])

        if self._waiting[speaker.chat] >= MAX_WAITING_A_CHAT:
            logger.warning("Skipped a Telegram update: its chat already waits for %d replies.", MAX_WAITING_A_CHAT)
            return None
        self._waiting[speaker.chat] += 1
        return self._start(wait_and_work)

    def _start(self, job: Job) -> Work:
        async def work() -> None:
            with _survive_errors():
                await job()

        task = asyncio.create_task(work())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


@contextmanager
def _survive_errors() -> Iterator[None]:
    try:
        yield
    except Forbidden as error:
        logger.info("A Telegram chat takes no messages from the bot: %s", error)
    except TelegramError as error:
        logger.warning("A reply may not have reached Telegram: %s", error)
    except Exception:
        logger.exception("A Telegram update could not be answered.")


async def poll(client: Bot, dispatcher: Dispatcher) -> None:
    """Fetch updates until cancelled. Each poll tells Telegram to forget those before the first unanswered one."""
    # Not python-telegram-bot's `Updater`: that acknowledges an update as it queues it, so a kill loses all that are
    # not yet answered. `test_the_librarys_updater_acknowledges_what_is_not_answered` shows it.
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
