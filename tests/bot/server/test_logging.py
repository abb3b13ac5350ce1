"""What the log of `carlore serve` keeps out."""

import json
import logging

import pytest

from bot.server.process import start_logging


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
    assert "test_logging.py" in ours["frames"][-1]
    assert [entry["event"] for entry in theirs] == ["Cannot read %s", "Task exception was never retrieved"]
    assert "secretive" not in str(entries)
