"""After `carlore forget`, no file in the home holds the words."""

import json
import shutil
import subprocess
import sys

import pytest
from sqlalchemy import insert, select, text
from typer.testing import CliRunner

from bot.backup import back_up, reflect_tables, restore
from bot.cli.forum import commands
from bot.conversations import feedback
from bot.conversations.store import ConversationStore, NewMessage
from bot.conversations.tickets import insert_ticket, list_open_tickets
from bot.rasa.trackers import Trackers, events
from bot.work_folders import open_work_folder
from core.answers import Pin
from core.engine import build_index, open_engine
from core.errors import CarloreError
from core.index.files import find_current_index
from core.mining import build
from core.settings import Settings
from core.storage import open_store
from core.storage.curation import add_pin, read_curation
from core.storage.tables import read_clock
from core.threads import Reply, Thread
from tests.bot.conftest import QUESTION
from tests.bot.forgetting.searching import find_holders
from tests.chats import add_messages

EN, ZH = "I replaced the brake rotors at Wallabying Motors and that fixed it.", "我在鸸鹋巷换了刹车盘就好了。"
WORDS = ("wallaby", "鸸鹋")
THREAD = Thread(
    "w1",
    "Accord steering wheel shakes when braking hard?",
    car="Honda Accord",
    replies=(
        Reply(EN, author="vera"),
        Reply(ZH, author="vera"),
        Reply(f"> {EN}\nCheck the tie rod ends.", author="al"),
    ),
)
KILLED_BACKUP = """
import os, sys
from pathlib import Path
from bot import backup
backup._write_archive = lambda *_: os._exit(9)
backup.back_up(backup.Settings(), Path(sys.argv[1]))
"""


def forget(*arguments):
    return CliRunner().invoke(commands, ["forget", *arguments], catch_exceptions=False)


def paste_everywhere(settings):
    """Store the words as a visitor's question, with its ticket and tracker, and as a pin."""
    database, trackers = open_store(settings).database, Trackers(settings)
    chats = ConversationStore(database)
    chat = chats.open("web", "key")
    (message,) = add_messages(chats, chat, [NewMessage("user", f"Is this true? {EN}", {"blocks": [{"text": ZH}]})])
    with database.begin() as connection:
        question = feedback.Question("Where is wallabying", None, None, (), "unanswered", "en")
        feedback.note_question(connection, chat.id, message, question)
        feedback.cast_vote(connection, chat.id, message, question, helpful=False)
        insert_ticket(connection, chat.id, message, ZH, None, None)
    add_pin(database, Pin("p", "Shakes", None, frozenset({"#shake"}), "en", f"Book a check. {EN}", "amy", read_clock()))
    trackers.create()
    with trackers.database.begin() as connection:
        for sender, said in (("pasted", ZH), ("other", "hello")):
            connection.execute(
                insert(events).values(sender_id=sender, type_name="user", data=json.dumps({"text": said}))
            )
    return trackers


@pytest.fixture
def store(settings, built):
    shutil.copytree(built, settings.home)
    store = open_store(settings)
    store.save_threads([THREAD])
    return store


def test_no_file_keeps_the_words_after_an_interrupted_forget_is_repeated(settings, store, tmp_path, monkeypatch):
    build_index(settings, store, full=True)
    engine, trackers, home = open_engine(settings), paste_everywhere(settings), settings.home
    (home / "rasa.log").write_text(f"ValueError: {EN}\n")
    shutil.copytree(find_current_index(home), home / "index/build-halfdone")
    (home / ".carlore-0ld_work").mkdir()
    shutil.copy(home / "carlore.db-wal", home / ".carlore-0ld_work/carlore.db")
    assert subprocess.run([sys.executable, "-c", KILLED_BACKUP, tmp_path / "elsewhere.zip"]).returncode == 9
    assert {"threads.arrow", "answers.txt", "vocabulary.npz", "carlore.db"} <= find_holders(tmp_path, *WORDS)

    with monkeypatch.context() as patch, pytest.raises(CarloreError, match="index keeps their words"):
        patch.setattr(build, "save_index", lambda *_: (tmp_path / "missing").read_text())
        forget("--author", "vera")
    assert engine.ask(QUESTION).solutions
    assert forget("--author", "vera").stdout == "That was already forgotten.\n"

    assert find_holders(tmp_path, *WORDS, '"vera"') == set()
    assert not list(tmp_path.rglob(".carlore-*"))
    assert engine.ask(QUESTION).solutions and engine.knowledge.index.id == find_current_index(home).name
    assert read_curation(store.database).pins[0].text == "Book a check. …"
    assert [ticket.question for ticket in list_open_tickets(store.database)] == ["…"]
    with trackers.database.connect() as connection:
        assert list(connection.scalars(select(events.c.sender_id))) == ["other"]
    forget("--author", "vera")
    assert engine.knowledge.index.id == find_current_index(home).name == engine.knowledge.index.id


def test_the_last_thread_takes_the_index_and_the_operators_files_are_named(settings, built, tmp_path):
    store, home = open_store(settings), settings.home
    store.save_threads([THREAD, Thread("w2", "Hello")])
    assert forget("--thread", "w2").stdout == "Forgot 1 thread and 0 replies.\n"
    assert not find_current_index(home)
    shutil.copytree(built / "index", home / "index")
    (home / "notes").mkdir()
    (home / "notes/posts.txt").write_text(ZH, "utf-8")
    (home / "notes/clean.txt").write_text("Ring the garage.")
    back_up(settings, home / "notes/monday.bak")
    notes = forget("--thread", "w1").stderr
    assert f"The backup {home / 'notes/monday.bak'} keeps" in notes and "posts.txt" in notes and "clean" not in notes
    assert find_holders(home, *WORDS) == {"monday.bak", "posts.txt"}
    assert not list(home.glob("index/build-*")) and not find_current_index(home)


def test_a_sweep_spares_a_running_commands_folder_and_the_operators_own(settings, store, tmp_path):
    (tmp_path / ".carlore-staging1").mkdir()
    (tmp_path / ".carlore-staging1/carlore.db").write_text("another home")
    (killed := tmp_path / ".carlore-work-0123456789abcdef").mkdir()
    with open_work_folder(settings.home, tmp_path) as running:
        back_up(settings, tmp_path / "carlore.zip")
        assert running.is_dir() and not killed.exists()
    killed.mkdir()
    restore(Settings(home=tmp_path / "new"), tmp_path / "carlore.zip")
    assert [path.name for path in tmp_path.rglob(".carlore-*")] == [".carlore-staging1"]


def test_postgresql_keeps_no_words_in_its_rows_or_statistics(settings, postgres, monkeypatch):
    monkeypatch.setenv("CARLORE_DATABASE_URL", postgres.create_database())
    store = open_store(Settings())
    store.save_threads([THREAD])
    paste_everywhere(Settings())
    with store.database.begin() as connection:
        connection.execute(text("ANALYZE"))
    assert forget("--author", "vera").stdout == "Forgot 0 threads and 2 replies.\n"
    assert store.save_threads([THREAD]).unchanged == 1
    with store.database.connect() as connection:
        rows = [connection.execute(select(table)).all() for table in reflect_tables(store.database).values()]
        rows += connection.scalars(text("SELECT s::text FROM pg_stats s WHERE schemaname = 'public'"))
    assert "tie rod" in repr(rows) and not any(word in repr(rows).lower() for word in WORDS)
