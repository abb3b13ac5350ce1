"""What stands before every route of the console: sign-in, the CSRF check and the pages' security headers."""

import secrets
from dataclasses import replace
from http import HTTPStatus
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.console.cookies import LANGUAGE, SESSION, set_cookie
from bot.console.errors import show_error, show_outage
from bot.console.site import ROOT, Site, link
from bot.console.visit import Visit
from core.errors import CarloreError
from core.storage.agents import list_agents, resume_session
from core.text.folding import Language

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
    return "zh" if (wanted or "").lower().startswith("zh") else "en"


def _is_from_our_page(visit: Visit, body: bytes) -> bool:
    headers = visit.request.headers
    sent = headers.get("x-csrf-token") or dict(parse_qsl(body.decode("latin-1"))).get("csrf", "")
    # A sibling subdomain can plant a cookie before sign-in, and so know its token.
    same_origin = headers.get("sec-fetch-site", "same-origin") == "same-origin"
    return same_origin and secrets.compare_digest(sent.encode(), visit.csrf_token.encode())
