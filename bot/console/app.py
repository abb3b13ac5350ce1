"""Puts the console together from its pages."""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.staticfiles import StaticFiles

from actions.ready_reply import load_reply_wording
from actions.wording import load_wording
from bot.console import pages
from bot.console.gate import (
    Gate,
    answer_failure,
    answer_http_error,
    answer_invalid_request,
    answer_mistake,
    make_sign_in_router,
)
from bot.console.visit import ROOT, STATIC, Entry, Site, Visiting, link, load_words, make_templates
from core.errors import CarloreError
from core.settings import Settings


@dataclass(frozen=True, slots=True)
class Page:
    """A module of `bot.console.pages`."""

    name: str
    router: APIRouter
    navigation: Sequence[Entry]


def find_pages() -> list[Page]:
    """Import every page."""
    names = [module.name for module in pkgutil.iter_modules(pages.__path__)]
    modules = {name: importlib.import_module(f"{pages.__name__}.{name}") for name in names}
    return [
        Page(name, module.router, getattr(module, "navigation", ()))
        for name, module in modules.items()
        if hasattr(module, "router")
    ]


def make_console(settings: Settings) -> FastAPI:
    """Make the app behind /console, which answers 503 until its `state.site` has an engine."""
    pages = find_pages()
    entries = sorted(((page.name, entry) for page in pages for entry in page.navigation), key=lambda e: e[1].order)
    site = Site(
        make_templates(),
        load_words(settings.home),
        load_wording(settings.home),
        load_reply_wording(settings.home),
        entries,
    )
    console = FastAPI(openapi_url=None, redirect_slashes=False, middleware=[Middleware(Gate, site)])
    console.exception_handler(HTTPException)(answer_http_error)
    console.exception_handler(RequestValidationError)(answer_invalid_request)
    console.exception_handler(CarloreError)(answer_mistake)
    console.exception_handler(Exception)(answer_failure)
    console.state.site = site
    console.include_router(make_sign_in_router(settings.redis_url), prefix=ROOT)
    for page in pages:
        console.include_router(page.router, prefix=ROOT, dependencies=[Depends(_enter_page(page.name))])
    for path in (ROOT, f"{ROOT}/"):
        console.get(path)(_go_home)
    console.mount(f"{ROOT}/static", StaticFiles(directory=STATIC))
    return console


def _enter_page(name: str) -> Callable[[Request], Awaitable[None]]:
    async def enter(request: Request) -> None:
        request.state.visit = replace(request.state.visit, page=name)

    return enter


async def _go_home(visit: Visiting) -> Response:
    return visit.redirect(link(visit.site.navigation[0][1].path))
