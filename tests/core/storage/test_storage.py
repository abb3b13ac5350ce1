import importlib
import pkgutil
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import NullPool, create_engine

import bot.conversations
import core.storage
from bot.conversations.store import ConversationStore, NewMessage
from core.errors import CarloreError
from core.settings import Settings
from core.storage import SaveCounts, database, open_store, tables
from core.storage.rows import BATCH_SIZE
from core.threads import Reply, Thread, ThreadKey
from tests.chats import add_messages

WHEN = datetime(2019, 4, 18, 19, 8, 52)
REPLIES = (Reply("换小连杆", "r1", "u2", WHEN, 5, True, None, "72", WHEN, 2), Reply("好了", reply_to="r1"))
FULL = Thread("t1", "异响", "a", "前轮", "迈腾", "u1", WHEN, "https://example.com/1", True, 3, 15)
FULL = replace(FULL, author_id="71", edited_at=WHEN, post_id="p1", position=1, orphaned=True, replies=REPLIES)


@pytest.fixture
def store(settings):
    return open_store(settings)


def test_every_field_comes_back_and_missing_keys_are_left_out(store):
    assert not store.has_threads()
    other = Thread("t1", "same id, other source", "b")
    store.save_threads([FULL, other])
    assert store.read_threads([FULL.key, other.key, ThreadKey("a", "t2")]) == {FULL.key: FULL, other.key: other}
    assert (store.has_threads(), store.count_threads(), store.list_car_values()) == (True, 2, ["迈腾"])


def test_the_revision_rises_only_with_a_change(store):
    edited = replace(FULL, replies=REPLIES[:1])
    steps = [(store.save_threads([thread]), store.read_revision()) for thread in (FULL, FULL, edited)]
    assert steps == [(SaveCounts(added=1), 1), (SaveCounts(unchanged=1), 1), (SaveCounts(updated=1), 2)]
    assert list(store.iter_threads()) == [edited]


def test_the_catalogue_only_grows(store):
    civic, magotan = ("Honda", "", "Civic"), ("大众", "一汽-大众", "迈腾")
    assert [store.save_catalogue(rows) for rows in ([magotan, magotan], [civic], [civic])] == [1, 1, 0]
    assert (store.list_catalogue(), store.read_revision()) == ([civic, magotan], 2)


def test_streaming_is_in_key_order_and_ignores_later_writes(store):
    threads = [
        Thread(str(n), "t", source, replies=(Reply(f"{source}{n}"),)) for source in "bB" for n in range(BATCH_SIZE)
    ]
    store.save_threads(threads)
    stream = store.iter_threads()
    first = next(stream)
    store.save_threads([Thread("late", "t", "z")])
    assert [first, *stream] == sorted(threads, key=lambda thread: thread.key)


def test_a_fault_halfway_saves_nothing(store):
    def fail_late():
        yield from (Thread(str(n), "t") for n in range(BATCH_SIZE * 2))
        raise CarloreError("broken")

    with pytest.raises(CarloreError):
        store.save_threads(fail_late())
    assert (store.count_threads(), store.read_revision()) == (0, 0)


def test_writers_in_several_threads_take_turns(store):
    with ThreadPoolExecutor(4) as pool:
        counts = list(pool.map(lambda _: store.save_threads([FULL]), range(8)))
    assert sum(count.added for count in counts) == 1


def test_processes_can_open_a_new_home_at_once(settings):
    code = "from core.storage import *; from core.settings import Settings; open_store(Settings()).count_threads()"
    processes = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]


@pytest.mark.parametrize(
    ("file", "metadata"), [("carlore.db", tables.metadata), ("carlore-conversations.db", tables.chat_metadata)]
)
def test_the_migrations_make_the_declared_tables(settings, store, file, metadata):
    for package in (core.storage, bot.conversations):
        for declaring in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            importlib.import_module(declaring.name)
    with create_engine(f"sqlite:///{settings.home / file}", poolclass=NullPool).connect() as connection:
        context = MigrationContext.configure(
            connection, opts={"include_name": lambda name, kind, _: kind != "table" or not name.endswith("_version")}
        )
        assert compare_metadata(context, metadata) == []


@pytest.mark.parametrize("part", database.VERSION_TABLES)
def test_a_migrated_database_is_known_as_current_by_the_names_of_the_scripts(settings, store, part):
    assert database._is_current(create_engine(database.locate_parts(settings.database)[part], poolclass=NullPool), part)


def test_a_turn_is_stored_during_an_import_and_outlives_its_failure(settings, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    store = open_store(settings)

    def chat_then_fail():
        yield from (Thread(str(n), "t") for n in range(BATCH_SIZE * 2))
        chats = ConversationStore(open_store(settings).database)
        add_messages(chats, chats.open("web", "key"), [NewMessage("bot", "hello", {}, cited=[FULL.key])])
        raise CarloreError("broken")

    with pytest.raises(CarloreError, match="broken"):
        store.save_threads(chat_then_fail())
    chats = ConversationStore(store.database)
    assert [message.text for message in chats.list_messages(chats.open("web", "key"), 0, 9)] == ["hello"]
    assert not store.has_threads()


def test_a_lost_file_of_conversations_is_made_again(settings, store):
    store.save_threads([FULL])
    store.database.dispose()
    (settings.home / "carlore-conversations.db").unlink()
    reopened = open_store(settings)
    assert (ConversationStore(reopened.database).open("web", "key").turns, reopened.count_threads()) == (0, 1)


def test_only_the_owner_can_read_the_data(settings, store):
    store.save_threads([FULL])
    paths = [settings.home, *settings.home.glob("*.db*")]
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in paths} == {0}


@pytest.mark.parametrize("url", ["nonsense", "mysql://u:secret@h/db", "sqlite://", "sqlite:////no/such/folder/a.db"])
def test_a_bad_url_gets_one_line_with_no_password(settings, url):
    with pytest.raises(CarloreError, match=r"CARLORE_DATABASE_URL|/no/such/folder") as fault:
        open_store(Settings(database_url=url))
    assert "secret" not in str(fault.value)


def test_a_corrupt_database_is_named_and_left_alone(settings):
    settings.home.mkdir()
    (settings.home / "carlore.db").write_text("precious " * 200)
    with pytest.raises(CarloreError, match=r"carlore\.db: file is not a database"):
        open_store(settings)
    assert (settings.home / "carlore.db").read_text() == "precious " * 200


def test_a_locked_database_can_be_opened_and_read_but_not_written(settings, store, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    other = sqlite3.connect(settings.home / "carlore.db")
    other.execute("BEGIN IMMEDIATE")
    assert open_store(settings).count_threads() == 0
    with pytest.raises(CarloreError, match="locked"):
        open_store(settings).save_threads([FULL])
    other.close()


def test_a_full_database_keeps_what_it_had(store):
    store.save_threads([FULL])
    with store.database.connect() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count=1")
    with pytest.raises(CarloreError, match="full"):
        store.save_threads([Thread("big", "t", body="x" * 100_000)])
    assert list(store.iter_threads()) == [FULL]


def test_a_newer_database_is_refused(settings, store):
    with store.database.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(CarloreError, match="newer Carlore"):
        open_store(settings)
