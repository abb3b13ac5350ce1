"""Backtest forecasts of weekly shares, and measure how often a listed rise is false and how often it lasts.

    python benchmarks/trends.py HOME [--since 2018-04-02] [--until 2018-12-09] [--tasks forecasts alarms]

HOME is a built home that holds forums/autohome_titles_2018.csv.gz. Settings were chosen with
`--since 2018-01-01 --until 2018-04-01`.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view

from core.answering.snapshot import Snapshot
from core.answers import Period
from core.engine import open_engine
from core.index.topic_map import learn_topic_map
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
    FEWEST_MEMBERS,
    LEAST_RISE,
    MOST_TOPICS,
    RECENT_WEEKS,
    SINGLE_TEST_LEVEL,
    WEEKS_AHEAD,
    Window,
    choose_rising,
    forecast_shares,
    mark_large_rises,
    measure_chance,
    number_weeks,
    open_window,
)
from core.settings import Settings

CARS = ("博越", "思域", "荣威RX5")
FIRST_DAY = date(2017, 8, 21)  # from here on each of the three boards is busy
COMMON_PROBLEMS = 20  # of each car, as many as there are LDA topics
LSTM_SIZE, LSTM_WEEKS, LSTM_BATCH, LSTM_SEEDS, REFIT_WEEKS = 16, 8, 128, 3, 12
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


Forecast = Callable[[Series], Shares]  # a column a topic; one row, or a row a coming week
Method = Callable[[Sequence[Series]], Forecast]


def average(weeks: int) -> Method:
    """Forecast the share over the last weeks."""
    return lambda _: lambda past: past.counts[-weeks:].sum(axis=0) / max(past.askers[-weeks:].sum(), 1)


class Lstm(torch.nn.Module):
    """Reads some weeks of shares, and gives the coming weeks' differences from their mean."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.lstm = torch.nn.LSTM(width, LSTM_SIZE, batch_first=True)
        self.head = torch.nn.Linear(LSTM_SIZE, WEEKS_AHEAD * width)

    def forward(self, past: torch.Tensor) -> torch.Tensor:
        """Forecast a batch of shape (cases, weeks, topics), which is scaled as counts' noise is."""
        level = past.mean(dim=1, keepdim=True)
        scale = (level + 1e-3).sqrt() / 10
        ahead: torch.Tensor = self.head(self.lstm((past - level) / scale)[0][:, -1])
        return (level + scale * ahead.view(len(past), WEEKS_AHEAD, -1)).clamp(min=0)


def fit_lstm(history: Sequence[Series], together: bool, steps: int) -> Forecast:
    """Fit LSTMs to all topics as one vector, as the paper does, or to one topic at a time, and average them."""

    def arrange(windows: Shares) -> torch.Tensor:
        cases = torch.tensor(windows, dtype=torch.float32)
        return cases.transpose(1, 2) if together else cases.reshape(-1, windows.shape[-1], 1)

    cases = torch.cat([arrange(sliding_window_view(s.shares, LSTM_WEEKS + WEEKS_AHEAD, axis=0)) for s in history])
    models = []
    for seed in range(LSTM_SEEDS):
        torch.manual_seed(seed)
        models.append(model := Lstm(cases.shape[-1]))
        optimizer = torch.optim.AdamW(model.parameters(), 3e-3, weight_decay=0.1)
        for _ in range(steps):
            batch = cases[torch.randint(len(cases), (LSTM_BATCH,))]
            optimizer.zero_grad()
            torch.autograd.backward((100 * (model(batch[:, :LSTM_WEEKS]) - batch[:, LSTM_WEEKS:])).square().mean())
            optimizer.step()

    def forecast(past: Series) -> Shares:
        with torch.no_grad():
            ahead = torch.stack([model(arrange(past.shares[-LSTM_WEEKS:].T[None])) for model in models]).mean(dim=0)
        shares: Shares = (ahead[0] if together else ahead[..., 0].T).numpy()
        return shares

    return forecast


METHODS: dict[str, Method] = {
    "last week": average(1),
    "moving average, 4 weeks": average(4),
    "moving average, 8 weeks": average(8),
    "default (weighted average)": lambda _: lambda past: forecast_shares(past.counts, past.askers),
    "LSTM, all topics at once": partial(fit_lstm, together=True, steps=20),
    "LSTM, a topic at a time": partial(fit_lstm, together=False, steps=100),
}


def number_week(day: date) -> int:
    """Count the weeks from the first."""
    first, week = number_weeks(np.array([FIRST_DAY, day], "M8[D]"))
    return int(week - first)


def place_weeks(questions: Questions) -> Counts:
    """Give each question its week, counted from the first."""
    return (questions.days - np.datetime64(FIRST_DAY)).astype(np.int64) // 7


def count_topics(snapshot: Snapshot, boards: Sequence[Questions], start: int, weeks: int) -> list[Series]:
    """Fit LDA to the questions before the test, and share each question out among the topics of its terms."""
    terms = [snapshot.index.table["terms"].take(board.rows).to_pylist() for board in boards]
    earlier = np.concatenate([board.rows[place_weeks(board) < start] for board in boards])
    topics = learn_topic_map(snapshot.index.table["terms"].take(earlier).to_pylist()).topics
    chances = {word: np.array([topic.get(word, 0) for topic in topics]) for topic in topics for word in topic}
    series = []
    for board, questions in zip(boards, terms, strict=True):
        counts, askers = np.zeros((weeks, len(topics))), np.zeros(weeks, np.int64)
        for own, week in zip(questions, place_weeks(board), strict=True):
            if known := [
                chances[word] / chances[word].sum() for word in own if word in chances and chances[word].any()
            ]:
                counts[week] += sum(known) / len(known)
                askers[week] += 1
        series.append(Series(counts, askers))
    return series


def count_problems(board: Questions, mentions: Mentions, weeks: int) -> Series:
    """Count each problem's askers by week."""
    tally = count_askers(number_askers(board.members), place_weeks(board), weeks, mentions.marks)
    return Series(tally.counts.astype(float), tally.askers)


def backtest(method: Method, series: Sequence[Series], origins: range) -> Shares:
    """Forecast from each week with only the weeks before it, and give the errors in percentage points."""
    errors = []
    for origin in origins:
        if (origin - origins[0]) % REFIT_WEEKS == 0:
            forecast = method([one.cut(origin) for one in series])
        errors += [forecast(one.cut(origin)) - one.shares[origin : origin + WEEKS_AHEAD] for one in series]
    return 100 * np.array(errors)


def measure_forecasts(snapshot: Snapshot, boards: Sequence[Questions], origins: range) -> None:
    """Print each method's errors on LDA topics and on the commonest problems."""
    start, weeks = origins[0], origins[-1] + WEEKS_AHEAD
    problems = [count_problems(board, find_mentions(snapshot, board.rows), weeks) for board in boards]
    common = [replace(s, counts=s.counts[:, np.argsort(-s.counts[:start].sum(0))[:COMMON_PROBLEMS]]) for s in problems]
    for target, series in {"LDA topics": count_topics(snapshot, boards, start, weeks), "problems": common}.items():
        for name, method in METHODS.items():
            errors = backtest(method, series, origins)
            print(f"{target:12}{name:28}MAE {np.abs(errors).mean():.3f}  RMSE {np.sqrt(np.square(errors).mean()):.3f}")


def list_rises(snapshot: Snapshot, window: Window, mentions: Mentions) -> dict[str, list[int]]:
    """List the rising problems by our test and by two simpler rules."""
    tallies = window.compare(mentions.marks)
    chances, large = measure_chance(*tallies), mark_large_rises(*tallies)
    ordered = [column for column in np.argsort(chances).tolist() if large[column]]
    return {
        f"{LEAST_RISE} times the share, {FEWEST_MEMBERS} members": ordered[:MOST_TOPICS],
        f"and p < {SINGLE_TEST_LEVEL}": [column for column in ordered if chances[column] < SINGLE_TEST_LEVEL][
            :MOST_TOPICS
        ],
        "default": choose_rising(window, mentions, tallies, snapshot.lexicon),
    }


def measure_alarms(snapshot: Snapshot, boards: Sequence[Questions], origins: range) -> None:
    """Print how often each rule lists a rise when the dates are shuffled, and how many of its real ones last."""
    random, first = np.random.default_rng(0), int(number_weeks(np.array([FIRST_DAY], "M8[D]"))[0])
    false, listed, lasting = (defaultdict[str, list[bool]](list) for _ in range(3))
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
            for rule, columns in list_rises(snapshot, window, mentions).items():
                listed[rule].append(bool(columns))
                lasting[rule] += [after.get(mentions.problems[c], 0) > LEAST_RISE * before[c] for c in columns]
            for _ in range(SHUFFLES):
                shuffled = replace(window, weeks=random.permutation(window.weeks))
                for rule, columns in list_rises(snapshot, shuffled, mentions).items():
                    false[rule].append(bool(columns))
    for rule in listed:
        print(
            f"{rule:32}lists in {np.mean(listed[rule]):.0%} of {len(listed[rule])} weeks, "
            f"{np.mean(false[rule]):.1%} of {len(false[rule])} shuffled; "
            f"{np.mean(lasting[rule]):.0%} of {len(lasting[rule])} rises last"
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
    torch.set_num_threads(1)
    engine = open_engine(Settings(home=arguments.home))
    period = Period(FIRST_DAY, arguments.until)
    boards = [select_questions(engine.knowledge, engine.knowledge.parse(name).cars[0], period) for name in CARS]
    origins = range(number_week(arguments.since), number_week(arguments.until) + 2 - WEEKS_AHEAD)
    for task in arguments.tasks:
        tasks[task](engine.knowledge, boards, origins)


if __name__ == "__main__":
    main()
