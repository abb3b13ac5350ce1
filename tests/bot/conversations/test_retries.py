"""Retry keys: a message that comes again is stored once, and a key brings back nothing that was deleted."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest
from alembic import command
from sqlalchemy import func, select

from bot.backup import back_up, restore
from bot.conversations import deliveries, transcript
from bot.conversations.store import (
    AlreadyStoredError,
    ConversationStore,
    NewMessage,
    receipts,
    write_receipt,
    write_turn,
)
from core.settings import Settings
from core.storage import open_store
from core.storage.database import locate_parts
from core.storage.tables import read_clock
from tests.chats import add_messages
from tests.staff import Staff

QUESTION = "Accord shakes when braking"


def send(chat, text, key):
    return chat.portal.call(partial(chat.service.send_text, chat.channel, chat.key, text, retry_key=(key,)))


def list_messages(chat):
    return chat.portal.call(chat.service.list_messages, chat.channel, chat.key)


@pytest.fixture
def staff(bot):
    with Staff(bot.conversations.store.database) as staff:
        staff.sign_in("ann")
        yield staff


def test_every_kind_of_turn_is_taken_once(chat, staff):
    for key, text in enumerate([QUESTION, "1", "99", " ", "/x", "talk to a person", "hello?", "cancel"]):
        first, stored = send(chat, text, key), list_messages(chat)
        assert (send(chat, text, key), list_messages(chat)) == (first, stored), text


def test_a_turn_that_another_replica_stored_meanwhile_is_not_stored_again(chat, monkeypatch):
    chat.say("hello")
    read = transcript.read_state
    stale = [read(chat.service.store, chat.channel, chat.key)]
    first = send(chat, QUESTION, "k")
    monkeypatch.setattr(transcript, "read_state", lambda *arguments: stale.pop() if stale else read(*arguments))
    assert (send(chat, QUESTION, "k"), len(list_messages(chat))) == (first, 4)


def test_a_failed_turn_is_replaced_by_its_retry(chat, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(chat.service, "timeout", 0)
        assert [send(chat, QUESTION, "k").messages[0].blocks[0].kind for _ in range(2)] == ["error"] * 2
    answer = send(chat, QUESTION, "k").messages[0]
    assert [message.text for message in list_messages(chat)] == [QUESTION, answer.text]


def test_a_retry_cannot_bring_back_a_forgotten_answer(chat):
    (answer,) = send(chat, QUESTION, "k").messages
    store = chat.service.store
    store.delete_citing(citation.thread for citation in answer.list_citations())
    again = send(chat, QUESTION, "k")
    assert again.messages == ()
    assert [(message.id, message.text) for message in list_messages(chat)] == [(again.said_id, QUESTION)]
    own = receipts.c.conversation_id == store.find(chat.channel, chat.key).id
    with store.database.connect() as connection:
        row = connection.execute(select(receipts).where(own)).one()
    assert row.message_ids == [again.said_id, answer.id]
    assert all(int(value, 16) for value in row if isinstance(value, str))  # an id and a digest, and no words


def test_an_agents_reply_is_stored_once_for_its_key_even_after_the_ticket_closes(chat, staff):
    chat.say("talk to a person")
    handover, ticket = chat.service.handover, staff.find_newest_ticket()
    handover.claim(ticket.id, "ann")
    reply = partial(handover.reply, ticket.id, "ann")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(reply, ["once"] * 4, "kkkk"))
    for text, key in (("edited", "k"), ("no key", ""), ("no key", "")):
        reply(text, key)
    handover.hand_back(ticket.id, "ann")
    reply("once", "k")
    from_staff = [message.text for message in list_messages(chat) if message.sender == "agent"]
    assert from_staff == ["once", "edited", "no key", "no key"]


def store_with_key(settings):
    store = ConversationStore(open_store(settings).database)
    conversation = store.open("web", "token")
    with store.database.begin() as connection:
        records = write_turn(connection, conversation, [NewMessage("user", "你好", {})])
        write_receipt(connection, conversation.id, ("k",), records)
    return store, records[0]


def test_keys_go_through_a_backup_and_expire_with_their_messages(settings, tmp_path):
    store_with_key(settings)
    back_up(settings, tmp_path / "carlore.zip")
    restore(restored := Settings(home=tmp_path / "restored"), tmp_path / "carlore.zip")
    with pytest.raises(AlreadyStoredError):
        store_with_key(restored)
    store = ConversationStore(open_store(restored).database)
    assert len(store.list_messages(store.find("web", "token"), 0, 9)) == 1
    store.delete_before(read_clock() + timedelta(days=1))
    with store.database.connect() as connection:
        assert connection.scalar(select(func.count()).select_from(receipts)) == 0


def test_a_reply_that_waited_in_a_database_without_keys_is_still_delivered(settings, monkeypatch):
    def stop_before_keys(config, head, upgrade=command.upgrade):
        upgrade(config, "0004" if config.attributes["version_table"] == "conversations_version" else head)

    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", stop_before_keys)
        old = ConversationStore(open_store(settings).database)
    (record,) = add_messages(old, old.open("telegram", "1::1"), [NewMessage("agent", "在吗", {})])
    with closing(sqlite3.connect(locate_parts(settings.database)["conversations"].database)) as file, file:
        file.execute("INSERT INTO deliveries VALUES (?, 'telegram', '1::1:2', '2020-01-01', NULL, 0)", [record.id])
    store, _ = store_with_key(settings)
    assert deliveries.take_deliveries(store.database, "telegram") == [deliveries.Delivery("1::1:2", record, 0)]
