"""A car's leading and rising problems, its topic map, two cars side by side, and the threads behind each number."""

import math
from itertools import chain
from typing import Any

from fastapi import APIRouter, Response

from bot.console import Entry, Visit, Visiting, tiles
from bot.console.charts import trace_spark
from bot.console.pages.cars import export
from bot.console.pages.cars.choice import Choice, Chosen, Rival
from bot.console.pages.cars.report import compare, draw_course, find_rises
from bot.console.pages.cars.threads import Counting, name_counted, read_listed
from core.insights.trends import list_counted, survey_problems, weigh_topics

MOST_SUGGESTED = 6
LISTED_A_PAGE = 50

router = APIRouter()
router.include_router(export.router)
navigation = (Entry("/cars", "title", order=40, icon="car"),)


def _render(visit: Visit, template: str, choice: Choice, **values: Any) -> Response:
    suggested = list(visit.offer_cars().items())[:MOST_SUGGESTED]
    return visit.render(template, choice=choice, name=choice.say(visit), suggested=suggested, **values)


@router.get("/cars")
def show_problems(visit: Visiting, choice: Chosen) -> Response:
    """Show a car's leading problems, how they move, and which are rising."""
    if choice.unknown:
        return _render(visit, "cars.html", choice)
    overview = survey_problems(visit.snapshot, choice.car, visit.language, choice.period)
    chart, (rising, rises) = draw_course(choice, overview), find_rises(visit, choice)
    values = {"overview": overview, "chart": chart, "trace_spark": trace_spark, "rising": rising, "rises": rises}
    return _render(visit, "cars.html", choice, **values)


@router.get("/cars/map")
def show_map(visit: Visiting, choice: Chosen) -> Response:
    """Show the topic map, weighed by a car's threads."""
    topics = [] if choice.unknown else weigh_topics(visit.snapshot, choice.car, visit.language, choice.period)
    return _render(visit, "cars_map.html", choice, tiles=tiles.lay_tiles(topics), picture=tiles)


@router.get("/cars/compare")
def show_comparison(visit: Visiting, choice: Chosen, rival: Rival) -> Response:
    """Show two cars' problems side by side, as shares."""
    return _render(visit, "cars_compare.html", choice, rival=rival, comparison=compare(visit, choice, rival))


@router.get("/cars/threads")
def show_threads(visit: Visiting, choice: Chosen, counted: Counting, page: int = 1) -> Response:
    """List the threads behind a number, with an entry for each that it counts."""
    groups = [] if choice.unknown else list_counted(visit.snapshot, choice.car, choice.period, counted)
    pages = max(math.ceil(len(groups) / LISTED_A_PAGE), 1)
    page = min(max(page, 1), pages)
    start = (page - 1) * LISTED_A_PAGE
    shown = [group[:LISTED_A_PAGE] for group in groups[start : start + LISTED_A_PAGE]]
    listed = read_listed(visit, chain(*shown), counted)
    entries = [own for group in shown if (own := [listed[row] for row in group if row in listed])]
    counts = {"count": len(groups), "threads": sum(map(len, groups)), "start": start, "page": page, "pages": pages}
    subject = name_counted(visit, counted)
    return _render(visit, "cars_threads.html", choice, counted=counted, subject=subject, entries=entries, **counts)
