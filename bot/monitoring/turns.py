"""Counting and timing each turn."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from bot.monitoring.metrics import TURN_SECONDS, TURNS

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Tally:
    """How a turn ends."""

    outcome: Literal["served", "repeated", "busy", "failed"] = "served"


@contextmanager
def count_turn(channel: str) -> Iterator[Tally]:
    """Count a block as a turn, which has failed if it raises and does not say otherwise."""
    tally, started = Tally(), time.monotonic()
    try:
        yield tally
    except BaseException:
        if tally.outcome == "served":
            tally.outcome = "failed"
        raise
    finally:
        seconds = time.monotonic() - started
        TURNS.labels(channel, tally.outcome).inc()
        if tally.outcome == "served":
            TURN_SECONDS.labels(channel).observe(seconds)
        logger.debug("A turn ended.", extra={"channel": channel, "outcome": tally.outcome, "ms": round(seconds * 1000)})
