"""Rasa's environment, model and process."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest

from bot.rasa import environment, process
from bot.rasa.environment import gather_inputs, hash_inputs, start_child
from core.errors import CarloreError
from core.settings import Settings


def find_rasa(bot):
    (rasa,) = psutil.Process(bot.rasa.pid).children()
    return rasa


def list_listening(server):
    return [each.laddr for each in server.net_connections() if each.status == psutil.CONN_LISTEN]


def test_rasa_and_the_listener_are_on_loopback_and_want_the_token(bot):
    (address,) = list_listening(find_rasa(bot))
    listener = find_rasa(bot).environ()["CARLORE_LISTENER_URL"]
    assert address.ip == "127.0.0.1"
    assert listener.startswith("http://127.0.0.1:")
    with httpx.Client(trust_env=False) as client:
        rasa = f"http://127.0.0.1:{address.port}"
        for url in (f"{rasa}/webhooks/carlore/turn", f"{listener}/actions"):
            assert client.post(url, json={"text": "hello"}).status_code == 401
        assert client.get(f"{rasa}/conversations/someone/tracker").status_code == 404


def test_rasa_serves_without_tensorflow(bot, chat):
    assert chat.say("Accord noise").blocks("solution")
    mapped = " ".join(each.path for each in find_rasa(bot).memory_maps())
    assert "sklearn" in mapped
    assert "tensorflow" not in mapped


def test_rasa_calls_its_actions_over_a_connection_that_it_keeps(bot, chat):
    rasa = find_rasa(bot)
    port = httpx.URL(rasa.environ()["CARLORE_LISTENER_URL"]).port

    def list_connections_after(text):
        assert "error" not in chat.say(text).notices
        return {each.laddr for each in rasa.net_connections() if each.raddr and each.raddr.port == port}

    first = list_connections_after("hello")
    assert first >= list_connections_after("Accord noise") > set()


def test_a_stalled_rasa_gets_a_polite_reply(bot, chat, monkeypatch):
    chat.say("迈腾 异响")
    rasa = find_rasa(bot)
    rasa.suspend()
    try:
        with monkeypatch.context() as patch:
            patch.setattr(bot.conversations, "timeout", 0.3)
            assert chat.say("那帕萨特呢").shows("unavailable")
    finally:
        rasa.resume()
    assert chat.say("抖动").car == "迈腾"


def test_a_failed_action_gets_a_polite_reply_and_logs_no_text(bot, chat, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("actions.context.answer_query", lambda *_, **__: 1 / 0)
        assert chat.say("my secretive Accord rattles").notices == {"error"}
    assert "secretive" not in bot.rasa.log.read_text()
    assert chat.say("Accord noise").blocks("solution")


def test_a_hung_rasa_is_ended_and_context_and_buttons_survive_it(bot, portal, new_chat, monkeypatch):
    typing, pressing = new_chat().say("迈腾过减速带前轮咯噔响"), new_chat().say("Accord noise")
    label, button = typing.blocks("solution")[1].label, pressing.buttons("solution")[0]

    rasa = find_rasa(bot)
    with monkeypatch.context() as patch:
        patch.setattr(process, "PROBE_TIMEOUT_SECONDS", 0.1)
        patch.setattr(process, "PROBE_PAUSE_SECONDS", 0.1)
        rasa.suspend()
        portal.call(asyncio.wait_for, bot.rasa.wait_for_exit(), 60)
    assert not rasa.is_running()
    assert not bot.rasa.is_alive
    assert typing.say("第二个").shows("unavailable")
    portal.call(bot.rasa.restart)

    assert bot.rasa.is_alive
    assert typing.say("第二个").heading.startswith(label)
    assert pressing.press(button).heading.startswith(button.title)


def test_a_child_ends_when_its_parent_is_killed(tmp_path):
    script = """
import asyncio, pathlib, sys
from bot.rasa.environment import start_child
async def main():
    sleep = [sys.executable, "-c", "import os, time; print(os.getpid(), flush=True); time.sleep(600)"]
    child = await start_child(sleep, pathlib.Path(), pathlib.Path(sys.argv[1]), {}, piped=True)
    print(child.pid, int(await child.stdout.readline()), flush=True)
    await child.wait()
asyncio.run(main())
"""
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "log"], stdout=subprocess.PIPE) as parent:
        tether, child = (psutil.Process(int(pid)) for pid in parent.stdout.readline().split())
        parent.kill()
    child.wait(20)
    psutil.wait_procs([tether], 2)
    assert not tether.is_running() or tether.status() == psutil.STATUS_ZOMBIE


def test_a_child_ends_when_its_tether_is_killed(tmp_path):
    async def kill_tether():
        sleep = [sys.executable, "-c", "import time; print(flush=True); time.sleep(90)"]
        tether = await start_child(sleep, tmp_path, tmp_path / "log", {}, piped=True)
        await tether.stdout.readline()
        tether.kill()
        # The child holds the pipe for as long as it lives.
        assert await asyncio.wait_for(tether.stdout.read(), 30) == b""
        await tether.wait()

    asyncio.run(kill_tether())


@pytest.fixture
def without_python(tmp_path, monkeypatch):
    for name in ("PATH", "PYENV_ROOT", "UV_PYTHON_INSTALL_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "empty"))
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "never")
    return Settings(home=tmp_path / "home", cache=tmp_path / "cache")


def test_no_python_310_gets_one_clear_line(without_python):
    variables = os.environ | {"CARLORE_HOME": str(without_python.home), "CARLORE_CACHE": str(without_python.cache)}
    command = [sys.executable, "-c", "from bot.cli import main; main()", "chat"]
    run = subprocess.run(command, env=variables, input="hello\n", capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.splitlines()[-1].startswith("carlore: Rasa needs Python 3.10.")
    assert "Traceback" not in run.stderr


def test_an_interrupted_install_is_made_again_and_a_finished_one_is_kept(bot, tmp_path, monkeypatch):
    requirements = tmp_path / "requirements.txt"
    requirements.write_text("not a requirement")
    monkeypatch.setattr(environment, "REQUIREMENTS", requirements)
    settings = Settings(home=tmp_path / "home", cache=tmp_path / "cache")
    for _ in range(2):
        with pytest.raises(CarloreError, match="Could not install Rasa"):
            asyncio.run(environment.ensure_environment(settings))

    requirements.write_text("")
    python = asyncio.run(environment.ensure_environment(settings))
    assert subprocess.check_output([python, "--version"]).startswith(b"Python 3.10")
    (witness := python.with_name("witness")).touch()
    assert asyncio.run(environment.ensure_environment(settings)) == python
    assert witness.exists()


def test_the_requirements_are_hashed_and_name_no_index():
    text = environment.REQUIREMENTS.read_text()
    assert "rasa==3.6.21" in text
    assert "://" not in text
    assert all("--hash=sha256:" in requirement for requirement in text.replace("\\\n", "").splitlines())


def test_the_model_changes_with_examples_and_not_with_cars_or_wording(tmp_path):
    plain = hash_inputs(gather_inputs(tmp_path))
    for name in ("wording/en.yml", "lexicon/parts.yml", "rasa/nlu.yml"):
        assert hash_inputs(gather_inputs(tmp_path)) == plain
        Path(tmp_path, name).parent.mkdir()
        Path(tmp_path, name).write_text("# changed")
    assert hash_inputs(gather_inputs(tmp_path)) != plain
