"""A car's problems over time: which lead, which are rising, and what comes next."""

from core.trends.rising import Rising, RisingTopic, find_rising

__all__ = ["Rising", "RisingTopic", "find_rising"]
