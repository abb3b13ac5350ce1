"""Whether a rise comes every year at that time."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from core.answering.snapshot import Snapshot
from core.answers import Period
from core.cars import Car
from core.insights.trends.problems import Problem, Questions, Tally, find_mentions, select_questions
from core.insights.trends.rising import (
    FEWEST_ASKERS,
    FEWEST_MEMBERS,
    RECENT_WEEKS,
    SINGLE_TEST_LEVEL,
    Rising,
    RisingTopic,
    end_week,
    mark_large_rises,
    measure_chance,
    number_week,
    open_window,
    start_week,
)

WEEKS_A_YEAR = 365.25 / 7
MOST_YEARS = 3
SHIFTS = (0, -2, 2)  # weeks: the first cold or heat does not keep to the calendar


@dataclass(frozen=True, slots=True)
class Season:
    """The latest earlier year's weeks in which a problem rose too. `worse` tells that it is clearly higher now."""

    period: Period
    count: int
    askers: int
    worse: bool


@dataclass(frozen=True)
class _Past:
    """Four weeks of an earlier year and the weeks before them, tallied for each problem."""

    last_week: int
    problems: tuple[Problem, ...]
    recent: Tally
    earlier: Tally

    def count(self, problem: Problem) -> int:
        return int(self.recent.counts[:, self.problems.index(problem)].sum()) if problem in self.problems else 0

    def shows_rise(self, problem: Problem) -> bool:
        return problem in self.problems and bool(_mark_rises(self.recent, self.earlier)[self.problems.index(problem)])


def _mark_rises(recent: Tally, earlier: Tally) -> list[bool]:
    return list(mark_large_rises(recent, earlier) & (measure_chance(recent, earlier) <= SINGLE_TEST_LEVEL))


def _look_back(snapshot: Snapshot, questions: Questions, as_of: date, years: int) -> list[_Past]:
    """Tally those weeks around a day, some years earlier, in which enough members wrote."""
    week, pasts = number_week(as_of) - round(years * WEEKS_A_YEAR), []
    for shift in SHIFTS:
        window = open_window(questions, week + shift)
        mentions = find_mentions(snapshot, window.questions.rows)
        tallies = window.compare(mentions.marks)
        if min(tally.askers.sum() for tally in tallies) >= FEWEST_ASKERS:
            pasts.append(_Past(week + shift, mentions.problems, *tallies))
    return pasts


def _find_season(topic: RisingTopic, askers_now: int, years: list[list[_Past]]) -> Season | None:
    rises = []
    for pasts in years:
        if rise := next((past for past in pasts if past.shows_rise(topic.problem)), None):
            rises.append(rise)
        elif any(past.recent.askers.sum() * topic.share_now >= 2 * FEWEST_MEMBERS for past in pasts):
            return None  # that year had members enough for such a rise to show, with room for chance
    if not rises:
        return None
    past = rises[0]
    count, askers = past.count(topic.problem), int(past.recent.askers.sum())
    now, then = (Tally(np.array([of]), np.array([[n]])) for n, of in ((topic.count_now, askers_now), (count, askers)))
    period = Period(start_week(past.last_week + 1 - RECENT_WEEKS), end_week(past.last_week))
    return Season(period, count, askers, bool(_mark_rises(now, then)[0]))


def find_seasons(snapshot: Snapshot, car: Car | None, rising: Rising) -> list[Season | None]:
    """Give each rising problem its season, if it rose at that time in every earlier year that could show it."""
    if not rising.topics or not rising.as_of:
        return []
    dated = select_questions(snapshot, car, Period(until=rising.as_of))
    years = [_look_back(snapshot, dated, rising.as_of, back) for back in range(1, MOST_YEARS + 1)]
    return [_find_season(topic, rising.askers_now, years) for topic in rising.topics]
