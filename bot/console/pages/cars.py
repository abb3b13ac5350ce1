"""A car's leading and rising problems, its topic map, and two cars' problems side by side."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from pydantic import BeforeValidator

from bot.console import Entry, Visit, Visiting, tiles
from bot.console.charts import Chart, Line, plot_shares, trace_spark
from bot.console.visit import link
from core.answers import Period, Source
from core.cars import Car
from core.insights.trends import (
    Rising,
    RisingTopic,
    compare_problems,
    find_rising,
    list_latest,
    survey_problems,
    weigh_topics,
)

MOST_LINES = 5  # more cannot be told apart in one chart
MOST_TITLES = 3
MOST_SUGGESTED = 6

Day = Annotated[date | None, BeforeValidator(lambda text: text or None)]  # a form sends an empty field too

router = APIRouter()
navigation = (Entry("/cars", "title", order=40, icon="car"),)


@dataclass(frozen=True, slots=True)
class Choice:
    """The car and the days that the filters name. `unknown` is what was typed, if it names no car."""

    car: Car | None
    unknown: str
    period: Period

    def link(self, path: str, **query: object) -> str:
        """Give the address of another view of the same car and days."""
        kept = {"car": self.car.key if self.car else "", "since": self.period.since, "until": self.period.until}
        return link(path, **kept | query)


@dataclass(frozen=True, slots=True)
class Rise:
    """A rising problem with its chart and its latest threads."""

    topic: RisingTopic
    chart: Chart
    sources: list[Source]


def read_choice(visit: Visiting, car: str = "", since: Day = None, until: Day = None) -> Choice:
    """Read the filters. Days given the wrong way round are put in order."""
    found = visit.find_car(car)
    period = Period(until, since) if since and until and since > until else Period(since, until)
    return Choice(found, "" if found else car.strip(), period)


Chosen = Annotated[Choice, Depends(read_choice)]


def _render(visit: Visit, template: str, choice: Choice, **values: Any) -> Response:
    name = choice.car.say(visit.language) if choice.car else visit.say("any_car")
    suggested = list(visit.offer_cars().items())[:MOST_SUGGESTED]
    return visit.render(template, choice=choice, name=name, suggested=suggested, **values)


def _draw_rise(visit: Visit, rising: Rising, topic: RisingTopic) -> Rise:
    shares = [share if askers else None for share, askers in zip(topic.series, rising.weekly_askers, strict=True)]
    labels = [monday.isoformat()[5:] for monday in (*rising.weeks, *rising.coming_weeks)]
    recent = range(rising.weeks.index(rising.since), len(rising.weeks))
    sources = list_latest(visit.snapshot, topic, visit.language, MOST_TITLES)
    return Rise(topic, plot_shares(labels, [Line(topic.label, shares, topic.forecast, bridged=True)], recent), sources)


@router.get("/cars")
def show_problems(visit: Visiting, choice: Chosen) -> Response:
    """Show a car's leading problems, how they move, and which are rising."""
    if choice.unknown:
        return _render(visit, "cars.html", choice)
    snapshot = visit.snapshot
    overview = survey_problems(snapshot, choice.car, visit.language, choice.period)
    # A rise is measured against the weeks before it, which the first day must not cut off.
    rising = find_rising(snapshot, choice.car, visit.language, Period(until=choice.period.until))
    lines = [Line(problem.label, problem.series) for problem in overview.problems[:MOST_LINES]]
    chart = plot_shares(overview.timeline.labels, lines) if overview.timeline.drawn else None
    rises = [_draw_rise(visit, rising, topic) for topic in rising.topics]
    values = {"overview": overview, "chart": chart, "trace_spark": trace_spark, "rising": rising, "rises": rises}
    return _render(visit, "cars.html", choice, **values)


@router.get("/cars/map")
def show_map(visit: Visiting, choice: Chosen) -> Response:
    """Show the topic map, weighed by a car's questions."""
    topics = [] if choice.unknown else weigh_topics(visit.snapshot, choice.car, visit.language, choice.period)
    return _render(visit, "cars_map.html", choice, tiles=tiles.lay_tiles(topics), picture=tiles)


@router.get("/cars/compare")
def show_comparison(visit: Visiting, choice: Chosen, other: str = "") -> Response:
    """Show two cars' problems side by side, as shares."""
    second, comparison = visit.find_car(other), None
    if choice.car and second and second != choice.car:
        comparison = compare_problems(visit.snapshot, (choice.car, second), visit.language, choice.period)
    rival = Choice(second, "" if second else other.strip(), choice.period)
    return _render(visit, "cars_compare.html", choice, rival=rival, comparison=comparison)
