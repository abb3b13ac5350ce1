"""A car's problems over time: which lead, which are rising, and what comes next."""

from core.insights.trends.leading import Comparison, Overview, compare_problems, survey_problems
from core.insights.trends.rising import Rising, RisingTopic, find_rising, list_latest
from core.insights.trends.topics import Topic, weigh_topics

__all__ = [
    "Comparison",
    "Overview",
    "Rising",
    "RisingTopic",
    "Topic",
    "compare_problems",
    "find_rising",
    "list_latest",
    "survey_problems",
    "weigh_topics",
]
