"""What stands before every route of the console: signing in, the CSRF check, security headers and error pages."""

import secrets
import threading
from collections.abc import Mapping
from dataclasses import replace
from http import HTTPStatus
from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import APIRouter, Form, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.channels import read_language_tag
from bot.channels.http import name_visitor
from bot.console.visit import LANGUAGE, ROOT, SESSION, Site, Visit, Visiting, link, set_cookie
from bot.conversations.agents import MAX_NAME_LENGTH, end_session, fold_name, list_agents, resume_session, start_session
from bot.rates import RateLimit
from core.errors import CarloreError
from core.language import Language
from core.storage.database import DatabaseFaultError

SIGN_IN = f"{ROOT}/login"
OPEN_FILES = (f"{ROOT}/static/console.css", f"{ROOT}/static/icon.svg")  # what the sign-in page is drawn with
LANGUAGE_SECONDS = 365 * 24 * 3600
MAX_RETURN_LENGTH = 4000  # of the address to return to, so that the sign-in page's own passes a proxy

_READING = ("GET", "HEAD")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # an address holds a customer's words
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
}

SIGN_INS_AN_ADDRESS = 20  # a minute: an office starts its shift behind one address
SIGN_INS_A_NAME = 6  # a minute, from all addresses together

_HASHING = threading.Semaphore(2)  # each check of a password takes 64 MB

Field = Annotated[str, Form()]


def show_error(visit: Visit, status: int, detail: str = "", headers: Mapping[str, str] | None = None) -> Response:
    """Answer with a status and a line that explains it."""
    name = f"base.error_{status:d}" if visit.site.words.find("base", f"error_{status:d}") else "base.error_400"
    heading, line = visit.say(name), detail or visit.say(f"{name}_hint")
    response = visit.render("error.html", status=status, code=status, heading=heading, line=line)
    response.headers.update(headers or {})
    return response


def answer_http_error(request: Request, error: HTTPException) -> Response:
    """Word a refusal that a route raised."""
    detail = "" if error.detail == HTTPStatus(error.status_code).phrase else error.detail
    return show_error(request.state.visit, error.status_code, detail, error.headers)


def answer_invalid_request(request: Request, error: RequestValidationError) -> Response:
    """Name the first field that is wrong, without echoing what it held."""
    visit: Visit = request.state.visit
    field = next(part for part in reversed(error.errors()[0]["loc"]) if isinstance(part, str))
    return show_error(visit, HTTPStatus.UNPROCESSABLE_ENTITY, visit.say("base.bad_field", field=field))


def answer_mistake(request: Request, error: CarloreError) -> Response:
    """Show the line that the engine has for a user's mistake."""
    if isinstance(error, DatabaseFaultError):
        return show_outage(request.state.visit)
    return show_error(request.state.visit, HTTPStatus.BAD_REQUEST, str(error))


def show_outage(visit: Visit) -> Response:
    """Say that the database is away, on a page that needs none."""
    response = show_error(replace(visit, agent=""), HTTPStatus.INTERNAL_SERVER_ERROR, visit.say("base.no_database"))
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE  # whose own heading says that Carlore is starting
    return response


def answer_failure(request: Request, error: Exception) -> Response:
    """Show a failure, which the server then logs. The page has no navigation, as its badges may be what failed."""
    return show_error(replace(request.state.visit, agent=""), HTTPStatus.INTERNAL_SERVER_ERROR)


class Gate:
    """Lets a request through only for a signed-in agent, or to sign in."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, marks = Request(scope, receive), Response()
        token, language = request.cookies.get(SESSION) or secrets.token_urlsafe(32), _choose_language(request)
        if request.query_params.get("lang") == language:
            set_cookie(request, marks, LANGUAGE, language, LANGUAGE_SECONDS)
        unread = [{"type": "http.request", "body": (body := await request.body()), "more_body": False}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if scope["path"].startswith(f"{ROOT}/static/"):
                    headers["Cache-Control"] = "private, no-cache"
                for cookie in marks.headers.getlist("set-cookie"):
                    headers.append("Set-Cookie", cookie)
            await send(message)

        request.state.visit = visit = Visit(request, self._site, language, token)
        refusal = None if scope["path"] in OPEN_FILES else await run_in_threadpool(self._admit, visit, body)
        await (refusal or self._app)(scope, replay, send_marked)

    def _admit(self, visit: Visit, body: bytes) -> Response | None:
        """Note who the agent is, or give the refusal."""
        request = visit.request
        if self._site.engine is None:
            return show_error(visit, HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": "5", "Refresh": "5"})
        try:
            agent = resume_session(visit.database, visit.token)
            if not agent and not list_agents(visit.database):
                return visit.render("closed.html", status=HTTPStatus.FORBIDDEN)
        except CarloreError:
            return show_outage(visit)
        request.state.visit = visit = replace(visit, agent=agent or "")
        if not agent and request.scope["path"] != SIGN_IN:
            if request.method in _READING and "text/html" in request.headers.get("accept", ""):
                back = visit.here if visit.here != ROOT and len(visit.here) <= MAX_RETURN_LENGTH else ""
                return visit.redirect(link("/login", back=back))
            return show_error(visit, HTTPStatus.UNAUTHORIZED)
        if request.method not in _READING and not _is_from_our_page(visit, body):
            return show_error(visit, HTTPStatus.FORBIDDEN)
        return None


def _choose_language(request: Request) -> Language:
    wanted = request.query_params.get("lang") or request.cookies.get(LANGUAGE) or request.headers.get("accept-language")
    return read_language_tag(wanted or "")


def _is_from_our_page(visit: Visit, body: bytes) -> bool:
    headers = visit.request.headers
    sent = headers.get("x-csrf-token") or dict(parse_qsl(body.decode("latin-1"))).get("csrf", "")
    # A sibling subdomain can plant a cookie before sign-in, and so know its token.
    same_origin = headers.get("sec-fetch-site", "same-origin") == "same-origin"
    return same_origin and secrets.compare_digest(sent.encode(), visit.csrf_token.encode())


def make_sign_in_router(redis_url: str | None) -> APIRouter:
    """Make the routes that sign an agent in and out, with rate limits of their own."""
    router = APIRouter()
    addresses = RateLimit(SIGN_INS_AN_ADDRESS, "sign-ins", redis_url)
    names = RateLimit(SIGN_INS_A_NAME, "sign-ins to an account", redis_url)

    @router.get("/login")
    def show_sign_in(visit: Visiting, back: str = "") -> Response:
        return visit.redirect(back) if visit.agent else _show_form(visit, HTTPStatus.OK, "", back, "")

    @router.post("/login")
    async def sign_in(visit: Visiting, name: Field = "", password: Field = "", back: Field = "") -> Response:
        name = name[: MAX_NAME_LENGTH * 2]
        for limit, caller in ((addresses, name_visitor(visit.request)), (names, fold_name(name))):
            if not limit.take(caller):
                wait = str(limit.find_retry_after(caller))
                problem = visit.say("too_many_tries", seconds=wait)
                response = _show_form(visit, HTTPStatus.TOO_MANY_REQUESTS, name, back, problem)
                response.headers["Retry-After"] = wait
                return response
        return await run_in_threadpool(_check_password, visit, name, password, back)

    @router.post("/logout")
    def sign_out(visit: Visiting) -> Response:
        end_session(visit.database, visit.token)
        response = visit.redirect(link("/login"), "signed_out")
        set_cookie(visit.request, response, SESSION, "", 0)
        return response

    @router.get("/pulse")
    def count_badges(visit: Visiting) -> dict[str, int]:
        return visit.count_badges()

    return router


def _check_password(visit: Visit, name: str, password: str, back: str) -> Response:
    with _HASHING:
        token = start_session(visit.database, name, password)
    if not token:
        return _show_form(visit, HTTPStatus.UNAUTHORIZED, name, back, visit.say("wrong_password"))
    end_session(visit.database, visit.token)
    response = visit.redirect(back)
    set_cookie(visit.request, response, SESSION, token)
    return response


def _show_form(visit: Visit, status: int, name: str, back: str, problem: str) -> Response:
    response = visit.render("login.html", status=status, name=name, back=back, problem=problem)
    if SESSION not in visit.request.cookies:
        set_cookie(visit.request, response, SESSION, visit.token)  # it opens nothing, and guards this form
    return response
