"""A quick, worded 503 when Carlore is past its capacity or its database fails."""

import asyncio
from http import HTTPStatus

from starlette.types import ASGIApp, Receive, Scope, Send

from bot.conversations.turnstile import LONGEST_STAY, BusyError
from bot.gateway.api import Gateway
from bot.gateway.refusals import refuse
from core.storage.database import DatabaseFaultError

MAX_OPEN_REQUESTS = 256  # beside the waiting turns; reached only when the database or the processor stalls
GRACE_SECONDS = 2  # after a turn's own limit, to store its apology; the widget gives up a second later
RETRY_SECONDS = 2

_NO_DATABASE = "Carlore cannot use its database just now. Please try again in a moment."


class FaultGuard:
    """Bounds how many API requests are open, and for how long."""

    def __init__(self, app: ASGIApp, gateway: Gateway) -> None:
        self._app, self._gateway, self._open = app, gateway, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        bot = self._gateway.bot
        if bot is None or scope["type"] != "http" or not scope["path"].startswith("/api/"):
            return await self._app(scope, receive, send)
        service, headers = bot.conversations, {"Retry-After": str(RETRY_SECONDS)}
        self._open += 1
        try:
            if self._open > MAX_OPEN_REQUESTS + service.turnstile.max_waiting:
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
