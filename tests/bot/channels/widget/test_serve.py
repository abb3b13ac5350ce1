"""The life of `carlore serve`. The test that stops the shared server comes last, or it would be started again."""

import json
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import psutil
import pytest

from bot.server.jobs import is_index_stale
from bot.server.process import open_port, write_address
from core.engine import open_engine
from core.importing import import_files

QUESTION = "Accord shakes when braking"


def test_it_prints_its_address_and_listens_on_loopback_alone(server):
    assert server.out.read_text() == f"Carlore is ready at {server.url}\n"
    processes = [psutil.Process(server.process.pid), *server.list_children()]
    listening = [each.laddr for process in processes for each in process.net_connections() if each.status == "LISTEN"]
    assert {address.ip for address in listening} == {"127.0.0.1"}


def test_the_address_of_a_name_is_one_that_a_browser_can_open():
    with open_port("localhost", 0) as listening:
        assert write_address(listening) == f"http://127.0.0.1:{listening.getsockname()[1]}"


def read_refusal(server):
    assert server.process.wait(120) == 1
    return server.err.read_text()


def test_a_busy_port_is_one_line(start_serve):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        (line,) = read_refusal(start_serve(f"--port={port}")).splitlines()
    assert line.startswith(f"carlore: Port {port} is in use")


def test_a_wrong_setting_is_one_line(start_serve):
    (line,) = read_refusal(start_serve(CARLORE_ALLOWED_ORIGINS="forum.example.com")).splitlines()
    assert line.startswith("carlore: CARLORE_ALLOWED_ORIGINS: ")


def assert_stops_cleanly(server, number):
    children = server.list_children()
    server.process.send_signal(number)
    assert server.process.wait(60) == 0
    assert [child for child in children if child.is_running()] == []
    assert "Traceback" not in server.err.read_text()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_during_the_start_leaves_no_process(start_serve, number):
    server = start_serve()
    assert server.wait_until(server.read_health) == 503
    server.wait_until(lambda: len(server.list_children()) >= 2)
    assert_stops_cleanly(server, number)
    assert server.out.read_text() == ""


def test_conversations_idle_for_thirty_days_are_deleted(server, visitor):
    def read_status(days):
        return visitor.get("/api/messages", headers={"Authorization": f"Bearer idle-for-{days}-days"}).status_code

    server.wait_until(lambda: read_status(31) == 401, seconds=30)
    assert read_status(29) == 200


def test_the_demo_is_stale_as_soon_as_anything_is_imported(settings, demo_settings, demo_engine, tmp_path):
    shutil.copytree(demo_settings.home / "demo", settings.home / "demo")
    engine = open_engine(settings)
    assert not is_index_stale(engine)
    for number in range(engine.knowledge.index.manifest.revision):
        (tmp_path / "new.jsonl").write_text(json.dumps({"id": number, "title": "Why does it rattle?"}))
        import_files(engine.store, [tmp_path / "new.jsonl"])
        assert is_index_stale(engine)
    assert engine.store.has_threads()


def test_a_new_topic_is_synced_and_built_while_no_turn_fails(server, site, new_visitor):
    done, talker, asker = Event(), new_visitor(), new_visitor()

    def talk():
        replies = []
        while not done.wait(0.4):
            replies.append(talker.say(QUESTION)["text"])
        return replies

    title, fix = "Camry battery drains overnight, why?", "Replace the alternator."
    posts = [{"id": n, "post_number": n, "username": f"u{n}", "cooked": text} for n, text in enumerate([title, fix], 1)]
    assert "alternator" not in asker.say(title)["text"]
    (site.folder / "t").mkdir()
    (site.folder / "t/7.json").write_text(json.dumps({"id": 7, "title": title, "post_stream": {"posts": posts}}))
    with ThreadPoolExecutor(1) as pool:
        talking = pool.submit(talk)
        try:
            (site.folder / "latest.json").write_text(json.dumps({"topic_list": {"topics": [{"id": 7}]}}))
            server.wait_until(lambda: "Answering from the new index" in server.err.read_text())
            assert fix in asker.say(title)["text"]
            done.wait(3)
        finally:
            done.set()
    assert len(talking.result()) > 5
    assert all("rotors" in reply for reply in talking.result())
    assert server.err.read_text().count("building a new index") == 1


def test_rasa_is_restarted_and_the_conversation_goes_on(server, visitor):
    visitor.say(QUESTION)
    server.find_rasa().kill()
    server.wait_until(lambda: server.read_health() == 503, seconds=30)
    assert [block["kind"] for block in visitor.say("the first one", key="k")["blocks"]] == ["error"]
    server.wait_for_health()
    assert "Replace the front brake rotors" in visitor.say("the first one", key="k")["text"]


def test_sigterm_lets_a_turn_finish_and_leaves_no_process_or_secret(server, visitor):
    rasa = server.find_rasa()
    rasa.suspend()
    with ThreadPoolExecutor(2) as pool:
        try:
            turn = pool.submit(visitor.say, QUESTION)
            Event().wait(1)
            stopping = pool.submit(assert_stops_cleanly, server, signal.SIGTERM)
            Event().wait(1)
        finally:
            rasa.resume()
        assert "rotors" in turn.result()["text"]
        stopping.result()
    assert not any(secret in server.err.read_text() for secret in (QUESTION, visitor.token))
