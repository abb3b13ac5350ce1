"""What the engine answers with. Every text from a post has its personal details masked."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from core.language import Language
from core.query import Query
from core.threads import ThreadKey

Status = Literal["answered", "unanswered", "nothing"]
Scope = Literal["model", "brand", "all"]
Outcome = Literal["suggested", "confirmed", "failed"]
Fallback = Literal["slow", "failed", "oversized", "malformed", "skipped"]  # why the optional reader had no say
Reading = Literal["chose", "declined", "remembered", Fallback]


@dataclass(frozen=True, slots=True)
class Source:
    """A thread that an answer cites. `unstored_replies` is how many more the forum has than Carlore holds."""

    key: ThreadKey
    title: str
    url: str | None
    car: str | None
    language: Language
    unstored_replies: int
    solved: bool = False  # its asker came back to say what fixed it


@dataclass(frozen=True, slots=True)
class Evidence:
    """An element as a user sees it: the key sentences of one post."""

    id: str
    source: Source
    key_sentences: tuple[str, ...]
    outcome: Outcome
    created_at: datetime | None


@dataclass(frozen=True, slots=True)
class Conclusion:
    """A solution in brief. `sentiment` runs from 0 (negative) to 2 (positive), and the best sentence is first."""

    sentiment: float
    keywords: tuple[str, ...]
    sentences: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Solution:
    """A cause, fix or answer. `confirmed` and `failed` count members, and an id always stands for one solution."""

    id: str
    label: str
    thread_count: int
    confirmed: int
    failed: int
    already_tried: bool  # the asker says so, and it is listed after the others
    conclusion: Conclusion
    elements: tuple[Evidence, ...]  # the first one holds the conclusion's first sentence
    fix: str | None = None  # its key, unless it names none

    @property
    def key(self) -> str:
        """What stands for it among the things that an asker has tried or ruled out."""
        return self.fix or self.id


@dataclass(frozen=True, slots=True)
class Similar:
    """A thread that is near a question, with its best passage if it holds any reply."""

    source: Source
    passage: Evidence | None


@dataclass(frozen=True, slots=True)
class Demand:
    """A sub-problem that members ask about. Its id names its car and terms, so it needs no other context."""

    id: str
    topic: str
    subtopics: tuple[str, ...]  # the asked terms, then the one that sets this demand apart
    support: float
    questions: Sequence[ThreadKey]


@dataclass(frozen=True, slots=True)
class Pin:
    """An answer that an agent has verified, for the questions on `car` that mean the same as `question`."""

    id: str
    question: str
    car: str | None  # the key of a model or a brand, or None for every car
    needs: frozenset[str]  # the terms that the agent left ticked: the others may be missing
    language: Language
    text: str
    agent: str
    created_at: datetime


@dataclass(frozen=True, slots=True)
class CodeMeaning:
    """What a fault code means or, if it is not `known`, the system that its first characters name."""

    code: str
    meaning: str
    known: bool


@dataclass(frozen=True, slots=True)
class Period:
    """The days on which threads were opened, both included. With either end set, threads with no date are outside."""

    since: date | None = None
    until: date | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """All that the forum has on a question.

    `scope` says whose threads are cited or, with no solution, shown. A question that only names a car
    has demands and no solutions. For a how-to, each solution is one thread's passage, with its steps in order.
    """

    query: Query
    status: Status
    scope: Scope
    confidence: float = 0.0  # the probability that the first thread shown answers
    broad: bool = False  # the demands should lead
    thread_count: int = 0
    demands: tuple[Demand, ...] = ()
    solutions: tuple[Solution, ...] = ()
    leads: tuple[Solution, ...] = ()  # what members with neighbouring problems checked, which nobody has confirmed
    similar: tuple[Similar, ...] = ()
    pinned: tuple[Pin, ...] = ()  # the staff's answers, which change neither `status` nor any count
    codes: tuple[CodeMeaning, ...] = ()
    reading: Reading | None = None  # what came of the optional reader, if there was anything for it to read

    def find_solution(self, solution_id: str | None) -> Solution | None:
        """Find a solution or a lead by its id."""
        return next((each for each in (*self.solutions, *self.leads) if each.id == solution_id), None)

    @property
    def loose(self) -> bool:
        """Whether no thread answers, and only neighbours are shown."""
        return bool(self.similar) and not self.solutions


@dataclass(frozen=True, slots=True)
class Price:
    """A sentence in which a member names what something cost."""

    sentence: str
    source: Source
    created_at: datetime | None
