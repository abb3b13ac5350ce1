"""A home and a backup that commit 6ec16ba wrote, as `old_data/make.py` tells."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from sqlalchemy import func, select
from typer import Typer
from typer.testing import CliRunner

from bot.cli import register_commands
from bot.conversations.agents import start_session
from bot.conversations.store import ConversationStore
from bot.conversations.transcript import unpack_message
from bot.rasa.trackers import Trackers, events
from core.index.files import load_current_index
from core.mining.workers import list_stored
from core.storage import open_store
from core.storage.curation import list_hidden_quotes
from core.storage.tables import read_clock
from tests.bot.forgetting.searching import find_holders

OLD = Path(__file__).parent / "old_data"
QUESTION = "Civic stalls at idle"


def run(*arguments):
    register_commands(app := Typer())
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("kind", ["home", "backup"])
def test_everything_that_an_earlier_version_stored_is_found(settings, kind):
    if kind == "home":
        with ZipFile(OLD / "home.zip") as archive:
            archive.extractall(settings.home)
    else:
        run("restore", OLD / "backup.zip")

    exported = run("export")
    assert [json.loads(line)["id"] for line in exported.splitlines()] == ["1", "2", "3", "4"]
    answer = run("ask", QUESTION)
    assert "throttle body" in answer and "our club's free check" in answer
    assert "fuel pump" in exported and "fuel pump" not in answer
    assert run("agents", "list").startswith("amy\t")

    database, trackers = open_store(settings).database, Trackers(settings)
    built = load_current_index(settings.home, to_build=True).table
    assert built["content"].equals(list_stored(open_store(settings))["content"])  # or every build would mine all again
    assert start_session(database, "amy", "correct horse")
    assert [hidden.thread.id for hidden in list_hidden_quotes(database)] == ["3"]
    chats = ConversationStore(database)
    (conversation,) = chats.list_idle(read_clock().max)
    asked, answered = map(unpack_message, chats.list_last_messages(conversation, None, 9))
    assert asked.text == QUESTION and "throttle body" in answered.text
    with trackers.database.connect() as connection:
        assert connection.scalar(select(func.count()).select_from(events))

    assert run("forget", "--author", "odile") == run("forget", "--thread", "5") == "That was already forgotten.\n"
    if kind == "home":
        assert run("forget", "--author", "dot") == "Forgot 0 threads and 1 reply.\n"
    run("import", OLD / "posts.jsonl")
    assert not find_holders(settings.home, "potoroo", "bettong", *["dunnartville"] * (kind == "home"))
    assert run("export").count("Too far for me.") == run("export").count("Good news.") == 1
