"""Puts the console together."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.staticfiles import StaticFiles

from actions.wording import load_wording
from bot.console import errors, signing_in
from bot.console.gate import Gate
from bot.console.navigation import find_pages
from bot.console.site import ROOT, STATIC, Site, link, make_templates
from bot.console.visit import Visiting
from bot.console.words import load_words
from core.errors import CarloreError


def make_console(home: Path | None) -> FastAPI:
    """Make the app behind /console, which answers 503 until its `state.site` has an engine."""
    pages = find_pages()
    entries = sorted(((page.name, entry) for page in pages for entry in page.navigation), key=lambda e: e[1].order)
    site = Site(make_templates(), load_words(home), load_wording(home), entries)
    console = FastAPI(openapi_url=None, redirect_slashes=False, middleware=[Middleware(Gate, site)])
    console.exception_handler(HTTPException)(errors.answer_http_error)
    console.exception_handler(RequestValidationError)(errors.answer_invalid_request)
    console.exception_handler(CarloreError)(errors.answer_mistake)
    console.exception_handler(Exception)(errors.answer_failure)
    console.state.site = site
    console.include_router(signing_in.make_router(), prefix=ROOT)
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
