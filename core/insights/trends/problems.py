"""What counts as a problem, how many members raise it in a stretch of time, and which lead a list."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from core.answering.demands import MOST_OVERLAP
from core.answering.snapshot import Snapshot
from core.answers import Period
from core.cars import Car
from core.index.postings import Postings, Rows
from core.insights.trends.faults import mark_faults
from core.insights.trends.rules import read_rules
from core.language import Language
from core.text.lexicon import Lexicon

MOST_PROBLEMS = 12
MOST_CANDIDATES = 200  # the commonest problems, of which the leading ones are the first few that differ

Counts = NDArray[np.int64]
Shares = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Problem:
    """A symptom's key, and the key of the part that shows it."""

    symptom: str
    part: str | None = None

    @property
    def keys(self) -> tuple[str, ...]:
        """The lexicon keys, as a demand's id lists them."""
        return (self.symptom, self.part) if self.part else (self.symptom,)

    def say(self, lexicon: Lexicon, language: Language) -> str:
        """Name the problem for a user."""
        symptom = lexicon.label(self.symptom, language)
        part = lexicon.label(self.part, language) if self.part else ""
        return symptom if part in symptom else f"{part}{'' if language == 'zh' else ' '}{symptom}"

    def spell(self, lexicon: Lexicon, language: Language) -> str:
        """Give words to ask about the problem with."""
        return " ".join(lexicon.label(key, language) for key in reversed(self.keys))


@dataclass(frozen=True)
class Mentions:
    """Which of some questions name which problem: a row a question, a column a problem."""

    problems: tuple[Problem, ...]
    marks: sparse.csc_array

    def list_questions(self, problem: int) -> Rows:
        """Give the places of the questions that name one problem."""
        places: Rows = self.marks.indices[slice(*self.marks.indptr[problem : problem + 2])]
        return places


def mark_tokens(postings: Postings, tokens: Sequence[str], rows: Rows) -> sparse.csr_array:
    """Mark which of some rows hold which token, at a cost by the tokens' holders and not by the forum's size."""
    places = np.full(len(postings.lengths), -1, np.int32)
    places[rows] = np.arange(len(rows))
    holders = [postings.look_up(token)[0] for token in tokens]
    held = places[np.concatenate([np.empty(0, np.intp), *holders])]
    columns = np.repeat(np.arange(len(tokens)), [len(own) for own in holders])[held >= 0]
    return sparse.csr_array((np.ones(len(columns), np.int32), (held[held >= 0], columns)), (len(rows), len(tokens)))


def find_mentions(snapshot: Snapshot, rows: Rows) -> Mentions:
    """Find the problems that some rows' questions name. A clunk is also a noise, but a part counts as named."""
    rules, postings = snapshot.overlays.load(read_rules), snapshot.index.questions
    symptoms, parts = (rules.list_counted(snapshot.lexicon, kind) for kind in ("symptom", "part"))
    named = mark_tokens(postings, [f"#{key}" for key in symptoms], rows).tocoo()
    alone = np.array([key not in rules.vague for key in symptoms], bool)[named.col]
    placed = np.array([key in rules.vague or key in rules.placed for key in symptoms], bool)[named.col]
    beside = mark_tokens(postings, [f"={key}" for key in parts], rows)[named.row[placed]].tocoo()

    width = len(parts) + 1  # a problem's code is its symptom's place times this, plus its part's place from 1
    questions = np.concatenate([named.row[alone], named.row[placed][beside.row]])
    codes = np.concatenate([named.col[alone] * width, named.col[placed][beside.row] * width + beside.col + 1])
    found, columns = np.unique(codes, return_inverse=True)
    places = [None, *parts]
    problems = tuple(Problem(symptoms[code // width], places[code % width]) for code in found.tolist())
    cells = np.ones(len(questions), np.int32), (questions, columns)
    return Mentions(problems, sparse.csc_array(cells, (len(rows), len(problems))))


def rank_problems(mentions: Mentions, weights: Shares, lexicon: Lexicon) -> dict[int, list[int]]:
    """Give the columns of the weightiest problems, in order, each with the columns of its kinds and places.

    A problem with most of its questions in a weightier one is that one, narrowed or reworded.
    """
    problems = mentions.problems

    def rank(column: int) -> tuple[float, bool, int]:
        return -weights[column], problems[column].part is not None, len(lexicon.trace(problems[column].symptom))

    columns = sorted(np.flatnonzero(weights).tolist(), key=rank)[:MOST_CANDIDATES]
    marks = mentions.marks[:, columns]
    shared = (marks.T @ marks).toarray()
    leaders: dict[int, list[int]] = {}
    for place, column in enumerate(columns):
        holders = [leader for leader in leaders if shared[place, leader] > MOST_OVERLAP * shared[place, place]]
        if not holders:
            leaders[place] = []
        for holder in holders:
            if problems[columns[holder]].symptom in lexicon.trace(problems[column].symptom):
                leaders[holder].append(column)
    return {columns[leader]: leaders[leader] for leader in list(leaders)[:MOST_PROBLEMS]}


@dataclass(frozen=True)
class Questions:
    """Some rows of the index that ask something or state a fault, each with its day, its car and its asker."""

    rows: Rows
    days: NDArray[np.datetime64]
    cars: NDArray[np.int32]
    members: NDArray[np.uint64]  # 0 where the asker is unknown

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, chosen: NDArray[np.bool_]) -> "Questions":
        """Keep the marked questions."""
        return Questions(self.rows[chosen], self.days[chosen], self.cars[chosen], self.members[chosen])


@dataclass(frozen=True)
class Tally:
    """For each slot, how many members asked anything, and how many of them about each problem."""

    askers: Counts
    counts: Counts  # a row a slot, a column a problem


def select_questions(snapshot: Snapshot, car: Car | None, period: Period) -> Questions:
    """Take the questions and the statements of a fault of a model, a brand or all cars, less adverts."""
    rows, posts = snapshot.index.rows, snapshot.index.posts
    openings = np.flatnonzero(posts["position"] == 0)
    marks = snapshot.mark_period(period) & (rows["is_question"] | mark_faults(snapshot)) & ~posts["worthless"][openings]
    if car:
        marks &= snapshot.mark_car(car)
    chosen = np.flatnonzero(marks)
    return Questions(
        chosen, rows["time"][chosen].astype("M8[D]"), rows["car"][chosen], posts["member"][openings[chosen]]
    )


def number_askers(members: NDArray[np.uint64]) -> Counts:
    """Give each question its asker's number. Every unknown asker is someone else."""
    numbers = np.unique(members, return_inverse=True)[1]
    return np.where(members == 0, len(members) + np.arange(len(members)), numbers)


def count_askers(askers: Counts, slots: Counts, size: int, marks: sparse.csc_array) -> Tally:
    """Count the distinct askers in each of `size` slots, in all and for each column of `marks`."""
    stride = int(askers.max(initial=0)) + 1
    visits, visit_of = np.unique(slots * stride + askers, return_inverse=True)
    cells, width = marks.tocoo(), marks.shape[1]
    visit, column = np.divmod(np.unique(visit_of[cells.row] * width + cells.col), max(width, 1))
    counts = np.bincount(visits[visit] // stride * width + column, minlength=size * width)
    return Tally(np.bincount(visits // stride, minlength=size), counts.reshape(size, width))


def divide(counts: Counts, askers: Counts) -> Shares:
    """Give shares, which are 0 where nobody asked."""
    return counts / np.maximum(askers, 1)
