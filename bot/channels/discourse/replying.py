"""Finding a forum's new, unanswered topics, and posting a reply to each at most once."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from typing import Literal

from actions.ready_reply import load_reply_wording
from actions.wording import load_wording
from bot.channels.discourse.writing import Writer
from bot.conversations.forum_replies import Ledger
from core.engine import Engine
from core.errors import CarloreError
from core.importing.discourse import (
    Json,
    Mirror,
    RefusedError,
    find_categories,
    find_source,
    is_bots,
    is_said,
    open_mirror,
)
from core.storage.tables import read_clock

NEW_FOR = timedelta(days=2)  # so that turning replies on wakes no old topics
DRAFTS_LAST = timedelta(days=7)
SOUGHT_FOR = timedelta(hours=1)  # a reply that the forum has not confirmed is up by then, or never will be

Outcome = Literal["posted", "queued", "unsure", "lapsed", "changed", "taken"]

logger = logging.getLogger(__name__)


class Replier:
    """Replies in some categories of one forum. Without `review`, only drafts with a warning wait for an agent."""

    def __init__(self, engine: Engine, url: str, categories: Sequence[str], *, review: bool = True) -> None:
        self._engine, self._url, self._categories, self._review = engine, url, categories, review
        self._wordings = load_reply_wording(engine.settings.home), load_wording(engine.settings.home, "discourse")
        self.ledger = Ledger(engine.store.database, find_source(engine.store, url))

    def make_writer(self) -> Writer:
        """Give what drafts replies from the forum as it stands now."""
        return Writer(self._engine.knowledge, self.ledger.source, *self._wordings)

    def look(self) -> None:
        """Draft replies to the new topics, and settle the earlier ones that need no agent."""
        if self._engine.knowledge.is_demo:
            return
        with self._open() as mirror:
            self._settle(mirror)
            for topic_id in list(self._list_new(mirror)):
                # One that cannot be read now is tried again at the next look.
                if topic := mirror.sync_topics([topic_id]).get(topic_id):
                    draft = self.make_writer().write(topic_id) if self._awaits_reply(mirror, topic) else None
                    is_first = self.ledger.add(topic_id, "draft" if draft else "passed")
                    if is_first and draft and not (self._review or draft.urgency):
                        self._post(mirror, topic_id, draft.digest, None)

    def approve(self, topic_id: str, digest: str, agent: str) -> Outcome:
        """Post the draft that an agent has read, unless the topic or the answer has changed since."""
        with self._open() as mirror:
            return self._post(mirror, topic_id, digest, agent)

    def _open(self) -> AbstractContextManager[Mirror]:
        return open_mirror(self._engine.store, self._url, self._engine.settings.home)

    def _list_new(self, mirror: Mirror) -> Iterator[str]:
        if not mirror.client.login:
            raise CarloreError("Replying on the forum needs CARLORE_DISCOURSE_API_KEY.")
        since = datetime.now(UTC) - NEW_FOR
        for key in find_categories(mirror.categories, self._categories):
            if mirror.categories[key].restricted and key not in mirror.named:
                raise CarloreError(f"To reply in {mirror.categories[key].name!r}, import it with --board.")
            listed = (each for each in mirror.client.list_topics(key) if not each.get("pinned"))
            for topic in takewhile(lambda each: datetime.fromisoformat(each["created_at"]) > since, listed):
                topic_id = str(int(topic["id"]))
                if topic["posts_count"] == 1 and mirror.admits(topic) and not self.ledger.holds(topic_id):
                    yield topic_id

    def _awaits_reply(self, mirror: Mirror, topic: Json) -> bool:
        opening, *rest = topic["post_stream"]["posts"]
        is_shut = topic.get("closed") or topic.get("archived") or opening.get("hidden") or opening.get("user_deleted")
        is_chosen = topic["category_id"] in find_categories(mirror.categories, self._categories)
        return is_chosen and not is_shut and not any(map(is_said, rest))

    def _post(self, mirror: Mirror, topic_id: str, digest: str, agent: str | None) -> Outcome:
        # The threads that it draws on may have been hidden, edited or closed to members since the last sync.
        cited = earlier.cited if (earlier := self.make_writer().write(topic_id)) else ()
        mirror.report.warnings.clear()
        topic = mirror.sync_topics([*cited, topic_id]).get(topic_id)
        if mirror.report.warnings:
            raise CarloreError(mirror.report.warnings.pop())
        draft = self.make_writer().write(topic_id) if topic and self._awaits_reply(mirror, topic) else None
        if not draft:
            return "lapsed" if self.ledger.move(topic_id, "draft", "lapsed") else "taken"
        if draft.digest != digest:
            return "changed"
        if not self.ledger.move(topic_id, "draft", "unsure", agent):
            return "taken"
        try:
            outcome: Literal["posted", "queued"] = (
                "posted" if mirror.client.post_reply(topic_id, draft.markdown) else "queued"
            )
        except RefusedError:
            self.ledger.move(topic_id, "unsure", "draft")
            raise
        except CarloreError as error:
            logger.warning("The reply to topic %s may have been posted, and is not sent again. %s", topic_id, error)
            return "unsure"
        self.ledger.move(topic_id, "unsure", outcome)
        return outcome

    def _settle(self, mirror: Mirror) -> None:
        """Let old drafts lapse, and look on the forum for the replies that it has not confirmed."""
        for entry in self.ledger.list_entries(["draft", "unsure", "queued"]):
            age = read_clock() - entry.changed_at
            if entry.state == "draft" and age > DRAFTS_LAST:
                self.ledger.move(entry.topic_id, "draft", "lapsed")
            elif entry.state != "draft" and age < SOUGHT_FOR:
                for topic in mirror.sync_topics([entry.topic_id]).values():
                    if any(map(is_bots, topic["post_stream"]["posts"])):
                        self.ledger.move(entry.topic_id, entry.state, "posted")
