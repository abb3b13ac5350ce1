"""Backtest forecasts of weekly shares, and measure how often a listed rise is false and how often it lasts.

    python benchmarks/trends.py HOME [--since 2018-04-02] [--until 2018-12-09] [--tasks forecasts alarms]

HOME is a built home that holds forums/autohome_titles_2018.csv.gz. Settings were chosen with
`--since 2018-01-01 --until 2018-04-01`.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np

from core.answering.snapshot import Snapshot
from core.answers import Period
from core.engine import open_engine
from core.insights.trends.problems import (
    Counts,
    Mentions,
    Questions,
    Shares,
    count_askers,
    divide,
    find_mentions,
    number_askers,
    select_questions,
)
from core.insights.trends.rising import (
    LEAST_RISE,
    RECENT_WEEKS,
    WEEKS_AHEAD,
    Window,
    choose_rising,
    forecast_shares,
    number_weeks,
    open_window,
)
from core.settings import Settings

CARS = ("博越", "思域", "荣威RX5")
FIRST_DAY = date(2017, 8, 21)  # from here on each of the three boards is busy
COMMON_PROBLEMS = 20  # of each car
SHUFFLES = 4  # of each car and week


@dataclass(frozen=True)
class Series:
    """One car's weekly counts, a column a topic."""

    counts: Shares
    askers: Counts

    @property
    def shares(self) -> Shares:
        """Each topic's share of each week."""
        return self.counts / np.maximum(self.askers, 1)[:, None]

    def cut(self, weeks: int) -> "Series":
        """Keep the first weeks."""
        return Series(self.counts[:weeks], self.askers[:weeks])


Forecast = Callable[[Series], Shares]  # each topic's share in the coming weeks

FORECASTS: dict[str, Forecast] = {
    "last week": lambda past: past.shares[-1],
    "Carlore": lambda past: forecast_shares(past.counts, past.askers),
}


def number_week(day: date) -> int:
    """Count the weeks from the first."""
    first, week = number_weeks(np.array([FIRST_DAY, day], "M8[D]"))
    return int(week - first)


def place_weeks(questions: Questions) -> Counts:
    """Give each question its week, counted from the first."""
    return (questions.days - np.datetime64(FIRST_DAY)).astype(np.int64) // 7


def count_problems(board: Questions, mentions: Mentions, weeks: int) -> Series:
    """Count each problem's askers by week."""
    tally = count_askers(number_askers(board.members), place_weeks(board), weeks, mentions.marks)
    return Series(tally.counts.astype(float), tally.askers)


def backtest(forecast: Forecast, series: Sequence[Series], origins: range) -> Shares:
    """Forecast from each week with only the weeks before it, and give the errors in percentage points."""
    errors = [forecast(one.cut(week)) - one.shares[week : week + WEEKS_AHEAD] for week in origins for one in series]
    return 100 * np.array(errors)


def measure_forecasts(snapshot: Snapshot, boards: Sequence[Questions], origins: range) -> None:
    """Print each forecast's errors on the commonest problems."""
    start, weeks = origins[0], origins[-1] + WEEKS_AHEAD
    problems = [count_problems(board, find_mentions(snapshot, board.rows), weeks) for board in boards]
    common = [replace(s, counts=s.counts[:, np.argsort(-s.counts[:start].sum(0))[:COMMON_PROBLEMS]]) for s in problems]
    for name, forecast in FORECASTS.items():
        errors = backtest(forecast, common, origins)
        print(f"{name:12}MAE {np.abs(errors).mean():.3f}  RMSE {np.sqrt(np.square(errors).mean()):.3f}")


def list_rises(snapshot: Snapshot, window: Window, mentions: Mentions) -> list[int]:
    """List the columns of the rising problems."""
    return choose_rising(window, mentions, window.compare(mentions.marks), snapshot.lexicon)


def measure_alarms(snapshot: Snapshot, boards: Sequence[Questions], origins: range) -> None:
    """Print how often a rise is listed when the dates are shuffled, and how many of the real ones last."""
    random, first = np.random.default_rng(0), int(number_weeks(np.array([FIRST_DAY], "M8[D]"))[0])
    false, listed, lasting = (list[bool]() for _ in range(3))
    for board in boards:
        for origin in origins:
            window = open_window(board, first + origin - 1)
            mentions = find_mentions(snapshot, window.questions.rows)
            earlier = window.compare(mentions.marks)[1]
            before = divide(earlier.counts.sum(axis=0), earlier.askers.sum())
            later = open_window(board, first + origin - 1 + RECENT_WEEKS)
            named = find_mentions(snapshot, later.questions.rows)
            coming = later.compare(named.marks)[0]
            after = dict(zip(named.problems, divide(coming.counts.sum(axis=0), coming.askers.sum()), strict=True))
            columns = list_rises(snapshot, window, mentions)
            listed.append(bool(columns))
            lasting += [after.get(mentions.problems[c], 0) > LEAST_RISE * before[c] for c in columns]
            for _ in range(SHUFFLES):
                shuffled = replace(window, weeks=random.permutation(window.weeks))
                false.append(bool(list_rises(snapshot, shuffled, mentions)))
    print(
        f"A rise is listed in {np.mean(listed):.0%} of {len(listed)} weeks, and in {np.mean(false):.1%} of "
        f"{len(false)} shuffled ones. {np.mean(lasting):.0%} of {len(lasting)} rises last."
    )


def main() -> None:
    """Run the tasks."""
    tasks = {"forecasts": measure_forecasts, "alarms": measure_alarms}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("home", type=Path)
    parser.add_argument("--since", type=date.fromisoformat, default=date(2018, 4, 2), help="a Monday")
    parser.add_argument("--until", type=date.fromisoformat, default=date(2018, 12, 9), help="a Sunday")
    parser.add_argument("--tasks", nargs="+", choices=tasks, default=list(tasks))
    arguments = parser.parse_args()
    snapshot = open_engine(Settings(home=arguments.home)).knowledge
    period = Period(FIRST_DAY, arguments.until)
    boards = [select_questions(snapshot, snapshot.parse(name).cars[0], period) for name in CARS]
    origins = range(number_week(arguments.since), number_week(arguments.until) + 2 - WEEKS_AHEAD)
    for task in arguments.tasks:
        tasks[task](snapshot, boards, origins)


if __name__ == "__main__":
    main()
