"""Puts the gateway together."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import Route
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from bot.console.app import make_console
from bot.console.site import ROOT
from bot.conversations import Bot
from bot.gateway.api import Gateway, router
from bot.gateway.faults import FaultGuard
from bot.gateway.guards import OriginGuard, RequestGuard
from bot.gateway.pages import make_pages
from bot.gateway.rates import RateLimit
from bot.gateway.refusals import answer_http_error, answer_invalid_request
from bot.gateway.settings import ServeSettings


def make_app(options: ServeSettings, home: Path) -> FastAPI:
    """Make the public app, whose API answers 503 until a bot is attached."""
    proxies = [str(network) for network in options.trusted_proxies]
    gateway = Gateway(
        sessions=RateLimit(options.sessions_per_minute, "new sessions"),
        messages=RateLimit(options.messages_per_minute, "messages"),
    )
    app = FastAPIOffline(
        title="Carlore",
        summary="Start a session, then send messages with its token.",
        version="1",
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None},  # or the page would call swagger.io
        middleware=[
            Middleware(ProxyHeadersMiddleware, proxies),
            Middleware(OriginGuard, options.allowed_origins),
            Middleware(RequestGuard, options.requests_per_minute),
            Middleware(FaultGuard, gateway),
        ],
        exception_handlers={HTTPException: answer_http_error, RequestValidationError: answer_invalid_request},
    )
    app.state.gateway = gateway
    app.include_router(router)
    app.include_router(make_pages(home))
    app.state.console = make_console(home)
    # A mount would not match /console itself.
    app.router.routes += [Route(path, app.state.console) for path in (ROOT, f"{ROOT}/{{rest:path}}")]
    return app


def attach_bot(app: FastAPI, bot: Bot) -> None:
    """Let the API serve turns, and open the console."""
    app.state.gateway.bot = bot
    site = app.state.console.state.site
    site.engine, site.bot = bot.engine, bot
