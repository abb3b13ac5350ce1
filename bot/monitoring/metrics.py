"""Prometheus metrics. Their labels come from closed sets, never from a visitor."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prometheus_client import Counter, Gauge, Histogram, ProcessCollector, disable_created_metrics, start_http_server

from core.errors import CarloreError

disable_created_metrics()  # type: ignore[no-untyped-call]

TURNS = Counter("carlore_turns", "Turns, by how they ended.", ["channel", "outcome"])
TURN_SECONDS = Histogram("carlore_turn_seconds", "How long a served turn took, with its wait.", ["channel"])
WAITING = Gauge("carlore_waiting_turns", "Turns that wait for their place.")
RESPONSES = Counter("carlore_http_responses", "HTTP responses.", ["status"])
UP = Gauge("carlore_up", "1 while a part works, and 0 while it does not.", ["part"])
RASA_RESTARTS = Counter("carlore_rasa_restarts", "Times that Rasa was started again.")
BUILDS = Counter("carlore_builds", "Builds that this replica ran.", ["outcome"])
INDEX_THREADS = Gauge("carlore_index_threads", "Threads in the index that answers.")
INDEX_STALE = Gauge("carlore_index_stale", "1 while the stored threads differ from the index that answers.")
DUTIES = Gauge("carlore_duty", "1 while this replica has a duty that only one may have.", ["duty"])


def watch_rasa(is_alive: Callable[[], bool], find_pid: Callable[[], int]) -> None:
    """Report on Rasa's process too, whichever it is at the time."""
    UP.labels("rasa").set_function(is_alive)
    ProcessCollector("rasa", find_pid)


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
