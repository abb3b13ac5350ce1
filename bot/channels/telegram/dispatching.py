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
from bot.channels.telegram.reading import Press, Speaker, read_language, read_request
from bot.channels.telegram.sending import Sender
from bot.rates import RateLimit

REMEMBERED_UPDATES = 20_000  # Telegram repeats an update within minutes, and this is an hour of Rasa at full speed
MAX_WAITING = 1000  # beyond this, updates are left with Telegram, which keeps them for a day
MAX_WAITING_A_CHAT = 100  # a group may be sent 20 messages a minute, so more would wait over five minutes

# Telegram keeps an update until it is acknowledged, so one that a kill interrupts comes again. Long enough for the
# slowest turn, and no longer, since Telegram hands over only so many past the oldest that it keeps.
HOLD_SECONDS = 15

Job = Callable[[], Awaitable[None]]
Work = asyncio.Task[None]

logger = logging.getLogger(__name__)


class Dispatcher:
    """Takes updates once `me`, the bot's own account, is known."""

    def __init__(
        self, answerer: Answerer, sender: Sender, wording: Wording, messages_per_minute: int, redis_url: str | None
    ) -> None:
        self.me: User | None = None
        self._answerer, self._sender, self._wording = answerer, sender, wording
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
        return self._accept_message(update.update_id, update.message, me) if update.message else None

    def _accept_message(self, update_id: int, message: Message, me: User) -> Work | None:
        request = read_request(update_id, message, me)
        if request is None:
            return None
        # An album comes as one message a photo, with the caption on one of them.
        if message.media_group_id and not self._is_new(message.media_group_id) and request.is_wordless:
            return None
        if self._turns.take(request.speaker.member):
            return self._queue(request.speaker, partial(self._answerer.answer_request, request))
        if self._warnings.take(request.speaker.member):
            return self._queue(request.speaker, partial(self._answerer.remark, request, "too_fast"))
        return None

    def _accept_press(self, query: CallbackQuery) -> Work | None:
        data, message, language = read_button_data(query.data), query.message, read_language(query.from_user)
        speaker = Speaker(
            message.chat.id if message else query.from_user.id, data.topic if data else None, query.from_user.id
        )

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
