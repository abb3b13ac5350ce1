"""What replicas share, without a server."""

import asyncio

import pytest
from pydantic import ValidationError

from bot import replicas
from core.settings import Settings


def test_two_processes_on_sqlite_lead_a_job_one_after_the_other(settings, monkeypatch):
    monkeypatch.setattr(replicas, "CHECK_SECONDS", 0.01)
    settings.home.mkdir()
    steps = []

    async def work():
        steps.append("begun")
        await asyncio.sleep(0.1)
        steps.append("ended")

    async def compete():
        await asyncio.gather(*(replicas.run_as_leader("refresh", settings, work) for _ in range(2)))

    asyncio.run(compete())
    assert steps == ["begun", "ended"] * 2


@pytest.mark.parametrize("url", ["localhost:6379", "redis://host:port", "http://host"])
def test_a_wrong_redis_address_is_refused(url):
    with pytest.raises(ValidationError, match="must look like redis://"):
        Settings(redis_url=url)
