"""Counts of askers by stretch of time, in which a member who posts many times counts once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from core.answering.knowledge import Knowledge
from core.answers import Period
from core.cars import Car
from core.index.postings import Rows

Counts = NDArray[np.int64]
Shares = NDArray[np.float64]


@dataclass(frozen=True)
class Questions:
    """Some rows of the index, each with its day, its car and its asker."""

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


def select_questions(knowledge: Knowledge, car: Car | None, period: Period) -> Questions:
    """Take the questions of a model, a brand or all cars, in either language, less adverts."""
    rows, posts = knowledge.index.rows, knowledge.index.posts
    openings = np.flatnonzero(posts["position"] == 0)
    marks = knowledge.mark_period(period) & rows["is_question"] & ~posts["worthless"][openings]
    if car:
        marks &= knowledge.mark_car(car)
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
