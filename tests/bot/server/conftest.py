"""A `carlore serve` whose metrics and log a test can read."""

import json

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.bot.channels.widget.conftest import Serve
from tests.bot.servers import find_free_port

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
