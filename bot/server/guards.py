"""What every request passes before a route sees it, and the quick 503 when Carlore is busy or its database fails."""

import asyncio
import logging
from collections.abc import Collection
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.channels.http import enforce_limit, name_visitor, refuse
from bot.channels.programs.api import MCP_PATH
from bot.channels.widget.api import Gateway
from bot.conversations.queue import LONGEST_STAY, BusyError
from bot.monitoring import RESPONSES
from bot.rates import RateLimit
from core.storage.database import DatabaseFaultError

MAX_BODY_BYTES = 64 * 1024  # the longest message fits even as emoji in JSON escapes, which take 12 bytes each
BODY_TIMEOUT_SECONDS = 10  # a message is a few packets, even from a phone
MAX_OPEN_REQUESTS = 256  # beside the waiting turns; reached only when the database or the processor stalls
GRACE_SECONDS = 2  # after a turn's own limit, to store its apology; the widget gives up a second later
RETRY_SECONDS = 2

_API, _CONSOLE = ("/api/", MCP_PATH), "/console"
_LOOPBACK_ORIGIN = r"https?://(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?"
_NO_DATABASE = "Carlore cannot use its database just now. Please try again in a moment."

logger = logging.getLogger(__name__)


class OriginGuard(CORSMiddleware):
    """CORS that also turns away the API calls which a browser sends without asking first.

    It leaves the console alone, which no other site may read.
    """

    def __init__(self, app: ASGIApp, origins: Collection[str]) -> None:
        super().__init__(
            app,
            allow_origins=origins,
            allow_origin_regex=None if origins else _LOOPBACK_ORIGIN,
            allow_methods=("GET", "POST"),
            allow_headers=("Authorization", "Content-Type", "Idempotency-Key"),
            expose_headers=("Retry-After",),
            allow_private_network=True,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path", "").startswith(_CONSOLE):
            await self.app(scope, receive, send)
        elif scope["type"] == "http" and scope["path"].startswith(_API) and not self._admits(Headers(scope=scope)):
            refusal = refuse(HTTPStatus.FORBIDDEN, "This site is not in CARLORE_ALLOWED_ORIGINS.", {"Vary": "Origin"})
            await refusal(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)

    def _admits(self, headers: Headers) -> bool:
        origin = headers.get("origin")
        # A proxy may rewrite Host, and then only the browser knows that the page is our own.
        if origin is None or headers.get("sec-fetch-site") == "same-origin":
            return True
        return origin.partition("://")[2] == headers.get("host") or self.is_allowed_origin(origin)


class RequestGuard:
    """Limits bodies and the API's rate, and words any failure. It stands inside CORS, to get that one's headers."""

    def __init__(self, app: ASGIApp, requests: RateLimit) -> None:
        self._app, self._requests = app, requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, unread, started = Request(scope, receive), list[Message](), False

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def send_marked(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, headers = True, MutableHeaders(scope=message)
                headers.setdefault("Cache-Control", "no-store")
                headers["X-Content-Type-Options"] = "nosniff"
                RESPONSES.labels(int(message["status"])).inc()
            await send(message)

        try:
            if scope["path"].startswith(_API):
                enforce_limit(self._requests, name_visitor(request))
            if scope["path"].startswith((*_API, _CONSOLE)):
                unread.append({"type": "http.request", "body": await _read_body(request), "more_body": False})
            return await self._app(scope, replay, send_marked)
        except ClientDisconnect:
            return None
        except HTTPException as error:
            response = refuse(error.status_code, error.detail, error.headers)
        except Exception:
            if started:
                raise
            logger.exception("A request failed.")
            response = refuse(HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong here. Please try again.")
        return await response(scope, receive, send_marked)


async def _read_body(request: Request) -> bytes:
    """Read a body, whether or not it states its length, and stop as soon as it is too large or too slow."""
    too_large = HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A body may have {MAX_BODY_BYTES:,} bytes.")
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_TIMEOUT_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise too_large
    except TimeoutError:
        detail = f"A body must arrive within {BODY_TIMEOUT_SECONDS} seconds."
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, detail, {"Connection": "close"}) from None
    return bytes(body)


class FaultGuard:
    """Bounds how many API requests are open, and for how long."""

    def __init__(self, app: ASGIApp, gateway: Gateway) -> None:
        self._app, self._gateway, self._open = app, gateway, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        bot = self._gateway.bot
        if bot is None or scope["type"] != "http" or not scope["path"].startswith(_API):
            return await self._app(scope, receive, send)
        service, headers = bot.conversations, {"Retry-After": str(RETRY_SECONDS)}
        self._open += 1
        try:
            if self._open > MAX_OPEN_REQUESTS + service.queue.max_waiting:
                raise BusyError
            async with asyncio.timeout(service.timeout * LONGEST_STAY + GRACE_SECONDS):
                return await self._app(scope, receive, send)
        except (BusyError, TimeoutError) as error:
            warning = error.warning.text if isinstance(error, BusyError) and error.warning else None
            response = refuse(HTTPStatus.SERVICE_UNAVAILABLE, str(BusyError()), headers, code="busy", warning=warning)
        except DatabaseFaultError as error:
            service.outage.begin(str(error))
            response = refuse(HTTPStatus.SERVICE_UNAVAILABLE, _NO_DATABASE, headers)
        finally:
            self._open -= 1
        return await response(scope, receive, send)
