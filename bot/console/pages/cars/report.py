"""What the pages show and their CSV files repeat: the charts, the rises and the comparison."""

from dataclasses import dataclass

from bot.console import Visit
from bot.console.charts import Chart, Line, plot_shares
from bot.console.pages.cars.choice import Choice
from core.answers import Period, Source
from core.insights.trends import (
    Comparison,
    Overview,
    Rising,
    RisingTopic,
    Season,
    compare_problems,
    find_rising,
    find_seasons,
    list_latest,
)

MOST_LINES = 5  # more cannot be told apart in one chart
MOST_TITLES = 3


@dataclass(frozen=True, slots=True)
class Rise:
    """A rising problem with its season, its chart and its latest threads."""

    topic: RisingTopic
    season: Season | None
    chart: Chart
    sources: list[Source]

    @property
    def verdict(self) -> str | None:
        """The line that calls it seasonal."""
        return None if not self.season else "seasonal_worse" if self.season.worse else "seasonal"


def draw_course(choice: Choice, overview: Overview) -> Chart | None:
    """Chart the first problems by month or quarter, if there is a line to draw."""
    stretches = list(map(choice.narrow, overview.timeline.periods))
    lines = [
        Line(each.label, each.series, links=[stretch.link_threads("month", each.problem) for stretch in stretches])
        for each in overview.problems[:MOST_LINES]
    ]
    return plot_shares(overview.timeline.labels, lines) if overview.timeline.drawn and lines else None


def _draw_weeks(choice: Choice, rising: Rising, topic: RisingTopic) -> Chart:
    shares = [share if askers else None for share, askers in zip(topic.series, rising.weekly_askers, strict=True)]
    links = [choice.during(week).link_threads("member", topic.problem) for week in rising.weekly]
    labels = [monday.isoformat()[5:] for monday in (*rising.weeks, *rising.coming_weeks)]
    recent = range(rising.weeks.index(rising.since), len(rising.weeks))
    return plot_shares(labels, [Line(topic.label, shares, topic.forecast, bridged=True, links=links)], recent)


def find_rises(visit: Visit, choice: Choice) -> tuple[Rising, list[Rise]]:
    """Find what is rising. A rise is measured against the weeks before it, which the first day must not cut off."""
    snapshot, language = visit.snapshot, visit.language
    rising = find_rising(snapshot, choice.car, language, Period(until=choice.period.until))
    return rising, [
        Rise(topic, season, _draw_weeks(choice, rising, topic), list_latest(snapshot, topic, language, MOST_TITLES))
        for topic, season in zip(rising.topics, find_seasons(snapshot, choice.car, rising), strict=True)
    ]


def compare(visit: Visit, choice: Choice, rival: Choice) -> Comparison | None:
    """Compare two cars, if two different ones are chosen."""
    if not choice.car or not rival.car or choice.car == rival.car:
        return None
    return compare_problems(visit.snapshot, (choice.car, rival.car), visit.language, choice.period)
