"""Joins the index's elements to their posts in the database. A post that is gone, or was edited, drops out here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.answering.scope import Voter
from core.answers import Evidence, Outcome, Source
from core.cars import CarFinder
from core.index.index import Index
from core.mining.elements import Element
from core.mining.notes import Notes
from core.mining.topic_map import TopicMap
from core.storage import Store
from core.text.folding import Language
from core.text.privacy import mask_personal_details
from core.threads import Reply, Thread, make_id

OUTCOMES: dict[str, Outcome] = {"confirmed": "confirmed", "failed": "failed"}


@dataclass(frozen=True)
class Hit:
    """A thread that matches the question."""

    thread: Thread
    notes: Notes
    car: str | None  # its name in the asker's language
    voter: Voter
    topic_map: TopicMap

    @cached_property
    def source(self) -> Source:
        """The thread as a user sees it."""
        return _describe_source(self.thread, self.notes, self.car)

    @cached_property
    def topic(self) -> tuple[str, ...]:
        """The words of the thread's topic."""
        return self.topic_map.find_topic(self.notes.terms)


@dataclass(frozen=True, slots=True)
class Finding:
    """An element with its post. `fix` is the element's own, or None where that is no answer to this question."""

    hit: Hit
    post: Reply
    element: Element
    fix: str | None
    vote: float = 0.0

    @property
    def id(self) -> str:
        """The element's id."""
        return make_id(self.element.post, self.element.fix)

    @property
    def is_statement(self) -> bool:
        """Whether the element makes sense as an answer when it is read alone."""
        return self.element.names_fix and self.element.stance not in ("asked", "failed")

    @property
    def quotes(self) -> tuple[str, ...]:
        """The key sentences, as they were written."""
        return tuple(self.post.body[start:end] for start, end in self.element.spans)

    def show(self) -> Evidence:
        """Give the element as a user sees it."""
        outcome = OUTCOMES.get(self.element.stance, "suggested")
        written = self.post.created_at or self.hit.thread.created_at
        return Evidence(self.id, self.hit.source, self.quotes, outcome, written)


def _describe_source(thread: Thread, notes: Notes, car: str | None) -> Source:
    build = (str(notes.build.year or ""), car or "", (notes.build.engine or "").upper())
    return Source(
        key=thread.key,
        title=mask_personal_details(thread.title),
        url=thread.url,
        car=" ".join(filter(None, build)) if car else None,
        language=notes.language,
        unstored_replies=max((thread.reply_count or 0) - len(thread.replies), 0),
    )


def read_hits(voters: Sequence[Voter], index: Index, store: Store, cars: CarFinder, language: Language) -> list[Hit]:
    """Read the voters' threads, in their order."""
    rows = [voter.row for voter in voters]
    keys, car_keys = index.name_threads(rows), index.list_values("car")
    threads, hits = store.read_threads(keys), []
    for voter, key, notes, place in zip(voters, keys, index.read_notes(rows), index.rows["car"][rows], strict=True):
        if thread := threads.get(key):
            car = cars.get(car_keys[place]) if place >= 0 else None
            hits.append(Hit(thread, notes, car.say(language) if car else None, voter, index.manifest.topic_map))
    return hits


def list_findings(hit: Hit, hidden: Collection[str] = ()) -> list[Finding]:
    """List a thread's elements that are still stored and not `hidden`, where a passage has its post's id."""
    # A post that stands twice counts as its accepted copy.
    posts = {hit.thread.identify_post(post): post for post in sorted(hit.thread.posts, key=lambda p: p.accepted)}
    findings = [Finding(hit, posts[e.post], e, e.fix) for e in hit.notes.elements if e.post in posts]
    return [f for f in findings if f.id not in hidden and f.element.post not in hidden] if hidden else findings
