"""The conversation service: guards, buttons, turn-taking and the transcript, with real Rasa behind it."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot.conversations import MAX_MESSAGE_LENGTH
from core.storage.tables import read_clock


def count_events(bot, conversation):
    with closing(sqlite3.connect(bot.rasa.trackers.path)) as trackers:
        return trackers.execute("SELECT count(*) FROM events WHERE sender_id = ?", [conversation.id]).fetchone()[0]


@pytest.mark.parametrize(
    "question",
    [
        "迈腾 异响",
        "邁騰冷車抖動",
        "迈滕烧机油",
        "ＣＲＶ刹车异响",
        "宝马三系漏油",
        "迈腾和帕萨特怎么选",
        "花了300元换电瓶还是打不着火",
        "Acord shakes when braking",
        "f150 P0301",
        "the edge of the rotor is rusty",
        "Civic",
        "how do I reset the oil life on an Accord",
    ],
)
def test_chat_and_ask_find_the_same_slots(bot, chat, question):
    query = bot.engine.ask(question).query
    chat.say(question)
    assert chat.car == (query.cars[0].say(query.language) if query.cars else None)
    assert chat.topic == (query.topic.label if query.topic else None)


def test_a_turn_has_the_contracts_json(chat):
    turn = chat.say("迈腾 异响").turn.model_dump(mode="json")
    assert turn["slots"] == {"car": "迈腾", "topic": "异响"}
    (message,) = turn["messages"]
    for button in message["buttons"]:
        assert len(button["id"].encode()) <= 64
        assert (
            button["role"] not in ("demand", "solution") or f"{button['number']}. {button['title']}" in message["text"]
        )


def test_a_bare_number_presses_that_button(chat):
    button = chat.say("迈腾 异响").buttons("solution")[1]
    by_id = chat.press(button).text
    assert chat.say("迈腾 异响", "谢谢", f" {button.number} ").text == by_id
    assert chat.say("迈腾 异响", "９９").shows("no_such_item")


@pytest.mark.parametrize(
    "text",
    [
        "/restart",
        "  /restart",
        "\n/session_start",
        '/ask{"car": "帕萨特"}',
        "/press",
        "/start_over",
    ],
)
def test_a_typed_rasa_command_is_only_text(chat, text):
    chat.say("迈腾 异响", text)
    assert chat.car == "迈腾"
    assert "error" not in chat.notices


def test_a_question_may_start_with_a_slash(chat):
    assert chat.say('/clear_car{"a": 1} 迈腾异响').topic == "异响"


@pytest.mark.parametrize("text", ["", " \t\n", "\u3000", "\x00", "\u200b\ufeff", "\ud83d"])
def test_a_blank_message_is_told_so(chat, text):
    assert chat.say("迈腾 异响", text).shows("blank")
    assert (chat.car, chat.topic) == ("迈腾", "异响")


@pytest.mark.parametrize("text", ["？？？", "🚗", "{car} {0}", "<b>'\"%s</b>", "\x1b[2J", "_"])
def test_a_message_without_meaning_gets_a_reply(chat, text):
    assert "error" not in chat.say(text).notices
    assert "\x1b" not in chat.text


def test_a_message_past_the_limit_is_refused_in_its_language_and_not_stored(bot, portal, chat):
    chat.say("响" * 100_000)
    assert (chat.notices, chat.message.language) == ({"refused"}, "zh")
    assert [each.sender for each in portal.call(bot.conversations.list_messages, chat.channel, chat.key)] == ["bot"]


def test_a_message_at_the_limit_is_answered_and_can_be_narrowed(chat):
    chat.say(("迈腾异响。" * 1000)[:MAX_MESSAGE_LENGTH], "只有冷车的时候")
    assert (chat.car, chat.topic) == ("迈腾", "异响")
    assert "error" not in chat.notices


def test_a_button_works_only_in_its_own_conversation(bot, portal, new_chat):
    owner, stranger = new_chat().say("迈腾 异响"), new_chat()
    button = owner.buttons("demand")[0]
    assert stranger.press(button).notices == {"expired"}
    assert stranger.call(bot.conversations.press_button, "/restart\x00").notices == {"expired"}
    assert not portal.call(bot.conversations.has_button, stranger.channel, stranger.key, button.id)
    assert portal.call(bot.conversations.has_button, owner.channel, owner.key, button.id)


def test_an_old_button_brings_back_its_own_question(chat):
    button = chat.say("迈腾 异响").buttons("solution")[0]
    chat.say("Accord won't start").press(button)
    assert (chat.car, chat.topic) == ("迈腾", "异响")
    assert chat.heading.startswith(button.title)


def test_the_pages_car_holds_until_the_user_or_the_page_changes_it(new_chat):
    chat = new_chat(page_car="迈腾")
    assert chat.say("异响").car == "迈腾"
    assert chat.say("那帕萨特呢", "抖动").car == "帕萨特"
    assert chat.say("不限车型", "烧机油").car is None
    assert chat.say("重新开始").car == "迈腾"
    chat.options["page_car"] = "思域"
    assert chat.say("异响").car == "思域"


def test_the_default_language_holds_until_the_user_shows_theirs(bot, new_chat):
    chat = new_chat(language="zh")
    assert chat.call(bot.conversations.send_command, "greet").message.language == "zh"
    assert chat.say("Accord noise", "ok").message.language == "en"


def test_messages_are_listed_after_an_id(bot, portal, chat):
    first = chat.say("迈腾 异响").message
    chat.say("1")
    listed = portal.call(bot.conversations.list_messages, chat.channel, chat.key, first.id)
    assert [(each.sender, each.text) for each in listed] == [("user", first.buttons[0].title), ("bot", chat.text)]
    assert listed[1] == chat.message
    assert portal.call(bot.conversations.list_messages, "another channel", chat.key) == []


def test_turns_sent_at_once_keep_their_order_and_their_conversations(bot, portal):
    async def talk(key, car):
        texts = (f"{car} 异响", "抖动", "不限车型")
        turns = await asyncio.gather(*(bot.conversations.send_text("crowd", key, text) for text in texts))
        return [(turn.slots.car, turn.slots.topic) for turn in turns]

    async def crowd(cars):
        return await asyncio.gather(*(talk(car, car) for car in cars))

    cars = ["迈腾", "帕萨特", "思域", "朗逸"]
    assert portal.call(crowd, cars) == [[(car, "异响"), (car, "抖动"), (None, "抖动")] for car in cars]


def test_a_long_conversation_keeps_its_context_and_few_events(bot, chat):
    labels = [card.label for card in chat.say("迈腾过减速带前轮咯噔响").blocks("solution")]
    conversation = bot.conversations.store.find(chat.channel, chat.key)
    chat.say("好的")
    early = count_events(bot, conversation)
    chat.say(*["好的"] * 12)
    assert count_events(bot, conversation) == early
    assert chat.say("第二个").heading.startswith(labels[1])


def test_old_conversations_are_deleted_here_and_in_rasa(bot, portal, new_chat, monkeypatch):
    long_ago = read_clock() - timedelta(days=31)
    with monkeypatch.context() as patch:
        patch.setattr("bot.conversations.store.read_clock", lambda: long_ago)
        idle, returning = new_chat().say("迈腾 异响"), new_chat().say("迈腾 异响")
    returning.say("抖动")
    gone = bot.conversations.store.find(idle.channel, idle.key)

    assert portal.call(bot.conversations.delete_older_than, timedelta(days=30)) == 1

    assert bot.conversations.store.find(idle.channel, idle.key) is None
    assert count_events(bot, gone) == 0
    assert idle.press("demand").notices == {"expired"}
    assert len(portal.call(bot.conversations.list_messages, returning.channel, returning.key)) == 2
    assert returning.say("烧机油").car == "迈腾"


def test_rasa_keeps_no_text_of_the_forum(bot, chat):
    sentence = chat.say("Accord shakes when braking").blocks("solution")[0].quote.sentences[0]
    with closing(sqlite3.connect(bot.rasa.trackers.path)) as trackers:
        count = "SELECT count(*) FROM events WHERE instr(data, ?)"
        assert trackers.execute(count, ["Accord shakes when braking"]).fetchone()[0]
        assert not trackers.execute(count, [sentence]).fetchone()[0]
