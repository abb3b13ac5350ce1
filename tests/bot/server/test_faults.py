"""One `carlore serve` on a small disk, and what goes wrong around it. A killed Rasa is in gateway/test_serve.py."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from itertools import islice

import httpx
import psutil
import pytest

from bot.conversations.queue import TURNS_AT_ONCE
from core.index.files import find_current_index
from tests.bot.channels.widget.conftest import Visitor
from tests.bot.conftest import FIRST_FIX, QUESTION
from tests.bot.server.conftest import Watched, assert_no_database
from tests.bot.servers import SmallDisk

MAX_WAITING = 2


def damage(index):
    content = bytearray((index / "threads.arrow").read_bytes())
    content[len(content) // 2] ^= 1
    (index / "threads.arrow").write_bytes(content)


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("faults") / "home").mkdir()
    disk = SmallDisk(folder, megabytes=48)
    yield disk
    disk.close()


@pytest.fixture(scope="module")
def started(disk, built):
    shutil.copytree(built, disk.outside, dirs_exist_ok=True)
    damage(find_current_index(disk.outside))
    variables = {"CARLORE_MAX_WAITING_TURNS": str(MAX_WAITING), "CARLORE_LOG_LEVEL": "debug"}
    server = Watched(disk.folder, prefix=disk.enter, **variables)
    yield server
    server.stop()


@pytest.fixture
def server(started):
    started.wait_for_health()
    return started


@pytest.fixture
def visitor(server):
    with closing(Visitor(server.url)) as visitor:
        yield visitor


@contextmanager
def lock_database(disk, name):
    script = "import sqlite3, sys; (c := sqlite3.connect(sys.argv[1])).execute('BEGIN IMMEDIATE'); print(); input()"
    command = [*disk.enter, sys.executable, "-u", "-c", script, disk.folder / name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline()
        try:
            yield
        finally:
            holder.kill()


def test_an_index_that_is_damaged_at_the_start_is_built_again(server, visitor):
    assert server.count_logged("is damaged") == 1
    assert FIRST_FIX in visitor.say(QUESTION)["text"]


def test_the_last_good_index_answers_while_a_new_one_is_damaged(server, disk, visitor):
    good = find_current_index(disk.outside)
    damage(shutil.copytree(good, good.with_name("build-bad")))
    good.with_name("current").write_text("build-bad")
    server.wait_for(lambda: server.measure("carlore_up", part="index") == 0)
    assert server.count_logged("build-bad is damaged: run `carlore build`. The last good index answers") == 1
    assert FIRST_FIX in visitor.say(QUESTION)["text"]
    assert server.read_health() == 200

    shutil.copytree(good, good.with_name("build-mended"))
    good.with_name("current").write_text("build-mended")
    server.wait_for(lambda: any(entry.get("build") == "build-mended" for entry in server.read_log()))
    server.wait_for(lambda: server.measure("carlore_up", part="index") == 1)
    for folder in (good, good.with_name("build-bad")):
        shutil.rmtree(folder)


@pytest.mark.parametrize("file", ["carlore-conversations.db", "trackers.db"])
def test_a_turn_on_a_locked_database_is_refused_and_changes_nothing(server, disk, visitor, file):
    visitor.say(QUESTION)
    transcript, logged = visitor.list_messages(), server.count_logged("database is locked")
    with lock_database(disk, file):
        assert_no_database(visitor.post("/api/messages", json={"text": "迈腾 异响"}))
        assert server.count_logged("database is locked") > logged
        assert server.read_health() == 503
    server.wait_for_health()
    assert visitor.list_messages() == transcript
    assert FIRST_FIX in visitor.say("the first one")["text"]


def test_an_import_that_holds_the_forum_holds_up_no_turn(disk, visitor):
    with lock_database(disk, "carlore.db"):
        assert FIRST_FIX in visitor.say(QUESTION)["text"]


def test_a_full_disk_refuses_turns_and_builds_and_loses_nothing(server, disk, visitor):
    served, index = [visitor.say(QUESTION)["id"]], find_current_index(disk.outside)
    disk.fill()
    try:
        # SQLite goes on while its logs have room inside.
        while (response := visitor.post("/api/messages", json={"text": QUESTION})).is_success:
            served.append(response.json()["messages"][0]["id"])
        assert_no_database(response)
        assert server.count_logged("disk is full")
        command = [*disk.enter, sys.executable, "-c", "from bot.cli import main; main()", "build"]
        build = subprocess.run(command, env=os.environ | {"CARLORE_HOME": str(disk.folder)}, capture_output=True)
        assert build.returncode == 1
        assert build.stderr.decode().splitlines()[-1].startswith(f"carlore: The disk of {disk.folder}/index is full")
        assert list(disk.outside.glob("index/build-*")) == [index]
        assert server.read_health() == 503
    finally:
        disk.free()
    server.wait_for_health()
    assert [message["id"] for message in visitor.list_messages() if message["sender"] == "bot"] == served
    assert FIRST_FIX in visitor.say("the first one")["text"]


def test_past_capacity_a_turn_is_refused_without_waiting_and_the_rest_are_served(server):
    extra, room, rasa = 5, TURNS_AT_ONCE + MAX_WAITING, server.find_rasa()
    visitors = [Visitor(server.url) for _ in range(room + extra)]
    with ThreadPoolExecutor(len(visitors)) as pool:
        rasa.suspend()
        try:
            turns = as_completed([pool.submit(each.post, "/api/messages", json={"text": "hello"}) for each in visitors])
            refused = [turn.result() for turn in islice(turns, extra)]
            assert server.measure("carlore_waiting_turns") == MAX_WAITING
        finally:
            rasa.resume()
        assert [turn.result().status_code for turn in turns] == [200] * room
    assert {(each.status_code, each.json()["error"], each.headers["Retry-After"]) for each in refused} == {
        (503, "busy", "2")
    }
    assert server.measure("carlore_turns_total", outcome="busy") == extra
    assert server.measure("carlore_waiting_turns") == 0
    assert sorted(len(each.list_messages()) for each in visitors) == [0] * extra + [2] * room


def test_metrics_count_turns_and_are_on_loopback_and_not_on_the_public_port(server, visitor):
    before = server.measure("carlore_turns_total", channel="web", outcome="served")
    visitor.say(QUESTION)
    assert server.measure("carlore_turns_total", channel="web", outcome="served") == before + 1
    assert server.measure("carlore_turn_seconds_count") == before + 1
    assert server.measure("carlore_up", part="rasa") == 1
    assert server.measure("rasa_process_resident_memory_bytes") > 10**8
    assert httpx.get(f"{server.url}/metrics", trust_env=False).status_code == 404
    listening = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in listening if each.laddr.port == server.metrics_port} == {"127.0.0.1"}


def test_no_log_or_metric_holds_a_message_or_a_token(server, disk, visitor):
    visitor.say("my secretive Accord rattles")
    assert {"timestamp", "level", "channel", "outcome", "ms"} <= server.read_log()[-1].keys()
    told = server.err.read_text() + server.read_metrics() + (disk.outside / "rasa.log").read_text()
    assert [secret for secret in ("secretive", QUESTION, "迈腾", FIRST_FIX, visitor.token) if secret in told] == []
