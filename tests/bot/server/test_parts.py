"""The parts behind the faults and the replicas, each without a server."""

import asyncio
import json
import logging
import shutil
import threading
from dataclasses import replace

import pytest
from pydantic import ValidationError

from bot import replicas
from bot.conversations.queue import TURNS_AT_ONCE, BusyError, TurnQueue
from bot.server.process import start_logging
from core import engine as swapping
from core.engine import open_engine
from core.index.files import UnusableIndexError, find_current_index
from core.settings import Settings
from core.storage.curation import Curation


@pytest.fixture
def read_log(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    yield lambda: [json.loads(line) for line in capsys.readouterr().err.splitlines()]
    logging.captureWarnings(False)
    for name in ("actions", "bot", "core"):
        logging.getLogger(name).setLevel(logging.NOTSET)


def test_an_exception_is_logged_by_its_type_and_place_and_a_library_without_its_values(read_log):
    start_logging("json", "info")
    text = "my secretive " + "Accord"
    try:
        raise KeyError(text)
    except KeyError:
        logging.getLogger("bot.gateway").exception("A request failed.", extra={"part": "api"})
    logging.getLogger("telegram").error("Cannot read %s", text, extra={"update": text})
    logging.getLogger("asyncio").error(f"Task exception was never retrieved\nfuture: {text}")
    ours, *theirs = entries = read_log()
    assert (ours["event"], ours["error"], ours["part"]) == ("A request failed.", "KeyError", "api")
    assert "test_parts.py" in ours["frames"][-1]
    assert [entry["event"] for entry in theirs] == ["Cannot read %s", "Task exception was never retrieved"]
    assert "secretive" not in str(entries)


def test_a_turn_that_waits_too_long_is_busy_and_frees_its_place_in_the_queue():
    async def crowd():
        queue, done = TurnQueue(None), asyncio.Event()
        queue.max_waiting = 1

        async def take_turn(conversation, seconds=60):
            async with queue.admit(conversation, seconds):
                await done.wait()

        # One sender's backlog takes no more than its one place.
        turns = [asyncio.create_task(take_turn(each)) for each in [*range(TURNS_AT_ONCE), 0, 0, 0]]
        await asyncio.sleep(0)
        with pytest.raises(BusyError):
            await take_turn("impatient", 0.01)
        turns.append(asyncio.create_task(take_turn("patient")))
        await asyncio.sleep(0)
        done.set()
        await asyncio.gather(*turns)

    asyncio.run(crowd())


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


@pytest.mark.parametrize("pointer", [b"", b"../..", b"\xff\x00"])
def test_a_damaged_pointer_is_a_damaged_index(settings, built, pointer):
    shutil.copytree(built, settings.home)
    engine = open_engine(settings)
    good = engine.knowledge.index.id
    (settings.home / "index/current").write_bytes(pointer)
    assert engine.knowledge.index.id == good
    assert "damaged" in engine.loader.fault
    with pytest.raises(UnusableIndexError, match="damaged: run `carlore build`"):
        open_engine(settings)


def test_the_last_build_answers_while_the_next_is_slow_to_open(settings, built):
    shutil.copytree(built, settings.home)
    snapshot, opened = open_engine(settings).knowledge, threading.Event()

    def open_build(folder):
        assert folder.name != "build-next" or opened.wait(60)
        return replace(snapshot, index=replace(snapshot.index, id=folder.name))

    loader = swapping.SnapshotLoader(settings.home, open_build)
    loader.patience = 0.01
    first = loader.follow(1, Curation())
    find_current_index(settings.home).with_name("current").write_text("build-next")
    assert loader.follow(1, Curation()) is first
    after_forgetting = loader.follow(2, Curation())
    assert after_forgetting is not first and after_forgetting.index is first.index
    loader.patience = None
    opened.set()
    assert loader.follow(2, Curation()).index.id == "build-next"


@pytest.mark.parametrize("url", ["localhost:6379", "redis://host:port", "http://host"])
def test_a_wrong_redis_address_is_refused(url):
    with pytest.raises(ValidationError, match="must look like redis://"):
        Settings(redis_url=url)
