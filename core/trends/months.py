"""The months, or on a quiet board the quarters, over which shares are drawn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.trends.counting import Counts

FEWEST_QUESTIONS = 5  # behind one point of a line
USUAL_QUESTIONS = 10  # in a month: with fewer, quarters are drawn
LEAST_VOLUME = 0.05  # of the busiest month: quieter ones, before and after a board's life, are not drawn
MOST_POINTS = 36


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
