"""The help desk's webhook, from a real database to a receiver on loopback."""

import asyncio
import base64
import logging
import os
import threading
import time
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prometheus_client import REGISTRY
from pydantic import ValidationError
from sqlalchemy import select, update

from actions.outbox import Asked
from actions.replies import Notice, Reply
from actions.wording import load_wording
from bot.backup import back_up, restore
from bot.conversations import help_desk, tickets
from bot.conversations.handover import Handover
from bot.conversations.help_desk import LONGEST_PAUSE_SECONDS, HelpDesk, choose_pause, events, sign
from bot.conversations.store import ConversationStore, NewMessage, messages
from bot.forgetting.database import forget_thread
from bot.settings import ServeSettings
from core.importing import import_files
from core.settings import Settings
from core.storage import open_store
from core.storage.tables import read_clock
from tests.bot.channels.widget.conftest import write_threads
from tests.bot.conftest import QUESTION
from tests.chats import add_messages
from tests.help_desk import KEY, SECRET, Receiver
from tests.staff import Staff

TELEGRAM_ID = "7712345678"
WORDING = load_wording(None, "handover")


class Home:
    """One run of Carlore on a home, as far as tickets go."""

    def __init__(self, settings, url):
        self.store = open_store(settings)
        self.database, self.chats = self.store.database, ConversationStore(self.store.database)
        self.handover, self.url = Handover(self.database, WORDING, announces=True), url
        self.console = Handover(self.database, WORDING)  # which makes its own, and knows no settings

    def open_ticket(self, key=TELEGRAM_ID):
        conversation, asked = self.chats.open("telegram", key), Asked(QUESTION, None, None, (), "answered", "en")
        self.handover.ask_for_person(replace(conversation, language="en"), "a person, please", asked, key)
        return conversation, tickets.list_open_tickets(self.database)[-1].id

    def make_sender(self):
        return HelpDesk(self.database, {}.get, self.url, [KEY])

    def send(self):
        asyncio.run(self.make_sender().send_due())

    def list_waiting(self):
        with self.database.connect() as connection:
            return connection.execute(select(events).order_by(events.c.message_id)).all()

    def change(self, table, **values):
        with self.database.begin() as connection:
            connection.execute(update(table).values(values))

    def send_later(self):
        self.change(events, due_at=read_clock())
        self.send()


@pytest.fixture
def receiver():
    with closing(Receiver()) as receiver:
        yield receiver


@pytest.fixture
def home(settings, receiver):
    home = Home(settings, receiver.url)
    Staff(home.database).sign_in("ann")
    return home


def list_types(taken):
    return [event["type"].removeprefix("ticket.") for event in taken]


def count(outcome):
    return REGISTRY.get_sample_value("carlore_help_desk_events_total", {"outcome": outcome}) or 0


def test_the_signature_is_that_of_the_standardwebhooks_library():
    made_by_the_library = "v1,jat74Dv2ETsWxkjK4hNJHbWXUzPDibp1ltlPlwADLKA="
    assert sign([bytes(24), KEY], "msg_1", 1_800_000_000, '{"text":"异响"}'.encode()).split()[1] == made_by_the_library


def test_a_ticket_is_told_from_its_opening_to_its_end_and_no_further(home, receiver):
    before, plain = count("delivered"), {"language": "en", "blocks": []}
    earlier = [NewMessage("user", f"earlier {number}", plain) for number in range(30)]
    add_messages(home.chats, home.chats.open("telegram", TELEGRAM_ID), earlier)
    conversation, ticket = home.open_ticket()
    warning = Reply(language="en", blocks=(Notice(kind="safety", stop=True, text="Stop the car."),))
    home.handover.pass_on(conversation, "刹车失灵", TELEGRAM_ID, warning=warning)
    home.console.claim(ticket, "ann")
    for _ in range(2):
        home.console.reply(ticket, "ann", "Have it towed.", "one key")
    home.console.hand_back(ticket, "ann")
    add_messages(home.chats, conversation, [NewMessage("user", "for the bot alone", plain)])
    home.send()

    opened, *spoken, closed = (event["data"] for event in receiver.taken)
    assert list_types(receiver.taken) == ["opened", "message", "message", "message", "closed"]
    assert (opened["ticket"]["id"], opened["ticket"]["question"]) == (ticket, QUESTION)
    assert [each["text"] for each in opened["messages"]] == [each.text for each in earlier[11:]] + ["a person, please"]
    assert [tuple(map(each["message"].get, ("sender", "agent", "text", "says_stop"))) for each in spoken] == [
        ("user", None, "刹车失灵", False),
        ("bot", None, "⚠ Stop the car.", True),
        ("agent", "ann", "Have it towed.", False),
    ]
    assert closed == {"ticket": opened["ticket"], "ending": "returned", "agent": "ann"}
    assert len({call.headers["webhook-id"] for call in receiver.calls}) == 5 == count("delivered") - before
    sent = b"".join(call.body for call in receiver.calls).decode()
    assert not any(private in sent for private in (TELEGRAM_ID, conversation.id, "for the bot alone"))
    assert home.list_waiting() == []


def test_the_user_and_the_clock_close_tickets_too(home, receiver):
    conversation, _ = home.open_ticket()
    home.handover.pass_on(conversation, "cancel", TELEGRAM_ID)
    home.send()
    home.open_ticket()
    home.change(tickets.tickets, since=read_clock() - timedelta(hours=1))
    home.handover.settle_lapsed()
    home.send()
    assert list_types(receiver.taken) == ["opened", "message", "closed", "opened", "closed"]
    assert [event["data"].get("ending") for event in receiver.taken[2::2]] == ["cancelled", "unclaimed"]


def test_a_ticket_that_opened_with_no_help_desk_leaves_no_event(home):
    announcing, home.handover = home.handover, home.console
    conversation, _ = home.open_ticket()
    announcing.pass_on(conversation, "hello?", None)
    announcing.leave(conversation, None)
    assert home.list_waiting() == []


def test_a_step_that_is_rolled_back_leaves_no_event(home, monkeypatch):
    conversation, _ = home.open_ticket()
    monkeypatch.setattr(tickets, "update_ticket", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        home.handover.pass_on(conversation, "hello?", None)
    assert [each.type for each in home.list_waiting()] == ["ticket.opened"]


def test_a_refused_event_holds_up_its_own_ticket_alone_and_comes_again_unchanged(home, receiver):
    (stuck, stuck_id), (free, _) = home.open_ticket("1"), home.open_ticket("2")
    for conversation in (stuck, free):
        home.handover.leave(conversation, None)
    receiver.answer = lambda call, _: 500 if call.event["data"]["ticket"]["id"] == stuck_id else 200
    home.send()
    assert (list_types(receiver.taken), len(receiver.calls)) == (["opened", "closed"], 3)
    receiver.answer = lambda *_: 200
    home.send_later()
    first, again, last = (call for call in receiver.calls if call.event["data"]["ticket"]["id"] == stuck_id)
    assert (first.body, first.headers["webhook-id"]) == (again.body, again.event["id"])
    assert last.event["type"] == "ticket.closed"


@given(st.integers(1, 5000), st.floats(0))
def test_a_pause_doubles_and_heeds_the_help_desk_up_to_the_longest(tries, asked):
    seconds, doubled = choose_pause(tries, asked).total_seconds(), min(5 * 2 ** (tries - 1), LONGEST_PAUSE_SECONDS)
    heeded = min(asked, LONGEST_PAUSE_SECONDS)
    assert max(0.8 * doubled, heeded) - 1e-6 <= seconds <= max(doubled, heeded) + 1e-6


@pytest.mark.parametrize(("asked", "least"), [("600", 600), ("9" * 400, LONGEST_PAUSE_SECONDS), ("soon", 4)])
def test_retry_after_puts_an_event_off(home, receiver, asked, least):
    home.open_ticket()
    receiver.answer = lambda _, out: out.write(f"HTTP/1.1 429 Wait\r\nRetry-After: {asked}\r\n\r\n".encode()) and None
    before = read_clock()
    home.send()
    assert before <= home.list_waiting()[0].due_at - timedelta(seconds=least) <= read_clock() + timedelta(seconds=1)


def test_an_old_event_is_given_up_when_it_fails_and_the_next_gets_its_try(home, receiver):
    conversation, _ = home.open_ticket()
    home.handover.leave(conversation, None)
    home.change(messages, created_at=read_clock() - help_desk.GIVE_UP_AFTER)
    before, receiver.answer = count("dropped"), lambda call, _: 413 if "messages" in call.event["data"] else 200
    home.send()
    assert (list_types(receiver.taken), home.list_waiting(), count("dropped")) == (["closed"], [], before + 1)


def test_an_event_that_was_on_its_way_at_a_stop_comes_again_after_the_restart(settings, home, receiver):
    conversation, _ = home.open_ticket()
    ended = threading.Event()
    receiver.answer = lambda *_: ended.wait() and None

    async def stop_midway():
        sending = asyncio.create_task(home.make_sender().send_due())
        while not receiver.calls:
            await asyncio.sleep(0.01)
        home.handover.leave(conversation, None)  # a turn does not wait for the help desk
        await home.make_sender().send_due()  # and a new leader sends nothing past the event
        sending.cancel()

    asyncio.run(stop_midway())
    receiver.answer = lambda *_: 200
    ended.set()
    home.database.dispose()
    Home(settings, receiver.url).send_later()
    assert list_types(call.event for call in receiver.calls) == ["opened", "opened", "closed"]
    assert receiver.calls[0].body == receiver.calls[1].body


def test_waiting_events_go_with_a_backup_to_postgresql(settings, home, receiver, postgres, tmp_path):
    conversation, _ = home.open_ticket()
    back_up(settings, tmp_path / "carlore.zip")
    moved = Settings(home=tmp_path / "moved", database_url=postgres.create_database())
    restore(moved, tmp_path / "carlore.zip")
    there = Home(moved, receiver.url)
    there.handover.leave(conversation, None)
    there.send()
    there.database.dispose()
    assert list_types(receiver.taken) == ["opened", "closed"]
    assert receiver.taken[0]["id"] == home.list_waiting()[0].id


def test_what_is_forgotten_or_too_old_to_keep_is_never_sent(home, receiver, tmp_path):
    import_files(home.store, [write_threads(tmp_path / "threads.jsonl", "https://forum.example.com")])
    _, ticket = home.open_ticket()
    home.console.claim(ticket, "ann")
    for text in ("A member asked: Steering wheel shakes when braking downhill?", "Does that help?"):
        home.console.reply(ticket, "ann", text)
    forget_thread(home.store, "a8")
    home.send()
    assert [event["data"]["message"]["text"] for event in receiver.taken[1:]] == ["Does that help?"]
    home.console.hand_back(ticket, "ann")
    home.chats.delete_before(read_clock())
    assert home.list_waiting() == []


def test_a_redirect_is_a_failure_and_is_not_followed(home, receiver):
    home.open_ticket()
    moved = f"HTTP/1.1 307 Moved\r\nLocation: {receiver.url}/other\r\n\r\n".encode()
    before, receiver.answer = count("failed"), lambda _, out: out.write(moved) and None
    home.send()
    assert ([call.path for call in receiver.calls], count("failed")) == (["/hook"], before + 1)


@pytest.mark.parametrize(
    ("start", "piece", "waiting"),
    [(b"\r\n", b"." * 65536, 0), (b"Long: ", b"." * 65536, 1), (b"Slow: ", b".", 1)],
    ids=["body", "header", "trickle"],
)
def test_a_response_without_end_is_cut_off(home, receiver, monkeypatch, start, piece, waiting):
    def pour(_, out):
        out.write(b"HTTP/1.1 200 OK\r\n" + start)
        while out.write(piece):
            time.sleep(0.02)

    if len(piece) == 1:
        monkeypatch.setattr(help_desk, "TIMEOUT_SECONDS", 0.3)
    home.open_ticket()
    receiver.answer = pour
    home.send()
    assert len(home.list_waiting()) == waiting


def test_credentials_in_the_address_reach_the_help_desk_and_no_log(home, receiver, caplog):
    caplog.set_level(logging.DEBUG)
    home.url = receiver.url.replace("//", "//me:hush%40one@") + "/hush-two?key=hush-three"
    home.open_ticket()
    for answer in (lambda *_: 401, lambda *_: None):
        receiver.answer = answer
        home.send_later()
    assert receiver.calls[0].path == "/hook/hush-two?key=hush-three"
    assert receiver.calls[0].headers["Authorization"] == f"Basic {base64.b64encode(b'me:hush@one').decode()}"
    receiver.close()
    home.send_later()
    assert all(cause in caplog.text for cause in ("status 401", "RemoteProtocolError", "cannot connect"))
    assert "hush" not in caplog.text


def test_the_environments_proxy_is_used_except_for_loopback(home, receiver, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HTTP_PROXY", receiver.url.removesuffix("/hook"))
    named = receiver.url.replace("127.0.0.1", "desk.localhost")
    for home.url in (receiver.url, named):
        home.open_ticket(home.url)
        home.send()
    assert [call.path for call in receiver.calls] == ["/hook", named]


def test_a_secret_may_lack_its_prefix_and_two_may_stand_together():
    options = ServeSettings(help_desk_url="http://127.0.0.1/hush", help_desk_secret=f"{SECRET} {'A' * 32}")
    assert options.help_desk_keys == [KEY, bytes(24)]
    assert "hush" not in repr(options) and SECRET not in repr(options)


@pytest.mark.parametrize(
    ("url", "secret", "wrong"),
    [
        ("http://127.0.0.1/hush", None, "secret"),
        (None, SECRET, "secret"),
        ("ftp://me:hush@127.0.0.1", SECRET, "url"),
        ("hush", SECRET, "url"),
        *(
            ("http://127.0.0.1", secret, "secret")
            for secret in ("whsec_hush", "hush!" * 8, "hush" * 30, "密" * 32, " ")
        ),
    ],
)
def test_a_wrong_setting_is_named_and_not_quoted(url, secret, wrong):
    with pytest.raises(ValidationError) as refusal:
        ServeSettings(**{name: each for name, each in (("help_desk_url", url), ("help_desk_secret", secret)) if each})
    assert refusal.value.errors()[0]["loc"] == (f"help_desk_{wrong}",)
    assert "hush" not in str(refusal.value) and SECRET not in str(refusal.value)
