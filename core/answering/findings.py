"""Joins the index's elements to their posts in the database. A post that is gone, or was edited, drops out here."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.answering.cases import Case
from core.answers import Evidence, Outcome, Source
from core.index.notes import Element, Notes
from core.mining.stances import REPORTS
from core.text.privacy.threads import MaskedPost, MaskedThread
from core.threads import make_id

OUTCOMES: dict[str, Outcome] = {"confirmed": "confirmed", "failed": "failed"}
LEAST_NEIGHBOUR = 0.01  # the probability of answering below which a thread shares its words by chance
LEAST_WORTH = 0.3  # below this, a sentence is chatter
LEAST_STANDING, LEADING_STANDING = 0.35, 0.7  # for a sentence not to be an aside in its thread, and to be quoted first


@dataclass(frozen=True)
class Hit:
    """A case as one question meets it. `chance` is the probability that it answers the question."""

    row: int
    case: Case
    car: str | None  # its name in the asker's language
    same_model: bool = False
    same_brand: bool = False
    chance: float = 0.0
    cited: bool = False  # whether a solution may quote it; the others only help to rank

    @property
    def thread(self) -> MaskedThread:
        """The stored thread."""
        return self.case.thread

    @property
    def notes(self) -> Notes:
        """What was mined from it."""
        return self.case.notes

    @property
    def is_stranger(self) -> bool:
        """Whether it is too unlikely to be quoted for any fix, so that its sentences are not worth rating."""
        return not self.cited and self.chance < LEAST_NEIGHBOUR

    @cached_property
    def source(self) -> Source:
        """The thread as a user sees it."""
        return _describe_source(self.thread, self.notes, self.car)


class Value(NamedTuple):
    """A figure as it was written, and a key that is the same for all that agree with it."""

    written: str
    key: str


@dataclass(frozen=True, slots=True)
class Finding:
    """An element with its post. `fix` is the element's own, or None where that is no answer to this question."""

    hit: Hit
    post: MaskedPost
    element: Element
    fix: str | None
    quality: float = 0.0  # the probability that its words are the thread's answer to this question
    standing: float = 1.0  # that, as a share of the thread's best
    vote: float = 0.0
    value: Value | None = None  # the figure that it gives, where the question asks for one

    @property
    def id(self) -> str:
        """The element's id."""
        return make_id(self.element.post, self.element.fix)

    @property
    def is_statement(self) -> bool:
        """Whether the element makes sense as an answer when it is read alone."""
        return self.element.names_fix and self.element.stance not in ("asked", "failed")

    @property
    def is_answer(self) -> bool:
        """Whether its words can be shown as an answer by themselves, with no fix for a label."""
        return self.is_statement and (self.element.worth >= LEAST_WORTH or self.value is not None)

    @property
    def is_advice(self) -> bool:
        """Whether its words say to repair or check its fix, or blame it, and do not name it in passing."""
        stance = self.element.stance
        return self.is_statement and stance != "mentioned" and (self.standing >= LEAST_STANDING or stance in REPORTS)

    @property
    def quotes(self) -> tuple[str, ...]:
        """The key sentences, as they were written but for any mask."""
        return tuple(self.post.body[start:end] for start, end in self.element.spans)

    def show(self) -> Evidence:
        """Give the element as a user sees it."""
        outcome = OUTCOMES.get(self.element.stance, "suggested")
        written = self.post.created_at or self.hit.thread.created_at
        return Evidence(self.id, self.hit.source, self.quotes, outcome, written)


def _describe_source(thread: MaskedThread, notes: Notes, car: str | None) -> Source:
    build = (str(notes.build.year or ""), car or "", (notes.build.engine or "").upper())
    return Source(
        key=thread.key,
        title=thread.title,
        url=thread.url,
        car=" ".join(filter(None, build)) if car else None,
        language=notes.language,
        unstored_replies=thread.unstored_replies,
        solved=any(element.is_outcome for element in notes.elements),
    )


def list_findings(hit: Hit, hidden: Collection[str] = (), elements: Iterable[Element] | None = None) -> list[Finding]:
    """List those of a thread's elements, or of the ones given, that are still stored and not `hidden`."""
    stored = (e for e in (hit.notes.elements if elements is None else elements) if e.post in hit.case.posts)
    findings = [Finding(hit, hit.case.posts[element.post], element, element.fix) for element in stored]
    findings = [finding for finding in findings if finding.element.fits(finding.post.body)]
    return [f for f in findings if f.id not in hidden and f.element.post not in hidden] if hidden else findings
