"""`carlore backup` and `carlore restore`."""

import shutil
import stat

import pytest
from sqlalchemy import insert, select
from typer.testing import CliRunner

from bot.backup import back_up, reflect_tables, restore
from bot.cli.home import commands
from bot.conversations.agents import add_agent
from bot.conversations.store import ButtonRecord, ConversationStore, NewMessage, insert_message
from bot.forgetting.database import forget_thread
from bot.rasa.trackers import Trackers, events
from core.engine import open_engine
from core.errors import CarloreError
from core.settings import Settings
from core.storage import open_store
from tests.bot.conftest import QUESTION


def add_message(settings):
    database = open_store(settings).database
    conversation = ConversationStore(database).open("web", "token")
    buttons = [ButtonRecord(settings.home.name, 1, "更多", {"page": [1, None]})]
    with database.begin() as connection:
        return insert_message(connection, conversation.id, NewMessage("bot", "你好", {"blocks": []}, buttons)).id


def read_everything(settings):
    rows = {}
    for database in (open_store(settings).database, Trackers(settings).database):
        with database.connect() as connection:
            for name, table in reflect_tables(database).items():
                rows[name] = sorted(map(repr, connection.execute(select(table))))
    return rows


@pytest.fixture
def used(settings, built):
    """A home with some of everything, whose database is open, as under a running server."""
    shutil.copytree(built, settings.home)
    store, trackers = open_store(settings), Trackers(settings)
    forget_thread(store, "a8")
    add_agent(store.database, "amy", "correct horse")
    add_message(settings)
    trackers.create()
    with trackers.database.begin() as connection:
        connection.execute(insert(events).values(sender_id="someone", type_name="slot", data="{}"))
    (settings.home / "rasa").mkdir()
    (settings.home / "rasa/club.yml").write_text("# ours")
    (settings.home / "rasa.log").write_text("not worth keeping")
    return settings


def test_a_backup_moves_everything_to_postgresql_and_back(used, postgres, tmp_path):
    there = Settings(home=tmp_path / "there", database_url=postgres.create_database())
    back = Settings(home=tmp_path / "back")
    rows, solutions = read_everything(used), open_engine(used).ask(QUESTION).solutions
    assert solutions and all(rows[name] for name in ("threads", "tombstones", "agents", "buttons", "events"))
    for source, target in ((used, there), (there, back)):
        back_up(source, tmp_path / "carlore.zip")
        restore(target, tmp_path / "carlore.zip")
        assert read_everything(target) == rows
        assert open_engine(target).ask(QUESTION).solutions == solutions
        assert (target.home / "rasa/club.yml").read_text() == "# ours"
        assert not (target.home / "rasa.log").exists()
    assert add_message(there) == add_message(back) == 2


def test_the_commands_say_what_they_did_and_the_file_is_private(used, tmp_path, monkeypatch):
    file = tmp_path / "carlore.zip"
    saved = CliRunner().invoke(commands, ["backup", str(file)])
    assert saved.stderr == f"Saved in {file}. Threads: 12. Conversations: 1. Index: included.\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    monkeypatch.setenv("CARLORE_HOME", str(tmp_path / "new"))
    assert "Threads: 12." in CliRunner().invoke(commands, ["restore", str(file)]).stderr


def test_nothing_that_holds_data_is_overwritten(used, tmp_path):
    back_up(used, tmp_path / "carlore.zip")
    forget_thread(open_store(used), "a7")
    rows = read_everything(used)
    with pytest.raises(CarloreError, match="already holds"):
        restore(used, tmp_path / "carlore.zip")
    with pytest.raises(CarloreError, match="is not a backup"):
        back_up(used, used.home / "rasa/club.yml")
    with pytest.raises(CarloreError, match="nothing to back up"):
        back_up(Settings(home=tmp_path / "mistyped"), tmp_path / "carlore.zip")
    assert read_everything(used) == rows


@pytest.mark.parametrize("spoil", [lambda data: data[:-100], lambda data: data[:500] + b"spoilt" + data[506:]])
def test_a_cut_or_damaged_backup_restores_nothing(used, tmp_path, spoil):
    file, new = tmp_path / "carlore.zip", Settings(home=tmp_path / "new")
    back_up(used, file)
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(CarloreError, match=r"not a whole file|is damaged"):
        restore(new, file)
    assert not open_store(new).has_threads()
    assert not (new.home / "index").exists()
