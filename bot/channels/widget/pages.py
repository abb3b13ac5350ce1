"""The widget's script, and the page at `/` that shows it."""

import gzip
import hashlib
import html
import json
from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path
from string import Template

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from actions.wording import load_wording
from bot.channels import read_language_tag
from bot.conversations import MAX_MESSAGE_LENGTH
from core.files import read_text
from core.language import Language

SCRIPT_CACHE_SECONDS = 300  # after this a browser looks for an upgrade, and runs it from its next page on
STALE_SCRIPT_SECONDS = 86_400  # so that a page loaded during an outage still shows its unsent messages

_WEB = Path(__file__).with_name("web")
_SCRIPTS = (
    "dom.js",
    "theme.js",
    "storage.js",
    "client.js",
    "figures.js",
    "votes.js",
    "blocks.js",
    "handover.js",
    "outbox.js",
    "chat.js",
    "confirming.js",
    "history.js",
    "panel.js",
)
_PAGE_POLICY = "default-src 'self'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'"


def join_script(words: Mapping[Language, Mapping[str, str]]) -> bytes:
    """Join the widget's files, style and words into one script that leaves no name in the host's scope."""
    constants = {"WORDS": words, "STYLE": read_text(_WEB / "widget.css"), "MAX_MESSAGE_LENGTH": MAX_MESSAGE_LENGTH}
    lines = [f"const {name} = {json.dumps(value)};" for name, value in constants.items()]
    return "\n".join(
        ['(() => {\n"use strict";', *lines, *(read_text(_WEB / name) for name in _SCRIPTS), "})();\n"]
    ).encode()


def make_pages(home: Path | None) -> APIRouter:
    """Make the routes that need no running bot."""
    router, words = APIRouter(include_in_schema=False), load_wording(home, "widget", check_blanks=False).lines
    script, page = join_script(words), Template(read_text(_WEB / "index.html"))
    packed, version = gzip.compress(script), f'W/"{hashlib.sha256(script).hexdigest()[:16]}"'

    @router.api_route("/widget.js", methods=["GET", "HEAD"])
    async def read_script(request: Request) -> Response:
        headers = {
            "ETag": version,
            "Cache-Control": f"public, max-age={SCRIPT_CACHE_SECONDS}, stale-while-revalidate={STALE_SCRIPT_SECONDS}",
            "Vary": "Accept-Encoding",
            "Cross-Origin-Resource-Policy": "cross-origin",
        }
        if version in request.headers.get("if-none-match", ""):
            return Response(None, HTTPStatus.NOT_MODIFIED, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(packed, headers=headers | {"Content-Encoding": "gzip"}, media_type="text/javascript")
        return Response(script, headers=headers, media_type="text/javascript")

    @router.api_route("/", methods=["GET", "HEAD"])
    async def read_page(request: Request, language: str = "", car: str = "") -> HTMLResponse:
        spoken = read_language_tag(language or request.headers.get("accept-language", ""))
        other: Language = "en" if spoken == "zh" else "zh"
        values = {
            **words[spoken],
            "language": spoken,
            "other_language": other,
            "other_language_name": words[other]["language_name"],
            "address": str(request.base_url),
            "car": car,
        }
        filled = page.substitute({name: html.escape(value) for name, value in values.items()})
        return HTMLResponse(filled, headers={"Content-Security-Policy": _PAGE_POLICY})

    return router
