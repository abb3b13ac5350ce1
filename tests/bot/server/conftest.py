"""Servers and a small built forum for the tests of faults, replicas and backups."""

import json

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from core.engine import build_index
from core.importing import import_files
from core.settings import Settings
from core.storage import open_store
from tests.bot.channels.widget.conftest import Serve, write_threads
from tests.bot.server.servers import Postgres, Redis, find_free_port

QUESTION, FIRST_FIX = "Accord shakes when braking", "Replace the front brake rotors"
RECOVERY_SECONDS = 90  # a build, on a busy machine


class Watched(Serve):
    """A `carlore serve` with its metrics on."""

    def __init__(self, home, **variables):
        self.metrics_port = find_free_port()
        super().__init__(home, CARLORE_METRICS_PORT=str(self.metrics_port), **variables)

    def read_metrics(self):
        return httpx.get(f"http://127.0.0.1:{self.metrics_port}/metrics", trust_env=False, timeout=60).text

    def measure(self, name, **labels):
        """Add up the samples of a metric that have some labels."""
        samples = (each for family in text_string_to_metric_families(self.read_metrics()) for each in family.samples)
        return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())

    def read_log(self):
        return [json.loads(line) for line in self.err.read_text().split("\n")[:-1]]

    def count_logged(self, words):
        return sum(words in entry["event"] for entry in self.read_log())

    def wait_for(self, condition):
        return self.wait_until(condition, RECOVERY_SECONDS)


def assert_no_database(response):
    assert (response.status_code, response.json()["error"]) == (503, "unavailable")
    assert "cannot use its database" in response.json()["detail"]
    assert response.headers["Retry-After"]


def build_forum(settings):
    store = open_store(settings)
    import_files(store, [write_threads(settings.home.with_name("threads.jsonl"), "https://forum.example.com")])
    build_index(settings, store)
    store.database.dispose()
    return settings


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A built home on SQLite, to be copied."""
    return build_forum(Settings(home=tmp_path_factory.mktemp("built") / "home")).home


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.close()


@pytest.fixture(scope="session")
def redis_server():
    server = Redis()
    yield server
    server.stop()
