"""The webhook, which says only which topic has changed. The topic is then fetched, under the rules of a sync."""

import asyncio
import hmac
import json
import logging
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.requests import ClientDisconnect

from core.engine import Engine
from core.importing.discourse import open_mirror

PATH = "/discourse/webhook"
MAX_EVENT_BYTES = 2 * 1024 * 1024  # the longest post that a forum can allow, as Markdown and as HTML
EVENT_SECONDS = 10
RETRY_SECONDS = 60  # Discourse counts requests by the minute
MOST_WAITING = 10_000  # topics: a bulk action on more is left to the next sync

logger = logging.getLogger(__name__)


class Changes:
    """The topics that wait to be fetched, each once however many events name it."""

    def __init__(self, url: str) -> None:
        self._url, self._waiting, self._retry_at = url, set[str](), 0.0

    def note(self, topic_id: int) -> bool:
        """Add a topic, if there is room."""
        if has_room := len(self._waiting) < MOST_WAITING:
            self._waiting.add(str(topic_id))
        return has_room

    async def fetch(self, engine: Engine) -> None:
        """Bring the waiting topics in. While the forum is out of reach, they go on waiting."""
        if not self._waiting:
            return
        await asyncio.sleep(self._retry_at - time.monotonic())
        taken, self._waiting = self._waiting, set()
        try:
            await asyncio.to_thread(self._sync, engine, taken)
        except Exception:
            self._waiting |= taken
            self._retry_at = time.monotonic() + RETRY_SECONDS
            raise

    def _sync(self, engine: Engine, topic_ids: set[str]) -> None:
        with open_mirror(engine.store, self._url, engine.settings.home) as mirror:
            mirror.sync_topics(sorted(topic_ids))
        for warning in mirror.report.warnings:
            logger.warning("%s", warning)


def add_webhook(app: FastAPI, secret: str, changes: Changes) -> None:
    """Add the route that the forum posts its events to."""

    async def receive(request: Request) -> Response:
        body = bytearray()
        try:
            async with asyncio.timeout(EVENT_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > MAX_EVENT_BYTES:
                        return Response(status_code=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        except (ClientDisconnect, TimeoutError):
            return Response(status_code=HTTPStatus.REQUEST_TIMEOUT)
        signature = f"sha256={hmac.new(secret.encode(), body, 'sha256').hexdigest()}"
        if not hmac.compare_digest(request.headers.get("X-Discourse-Event-Signature", "").encode(), signature.encode()):
            return Response(status_code=HTTPStatus.FORBIDDEN)
        try:
            topic_id = _find_topic(json.loads(body))
        except (RecursionError, ValueError):
            return Response(status_code=HTTPStatus.BAD_REQUEST)
        is_taken = topic_id is None or changes.note(topic_id)
        return Response(status_code=HTTPStatus.OK if is_taken else HTTPStatus.SERVICE_UNAVAILABLE)

    app.add_api_route(PATH, receive, methods=["POST"], include_in_schema=False)


def _find_topic(event: Any) -> int | None:
    """Find the topic of an event, whose one key is its type."""
    with suppress(AttributeError, KeyError, TypeError, ValueError):
        ((kind, subject),) = event.items()
        found = subject["id"] if kind == "topic" else (subject["post"] if kind == "like" else subject)["topic_id"]
        return found if type(found) is int and 0 < found < 2**63 else None
    return None
