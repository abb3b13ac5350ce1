"""The weeks that are compared. A week runs from Monday to Sunday, and is numbered from 1970."""

from datetime import date

import numpy as np
from numpy.typing import NDArray

from core.trends.counting import Counts

RECENT_WEEKS = 4  # one week holds too few questions on any one problem
EARLIER_WEEKS = 6 * RECENT_WEEKS  # whole stretches as long as the recent one, so that both are counted alike
ALL_WEEKS = RECENT_WEEKS + EARLIER_WEEKS
FEWEST_ASKERS = 10  # in the recent weeks and in the earlier ones: below it, hardly any rise could be told from chance
STRAY_SHARE = 0.02  # of a car's questions: so few, after its board has ended, do not move the last week
LEAST_VOLUME = 0.1  # of the usual week's: below it, a week comes after the board's end

_FIRST_MONDAY = date(1969, 12, 29)


def number_weeks(days: NDArray[np.datetime64]) -> Counts:
    """Give each day its week's number."""
    weeks: Counts = (days - np.datetime64(_FIRST_MONDAY)).astype(np.int64) // 7
    return weeks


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
