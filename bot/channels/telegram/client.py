"""Calls to Telegram that outlast its faults, never deliver a message twice, and cannot give the token away.

python-telegram-bot quotes its token in logs, errors and reprs. So it gets a placeholder, and the token goes into each
request's address at the last step. What is logged below that step is filtered.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import Any

import httpx
from socksio import SOCKSError
from telegram import Bot, ForceReply, InlineKeyboardMarkup, LinkPreviewOptions, ReplyParameters, Update
from telegram.constants import CallbackQueryLimit, ChatAction, ParseMode
from telegram.error import BadRequest, ChatMigrated, NetworkError, RetryAfter, TelegramError
from telegram.request import HTTPXRequest
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_before_delay, wait_exponential

from bot.channels.telegram.drawing import shorten_label
from bot.channels.telegram.reading import Speaker
from bot.settings import TelegramSettings
from core.proxies import choose_proxy

REQUEST_TIMEOUT_SECONDS = 20.0  # generous, since a send that times out cannot be tried again
CONNECT_TIMEOUT_SECONDS = 5.0
MAX_CONNECTIONS = 256  # the library's own default, which it gives only to a transport of its making
DELIVERY_PATIENCE_SECONDS = 300  # a busy group's flood control lasts a minute, and may come round several times
PRESS_PATIENCE_SECONDS = 10  # after about this long, Telegram takes no answer to a press
TYPING_AFTER_SECONDS = 0.7  # a quicker answer needs no sign that it is coming

_PLACEHOLDER = "TOKEN"
_HIDDEN = "[hidden]"
_BEFORE_SENDING = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
# These log addresses, parameters, or a server's answer, which may repeat the address.
_LOGGERS = ("httpx", "httpcore.http11", "telegram.Bot", "telegram.request.BaseRequest")
_BACK_OFF = wait_exponential(multiplier=0.5, max=30)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)

logger = logging.getLogger(__name__)


class NotSentError(NetworkError):
    """A request never left, so sending it again doubles nothing."""


@asynccontextmanager
async def open_client(settings: TelegramSettings, token: str) -> AsyncIterator[Bot]:
    """Make a client, which has not yet been in touch with Telegram."""
    with _hide_in_logs((token.partition(":")[2], settings.webhook_secret.get_secret_value())):
        async with _Request(token, choose_proxy(settings.api_base)) as request:
            yield Bot(_PLACEHOLDER, base_url=settings.api_base, request=request, get_updates_request=request)


@contextmanager
def _hide_in_logs(secrets: Sequence[str]) -> Iterator[None]:
    def hide(record: logging.LogRecord) -> bool:
        for secret in secrets:
            if secret in (message := record.getMessage()):
                # A decoding error holds the text that was just hidden.
                record.msg, record.args, record.exc_info = message.replace(secret, _HIDDEN), None, None
        return True

    for name in _LOGGERS:
        logging.getLogger(name).addFilter(hide)
    try:
        yield
    finally:
        for name in _LOGGERS:
            logging.getLogger(name).removeFilter(hide)


class _Request(HTTPXRequest):
    def __init__(self, token: str, proxy: httpx.Proxy | None) -> None:
        # Given a transport, httpx leaves alone the environment's other proxies, any of which it might refuse.
        transport = httpx.AsyncHTTPTransport(proxy=proxy, limits=httpx.Limits(max_connections=MAX_CONNECTIONS))
        super().__init__(
            read_timeout=REQUEST_TIMEOUT_SECONDS,
            write_timeout=REQUEST_TIMEOUT_SECONDS,
            connect_timeout=CONNECT_TIMEOUT_SECONDS,
            httpx_kwargs={"transport": transport},
        )
        self._token, self._secret = token, token.partition(":")[2]

    async def do_request(self, url: str, *arguments: Any, **options: Any) -> tuple[int, bytes]:
        """Send a request with the real token, and keep it out of whatever comes back as an error."""
        base, _, method = url.rpartition(_PLACEHOLDER)
        try:
            status, body = await super().do_request(f"{base}{self._token}{method}", *arguments, **options)
        except NetworkError as error:
            kind = NotSentError if isinstance(error.__cause__, _BEFORE_SENDING) else NetworkError
            failure = kind(error.message.replace(self._secret, _HIDDEN))
        except SOCKSError as error:  # which httpx lets through
            failure = NotSentError(f"The SOCKS proxy failed: {error}")
        else:
            return status, body if status == HTTPStatus.OK else body.replace(self._secret.encode(), _HIDDEN.encode())
        raise failure  # out here it has no link to httpx's error, which holds the address

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """Empty each update that the library cannot read, or it would refuse the same batch for ever."""
        answer = HTTPXRequest.parse_json_payload(payload)
        if isinstance(updates := answer.get("result"), list):
            answer["result"] = [each if read_update(each) else {"update_id": each["update_id"]} for each in updates]
        return answer


def read_update(values: Any) -> Update | None:
    """Turn JSON values into an update, if the library knows their form."""
    try:
        return Update.de_json(values)
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        logger.warning("Skipped a Telegram update of an unknown form.")
        return None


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
    on_move: Callable[[int, int], Awaitable[None]] | None = None  # told a group's former and new id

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

        async def reply(message_id: int | None, *, or_alone: bool) -> None:
            quoted = ReplyParameters(message_id, allow_sending_without_reply=or_alone) if message_id else None
            in_place = partial(send, speaker.chat, message_thread_id=speaker.topic, reply_parameters=quoted)
            await retry(in_place, was_not_delivered, patience)

        try:
            await reply(reply_to if speaker.in_group else None, or_alone=not speaker.thread)
        except BadRequest as error:
            if not speaker.thread or "not found" not in error.message:
                raise
            await reply(speaker.thread, or_alone=True)  # the comment is deleted, and only a reply shows under its post
        except ChatMigrated as moved:
            if self.on_move:
                await self.on_move(speaker.chat, moved.new_chat_id)
            # Not as a reply: a supergroup numbers its messages anew.
            await retry(partial(send, moved.new_chat_id), was_not_delivered, patience)

    async def announce(self, chat: int, topic: int | None, parts: list[str]) -> int:
        """Try once to send a text to a whole group, and give the id of its last part."""
        send = partial(self.client.send_message, parse_mode=ParseMode.HTML, link_preview_options=_NO_PREVIEW)
        return max([(await send(chat, html, message_thread_id=topic)).message_id for html in parts])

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
        except (BadRequest, ChatMigrated) as error:
            if "not modified" not in error.message:
                rest = [first, *rest]
        await self.send(speaker, rest, markup, message_id)

    async def edit_keyboard(self, speaker: Speaker, markup: InlineKeyboardMarkup, message_id: int) -> None:
        """Replace a message's buttons, unless it is gone or has them already."""
        with suppress(BadRequest, ChatMigrated):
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
