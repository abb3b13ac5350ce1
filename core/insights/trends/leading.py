"""A car's leading problems and how they move by month, and two cars' side by side."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from core.answering.snapshot import ALWAYS, Snapshot
from core.answers import Period
from core.cars import Car
from core.index.postings import Rows
from core.insights.trends.faults import mark_faults
from core.insights.trends.problems import (
    Counts,
    Mentions,
    Problem,
    Questions,
    Tally,
    count_askers,
    divide,
    find_mentions,
    mark_tokens,
    number_askers,
    rank_problems,
    select_questions,
)
from core.insights.trends.rising import FEWEST_ASKERS, find_threshold, mark_large_rises, measure_chance
from core.insights.trends.rules import read_rules
from core.language import Language

FEWEST_QUESTIONS = 5  # behind one point of a line
USUAL_QUESTIONS = 10  # in a month: with fewer, quarters are drawn
LEAST_VOLUME = 0.05  # of the busiest month: quieter ones, before and after a board's life, are not drawn
MOST_POINTS = 36

MOST_DETAILS = 3
MOST_PARTS = 6
FEWEST_MENTIONS = 2  # one is no pattern
FEWEST_AT_A_PART = 3  # posts also name parts in passing, and two may do so alike
MOST_BESIDE = 0.5  # of a place's threads: where more also name a commoner place, the symptom is likelier that one's


@dataclass(frozen=True)
class Timeline:
    """Stretches of one month or three, numbered from 1970, and whether each has enough questions to be drawn."""

    months: int
    stretches: range = range(0)
    drawn: tuple[bool, ...] = ()

    @property
    def labels(self) -> list[str]:
        """Each stretch's name, as "2018-02" or "2018 Q1"."""
        starts = (divmod(stretch * self.months + 1970 * 12, 12) for stretch in self.stretches)
        return [f"{year}-{month + 1:02}" if self.months == 1 else f"{year} Q{month // 3 + 1}" for year, month in starts]

    @property
    def periods(self) -> list[Period]:
        """Each stretch's first and last day."""
        starts = (np.datetime64(stretch * self.months, "M") for stretch in self.stretches)
        return [Period(start.item(), ((start + self.months).astype("M8[D]") - 1).item()) for start in starts]

    def place(self, days: NDArray[np.datetime64]) -> Counts:
        """Give each day its stretch's place, or the place after the last if it has none."""
        places = number_months(days) // self.months - self.stretches.start
        return np.where(np.isnat(days) | (places < 0) | (places > len(self.drawn)), len(self.drawn), places)


def number_months(days: NDArray[np.datetime64]) -> Counts:
    """Number each day's month from 1970. All unknown days have one number, far from any other."""
    return np.where(np.isnat(days), np.iinfo(np.int32).min, days.astype("M8[M]").astype(np.int64))


def _lay_out(months: Counts, length: int) -> Timeline:
    stretches, volumes = np.unique(months // length, return_counts=True)
    full = stretches[volumes >= max(FEWEST_QUESTIONS, LEAST_VOLUME * volumes.max(initial=0))]
    full = full[np.isin(full - 1, full) | np.isin(full + 1, full)]  # a point alone makes no line
    shown = full[full > full.max(initial=np.iinfo(np.int32).min) - MOST_POINTS].tolist()
    if not shown:
        return Timeline(length)
    span = range(shown[0], shown[-1] + 1)
    return Timeline(length, span, tuple(stretch in shown for stretch in span))


def choose_timeline(days: NDArray[np.datetime64]) -> Timeline:
    """Choose the stretches for some questions' days. There are none unless a line can be drawn."""
    months = number_months(days[~np.isnat(days)])
    monthly, quarterly = _lay_out(months, 1), _lay_out(months, 3)
    volumes = np.unique(months, return_counts=True)[1]
    is_busy = bool(monthly.drawn) and np.median(np.repeat(volumes, volumes)) >= USUAL_QUESTIONS
    return monthly if is_busy or not quarterly.drawn else quarterly


@dataclass(frozen=True, slots=True)
class Detail:
    """A kind or a place of a leading problem."""

    problem: Problem
    label: str
    words: str
    count: int


@dataclass(frozen=True, slots=True)
class Leading:
    """A leading problem. Its count is of members, each once a month."""

    problem: Problem
    label: str
    words: str
    count: int
    share: float
    series: tuple[float | None, ...]  # over the timeline, and None where too few asked
    details: tuple[Detail, ...]


@dataclass(frozen=True, slots=True)
class Part:
    """A part, and how many of the threads that report a fault name it."""

    key: str
    label: str
    count: int
    share: float


@dataclass(frozen=True, slots=True)
class Overview:
    """What a car's members ask about or report. `questions` and `faults` count threads."""

    questions: int
    faults: int
    askers: int
    days: tuple[date, date] | None  # of the first and the last question
    timeline: Timeline
    problems: tuple[Leading, ...]
    parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Contrast:
    """One problem of two cars. `higher` is the place of the car with the greater share, if it is clearly so."""

    problem: Problem
    label: str
    words: str
    counts: tuple[int, ...]
    shares: tuple[float, ...]
    higher: int | None


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two cars' askers and problems. It lists no problems where either has too few askers."""

    askers: tuple[int, ...]
    problems: tuple[Contrast, ...] = ()

    @property
    def too_few(self) -> bool:
        """Whether a car has too few askers for its shares to mean anything."""
        return min(self.askers) < FEWEST_ASKERS


def number_monthly(questions: Questions) -> Counts:
    """Give one number to the questions of one member in one month."""
    months, places = np.unique(number_months(questions.days), return_inverse=True)
    return number_askers(questions.members) * len(months) + places


def _count_monthly(questions: Questions, marks: sparse.csc_array, timeline: Timeline) -> Tally:
    """Count each member once a month, in a slot for each stretch of a timeline and a last one for the rest."""
    return count_askers(number_monthly(questions), timeline.place(questions.days), len(timeline.drawn) + 1, marks)


def _rank_parts(snapshot: Snapshot, faults: Rows, language: Language) -> tuple[Part, ...]:
    """Rank the parts that faults name, since "the gearbox failed" has no symptom to be ranked by."""
    lexicon, keys = snapshot.lexicon, snapshot.overlays.load(read_rules).list_counted(snapshot.lexicon, "part")
    counts = mark_tokens(snapshot.index.questions, [f"={key}" for key in keys], faults).sum(axis=0)
    return tuple(
        Part(keys[at], lexicon.label(keys[at], language), count, count / len(faults))
        for at in np.argsort(-counts, kind="stable")[:MOST_PARTS].tolist()
        if (count := int(counts[at])) >= FEWEST_MENTIONS
    )


def _drop_passing(mentions: Mentions, columns: list[int]) -> list[int]:
    """Leave out a place that stands mostly beside a commoner one, as the lights do in tales of a slipping gearbox."""
    kept, taken = [], np.zeros(mentions.marks.shape[0], bool)
    for column in columns:
        if mentions.problems[column].part:
            own = mentions.list_questions(column)
            if taken[own].mean() > MOST_BESIDE:
                continue
            taken[own] = True
        kept.append(column)
    return kept


def survey_problems(snapshot: Snapshot, car: Car | None, language: Language, period: Period = ALWAYS) -> Overview:
    """Rank the problems of a model, a brand or all cars, and follow them through time."""
    lexicon, questions = snapshot.lexicon, select_questions(snapshot, car, period)
    mentions, timeline = find_mentions(snapshot, questions.rows), choose_timeline(questions.days)
    tally = _count_monthly(questions, mentions.marks, timeline)
    counts, askers = tally.counts.sum(axis=0), int(tally.askers.sum())

    def name(column: int) -> tuple[Problem, str, str, int]:
        problem = mentions.problems[column]
        return problem, problem.say(lexicon, language), problem.spell(lexicon, language), int(counts[column])

    def describe(column: int, narrower: list[int]) -> Leading:
        (problem, label, words, count), shares = name(column), divide(tally.counts[:, column], tally.askers).tolist()
        series = tuple(shares[place] if drawn else None for place, drawn in enumerate(timeline.drawn))
        sure = [at for at in narrower if not mentions.problems[at].part or counts[at] >= FEWEST_AT_A_PART]
        details = [detail for at in _drop_passing(mentions, sure) if (detail := Detail(*name(at))).label != label]
        return Leading(problem, label, words, count, count / askers, series, tuple(details[:MOST_DETAILS]))

    ranked = rank_problems(mentions, np.where(counts >= FEWEST_MENTIONS, counts, 0.0), lexicon)
    days = questions.days[~np.isnat(questions.days)]
    span = (days.min().item(), days.max().item()) if len(days) else None
    faults, problems = questions.rows[mark_faults(snapshot)[questions.rows]], map(describe, ranked, ranked.values())
    parts = _rank_parts(snapshot, faults, language)
    return Overview(len(questions), len(faults), askers, span, timeline, tuple(problems), parts)


def compare_problems(
    snapshot: Snapshot, cars: tuple[Car, Car], language: Language, period: Period = ALWAYS
) -> Comparison:
    """Set two cars' leading problems side by side, each as a share of that car's own askers."""
    lexicon, sides = snapshot.lexicon, [select_questions(snapshot, car, period) for car in cars]
    rows = np.union1d(*(side.rows for side in sides))
    mentions = find_mentions(snapshot, rows)
    first, second = (_count_monthly(s, mentions.marks[np.searchsorted(rows, s.rows)], Timeline(1)) for s in sides)
    counts, askers = np.concatenate([first.counts, second.counts]), np.concatenate([first.askers, second.askers])
    if (comparison := Comparison(tuple(askers.tolist()))).too_few:
        return comparison
    shares = divide(counts, askers[:, None])
    columns = list(rank_problems(mentions, shares.sum(axis=0) * (counts.max(axis=0) >= FEWEST_MENTIONS), lexicon))
    chances = 2 * np.minimum(measure_chance(first, second), measure_chance(second, first))
    large = mark_large_rises(first, second) | mark_large_rises(second, first)
    differing = large & (chances <= find_threshold(chances[columns]))
    contrasts = (
        Contrast(
            problem=mentions.problems[column],
            label=mentions.problems[column].say(lexicon, language),
            words=mentions.problems[column].spell(lexicon, language),
            counts=tuple(counts[:, column].tolist()),
            shares=tuple(shares[:, column].tolist()),
            higher=int(shares[:, column].argmax()) if differing[column] else None,
        )
        for column in columns
    )
    return Comparison(comparison.askers, tuple(contrasts))
