"""Puts the web app together, and serves it."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import Route
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from actions.ready_reply import load_reply_wording
from bot.channels.discourse import Changes, add_webhook
from bot.channels.http import answer_http_error, answer_invalid_request
from bot.channels.programs import api as programs
from bot.channels.widget.api import Gateway, router
from bot.channels.widget.pages import make_pages
from bot.console.app import make_console
from bot.console.visit import ROOT
from bot.conversations import Bot
from bot.conversations.service import TURN_TIMEOUT_SECONDS
from bot.rates import RateLimit
from bot.server.guards import FaultGuard, OriginGuard, RequestGuard
from bot.settings import ServeSettings
from core.settings import Settings

KEEP_ALIVE_SECONDS = 130  # longer than common proxies keep an idle connection, so that they are the ones to close it
MAX_HEAD_BYTES = 128 * 1024  # a console address holds a question, which as Chinese takes 36 KB and as emoji 48


def make_app(settings: Settings, options: ServeSettings) -> FastAPI:
    """Make the public app, whose API answers 503 until a bot is attached."""
    proxies = [str(network) for network in options.trusted_proxies]
    gateway = Gateway(
        sessions=RateLimit(options.sessions_per_minute, "new sessions", settings.redis_url),
        messages=RateLimit(options.messages_per_minute, "messages", settings.redis_url),
    )
    app = FastAPIOffline(
        title="Carlore",
        summary="A chat starts a session, and sends messages with its token. A program asks with a key.",
        version="1",
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None},  # or the page would call swagger.io
        middleware=[
            Middleware(ProxyHeadersMiddleware, proxies),
            Middleware(OriginGuard, options.allowed_origins),
            Middleware(RequestGuard, RateLimit(options.requests_per_minute, "requests", settings.redis_url)),
            Middleware(FaultGuard, gateway),
        ],
        exception_handlers={HTTPException: answer_http_error, RequestValidationError: answer_invalid_request},
    )
    app.state.gateway = gateway
    app.state.programs = programs.Gateway(load_reply_wording(settings.home), settings.redis_url)
    app.include_router(router)
    app.include_router(programs.router)
    app.include_router(make_pages(settings.home))
    app.state.changes = Changes(options.discourse_url)
    if options.discourse_webhook_secret:
        add_webhook(app, options.discourse_webhook_secret.get_secret_value(), app.state.changes)
    app.state.console = make_console(settings)
    # A mount would not match /console itself.
    app.router.routes += [Route(path, app.state.console) for path in (ROOT, f"{ROOT}/{{rest:path}}")]
    return app


def attach_bot(app: FastAPI, bot: Bot) -> None:
    """Let the API serve turns, and open the console."""
    app.state.gateway.bot, app.state.programs.engine = bot, bot.engine
    site = app.state.console.state.site
    site.engine, site.bot = bot.engine, bot


class WebServer(uvicorn.Server):
    """Serves an app on the running loop from the moment it is made. It logs no request, as those name visitors."""

    def __init__(self, app: FastAPI, listening: socket.socket) -> None:
        config = uvicorn.Config(
            app,
            http="h11",  # unlike httptools, it limits the size of a request's headers
            h11_max_incomplete_event_size=MAX_HEAD_BYTES,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,  # the app reads them, by its own setting
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=int(TURN_TIMEOUT_SECONDS) + 1,
        )
        super().__init__(config)
        self._serving = asyncio.create_task(self.serve([listening]))

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the command."""
        yield

    async def aclose(self) -> None:
        """Take no more requests, and wait for those under way."""
        self.should_exit = True
        await self._serving
