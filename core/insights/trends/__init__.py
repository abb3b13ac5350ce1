"""A car's problems over time: which lead, which are rising, and what comes next."""

from core.insights.trends.counted import Counted, Unit, find_passage, list_counted
from core.insights.trends.leading import Comparison, Overview, compare_problems, survey_problems
from core.insights.trends.problems import Problem
from core.insights.trends.rising import Rising, RisingTopic, find_rising, list_latest
from core.insights.trends.seasons import Season, find_seasons
from core.insights.trends.topics import Topic, weigh_topics

__all__ = [
    "Comparison",
    "Counted",
    "Overview",
    "Problem",
    "Rising",
    "RisingTopic",
    "Season",
    "Topic",
    "Unit",
    "compare_problems",
    "find_passage",
    "find_rising",
    "find_seasons",
    "list_counted",
    "list_latest",
    "survey_problems",
    "weigh_topics",
]
