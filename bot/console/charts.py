"""Line charts of shares over weeks or months, laid out for `templates/charts.html`.

    chart = plot_shares(["2018-01", "2018-02"], [Line("Civic", [0.04, None])])

    {% block head %}{{ charts.styles() }}{% endblock %}   after {% import "charts.html" as charts with context %}
    {{ charts.lines(chart, t("what_it_shows")) }}

Places are percentages of the plot, so that a chart fills any width while its text keeps its size.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

TONES = 8  # the classes c0 to c7
MOST_STEPS = 4  # between grid lines
MOST_LABELS = 6  # along the time axis
LOWEST_TOP = 0.004  # so that the grid lines of a flat chart still differ at one decimal


@dataclass(frozen=True, slots=True)
class Line:
    """A share for each of a chart's first labels, None where it is unknown, and a dashed forecast for the rest."""

    name: str
    shares: Sequence[float | None]
    forecast: Sequence[float] = ()
    bridged: bool = False  # drawn straight across what is unknown
    links: Sequence[str] = ()  # to what is behind each share


@dataclass(frozen=True, slots=True)
class Stroke:
    """A line as it is drawn. `values` are its shares and then its forecast."""

    name: str
    tone: str
    path: str
    dashed: str
    values: tuple[float | None, ...]
    heights: tuple[float | None, ...]
    bridged: bool
    links: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Column:
    """One label's strip of the plot."""

    label: str
    left: float
    middle: float
    named: bool  # on the axis
    marked: bool
    forecast: bool


@dataclass(frozen=True, slots=True)
class Chart:
    """What the template draws. `grid` has each grid line's height and text."""

    columns: tuple[Column, ...]
    column_width: float
    grid: tuple[tuple[float, str], ...]
    strokes: tuple[Stroke, ...]


def choose_step(highest: float) -> float:
    """Give the least round step of which a few reach a value."""
    least = max(highest, LOWEST_TOP) / MOST_STEPS
    power: float = 10.0 ** math.floor(math.log10(least))
    return next(power * digit for digit in (1, 2, 2.5, 5, 10) if power * digit >= least * (1 - 1e-9))


def trace(points: Iterable[tuple[float, float | None]]) -> str:
    """Write an SVG path that breaks where a height is unknown. A point alone becomes a dot."""
    runs = (list(run) for known, run in groupby(points, lambda point: point[1] is not None) if known)
    return "".join("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in run) + "h0" for run in runs)


def trace_spark(shares: Sequence[float | None]) -> str:
    """Write the path of a line that fills a square of 100 from its zero to its peak."""
    top = max((share for share in shares if share), default=1)
    step = 100 / max(len(shares) - 1, 1)
    return trace((step * at, None if share is None else 100 * (1 - share / top)) for at, share in enumerate(shares))


def plot_shares(labels: Sequence[str], lines: Sequence[Line], marked: range = range(0)) -> Chart:
    """Lay lines out over evenly spaced labels, from zero up. The `marked` labels get a shaded background."""
    highest = max((value for line in lines for value in (*line.shares, *line.forecast) if value), default=0)
    step = choose_step(highest)
    steps = max(math.ceil(highest / step - 1e-9), 1)
    width, every = 100 / max(len(labels), 1), math.ceil(len(labels) / MOST_LABELS)
    known = max((len(line.shares) for line in lines), default=len(labels))
    columns = tuple(
        Column(label, round(at * width, 2), round((at + 0.5) * width, 2), at % every == 0, at in marked, at >= known)
        for at, label in enumerate(labels)
    )

    def draw(place: int, line: Line) -> Stroke:
        values = (*line.shares, *line.forecast)
        values += (None,) * (len(labels) - len(values))
        heights = tuple(None if value is None else round(100 * (1 - value / (step * steps)), 2) for value in values)
        points = [(column.middle, height) for column, height in zip(columns, heights, strict=True)]
        dashed = trace(points[max(len(line.shares) - 1, 0) :]) if line.forecast else ""
        solid = trace(point for point in points[: len(line.shares)] if point[1] is not None or not line.bridged)
        return Stroke(line.name, f"c{place % TONES}", solid, dashed, values, heights, line.bridged, tuple(line.links))

    grid = tuple((round(100 * (1 - at / steps), 2), f"{100 * step * at:g}%") for at in range(steps + 1))
    return Chart(columns, round(width, 2), grid, tuple(draw(place, line) for place, line in enumerate(lines)))
