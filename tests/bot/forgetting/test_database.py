from dataclasses import replace

import pytest
from sqlalchemy import event

from bot.conversations.store import ConversationStore, NewMessage
from bot.forgetting.authorship import Search
from bot.forgetting.database import ForgetCounts, forget_author, forget_thread
from core.errors import CarloreError
from core.storage import Store, database, open_store
from core.threads import Reply, Thread
from tests.chats import add_messages

ASKED = Thread(
    "t1", "Zebra rattle", body="walrus " * 2000, author="Mallory", replies=(Reply("Heat shield", author="bo"),)
)
ANSWERED = Thread(
    "t2",
    "Rough idle",
    author="al",
    replies=(
        Reply("Clean the giraffe valve. It took an hour.", author="mallory"),
        Reply("> Clean the giraffe valve.\n> Rough idle\nThat worked.", author="al"),
    ),
)


@pytest.fixture
def store(settings):
    store = open_store(settings)
    store.save_threads([ASKED, ANSWERED])
    return store


def read_files(settings):
    return b"".join(path.read_bytes() for path in settings.home.iterdir()).lower()


def test_a_forgotten_thread_leaves_the_files_and_stays_out(settings, store):
    assert b"walrus" in read_files(settings)
    assert forget_thread(store, "t1") == ForgetCounts(threads=1, replies=1)
    assert store.read_revision() == 2
    store.save_threads([ASKED, ANSWERED])
    assert list(store.iter_threads()) == [ANSWERED]
    assert not [word for word in (b"zebra", b"walrus", b"heat shield") if word in read_files(settings)]


def test_a_forgotten_author_goes_with_their_threads_name_and_quotes(settings, store):
    assert forget_author(store, "@MALLORY") == ForgetCounts(threads=1, replies=2)
    expected = [replace(ANSWERED, replies=(Reply("> Rough idle\nThat worked.", author="al"),))]
    assert list(store.iter_threads()) == expected
    store.save_threads([ASKED, ANSWERED, Thread("t3", "A new one", "elsewhere", author="Mallory")])
    assert list(store.iter_threads()) == expected
    assert not [word for word in (b"mallory", b"giraffe", b"walrus") if word in read_files(settings)]


def test_an_import_goes_on_during_the_search_and_its_quotations_go_too(settings, store, monkeypatch):
    late = Thread("t0", "Idle", author="cy", replies=(Reply("Mallory wrote:\n> Clean the giraffe valve.\nNo luck."),))
    impatient, conclude = Store(database.open_database(settings, lock_wait=0)), Search.conclude

    def import_meanwhile(search):
        monkeypatch.setattr(Search, "conclude", conclude)
        impatient.save_threads([late, Thread("t3", "Okapi noise", author="Mallory")])
        return conclude(search)

    monkeypatch.setattr(Search, "conclude", import_meanwhile)
    assert forget_author(store, "Mallory") == ForgetCounts(threads=2, replies=2)
    assert [thread.id for thread in store.iter_threads()] == ["t0", "t2"]
    assert not [word for word in (b"giraffe", b"okapi") if word in read_files(settings)]


def test_stored_answers_that_quote_a_forgotten_post_go_too(settings, store):
    chats = ConversationStore(store.database)
    chat = chats.open("web", "key")
    answers = [NewMessage("bot", thread.title, {}, cited=[thread.key]) for thread in (ASKED, ANSWERED)]
    add_messages(chats, chat, answers)
    forget_thread(store, "t1")
    assert [message.text for message in chats.list_messages(chat, 0, 10)] == ["Rough idle"]
    assert b"zebra" not in read_files(settings)


@pytest.mark.parametrize("step", ["raise_revision", "_scrub"])
@pytest.mark.parametrize(("forget", "name"), [(forget_thread, "t2"), (forget_author, "mallory")])
def test_repeating_after_a_crash_finishes_the_job(settings, store, monkeypatch, forget, name, step):
    chats = ConversationStore(store.database)
    add_messages(chats, chats.open("web", "key"), [NewMessage("bot", "the giraffe valve", {}, cited=[ANSWERED.key])])
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(f"bot.forgetting.database.{step}", lambda *_: 1 / 0)
        forget(store, name)
    forget(store, name)
    assert b"giraffe" not in read_files(settings)


def test_a_turn_is_stored_while_the_forums_file_is_rewritten(settings, store, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    chats = ConversationStore(open_store(settings).database)
    chat = chats.open("web", "key")

    statements = [""]

    def add_message():
        if statements[-1] == "VACUUM main":
            add_messages(chats, chat, [NewMessage("user", "hello", {})])

    event.listen(store.database, "before_cursor_execute", lambda _, __, text, *___: statements.append(text))
    event.listen(store.database, "checkout", lambda connection, *_: connection.set_progress_handler(add_message, 50))
    forget_thread(store, "t1")
    assert chats.list_messages(chat, 0, 9)


def test_a_source_limits_what_is_forgotten(store):
    namesake = replace(ASKED, source="other")
    store.save_threads([namesake])
    with pytest.raises(CarloreError, match="--source with one of default, other"):
        forget_thread(store, "t1")
    forget_author(store, "mallory", "default")
    assert store.read_threads([ASKED.key, namesake.key]) == {namesake.key: namesake}
    assert forget_thread(store, "t1", "other").threads == 1


@pytest.mark.parametrize(("forget", "name"), [(forget_thread, "t1"), (forget_author, "bo")])
def test_a_typo_is_refused_and_a_repeat_is_harmless(store, forget, name):
    with pytest.raises(CarloreError, match="No stored"):
        forget(store, name + "x")
    assert forget(store, name).replies == 1
    assert forget(store, name) == ForgetCounts(0, 0)
