"""Admits each update once, and works on it in its conversation's order and beside all others."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from weakref import WeakValueDictionary

from cachetools import FIFOCache
from telegram import CallbackQuery, Message, Update, User
from telegram.error import Forbidden, TelegramError

from actions.wording import Wording
from bot.channels.telegram.answering import Answerer
from bot.channels.telegram.keyboard import read_button_data
from bot.channels.telegram.reading import Press, Seat, read_language, read_request
from bot.channels.telegram.sending import Sender
from bot.rates import make_allowance

REMEMBERED_UPDATES = 20_000  # Telegram repeats an update within minutes, and this is an hour of Rasa at full speed
MAX_WAITING = 1000  # beyond this, updates are left with Telegram, which keeps them for a day
MAX_WAITING_A_CHAT = 100  # a group may be sent 20 messages a minute, so more would wait over five minutes

Job = Callable[[], Awaitable[None]]

logger = logging.getLogger(__name__)


class Dispatcher:
    """Takes updates once `me`, the bot's own account, is known."""

    def __init__(self, answerer: Answerer, sender: Sender, wording: Wording, messages_per_minute: int) -> None:
        self.me: User | None = None
        self._answerer, self._sender, self._wording = answerer, sender, wording
        self._seen: FIFOCache[int | str, bool] = FIFOCache(REMEMBERED_UPDATES)
        self._turns = make_allowance(messages_per_minute, "Telegram messages")
        self._warnings = make_allowance(1, "Telegram warnings")
        self._locks: WeakValueDictionary[Seat, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int] = Counter()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def has_room(self) -> bool:
        """Whether more updates are welcome."""
        return self.me is not None and len(self._tasks) < MAX_WAITING

    def accept(self, update: Update) -> None:
        """Start on an update. An edited message is not answered again."""
        with _survive_errors():
            if self.me is None or not self._is_new(update.update_id):
                return
            if update.callback_query:
                self._accept_press(update.callback_query)
            elif update.message:
                self._accept_message(update.message, self.me)

    async def close(self, patience: float) -> None:
        """Take no more updates, and give those in hand some seconds to be answered."""
        self.me = None
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=patience)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _accept_message(self, message: Message, me: User) -> None:
        request = read_request(message, me)
        if request is None:
            return
        # An album comes as one message a photo, with the caption on one of them.
        if message.media_group_id and not self._is_new(message.media_group_id) and request.is_wordless:
            return
        if self._turns.take(request.seat.member):
            self._queue(request.seat, partial(self._answerer.answer_request, request))
        elif self._warnings.take(request.seat.member):
            self._queue(request.seat, partial(self._answerer.remark, request, "too_fast"))

    def _accept_press(self, query: CallbackQuery) -> None:
        data, message, language = read_button_data(query.data), query.message, read_language(query.from_user)
        seat = Seat(
            message.chat.id if message else query.from_user.id, data.topic if data else None, query.from_user.id
        )

        async def refuse(line: str) -> None:
            spoken = await self._answerer.find_language(seat, language)
            await self._sender.answer_press(query.id, self._wording.say(spoken, line))

        if data is None or message is None:
            self._start(partial(refuse, "dead_button"))
        elif data.member != seat.member:
            self._start(partial(refuse, "not_yours"))
        elif not self._turns.take(seat.member):
            self._start(partial(refuse, "too_fast"))
        else:
            self._start(partial(self._sender.answer_press, query.id))
            keyboard = message.reply_markup if isinstance(message, Message) else None
            press = Press(seat, message.message_id, language, data.button_id, keyboard)
            self._queue(seat, partial(self._answerer.answer_press, press))

    def _is_new(self, identity: int | str) -> bool:
        is_new = identity not in self._seen
        self._seen[identity] = True
        return is_new

    def _queue(self, seat: Seat, job: Job) -> None:
        async def wait_and_work() -> None:
            try:
                async with self._locks.setdefault(seat, asyncio.Lock()):
                    await job()
            finally:
                self._waiting -= Counter([seat.chat])

        if self._waiting[seat.chat] >= MAX_WAITING_A_CHAT:
            logger.warning("Skipped a Telegram update: its chat already waits for %d replies.", MAX_WAITING_A_CHAT)
            return
        self._waiting[seat.chat] += 1
        self._start(wait_and_work)

    def _start(self, job: Job) -> None:
        async def work() -> None:
            with _survive_errors():
                await job()

        task = asyncio.create_task(work())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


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
