"""Requests to a Discourse forum: paced, bounded, and never sent on to another address."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from itertools import count
from typing import Any

import httpx
import socksio

from core.errors import CarloreError
from core.importing.discourse.login import KEY, USERNAME, Login
from core.importing.streams import MAX_LINE_LENGTH
from core.proxies import choose_proxy

# By default Discourse allows one address 200 requests a minute, and API keys 60.
PAUSE_SECONDS, KEYED_PAUSE_SECONDS = 0.3, 1.0
MAX_WAIT_SECONDS = 600
MAX_ATTEMPTS = 5
TIMEOUT_SECONDS = 30
MALFORMED = (AttributeError, KeyError, TypeError, ValueError, RecursionError)  # what JSON of another shape raises

_POSTS_PER_REQUEST = 20
_LONGEST_REASON = 300
_GONE = (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_UNREACHABLE = (httpx.HTTPError, httpx.InvalidURL, socksio.SOCKSError)
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, socksio.SOCKSError)

Json = dict[str, Any]


class BusyError(CarloreError):
    """The whole forum asks to be left alone for now."""


class RefusedError(CarloreError):
    """A post has certainly not been made."""


class _MovedError(CarloreError):
    def __init__(self, message: str, response: httpx.Response) -> None:
        super().__init__(message)
        self.location = response.headers.get("Location", "")
        self.for_good = response.status_code == HTTPStatus.MOVED_PERMANENTLY


@dataclass(frozen=True, slots=True)
class Client:
    """One forum, as a guest or as the user of a key. `patience` is the longest wait for a busy one."""

    http: httpx.Client
    site: str
    login: Login | None
    patience: float

    def check(self) -> None:
        """Fail unless the forum is up and lets us read."""
        self._list_page({"page": 0})

    def list_topics(self, category: int | None = None) -> Iterator[Json]:
        """List the topics of a category, or of all that are not muted, newest first, so that no reply moves one."""
        query: Json = {"order": "created"} | ({"category": category, "no_subcategories": "true"} if category else {})
        listed: set[int] = set()
        for page in count():
            answer = self._list_page(query | {"page": page})
            new = [topic for topic in answer["topics"] if int(topic["id"]) not in listed]
            listed.update(int(topic["id"]) for topic in new)
            yield from new
            if not new or not answer.get("more_topics_url"):
                return

    def fetch_topic(self, topic_id: str, *, fresh: bool = False) -> Json | None:
        """Fetch a topic with all its posts, or None if it is gone. Unless `fresh`, it may be a minute old."""
        query = {"_": time.time_ns()} if fresh else {}
        try:
            topic = self.get(f"/t/{topic_id}.json", query)
        except _MovedError as moved:
            own = rf"(?:{re.escape(self.site)}|{re.escape(httpx.URL(self.site).path.rstrip('/'))})"
            if found := re.match(rf"{own}(/t/[\w%-]+/{topic_id})(?:\.json)?(?:\?|$)", moved.location):
                topic = self.get(f"{found[1]}.json", query)
            elif moved.for_good:  # a permalink, which leads on from a topic that was deleted or merged
                return None
            else:
                raise
        if topic:
            self._complete(topic_id, topic["post_stream"])
        return topic

    def _complete(self, topic_id: str, stream: Json) -> None:
        def fetch(query: Json) -> list[Json]:
            if (more := self.get(f"/t/{topic_id}/posts.json", query)) is None:
                raise CarloreError(f"{self.site} withholds a part of the topic.")
            return [post for post in more["post_stream"]["posts"] if post["id"] not in held]

        held = {post["id"] for post in stream["posts"]}
        absent = [post_id for post_id in stream.pop("stream", ()) if post_id not in held]
        for start in range(0, len(absent), _POSTS_PER_REQUEST):
            stream["posts"] += fetch({"post_ids[]": absent[start : start + _POSTS_PER_REQUEST]})
        # A topic of 10,000 posts or more does not list their ids.
        if stream.pop("isMegaTopic", False):
            while posts := fetch({"post_number": stream["posts"][-1]["post_number"], "asc": "true"}):
                held.update(post["id"] for post in posts)
                stream["posts"] += posts

    def get(self, path: str, query: Json) -> Json | None:
        """Fetch a document, or None if it is missing or closed to us."""
        wait = pause = KEYED_PAUSE_SECONDS if self.login else PAUSE_SECONDS
        for attempt in range(MAX_ATTEMPTS):
            time.sleep(wait)
            try:
                with self.http.stream("GET", self.site + path, params=query) as response:
                    if response.is_success:
                        return self._read(response)
            except _UNREACHABLE as error:
                raise CarloreError(self._hide_key(f"Cannot reach {self.site}: {error}.")) from None
            if response.status_code in _GONE:
                return None
            if response.is_redirect:
                # Following it would let a forum point Carlore, and its key, at any other address.
                advice = f"{self.site} sends us to {response.headers.get('Location')!r}: import that forum's address."
                raise _MovedError(self._hide_key(advice), response)
            wait = max(pause, _read_retry_after(response, default=2**attempt))
            if wait > self.patience or not (response.status_code in _BUSY or response.is_server_error):
                break
        raise (BusyError if response.status_code in _BUSY else CarloreError)(self._name_status(response))

    def post_reply(self, topic_id: str, markdown: str) -> bool:
        """Post in public, in one try, and tell whether the post is up and not waiting for a moderator.

        After any error but `RefusedError`, it may have been made.
        """
        try:
            body = {"topic_id": int(topic_id), "raw": markdown}
            with self.http.stream("POST", f"{self.site}/posts.json", json=body) as response:
                if response.is_client_error and response.status_code != HTTPStatus.REQUEST_TIMEOUT:
                    raise RefusedError(f"{self._name_status(response)} {self._read_reason(response)}".strip())
                if not response.is_success:
                    raise CarloreError(self._name_status(response))
                answer = self._read(response)
                return answer.get("action") != "enqueued" and bool(answer["id"])
        except (*_UNREACHABLE, *MALFORMED) as error:
            kind = RefusedError if isinstance(error, _NEVER_SENT) else CarloreError
            raise kind(self._hide_key(f"No answer from {self.site}: {error}.")) from None

    def _list_page(self, query: Json) -> Json:
        if (answer := self.get("/latest.json", query)) is not None:
            return dict(answer["topic_list"])
        if self.login:
            raise CarloreError(f"{self.site} does not let the key list its topics: check {KEY} and {USERNAME}.")
        raise CarloreError(
            f"{self.site} has no public /latest.json: it is not a Discourse forum, or needs a key in {KEY}."
        )

    def _read(self, response: httpx.Response) -> Json:
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_LINE_LENGTH:
                raise CarloreError(f"{self.site} sent an answer past the limit of {MAX_LINE_LENGTH:,} bytes.")
        return dict(json.loads(body))

    def _read_reason(self, response: httpx.Response) -> str:
        with suppress(*MALFORMED):
            return self._hide_key(" ".join(" ".join(self._read(response)["errors"]).split()))[:_LONGEST_REASON]
        return ""

    def _name_status(self, response: httpx.Response) -> str:
        return f"{self.site} answers {response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}."

    def _hide_key(self, text: str) -> str:
        return text.replace(self.login.key, "***") if self.login else text


@contextmanager
def open_client(site: str, login: Login | None, patience: float = MAX_WAIT_SECONDS) -> Iterator[Client]:
    """Open a connection, within which JSON of another shape than Discourse's is an error of one line."""
    headers = {"User-Agent": "Carlore", "Accept": "application/json"}
    headers |= {"Api-Key": login.key, "Api-Username": login.username} if login else {}
    transport = httpx.HTTPTransport(proxy=choose_proxy(site))
    with httpx.Client(timeout=TIMEOUT_SECONDS, headers=httpx.Headers(headers, "utf-8"), transport=transport) as http:
        try:
            yield Client(http, site, login, patience)
        except MALFORMED as error:
            raise CarloreError(f"{site} does not answer as a Discourse forum does ({type(error).__name__}).") from error


def _read_retry_after(response: httpx.Response, default: float) -> float:
    value = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return int(value) if value.isdigit() else parsedate_to_datetime(value).timestamp() - time.time()
    return default
