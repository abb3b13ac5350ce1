"""Prometheus metrics, and faults that are logged as they begin and end. None holds a visitor's text."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

from prometheus_client import Counter, Gauge, Histogram, ProcessCollector, disable_created_metrics, start_http_server

from core.answers import Reading
from core.errors import CarloreError

if TYPE_CHECKING:
    from core.engine import ModelReader

TURNS = Counter("carlore_turns", "Turns, by how they ended.", ["channel", "outcome"])
TURN_SECONDS = Histogram("carlore_turn_seconds", "How long a served turn took, with its wait.", ["channel"])
WAITING = Gauge("carlore_waiting_turns", "Turns that wait for their place.")
RESPONSES = Counter("carlore_http_responses", "HTTP responses.", ["status"])
UP = Gauge("carlore_up", "1 while a part works, and 0 while it does not.", ["part"])
RASA_RESTARTS = Counter("carlore_rasa_restarts", "Times that Rasa was started again.")
BUILDS = Counter("carlore_builds", "Builds that this replica ran.", ["outcome"])
READINGS = Counter("carlore_readings", "Questions for the optional reader, by how they ended.", ["outcome"])
INDEX_THREADS = Gauge("carlore_index_threads", "Threads in the index that answers.")
INDEX_STALE = Gauge("carlore_index_stale", "1 while the stored threads differ from the index that answers.")
HELP_DESK_EVENTS = Counter("carlore_help_desk_events", "Tries at the help desk, and events given up.", ["outcome"])
LEADER_LABEL = "duty"  # names the job, here and in the log
LEADER = Gauge("carlore_duty", "1 while this replica does a job that only one may do.", [LEADER_LABEL])

logger = logging.getLogger(__name__)

disable_created_metrics()  # type: ignore[no-untyped-call]


def watch_rasa(is_alive: Callable[[], bool], find_pid: Callable[[], int]) -> None:
    """Report on Rasa's process too, whichever it is at the time."""
    UP.labels("rasa").set_function(is_alive)
    ProcessCollector("rasa", find_pid)


def watch_reader(reader: "ModelReader") -> None:
    """Count the optional reader's outcomes, each from 0 so that its first rise shows."""
    counters = {outcome: READINGS.labels(outcome) for outcome in get_args(Reading)}
    reader.report = lambda outcome: counters[outcome].inc()
    UP.labels("reader").set_function(lambda: reader.is_working)


@contextmanager
def serve_metrics(host: str, port: int) -> Iterator[None]:
    """Answer Prometheus on a port of its own, so that no proxy in front of the public one exposes it."""
    try:
        server, _ = start_http_server(port, host)
    except OSError as error:
        raise CarloreError(f"CARLORE_METRICS_PORT: cannot listen on {host}, port {port}: {error.strerror}.") from error
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()


class Outage:
    """Whether one part, such as the database, is out of order."""

    def __init__(self, part: str) -> None:
        self.part = part
        self.cause: str | None = None
        UP.labels(part).set(1)

    def begin(self, cause: str) -> None:
        """Note that the part has failed."""
        if self.cause is None:
            logger.error("%s", cause, extra={"part": self.part})
        self.cause = cause
        UP.labels(self.part).set(0)

    def end(self) -> None:
        """Note that the part has worked."""
        if self.cause is not None:
            logger.info("Working again: %s.", self.part, extra={"part": self.part})
            self.cause = None
            UP.labels(self.part).set(1)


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
