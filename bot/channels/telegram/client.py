"""A python-telegram-bot client that cannot give the token away.

The library quotes its token in logs, errors and reprs. So it gets a placeholder, and the token goes into each
request's address at the last step. What is logged below that step is filtered.
"""

import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus
from typing import Any

import httpx
from socksio import SOCKSError
from telegram import Bot, Update
from telegram.error import NetworkError
from telegram.request import HTTPXRequest

from bot.channels.telegram.settings import TelegramSettings
from core.proxies import choose_proxy

REQUEST_TIMEOUT_SECONDS = 20.0  # generous, since a send that times out cannot be tried again
CONNECT_TIMEOUT_SECONDS = 5.0
MAX_CONNECTIONS = 256  # the library's own default, which it gives only to a transport of its making

_PLACEHOLDER = "TOKEN"
_HIDDEN = "[hidden]"
_BEFORE_SENDING = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
# These log addresses, parameters, or a server's answer, which may repeat the address.
_LOGGERS = ("httpx", "httpcore.http11", "telegram.Bot", "telegram.request.BaseRequest")

logger = logging.getLogger(__name__)


class NotSentError(NetworkError):
    """A request never left, so sending it again doubles nothing."""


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
