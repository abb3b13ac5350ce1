"""Each table of the pages on cars as a CSV file."""

from collections.abc import Iterable, Sequence
from http import HTTPStatus
from itertools import chain

from fastapi import APIRouter, Depends, HTTPException, Response

from bot.console import Visit, Visiting
from bot.console.pages.cars.choice import Choice, Chosen, Rival
from bot.console.pages.cars.report import MOST_LINES, compare, find_rises
from bot.console.pages.cars.threads import Counting, read_listed
from bot.console.sheets import send_csv
from core.errors import CarloreError
from core.insights.trends import list_counted, survey_problems, weigh_topics

MOST_THREADS = 10_000  # in one file: each is read and masked while the agent waits


def _refuse_unknown(choice: Chosen, rival: Rival) -> None:
    """Never let a misspelt car's file hold the figures of all cars."""
    if choice.unknown or rival.unknown:
        raise HTTPException(HTTPStatus.NOT_FOUND)


router = APIRouter(prefix="/cars", dependencies=[Depends(_refuse_unknown)])


def _send(choice: Choice, table: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    """Name the file by its car, days and table."""
    named = ("carlore", choice.car and choice.car.key, table, choice.period.since, choice.period.until)
    return send_csv("-".join(str(each) for each in named if each) + ".csv", header, rows)


def _say(visit: Visit, *columns: str) -> list[str]:
    return [visit.say(f"column_{name}") for name in columns]


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 2)


@router.get("/problems.csv")
def export_problems(visit: Visiting, choice: Chosen) -> Response:
    """Give a row for each leading problem, and one for each of its kinds and places."""
    overview = survey_problems(visit.snapshot, choice.car, visit.language, choice.period)
    rows = (
        (leading.label, label, count, overview.askers, _percent(count / overview.askers))
        for leading in overview.problems
        for label, count in ((None, leading.count), *((detail.label, detail.count) for detail in leading.details))
    )
    return _send(choice, "problems", _say(visit, "problem", "detail", "members", "of", "share"), rows)


@router.get("/parts.csv")
def export_parts(visit: Visiting, choice: Chosen) -> Response:
    """Give the parts that faults name most."""
    overview = survey_problems(visit.snapshot, choice.car, visit.language, choice.period)
    rows = ((part.label, part.count, overview.faults, _percent(part.share)) for part in overview.parts)
    return _send(choice, "parts", _say(visit, "part", "threads", "faults", "share"), rows)


@router.get("/months.csv")
def export_course(visit: Visiting, choice: Chosen) -> Response:
    """Give the charted problems' shares by month or quarter."""
    overview = survey_problems(visit.snapshot, choice.car, visit.language, choice.period)
    problems = overview.problems[:MOST_LINES]
    header = [*_say(visit, "when"), *(f"{each.label} (%)" for each in problems)]
    rows = zip(overview.timeline.labels, *(map(_percent, each.series) for each in problems), strict=True)
    return _send(choice, "months", header, list(rows))


@router.get("/rising.csv")
def export_rises(visit: Visiting, choice: Chosen) -> Response:
    """Give a row for each rising problem."""
    rising, rises = find_rises(visit, choice)
    header = _say(visit, "problem", "as_of", "now", "of", "share", "before", "of", "share", "forecast", "season")
    rows = (
        (
            *(rise.topic.label, rising.as_of),
            *(rise.topic.count_now, rising.askers_now, _percent(rise.topic.share_now)),
            *(rise.topic.count_before, rising.askers_before, _percent(rise.topic.share_before)),
            *(_percent(rise.topic.forecast[0]), rise.verdict and visit.say(rise.verdict)),
        )
        for rise in rises
    )
    return _send(choice, "rising", header, rows)


@router.get("/weeks.csv")
def export_weeks(visit: Visiting, choice: Chosen) -> Response:
    """Give the rising problems' shares by week, and their forecasts."""
    rising, rises = find_rises(visit, choice)
    weeks = [*rising.weeks, *(visit.say("charts.forecast_of", label=week) for week in rising.coming_weeks)]
    rows = zip(weeks, *(map(_percent, rise.chart.strokes[0].values) for rise in rises), strict=True)
    header = [*_say(visit, "week"), *(f"{rise.topic.label} (%)" for rise in rises)]
    return _send(choice, "weeks", header, list(rows))


@router.get("/map.csv")
def export_map(visit: Visiting, choice: Chosen) -> Response:
    """Give a row for each topic."""
    rows = (
        (", ".join(word.label for word in topic.words), topic.count, _percent(topic.share), topic.faults)
        for topic in weigh_topics(visit.snapshot, choice.car, visit.language, choice.period)
    )
    return _send(choice, "topics", _say(visit, "topic", "threads", "share", "faults"), rows)


@router.get("/compare.csv")
def export_comparison(visit: Visiting, choice: Chosen, rival: Rival) -> Response:
    """Give two cars' problems side by side."""
    if not (comparison := compare(visit, choice, rival)):
        raise CarloreError(visit.say("pick_first"))
    names = choice.say(visit), rival.say(visit)
    columns = (f"{name}: {column}" for name in names for column in _say(visit, "members", "of", "share"))
    rows = (
        (
            each.label,
            *chain(*zip(each.counts, comparison.askers, map(_percent, each.shares), strict=True)),
            None if each.higher is None else names[each.higher],
        )
        for each in comparison.problems
    )
    return _send(choice, "comparison", [*_say(visit, "problem"), *columns, *_say(visit, "higher")], rows)


@router.get("/threads.csv")
def export_threads(visit: Visiting, choice: Chosen, counted: Counting) -> Response:
    """Give the threads behind a number. Those that count as one share their place in the list."""
    groups = list_counted(visit.snapshot, choice.car, choice.period, counted)
    if (count := sum(map(len, groups))) > MOST_THREADS:
        raise CarloreError(visit.say("too_many_threads", count=count, most=f"{MOST_THREADS:,}"))
    listed = read_listed(visit, chain(*groups), counted)
    rows = (
        (place, each.created_at and each.created_at.date(), each.car, each.title, each.passage, each.url, *each.key)
        for place, group in enumerate(groups, 1)
        for row in group
        if (each := listed.get(row))
    )
    header = _say(visit, "place", "date", "car", "title", "passage", "url", "source", "id")
    return _send(choice, "threads", header, rows)
