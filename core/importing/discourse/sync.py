"""Keeping up with a live Discourse forum through its public JSON API."""

import json
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from itertools import count, islice
from typing import Any

import httpx
import socksio

from core.errors import CarloreError
from core.importing.drafts import Drafter, load_spellings
from core.importing.importer import check_source, save_drafts
from core.importing.records import SAMPLE_SIZE, ImportOptions, ImportReport, Place, name_site, normalise_site
from core.importing.sources.discourse import read_topic
from core.importing.streams import MAX_LINE_LENGTH
from core.proxies import choose_proxy
from core.storage import Store
from core.storage.store import list_forums, read_versions, record_version, remember_forum, remove_topic
from core.threads import ThreadKey, make_id

# By default Discourse allows one address 200 requests a minute.
PAUSE_SECONDS = 0.3
MAX_WAIT_SECONDS = 600
MAX_ATTEMPTS = 5
TIMEOUT_SECONDS = 30

_POSTS_PER_REQUEST = 20
# What the list of topics shows of a change. Accepting an answer does not bump a topic.
_VERSION_FIELDS = ("title", "bumped_at", "last_posted_at", "posts_count", "highest_post_number", "has_accepted_answer")
_GONE = (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_RUN_AGAIN = "What was fetched is kept: run the import again to go on."


def sync_discourse(store: Store, url: str, source: str | None, options: ImportOptions) -> ImportReport:
    """Fetch a forum's new and changed topics, saving each at once, and remember the forum for later syncs."""
    report = ImportReport()
    site = re.sub(r"/(?:latest|top|categories)(?:\.json)?$", "", normalise_site(url))
    if re.search(r"/(?:t|c|tag)/", name_site(site)):
        raise CarloreError(f"{site} is one part of a forum: import the address of its front page.")
    source = check_source(source) or list_forums(store).get(site) or name_site(site)
    drafter = Drafter(load_spellings(options.home), report, source)
    known, tombstones = read_versions(store, source), store.read_tombstones()
    # A topic is fetched whole, so a post that it lacks has been deleted.
    options = replace(options, replace=True)
    headers, transport = (
        {"User-Agent": "Carlore", "Accept": "application/json"},
        httpx.HTTPTransport(proxy=choose_proxy(site)),
    )
    with httpx.Client(timeout=TIMEOUT_SECONDS, headers=headers, transport=transport) as client:
        forum = _Forum(client, site)
        try:
            if any(url != site and name == source for url, name in list_forums(store).items()):
                _check_move(store, forum, source, known)
            for number, (topic_id, version) in enumerate(forum.list_topics(known)):
                if number == 0 and not options.dry_run:
                    remember_forum(store, site, source)
                key, place = ThreadKey(source, topic_id), Place(site, int(topic_id), "topic")
                if tombstones.holds_thread(key):
                    report.skip(place, "forgotten")
                elif version and version == known.get(topic_id):
                    report.unchanged += 1
                elif topic := forum.fetch_topic(topic_id):
                    drafts = filter(None, map(drafter.draft, read_topic(place, topic, site, report)))
                    save_drafts(store, ([draft] for draft in drafts), report, options)
                    if not options.dry_run:
                        record_version(store, key, version)
                elif topic_id in known and not version:
                    report.removed += 1
                    if not options.dry_run:
                        remove_topic(store, key)
                else:
                    report.skip(place, "deleted or not public")
                if options.dry_run and len(report.sample) >= SAMPLE_SIZE:
                    break
        except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
            raise CarloreError(f"{site} does not answer as a Discourse forum does ({error}).") from error
    return report


@dataclass(frozen=True, slots=True)
class _Forum:
    client: httpx.Client
    site: str

    def list_topics(self, known: dict[str, str]) -> Iterator[tuple[str, str]]:
        """Yield each listed topic's id and version, then the known ones that are no longer listed, with none."""
        listed: set[str] = set()
        for page in count():
            if (answer := self._get("/latest.json", {"page": page})) is None:
                raise CarloreError(
                    f"{self.site} has no public /latest.json: it is not a Discourse forum, or needs a login."
                )
            topics = {str(int(topic["id"])): topic for topic in answer["topic_list"]["topics"]}
            new = [topic_id for topic_id in topics if topic_id not in listed]
            listed.update(new)
            yield from ((key, make_id(*(str(topics[key].get(name)) for name in _VERSION_FIELDS))) for key in new)
            if not new or not answer["topic_list"].get("more_topics_url"):
                break
        yield from ((topic_id, "") for topic_id in sorted(known.keys() - listed))

    def fetch_topic(self, topic_id: str) -> dict[str, Any] | None:
        """Fetch a topic with all its posts, or None if it is gone."""
        if topic := self._get(f"/t/{topic_id}.json", {}):
            stream = topic["post_stream"]
            held = {post["id"] for post in stream["posts"]}
            absent = [post_id for post_id in stream.pop("stream", ()) if post_id not in held]
            for start in range(0, len(absent), _POSTS_PER_REQUEST):
                more = self._get(
                    f"/t/{topic_id}/posts.json", {"post_ids[]": absent[start : start + _POSTS_PER_REQUEST]}
                )
                if more is None:
                    return None
                stream["posts"] += more["post_stream"]["posts"]
        return topic

    def _get(self, path: str, query: dict[str, Any]) -> dict[str, Any] | None:
        wait = PAUSE_SECONDS
        for attempt in range(MAX_ATTEMPTS):
            time.sleep(wait)
            try:
                with self.client.stream("GET", self.site + path, params=query) as response:
                    if response.is_success:
                        return dict(json.loads(self._read_body(response)))
            except (httpx.HTTPError, httpx.InvalidURL, socksio.SOCKSError) as error:
                raise CarloreError(f"Cannot reach {self.site}: {error}. {_RUN_AGAIN}") from error
            if response.status_code in _GONE:
                return None
            if response.is_redirect:
                # Following it would let a forum point Carlore at the operator's own network.
                raise CarloreError(
                    f"{self.site} sends us to {response.headers.get('Location')!r}: import that forum's address."
                )
            wait = max(PAUSE_SECONDS, _read_retry_after(response, default=2**attempt))
            if wait > MAX_WAIT_SECONDS or not (
                response.status_code == HTTPStatus.TOO_MANY_REQUESTS or response.is_server_error
            ):
                break
        raise CarloreError(f"{self.site} answers {response.status_code} {response.reason_phrase}. {_RUN_AGAIN}")

    def _read_body(self, response: httpx.Response) -> bytearray:
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_LINE_LENGTH:
                raise CarloreError(f"{self.site} sent an answer past the limit of {MAX_LINE_LENGTH:,} bytes.")
        return body


def _check_move(store: Store, forum: _Forum, source: str, known: Iterable[str]) -> None:
    """Let a source change its address only for the same forum, since syncing another would replace its threads."""
    sample = store.read_threads(ThreadKey(source, topic_id) for topic_id in islice(known, SAMPLE_SIZE)).values()
    titles = ((thread.title, (forum.fetch_topic(thread.id) or {}).get("title")) for thread in sample)
    if sample and not any(old == new for old, new in titles):
        raise CarloreError(f"The source {source!r} holds another forum: give {forum.site} its own --source NAME.")


def _read_retry_after(response: httpx.Response, default: float) -> float:
    value = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return int(value) if value.isdigit() else parsedate_to_datetime(value).timestamp() - time.time()
    return default
