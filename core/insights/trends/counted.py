"""The threads behind a count."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.answering.snapshot import Snapshot
from core.answers import Period
from core.cars import Car
from core.index.notes import OPENING_LENGTH
from core.index.postings import RowMask, Rows
from core.insights.trends.faults import mark_faults
from core.insights.trends.leading import number_monthly
from core.insights.trends.problems import Counts, Problem, Questions, find_mentions, number_askers, select_questions
from core.insights.trends.rising import RECENT_WEEKS, number_week, number_weeks
from core.insights.trends.topics import assign_topics
from core.text.lexicon import Lexicon
from core.text.words import fold

Unit = Literal["thread", "member", "month", "weeks"]

_SENTENCE_END = re.compile(r"(?<=[。！？\n])|(?<=[.!?])\s")


@dataclass(frozen=True, slots=True)
class Counted:
    """Which of a car's threads a number counts, and as what.

    The unit is each thread, each member, each member once a month, or once a model in four weeks from the first day.
    """

    unit: Unit = "thread"
    problem: Problem | None = None
    part: str | None = None
    topic: int | None = None
    faults: bool = False


def _mark_counted(snapshot: Snapshot, rows: Rows, counted: Counted) -> RowMask:
    marks = mark_faults(snapshot)[rows] if counted.faults else np.ones(len(rows), bool)
    if counted.part:
        marks &= snapshot.index.questions.mark(f"={counted.part}")[rows]
    if counted.topic is not None:
        marks &= assign_topics(snapshot, rows).owners == counted.topic
    if counted.problem:
        mentions = find_mentions(snapshot, rows)
        columns = [at for at, problem in enumerate(mentions.problems) if problem == counted.problem]
        marks &= mentions.marks[:, columns].sum(axis=1) > 0
    return marks


def _number_units(questions: Questions, unit: Unit, period: Period) -> Counts:
    if unit == "month":
        return number_monthly(questions)
    askers = np.arange(len(questions)) if unit == "thread" else number_askers(questions.members)
    if unit != "weeks" or not period.since:
        return askers
    stretches = (number_weeks(questions.days) - number_week(period.since)) // RECENT_WEEKS
    return np.unique(np.stack([askers, stretches, questions.cars]), axis=1, return_inverse=True)[1].ravel()


def list_counted(snapshot: Snapshot, car: Car | None, period: Period, counted: Counted) -> list[list[int]]:
    """List the rows behind a number, newest first. Rows that count as one stand together."""
    questions = select_questions(snapshot, car, period)
    questions = questions.take(_mark_counted(snapshot, questions.rows, counted))
    order = np.argsort(questions.days.astype(np.int64), kind="stable")[::-1]  # an unknown day is the least number
    units, groups = _number_units(questions, counted.unit, period), dict[int, list[int]]()
    for unit, row in zip(units[order].tolist(), questions.rows[order].tolist(), strict=True):
        groups.setdefault(unit, []).append(row)
    return list(groups.values())


def find_passage(body: str, counted: Counted, lexicon: Lexicon) -> str:
    """Give the sentence of an opening post that names what is counted, or else the post's start."""
    opening, wanted = body[:OPENING_LENGTH], counted.problem.symptom if counted.problem else counted.part
    sentences = _SENTENCE_END.split(opening) if wanted else ()
    naming = (each for each in sentences if any(wanted in found.term.lineage for found in lexicon.find(fold(each))))
    return next(naming, opening)
