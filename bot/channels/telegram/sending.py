"""Calls to Telegram that outlast its faults, and never deliver a message twice."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from telegram import Bot, ForceReply, InlineKeyboardMarkup, LinkPreviewOptions, ReplyParameters
from telegram.constants import CallbackQueryLimit, ChatAction, ParseMode
from telegram.error import BadRequest, ChatMigrated, NetworkError, RetryAfter, TelegramError
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_before_delay, wait_exponential

from bot.channels.telegram.client import NotSentError
from bot.channels.telegram.drawing import shorten_label
from bot.channels.telegram.reading import Speaker

DELIVERY_PATIENCE_SECONDS = 300  # a busy group's flood control lasts a minute, and may come round several times
PRESS_PATIENCE_SECONDS = 10  # after about this long, Telegram takes no answer to a press
TYPING_AFTER_SECONDS = 0.7  # a quicker answer needs no sign that it is coming

_BACK_OFF = wait_exponential(multiplier=0.5, max=30)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)

logger = logging.getLogger(__name__)


def choose_pause(attempt: RetryCallState) -> float:
    """Wait as long as Telegram asks, or else longer after each failure."""
    error = attempt.outcome.exception() if attempt.outcome else None
    return read_pause(error).total_seconds() if isinstance(error, RetryAfter) else _BACK_OFF(attempt)


def read_pause(error: RetryAfter) -> timedelta:
    """Give the pause that Telegram asks for."""
    pause = error.retry_after
    return pause if isinstance(pause, timedelta) else timedelta(seconds=pause)


def is_passing(error: BaseException) -> bool:
    """Tell whether the same call may succeed later."""
    return isinstance(error, RetryAfter | NetworkError) and not isinstance(error, BadRequest)


def was_not_delivered(error: BaseException) -> bool:
    """Tell whether a send surely came to nothing, and may be repeated."""
    return isinstance(error, RetryAfter | NotSentError)


async def retry(
    call: Callable[[], Awaitable[object]],
    when: Callable[[BaseException], bool] = is_passing,
    patience: float = DELIVERY_PATIENCE_SECONDS,
) -> None:
    """Make a call, and again after some errors. The last error is raised."""
    stop = stop_before_delay(patience)
    async for attempt in AsyncRetrying(retry=retry_if_exception(when), wait=choose_pause, stop=stop, reraise=True):
        with attempt:
            await call()


@dataclass(frozen=True, slots=True)
class Sender:
    """Sends HTML to a speaker. A message that cannot be delivered raises a TelegramError."""

    client: Bot

    async def send(
        self, speaker: Speaker, parts: list[str], markup: InlineKeyboardMarkup | ForceReply | None, reply_to: int | None
    ) -> None:
        """Send a text's parts in order, with the buttons under the last."""
        for number, html in enumerate(parts, 1):
            await self.send_part(speaker, html, markup if number == len(parts) else None, reply_to)

    async def send_part(
        self,
        speaker: Speaker,
        html: str,
        markup: InlineKeyboardMarkup | ForceReply | None,
        reply_to: int | None,
        *,
        patience: float = DELIVERY_PATIENCE_SECONDS,
    ) -> None:
        """Send a message, at most once: when the connection drops, Telegram may have it, and offers no way to ask."""
        send = partial(
            self.client.send_message,
            text=html,
            parse_mode=ParseMode.HTML,
            link_preview_options=_NO_PREVIEW,
            reply_markup=markup,
        )
        quoted = ReplyParameters(reply_to, allow_sending_without_reply=True) if reply_to and speaker.in_group else None
        try:
            in_place = partial(send, speaker.chat, message_thread_id=speaker.topic, reply_parameters=quoted)
            await retry(in_place, was_not_delivered, patience)
        except ChatMigrated as moved:
            await retry(partial(send, moved.new_chat_id), was_not_delivered, patience)

    async def edit(
        self, speaker: Speaker, parts: list[str], markup: InlineKeyboardMarkup | None, message_id: int
    ) -> None:
        """Put a text's first part in a message, which is safe to repeat, and send the rest, or all if it is gone."""
        first, *rest = parts
        edit = partial(
            self.client.edit_message_text, first, speaker.chat, message_id, reply_markup=None if rest else markup
        )
        try:
            await retry(partial(edit, parse_mode=ParseMode.HTML, link_preview_options=_NO_PREVIEW))
        except BadRequest as error:
            if "not modified" not in error.message:
                rest = [first, *rest]
        await self.send(speaker, rest, markup, None)

    async def edit_keyboard(self, speaker: Speaker, markup: InlineKeyboardMarkup, message_id: int) -> None:
        """Replace a message's buttons, unless it is gone or has them already."""
        with suppress(BadRequest):
            await retry(partial(self.client.edit_message_reply_markup, speaker.chat, message_id, reply_markup=markup))

    async def answer_press(self, query_id: str, notice: str | None = None) -> None:
        """Stop a button's spinner, with a notice that only the one who pressed it sees."""
        text = notice and shorten_label(notice, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH)
        answer = partial(self.client.answer_callback_query, query_id, text, show_alert=bool(text))
        try:
            await retry(answer, patience=PRESS_PATIENCE_SECONDS)
        except TelegramError as error:
            logger.info("Telegram took no answer to a press: %s", error)

    @asynccontextmanager
    async def show_typing(self, speaker: Speaker) -> AsyncIterator[None]:
        """Show that an answer is coming, if the block takes a while."""
        typing = asyncio.create_task(self._type(speaker))
        try:
            yield
        finally:
            typing.cancel()

    async def _type(self, speaker: Speaker) -> None:
        await asyncio.sleep(TYPING_AFTER_SECONDS)
        with suppress(TelegramError):
            await self.client.send_chat_action(speaker.chat, ChatAction.TYPING, speaker.topic)
