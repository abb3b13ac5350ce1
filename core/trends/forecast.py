"""The forecast of a problem's share. benchmarks/trends.py holds the methods that it was chosen from."""

import numpy as np

from core.trends.counting import Counts, Shares

WEEKS_AHEAD = 4
HALF_LIFE_WEEKS = 2  # the best of 1 to 6 on the first quarter of the backtest


def forecast_shares(counts: Counts | Shares, askers: Counts) -> Shares:
    """Expect each column's share to be its share so far, with older weeks weighing ever less. A row is a week."""
    weights = 0.5 ** (np.arange(len(askers))[::-1] / HALF_LIFE_WEEKS)
    shares: Shares = weights @ counts / (weights @ askers or 1)
    return shares
