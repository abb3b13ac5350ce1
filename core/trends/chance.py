"""Whether a rise is beyond chance."""

import numpy as np
from scipy import special

from core.index.postings import Marks
from core.trends.counting import Shares, Tally, divide

FALSE_DISCOVERY_RATE = 0.1  # a bound: tests on small counts stay well below it, as docs/trends.md measures
SINGLE_TEST_LEVEL = 0.05  # for a second look at one problem
FEWEST_MEMBERS = 4  # who raise a problem: fewer could be one owner's friends
LEAST_RISE = 1.5  # times the earlier share: on a busy board, smaller rises are beyond chance and of no interest


def measure_chance(recent: Tally, earlier: Tally) -> Shares:
    """Give each problem's chance of so many of its askers being recent ones, if its share of each car were steady.

    A slot is a car. Each asker is recent with the chance that any asker of that car is, so that a brand's problem
    does not rise merely because one model's board grew. The binomial tail errs on the safe side of the exact one.
    """
    counts, seen = recent.counts + earlier.counts, recent.counts.sum(axis=0)
    totals = counts.sum(axis=0)
    expected = divide(recent.askers, recent.askers + earlier.askers) @ counts
    chances: Shares = special.bdtrc(seen - 1, totals, np.minimum(expected / np.maximum(totals, 1), 1))
    return chances


def find_threshold(chances: Shares) -> float:
    """Give the greatest chance that counts as a discovery among so many tests (Benjamini and Hochberg), or 0."""
    ordered = np.sort(chances)
    passing = ordered <= FALSE_DISCOVERY_RATE * np.arange(1, len(ordered) + 1) / max(len(ordered), 1)
    return float(ordered[passing].max(initial=0))


def mark_large_rises(recent: Tally, earlier: Tally) -> Marks:
    """Mark the problems that enough members raise, and whose share has grown enough to matter."""
    now, before = recent.counts.sum(axis=0), earlier.counts.sum(axis=0)
    marks: Marks = (now >= FEWEST_MEMBERS) & (now * earlier.askers.sum() >= LEAST_RISE * before * recent.askers.sum())
    return marks
