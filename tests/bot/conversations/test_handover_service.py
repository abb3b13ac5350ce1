"""Tickets, votes and the log of questions, through the conversation service and real Rasa."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from bot.conversations import feedback, tickets
from bot.conversations.handover import MAX_REPLY_LENGTH, Handover, TicketError
from bot.conversations.store import ConversationStore, NewMessage
from bot.conversations.tickets import CLAIM_WITHIN, IDLE_WITHIN, REPLY_WITHIN
from bot.conversations.transcript import HISTORY_LENGTH, read_state
from bot.forgetting.database import forget_thread
from core.storage import open_store
from core.storage.tables import read_clock
from core.threads import Reply, Thread
from tests.chats import add_messages
from tests.staff import Staff

LONG_AGO = datetime(2000, 1, 1)


@pytest.fixture
def staff(bot):
    with Staff(bot.conversations.store.database) as staff:
        yield staff


@pytest.fixture
def handover(bot):
    return bot.conversations.handover


def write(chat, text):
    """Take a turn that may get no message."""
    return chat.portal.call(chat.service.send_text, chat.channel, chat.key, text)


def read_last(chat):
    return chat.portal.call(chat.service.list_messages, chat.channel, chat.key)[-1]


def find_id(chat):
    return chat.service.store.find(chat.channel, chat.key).id


@pytest.fixture
def ticket(chat, staff):
    staff.sign_in("ann")
    assert chat.say("迈腾 异响", "转人工").turn.handover == "waiting"
    return staff.find_newest_ticket()


def test_with_nobody_online_the_user_is_told_and_goes_on_with_the_bot(chat, staff, handover):
    chat.say("Accord shakes when braking", "talk to a person")
    assert (chat.text, chat.turn.handover) == (handover.wording.say("en", "nobody_online"), None)
    assert tickets.list_open_tickets(staff.database) == []
    assert chat.say("1").blocks("quote")


def test_a_channel_without_handover_says_so(bot, chat, staff, handover, monkeypatch):
    staff.sign_in("ann")
    monkeypatch.setattr(bot.conversations, "hands_over", False)
    assert chat.say("转人工").text == handover.wording.say("zh", "not_here")
    assert tickets.list_open_tickets(staff.database) == []


def test_the_bot_keeps_quiet_until_the_agent_hands_back(chat, ticket, handover):
    assert (ticket.question, ticket.language) == ("迈腾 异响", "zh")
    old_button = chat.portal.call(chat.service.list_messages, chat.channel, chat.key)[1].buttons[0]
    assert chat.say("帕萨特烧机油").message.about_handover
    handover.claim(ticket.id, "ann")
    for text in ("帕萨特烧机油", "1", "取消", "/restart", "转人工"):
        turn = write(chat, text)
        assert (turn.messages, turn.handover, read_last(chat).text) == ((), "claimed", text)
    assert chat.press(old_button).notices == {"refused"}
    handover.reply(ticket.id, "ann", "请到店检查\x1b")
    assert (read_last(chat).sender, read_last(chat).text) == ("agent", "请到店检查")
    assert "ann" not in read_last(chat).model_dump_json()
    handover.hand_back(ticket.id, "ann")
    assert chat.say("抖动").car == "迈腾"
    assert chat.turn.handover is None


def test_of_agents_who_claim_at_once_one_gets_the_ticket(bot, chat, ticket, handover):
    def claim(name):
        # Connections of its own, as another process or a restarted one has.
        own = Handover(open_store(bot.settings).database, handover.wording)
        try:
            own.claim(ticket.id, name)
        except TicketError as error:
            return error.hindrance
        finally:
            own.database.dispose()
        return name

    with ThreadPoolExecutor(6) as pool:
        (winner,) = [each for each in pool.map(claim, "abcdef") if each != "taken"]
    assert tickets.find_ticket(handover.database, ticket.id).agent == winner
    for text, agent, hindrance in [("hi", "z", "not_yours"), (" ", winner, "blank")]:
        with pytest.raises(TicketError, match=hindrance.replace("_", " ")):
            handover.reply(ticket.id, agent, text)
    with pytest.raises(TicketError, match="too long"):
        handover.reply(ticket.id, winner, "x" * (MAX_REPLY_LENGTH + 1))


@pytest.mark.parametrize("way", ["button", "1", "算了", "Back to the bot!", "reset"])
def test_the_user_can_leave(chat, ticket, handover, way):
    if way == "button":
        chat.press("back")
    elif way == "reset":
        chat.call(chat.service.send_command, "start_over")
    else:
        chat.say(way)
    assert tickets.find_ticket(handover.database, ticket.id).state == "cancelled"
    with pytest.raises(TicketError, match="closed"):
        handover.claim(ticket.id, "ann")
    assert chat.say("迈腾 抖动").blocks("solution")


@pytest.mark.parametrize(
    ("steps", "after", "state", "line"),
    [
        ("", CLAIM_WITHIN / 2, "waiting", None),
        ("", CLAIM_WITHIN, "unclaimed", "unclaimed"),
        ("claim", REPLY_WITHIN / 2, "claimed", None),
        ("claim", REPLY_WITHIN, "dropped", "dropped"),
        ("claim vanish", timedelta(), "dropped", "dropped"),
        ("claim colleague vanish", timedelta(), "waiting", "requeued"),
        ("claim reply", REPLY_WITHIN, "claimed", None),
        ("claim reply ask", REPLY_WITHIN, "dropped", "dropped"),
        ("claim reply", IDLE_WITHIN, "idle", "idle"),
    ],
)
def test_a_ticket_that_stands_still_lapses_and_its_user_is_told_once(
    chat, ticket, staff, handover, monkeypatch, steps, after, state, line
):
    moves = {
        "claim": lambda: handover.claim(ticket.id, "ann"),
        "reply": lambda: handover.reply(ticket.id, "ann", "在"),
        "ask": lambda: write(chat, "怎么办"),
        "colleague": lambda: staff.sign_in("bo"),
        "vanish": lambda: staff.sign_out("ann"),
    }
    for step in steps.split():
        moves[step]()
    before = read_last(chat)
    monkeypatch.setattr("bot.conversations.handover.read_clock", lambda: read_clock() + after)
    handover.settle_lapsed()
    handover.settle_lapsed()
    told = chat.portal.call(chat.service.list_messages, chat.channel, chat.key, before.id)
    assert [each.text for each in told] == ([handover.wording.say("zh", line)] if line else [])
    assert tickets.find_ticket(handover.database, ticket.id).state == state


def test_a_person_has_one_vote_on_an_answer_and_can_change_it(chat, handover):
    def count_down():
        entries = feedback.list_thumbs_down(handover.database, LONG_AGO, 1000)
        return [entry.question.text for entry in entries if entry.conversation_id == find_id(chat)]

    chat.say("迈腾 异响")
    (up,), (down,) = chat.buttons("helpful"), chat.buttons("unhelpful")
    assert chat.press(down).press(down).turn.request == "unhelpful"
    chat.say("迈腾 异响").press("unhelpful")
    assert count_down() == ["迈腾 异响"]
    chat.say("Accord shakes when braking").press("unhelpful").press(up)
    assert count_down() == ["Accord shakes when braking"]


def test_the_action_gets_the_last_questions_and_not_their_pages(bot, chat):
    chat.say("迈腾 异响").press("solution").press("back")
    (entry,) = read_state(bot.conversations.store, chat.channel, chat.key).history
    query = bot.engine.knowledge.parse("迈腾 异响")
    assert (entry["keys"], entry["car"]) == ([query.topic.key], query.cars[0].key)
    chat.say("好的")
    with closing(sqlite3.connect(bot.rasa.trackers.path)) as trackers:
        found = "SELECT count(*) FROM events WHERE sender_id = ? AND instr(data, ?)"
        assert trackers.execute(found, [find_id(chat), entry["at"]]).fetchone()[0]
    chat.say(*["迈腾 抖动"] * HISTORY_LENGTH)
    history = read_state(bot.conversations.store, chat.channel, chat.key).history
    assert [each["keys"] for each in history] == [[bot.engine.knowledge.parse("抖动").topic.key]] * HISTORY_LENGTH


def test_tickets_votes_and_questions_last_as_long_as_messages(bot, chat, staff, monkeypatch):
    staff.sign_in("ann")
    long_ago = read_clock() - timedelta(days=31)
    with monkeypatch.context() as patch:
        patch.setattr("bot.conversations.store.read_clock", lambda: long_ago)
        chat.say("迈腾 异响").press("unhelpful").press("person")
    chat.say("取消")

    def count_rows():
        with staff.database.connect() as connection:
            return [
                len(connection.execute(table.select().where(table.c.conversation_id == find_id(chat))).all())
                for table in (tickets.tickets, feedback.votes, feedback.questions)
            ]

    assert count_rows() == [1, 1, 1]
    chat.portal.call(bot.conversations.delete_older_than, timedelta(days=30))
    assert count_rows() == [0, 0, 0]


def test_a_pressed_threads_title_goes_with_the_thread(bot, chat):
    thread = chat.say("迈腾 异响").press("solution").buttons("thread")[0]
    cited = chat.press(thread).message.list_citations()[0].thread
    bot.conversations.store.delete_citing([cited])
    left = chat.portal.call(chat.service.list_messages, chat.channel, chat.key)
    assert not any(thread.title in message.text for message in left)


def test_forgetting_a_thread_deletes_an_agents_reply_that_pasted_it(settings):

    store, post = open_store(settings), "换了两根小连杆，过坎就不响了"
    store.save_threads([Thread("t1", "异响", replies=(Reply(post),))])
    chats = ConversationStore(store.database)
    conversation = chats.open("web", "key")
    texts = [f"有车友说：“{post}”", "建议到店检查一下小连杆"]
    add_messages(chats, conversation, [NewMessage("agent", text, {}) for text in texts])
    forget_thread(store, "t1")
    assert [message.text for message in chats.list_messages(conversation, 0, 9)] == texts[1:]
    assert not any(post.encode() in file.read_bytes() for file in settings.home.glob("*.db*"))
