"""Rising problems: those that a greater share of a car's askers raise now than before, beyond chance."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from core.answering.demands import ALL_CARS, DemandId
from core.answering.snapshot import ALWAYS, Snapshot
from core.answers import Period, Source
from core.cars import Car
from core.index.index import ThreadKeys
from core.index.postings import RowMask
from core.insights.trends.problems import (
    Counts,
    Mentions,
    Problem,
    Questions,
    Shares,
    Tally,
    count_askers,
    divide,
    find_mentions,
    number_askers,
    select_questions,
)
from core.language import Language
from core.text.lexicon import Lexicon

RECENT_WEEKS = 4  # one week holds too few questions on any one problem
EARLIER_WEEKS = 6 * RECENT_WEEKS  # whole stretches as long as the recent one, so that both are counted alike
ALL_WEEKS = RECENT_WEEKS + EARLIER_WEEKS
FEWEST_ASKERS = 10  # in the recent weeks and in the earlier ones: below it, hardly any rise could be told from chance
STRAY_SHARE = 0.02  # of a car's questions: so few, after its board has ended, do not move the last week
LEAST_VOLUME = 0.1  # of the usual week's: below it, a week comes after the board's end

FALSE_DISCOVERY_RATE = 0.1  # a bound: tests on small counts stay well below it, as docs/figures.md measures
SINGLE_TEST_LEVEL = 0.05  # for a second look at one problem
FEWEST_MEMBERS = 4  # who raise a problem: fewer could be one owner's friends
LEAST_RISE = 1.5  # times the earlier share: on a busy board, smaller rises are beyond chance and of no interest

WEEKS_AHEAD = 4
HALF_LIFE_WEEKS = 2  # the best of 1 to 6 on the first quarter of the backtest

MOST_TOPICS = 5

_FIRST_MONDAY = date(1969, 12, 29)

Status = Literal["rising", "steady", "too_few", "no_dates"]


def number_weeks(days: NDArray[np.datetime64]) -> Counts:
    """Give each day its week's number."""
    weeks: Counts = (days - np.datetime64(_FIRST_MONDAY)).astype(np.int64) // 7
    return weeks


def number_week(day: date) -> int:
    """Give one day's week."""
    return (day - _FIRST_MONDAY).days // 7


def _find_day(week: int, weekday: int) -> date:
    """Stay within the calendar, since some exports write year 1 or 9999 for an unknown date."""
    return date.fromordinal(min(max(_FIRST_MONDAY.toordinal() + 7 * week + weekday, 1), date.max.toordinal()))


def start_week(week: int) -> date:
    """Give a week's Monday."""
    return _find_day(week, 0)


def end_week(week: int) -> date:
    """Give a week's Sunday."""
    return _find_day(week, 6)


def find_last_week(days: NDArray[np.datetime64]) -> int:
    """Find the last week that the posts cover to its Sunday.

    A crawl of one board ends, and a few posts from other boards name the car later. Those are passed over.
    """
    weeks = number_weeks(days)
    first = int(weeks.min())
    volumes = np.bincount(weeks - first)
    bulk_end = int(np.searchsorted(np.cumsum(volumes), (1 - STRAY_SHARE) * len(days)))
    usual = volumes[: bulk_end + 1][-RECENT_WEEKS:].mean()
    busy = np.flatnonzero(volumes >= LEAST_VOLUME * usual)
    before_silence = busy[np.diff(busy, append=len(volumes) + RECENT_WEEKS) > RECENT_WEEKS]
    last_day = days[weeks <= first + before_silence[before_silence > bulk_end - RECENT_WEEKS][0]].max()
    return int(number_weeks(last_day + 1)) - 1


def measure_chance(recent: Tally, earlier: Tally) -> Shares:
    """Give each problem's chance of so many of its askers being recent ones, if its share of each car were steady.

    A slot is a car. Each asker is recent with the chance that any asker of that car is, so that a brand's problem
    does not rise merely because one model's board grew. The binomial tail errs on the safe side of the exact one.
    """
    counts, seen = recent.counts + earlier.counts, recent.counts.sum(axis=0)
    totals = counts.sum(axis=0)
    expected = divide(recent.askers, recent.askers + earlier.askers) @ counts
    chances: Shares = special.bdtrc(seen - 1, totals, np.minimum(expected / np.maximum(totals, 1), 1))
    return chances


def find_threshold(chances: Shares) -> float:
    """Give the greatest chance that counts as a discovery among so many tests (Benjamini and Hochberg), or 0."""
    ordered = np.sort(chances)
    passing = ordered <= FALSE_DISCOVERY_RATE * np.arange(1, len(ordered) + 1) / max(len(ordered), 1)
    return float(ordered[passing].max(initial=0))


def mark_large_rises(recent: Tally, earlier: Tally) -> RowMask:
    """Mark the problems that enough members raise, and whose share has grown enough to matter."""
    now, before = recent.counts.sum(axis=0), earlier.counts.sum(axis=0)
    marks: RowMask = (now >= FEWEST_MEMBERS) & (now * earlier.askers.sum() >= LEAST_RISE * before * recent.askers.sum())
    return marks


def forecast_shares(counts: Counts | Shares, askers: Counts) -> Shares:
    """Expect each column's share to be its share so far, with older weeks weighing ever less. A row is a week."""
    weights = 0.5 ** (np.arange(len(askers))[::-1] / HALF_LIFE_WEEKS)
    shares: Shares = weights @ counts / (weights @ askers or 1)
    return shares


@dataclass(frozen=True, slots=True)
class RisingTopic:
    """A rising problem. Counts are of members, each once in four weeks, and shares are of all who asked anything."""

    problem: Problem
    label: str
    words: str  # ask them with the car, or else open `demand`
    demand: str
    count_before: int
    count_now: int
    share_before: float
    share_now: float
    chance: float  # of such a rise, if nothing had changed
    series: tuple[float, ...]  # the share in each of `Rising.weeks`
    forecast: tuple[float, ...]  # and in each of `Rising.coming_weeks`
    threads: ThreadKeys  # the recent questions that name it


@dataclass(frozen=True, slots=True)
class Rising:
    """A car's rising problems, the surest first. With no dates or no questions, there is only a status."""

    status: Status
    as_of: date | None = None  # the Sunday of the last whole week of posts
    since: date | None = None  # the Monday on which "now" begins; "before" is the rest of `weeks`
    askers_before: int = 0
    askers_now: int = 0
    weeks: tuple[date, ...] = ()  # Mondays
    weekly_askers: tuple[int, ...] = ()
    coming_weeks: tuple[date, ...] = ()
    topics: tuple[RisingTopic, ...] = ()

    @property
    def now(self) -> Period:
        """The days that `askers_now` counts."""
        return Period(self.since, self.as_of)

    @property
    def before(self) -> Period:
        """The days that `askers_before` counts."""
        first = number_week(self.since or date.min)
        return Period(start_week(first - EARLIER_WEEKS), end_week(first - 1))

    @property
    def weekly(self) -> list[Period]:
        """The days of each of `weeks`."""
        return [Period(monday, end_week(number_week(monday))) for monday in self.weeks]


@dataclass(frozen=True)
class Window:
    """The questions of the compared weeks, each with its week from 0 and its asker's number."""

    questions: Questions
    weeks: Counts
    askers: Counts

    def compare(self, marks: sparse.csc_array) -> tuple[Tally, Tally]:
        """Count the askers of each car in the recent weeks, and in the earlier ones."""
        cars, places = np.unique(self.questions.cars, return_inverse=True)
        stretches = self.weeks // RECENT_WEEKS
        slots = (self.weeks >= EARLIER_WEEKS) * len(cars) + places
        both = count_askers(self.askers * ALL_WEEKS + stretches, slots, 2 * len(cars), marks)
        earlier, recent = map(Tally, np.split(both.askers, 2), np.split(both.counts, 2))
        return recent, earlier


def open_window(questions: Questions, last_week: int) -> Window:
    """Take the dated questions of the weeks up to one."""
    weeks = number_weeks(questions.days) - (last_week + 1 - ALL_WEEKS)
    inside = (weeks >= 0) & (weeks < ALL_WEEKS)
    return Window(questions.take(inside), weeks[inside], number_askers(questions.members[inside]))


def choose_rising(window: Window, mentions: Mentions, tallies: tuple[Tally, Tally], lexicon: Lexicon) -> list[int]:
    """Choose the rising problems, surest first. One that rises only by a narrower one's questions is left out."""
    chances = measure_chance(*tallies)
    tested = sum(tally.counts.sum(axis=0) for tally in tallies) >= FEWEST_MEMBERS
    threshold = find_threshold(chances[tested])
    found = np.flatnonzero(tested & (chances <= threshold) & mark_large_rises(*tallies)).tolist()

    def rank_narrowest(column: int) -> tuple[bool, int, float]:
        problem = mentions.problems[column]
        return problem.part is None, -len(lexicon.trace(problem.symptom)), chances[column]

    chosen, taken = [], np.zeros(len(window.questions), bool)
    for column in sorted(found, key=rank_narrowest):
        own = mentions.list_questions(column)
        left = own[~taken[own]]
        if len(left) < len(own):
            rest = window.compare(sparse.csc_array((np.ones(len(left)), left, [0, len(left)]), (len(taken), 1)))
            if measure_chance(*rest)[0] > SINGLE_TEST_LEVEL or not mark_large_rises(*rest)[0]:
                continue
        chosen.append(column)
        taken[own] = True
    return sorted(chosen, key=lambda column: chances[column])[:MOST_TOPICS]


def has_dates(snapshot: Snapshot, car: Car | None, language: Language) -> bool:
    """Tell whether any thread of a car, or else of a language, has a date."""
    rows = snapshot.index.rows
    own = snapshot.mark_car(car) if car else rows["chinese"] == (language == "zh")
    return not np.isnat(rows["time"][own]).all()


def find_rising(snapshot: Snapshot, car: Car | None, language: Language, period: Period = ALWAYS) -> Rising:
    """Find the rising problems of a model, a brand or all cars, as of their last whole week of posts in a period."""
    questions = select_questions(snapshot, car, period)
    dated = questions.take(~np.isnat(questions.days))
    if not len(dated):
        return Rising("no_dates" if len(questions) or np.isnat(snapshot.index.rows["time"]).all() else "too_few")
    last = find_last_week(dated.days)
    window = open_window(dated, last)
    mentions = find_mentions(snapshot, window.questions.rows)
    recent, earlier = window.compare(mentions.marks)
    now, before = int(recent.askers.sum()), int(earlier.askers.sum())
    rising = Rising("too_few", end_week(last), start_week(last + 1 - RECENT_WEEKS), before, now)
    if min(now, before) < FEWEST_ASKERS:
        return rising

    lexicon = snapshot.lexicon
    columns = choose_rising(window, mentions, (recent, earlier), lexicon)
    weekly = count_askers(window.askers, window.weeks, ALL_WEEKS, mentions.marks[:, columns])
    chances, forecasts = measure_chance(recent, earlier), forecast_shares(weekly.counts, weekly.askers)

    def describe(place: int, column: int) -> RisingTopic:
        problem, own = mentions.problems[column], mentions.list_questions(column)
        count_now, count_before = int(recent.counts[:, column].sum()), int(earlier.counts[:, column].sum())
        return RisingTopic(
            problem=problem,
            label=problem.say(lexicon, language),
            words=problem.spell(lexicon, language),
            demand=str(DemandId(language, car.key if car else ALL_CARS, problem.keys)),
            count_before=count_before,
            count_now=count_now,
            share_before=count_before / before,
            share_now=count_now / now,
            chance=float(chances[column]),
            series=tuple(divide(weekly.counts[:, place], weekly.askers).tolist()),
            forecast=(float(forecasts[place]),) * WEEKS_AHEAD,
            threads=ThreadKeys(snapshot.index, window.questions.rows[own[window.weeks[own] >= EARLIER_WEEKS]]),
        )

    return replace(
        rising,
        status="rising" if columns else "steady",
        weeks=tuple(map(start_week, range(last + 1 - ALL_WEEKS, last + 1))),
        weekly_askers=tuple(weekly.askers.tolist()),
        coming_weeks=tuple(map(start_week, range(last + 1, last + 1 + WEEKS_AHEAD))),
        topics=tuple(describe(place, column) for place, column in enumerate(columns)),
    )


def list_latest(snapshot: Snapshot, topic: RisingTopic, language: Language, most: int) -> list[Source]:
    """List the latest threads that raise a rising problem."""
    latest = sorted(topic.threads.rows, key=snapshot.index.rows["time"].__getitem__, reverse=True)[:most]
    return [hit.source for hit in snapshot.read_rows(latest, language)]
