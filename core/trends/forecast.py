"""The forecast of a problem's share. benchmarks/trends.py holds the methods that it was chosen from."""

from core.trends.counting import Counts, Shares, divide

WEEKS_AHEAD = 4
AVERAGED_WEEKS = 4


def forecast_shares(counts: Counts, askers: Counts) -> Shares:
    """Expect each column's share in the coming weeks to be its share over the last few, a row being a week."""
    return divide(counts[-AVERAGED_WEEKS:].sum(axis=0), askers[-AVERAGED_WEEKS:].sum())
