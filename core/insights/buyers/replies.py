"""What a buyer asks, and the three replies. Every count is of distinct threads."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from core.answers import Source
from core.cars import Car
from core.query import Query

Intent = Literal["compare", "opinion", "recommend"]
Sentiment = Literal["negative", "neutral", "positive"]

FEWEST_THREADS = 3  # fewer are anecdotes, and no verdict on a car


@dataclass(frozen=True, slots=True)
class Label:
    """An aspect or a body type, with its name in the question's language."""

    key: str
    name: str


@dataclass(frozen=True, slots=True)
class Budget:
    """What a buyer would spend, in the forum's own currency. `text` is their wording of it."""

    low: float
    high: float
    text: str


@dataclass(frozen=True, slots=True)
class Frame:
    """A buyer's question. `intent` names its reply: `compare_cars`, `review_car` or `recommend_cars`."""

    query: Query
    intent: Intent
    cars: tuple[Car, ...]
    aspects: tuple[Label, ...] = ()  # none means all
    budget: Budget | None = None
    year: int | None = None
    body: Label | None = None
    used: bool = False


@dataclass(frozen=True, slots=True)
class Quote:
    """A sentence as it stands in a thread. `id` is its post's, by which an agent hides it."""

    id: str
    sentence: str
    sentiment: Sentiment
    source: Source
    created_at: datetime | None


@dataclass(frozen=True, slots=True)
class Tally:
    """What is said of one car in one respect. The quotes' sentiments alternate, the commonest first."""

    aspect: Label
    positive: int = 0
    neutral: int = 0
    negative: int = 0
    quotes: tuple[Quote, ...] = ()

    @property
    def thread_count(self) -> int:
        """How many threads give a verdict."""
        return self.positive + self.neutral + self.negative

    @property
    def enough(self) -> bool:
        """Whether there are enough threads to show the counts as a finding."""
        return self.thread_count >= FEWEST_THREADS


@dataclass(frozen=True, slots=True)
class Coverage:
    """How many threads give a verdict on a car. With `sampled`, it has more than one turn can read."""

    car: Car
    thread_count: int
    sampled: bool


@dataclass(frozen=True, slots=True)
class AspectRow:
    """One respect, with a tally for each car. `leader` is the car that is praised more, beyond chance."""

    aspect: Label
    tallies: tuple[Tally, ...]
    leader: Car | None


@dataclass(frozen=True, slots=True)
class Comparison:
    """Cars side by side. In each row, at least one car has a thread."""

    frame: Frame
    columns: tuple[Coverage, ...]
    rows: tuple[AspectRow, ...]

    @property
    def declined(self) -> bool:
        """Whether there is no respect in which two cars have enough threads."""
        return not any(sum(tally.enough for tally in row.tallies) > 1 for row in self.rows)


@dataclass(frozen=True, slots=True)
class Review:
    """What owners like and dislike, the most mentioned first. A like quotes only praise, and a dislike only blame."""

    frame: Frame
    coverage: Coverage
    likes: tuple[Tally, ...]
    dislikes: tuple[Tally, ...]
    mixed: tuple[Tally, ...]  # neither side has a clear majority
    few: tuple[Tally, ...]  # too few threads to be a finding

    @property
    def declined(self) -> bool:
        """Whether no respect has enough threads."""
        return not (self.likes or self.dislikes or self.mixed)


@dataclass(frozen=True, slots=True)
class Pick:
    """A car that members recommended in `thread_count` threads, and warned against in `warned`."""

    car: Car
    thread_count: int
    warned: int
    quotes: tuple[Quote, ...]


@dataclass(frozen=True, slots=True)
class Recommendation:
    """The cars recommended in `thread_count` like threads. With `loose`, some of those threads name no budget."""

    frame: Frame
    thread_count: int
    loose: bool
    picks: tuple[Pick, ...]

    @property
    def declined(self) -> bool:
        """Whether no car was recommended."""
        return not self.picks
