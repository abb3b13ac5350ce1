"""Rising problems: those that a greater share of a car's askers raise now than before, beyond chance."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import numpy as np
from scipy import sparse

from core.answering.demands import ALL_CARS, DemandId
from core.answering.knowledge import ALWAYS, Knowledge
from core.answers import Period
from core.cars import Car
from core.index.index import ThreadKeys
from core.lexicon import Lexicon
from core.text.folding import Language
from core.trends.chance import FEWEST_MEMBERS, SINGLE_TEST_LEVEL, find_threshold, mark_large_rises, measure_chance
from core.trends.counting import Counts, Questions, Tally, count_askers, divide, number_askers, select_questions
from core.trends.forecast import WEEKS_AHEAD, forecast_shares
from core.trends.problems import Mentions, find_mentions
from core.trends.weeks import (
    ALL_WEEKS,
    EARLIER_WEEKS,
    FEWEST_ASKERS,
    RECENT_WEEKS,
    end_week,
    find_last_week,
    number_weeks,
    start_week,
)

MOST_TOPICS = 5

Status = Literal["rising", "steady", "too_few", "no_dates"]


@dataclass(frozen=True, slots=True)
class RisingTopic:
    """A rising problem. Counts are of members, each once in four weeks, and shares are of all who asked anything."""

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


def find_rising(knowledge: Knowledge, car: Car | None, language: Language, period: Period = ALWAYS) -> Rising:
    """Find the rising problems of a model, a brand or all cars, as of their last whole week of posts in a period."""
    questions = select_questions(knowledge, car, period)
    dated = questions.take(~np.isnat(questions.days))
    if not len(dated):
        return Rising("no_dates" if len(questions) or np.isnat(knowledge.index.rows["time"]).all() else "too_few")
    last = find_last_week(dated.days)
    window = open_window(dated, last)
    mentions = find_mentions(knowledge, window.questions.rows)
    recent, earlier = window.compare(mentions.marks)
    now, before = int(recent.askers.sum()), int(earlier.askers.sum())
    rising = Rising("too_few", end_week(last), start_week(last + 1 - RECENT_WEEKS), before, now)
    if min(now, before) < FEWEST_ASKERS:
        return rising

    lexicon = knowledge.parser.reader.lexicon
    columns = choose_rising(window, mentions, (recent, earlier), lexicon)
    weekly = count_askers(window.askers, window.weeks, ALL_WEEKS, mentions.marks[:, columns])
    chances, forecasts = measure_chance(recent, earlier), forecast_shares(weekly.counts, weekly.askers)

    def describe(place: int, column: int) -> RisingTopic:
        problem, own = mentions.problems[column], mentions.list_questions(column)
        count_now, count_before = int(recent.counts[:, column].sum()), int(earlier.counts[:, column].sum())
        return RisingTopic(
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
            threads=ThreadKeys(knowledge.index, window.questions.rows[own[window.weeks[own] >= EARLIER_WEEKS]]),
        )

    return replace(
        rising,
        status="rising" if columns else "steady",
        weeks=tuple(map(start_week, range(last + 1 - ALL_WEEKS, last + 1))),
        weekly_askers=tuple(weekly.askers.tolist()),
        coming_weeks=tuple(map(start_week, range(last + 1, last + 1 + WEEKS_AHEAD))),
        topics=tuple(describe(place, column) for place, column in enumerate(columns)),
    )
