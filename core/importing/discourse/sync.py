"""Keeping the stored threads in step with a Discourse forum: all its topics, or a few that have changed."""

import heapq
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from core.errors import CarloreError
from core.importing.discourse.categories import Category, find_categories, list_categories
from core.importing.discourse.client import MALFORMED, BusyError, Client, Json, open_client
from core.importing.discourse.login import KEY, find_login, keep_login, name_front_page
from core.importing.discourse.versions import Version, hash_listing, load_versions
from core.importing.drafts import Drafter, load_spellings
from core.importing.importer import check_source, save_drafts
from core.importing.records import SAMPLE_SIZE, ImportOptions, ImportReport, Place, name_site
from core.importing.sources.discourse import read_topic
from core.storage import Store
from core.storage.store import list_forums, read_choices, record_versions, remember_forum, remove_topics
from core.threads import ThreadKey

MOST_REREAD = 200  # topics a sync that show no change: one minute of a guest's requests
BRIEF_PATIENCE_SECONDS = 5  # while an agent or other changes wait


@dataclass(slots=True)
class Mirror:
    """A forum and its stored threads. `named` are the restricted categories that the operator has chosen."""

    store: Store
    client: Client
    source: str
    categories: Mapping[int, Category]
    named: list[int]
    options: ImportOptions
    report: ImportReport = field(default_factory=ImportReport)
    _gone: set[str] = field(default_factory=set)
    _known: dict[str, Version] = field(init=False)
    _drafter: Drafter = field(init=False)

    def __post_init__(self) -> None:
        if self.named and not self.client.login:
            raise CarloreError(f"The restricted categories of {self.client.site} need its key: set {KEY} again.")
        self._known = load_versions(self.store, self.source)
        self._drafter = Drafter(load_spellings(self.options.home), self.report, self.source)

    def sync_all(self) -> None:
        """Fetch what is new, changed or no longer listed, and the stalest of the rest."""
        listed, stale, now = set[str](), list[tuple[float, str, str]](), time.time()
        tombstones = self.store.read_tombstones()
        for topic in self._list_topics():
            listed.add(topic_id := str(int(topic["id"])))
            listing, known = hash_listing(topic), self._known.get(topic_id)
            if not self.admits(topic):
                self._leave_out(topic_id)
            elif tombstones.holds_thread(ThreadKey(self.source, topic_id)):
                self.report.skip(self._place(topic_id), "forgotten")
            elif not known or (known.listing, known.is_open) != (listing, self._is_open(topic)) or self.options.replace:
                self._try_topic(topic_id, listing)
            else:
                self.report.unchanged += 1
                if (staleness := known.rate_staleness(topic, now)) >= 1:
                    stale.append((staleness, topic_id, listing))
            if self.options.dry_run and len(self.report.sample) >= SAMPLE_SIZE:
                return
        for topic_id in sorted(self._known.keys() - listed):
            self._try_topic(topic_id, "")
        for _, topic_id, listing in heapq.nlargest(MOST_REREAD, stale):
            self.report.unchanged -= 1
            self._try_topic(topic_id, listing)
        self._remove_gone()

    def sync_topics(self, topic_ids: Iterable[str]) -> dict[str, Json]:
        """Fetch some topics as they stand now, and give those that could be read and are imported."""
        topics = {topic_id: self._try_topic(topic_id, "", fresh=True) for topic_id in topic_ids}
        self._remove_gone()
        return {topic_id: topic for topic_id, topic in topics.items() if topic}

    def admits(self, topic: Json) -> bool:
        """Tell whether a topic is imported. A key may be shown messages, and deleted or unlisted topics."""
        category = self.categories.get(topic.get("category_id") or 0)
        if topic.get("archetype") == "private_message" or topic.get("deleted_at") or topic.get("visible") is False:
            return False
        if category and category.about == str(topic["id"]):
            return False
        return self._is_open(topic) or topic.get("category_id") in self.named

    def _is_open(self, topic: Json) -> bool:
        category = self.categories.get(topic.get("category_id") or 0)
        return not category.restricted if category else not self.client.login

    def _list_topics(self) -> Iterator[Json]:
        """List the latest topics, then each category that they fall short of, as they do of a muted one."""
        seen, counts = set(), Counter[int | None]()
        for topic in self.client.list_topics():
            seen.add(topic["id"])
            counts[topic.get("category_id")] += 1
            yield topic
        for key, category in self.categories.items():
            if (key in self.named or not category.restricted) and counts[key] < max(category.topic_count, 1):
                topics = self.client.list_topics(key)
                yield from (each for each in topics if each["id"] not in seen and str(each["id"]) != category.about)

    def _try_topic(self, topic_id: str, listing: str, *, fresh: bool = False) -> Json | None:
        """Fetch and save a topic. One that fails stays as it is stored, and stops nothing while the forum is up."""
        place = self._place(topic_id)
        try:
            topic = self.client.fetch_topic(topic_id, fresh=fresh)
            if not (topic and self.admits(topic)):
                self._leave_out(topic_id)
                return None
            drafts = list(filter(None, map(self._drafter.draft, read_topic(place, topic, place.file, self.report))))
        except BusyError:
            raise
        except (CarloreError, *MALFORMED) as error:
            self.client.check()
            cause = str(error).rstrip(".") if isinstance(error, CarloreError) else "not a topic's JSON"
            self.report.warn(f"Topic {topic_id} is left for the next sync: {cause}.")
            self.report.skip(place, "it could not be read")
            return None
        # A topic is fetched whole, so a post that it lacks has been deleted.
        save_drafts(self.store, ([draft] for draft in drafts), self.report, replace(self.options, replace=True))
        if not self.options.dry_run:
            self._known[topic_id] = Version(listing, int(time.time()), self._is_open(topic))
            record_versions(self.store, self.source, {topic_id: self._known[topic_id].spell()})
        return topic

    def _leave_out(self, topic_id: str) -> None:
        if topic_id in self._known:
            self._gone.add(topic_id)
        else:
            self.report.skip(self._place(topic_id), "deleted or not public")

    def _remove_gone(self) -> None:
        if self._gone:
            self.client.check()  # with a key that was revoked meanwhile, every topic looks gone
        while self._gone:
            self.report.removed += 1
            del self._known[topic_id := self._gone.pop()]
            if not self.options.dry_run:
                remove_topics(self.store, self.source, [topic_id])

    def _place(self, topic_id: str) -> Place:
        return Place(self.client.site, int(topic_id), "topic")


def sync_discourse(store: Store, url: str, source: str | None, options: ImportOptions) -> ImportReport:
    """Fetch a forum's new and changed topics, saving each at once, and remember the forum for later syncs."""
    site, forums = name_front_page(url), list_forums(store)
    source = check_source(source) or forums.get(site) or name_site(site)
    with open_client(site, find_login(options.home, site)) as client:
        client.check()
        if any(address != site and name == source for address, name in forums.items()):
            _check_move(store, client, source)
        categories, named = list_categories(client), read_choices(store, site).get("categories", [])
        if options.boards is not None:
            named = [key for key in find_categories(categories, options.boards) if categories[key].restricted]
        mirror = Mirror(store, client, source, categories, named, options)
        closed = [each.name for key, each in categories.items() if each.restricted and key not in named]
        if closed and options.boards is not None:
            mirror.report.warn(f"{site}: restricted, and left out unless --board names them: {', '.join(closed)}")
        if not options.dry_run:
            remember_forum(store, site, source, {"categories": named})
            if client.login:
                keep_login(options.home, site, client.login)
        try:
            mirror.sync_all()
        except CarloreError as error:
            raise CarloreError(f"{error} What was fetched is kept: run the import again to go on.") from error
    return mirror.report


def find_source(store: Store, url: str) -> str:
    """Give the source of a forum that has been imported."""
    if not (source := list_forums(store).get(site := name_front_page(url))):
        raise CarloreError(f"{site} has not been imported: run `carlore import {site}`.")
    return source


def list_open_topics(store: Store, source: str) -> list[ThreadKey]:
    """List a forum's stored topics that every member may read."""
    return [ThreadKey(source, key) for key, version in load_versions(store, source).items() if version.is_open]


@contextmanager
def open_mirror(store: Store, url: str, home: Path) -> Iterator[Mirror]:
    """Open an imported forum, under the choices of its last import."""
    site, source = name_front_page(url), find_source(store, url)
    with open_client(site, find_login(home, site), BRIEF_PATIENCE_SECONDS) as client:
        named = read_choices(store, site).get("categories", [])
        yield Mirror(store, client, source, list_categories(client), named, ImportOptions(home=home))


def _check_move(store: Store, client: Client, source: str) -> None:
    """Let a source change its address only for the same forum, since syncing another would replace its threads."""
    known = islice(load_versions(store, source), SAMPLE_SIZE)
    sample = store.read_threads(ThreadKey(source, topic_id) for topic_id in known).values()
    titles = ((thread.title, (client.fetch_topic(thread.id) or {}).get("title")) for thread in sample)
    if sample and not any(old == new for old, new in titles):
        raise CarloreError(f"The source {source!r} holds another forum: give {client.site} its own --source NAME.")
