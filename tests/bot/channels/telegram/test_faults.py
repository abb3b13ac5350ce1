"""Nothing that Telegram, the network or a user does stops the channel or doubles a reply."""

import asyncio
import logging
import threading

import pytest
from telegram.ext import Updater

from bot.channels.telegram.client import open_client
from bot.settings import read_telegram_settings
from tests.bot.channels.telegram.bot_api import TOKEN, drop_after, drop_before, hold_until, refuse

pytestmark = pytest.mark.filterwarnings("ignore:.*`retry_after` will be of type")  # raised within the library

FLOOD = refuse("Too Many Requests: retry after 1", 429, retry_after=1)


def test_a_repeated_update_is_answered_once(api, running, person, new_person):
    update = person.write("/ask")
    api.fail("getUpdates", lambda work, path: [update, update])
    api.fail("getUpdates", lambda work, path: [update])
    with running():
        new_person().say("/ask")
    assert len(person.inbox) == 1


def test_a_restart_answers_what_came_meanwhile_and_nothing_again(api, running, person):
    api.fail("getUpdates", lambda work, path: work())
    api.fail("getUpdates", refuse("Too Many Requests: retry after 60", 429, retry_after=60))
    person.write("/ask")
    with running():
        api.wait(lambda: len(api.list_calls("getUpdates")) == 2)
    person.write("/car")
    with running():
        api.wait(lambda: len({message.text for message in person.inbox}) == 2)
    assert len(person.inbox) == 2


def test_updates_that_come_again_after_a_restart_are_not_answered_again(api, bot, running, person):
    with running():
        answer = person.say("Accord shakes when braking")
        person.say("/ask")
        person.press(answer)
    again = list(api.history)
    api.fail("getUpdates", lambda work, path: again)
    with running():
        person.say("/car")
    assert (len(person.inbox), answer.edits) == (3, 1)
    assert bot.conversations.store.find("telegram", f"{person.id}::{person.id}").turns == 2


@pytest.mark.parametrize("step", ["send_text", "claim_reply"], ids=["before its turn", "before its reply"])
def test_an_update_that_a_stop_interrupts_is_answered_at_the_next_start(api, bot, running, person, monkeypatch, step):
    with monkeypatch.context() as patch:
        patch.setattr("bot.channels.telegram.running.STOP_SECONDS", 0)
        reached = []
        patch.setattr(bot.conversations, step, lambda *_, **__: reached.append(step) or asyncio.Event().wait())
        person.write("Accord shakes when braking")
        with running():
            api.wait(lambda: reached and len(api.list_calls("getUpdates")) >= 3)
    with running():
        api.wait(lambda: not api.updates)
    assert ["Accord" in message.text for message in person.inbox] == [True]
    assert bot.conversations.store.find("telegram", f"{person.id}::{person.id}").turns == 1


def test_the_librarys_updater_acknowledges_what_is_not_answered(api, person):
    """Once this fails, `Updater` can take the place of the channel's own polling loop."""

    async def poll_and_answer_nothing():
        async with open_client(read_telegram_settings(), TOKEN) as client, Updater(client, asyncio.Queue()) as updater:
            queue = await updater.start_polling()
            await asyncio.to_thread(api.wait, lambda: len(api.list_calls("getUpdates")) == 2)
            kept_by_telegram = list(api.updates)
            await updater.stop()
        return queue.qsize(), kept_by_telegram

    person.write("Accord shakes when braking")
    assert asyncio.run(poll_and_answer_nothing()) == (1, [])


def test_a_long_answer_to_a_press_goes_on_in_new_messages_with_its_buttons_last(channel, api, person, monkeypatch):
    answer = person.say("Accord shakes when braking")
    monkeypatch.setattr("bot.channels.telegram.drawing.MAX_HTML_BYTES", 200)
    person.press(answer)
    api.wait(lambda: person.inbox[-1].buttons)
    assert len(person.inbox) > 1
    assert not any(message.buttons for message in person.inbox[:-1])


@pytest.mark.parametrize("fault", [drop_after, drop_before, refuse("Bad Gateway", 502)])
def test_a_send_that_may_have_arrived_is_not_repeated(api, running, person, line, fault):
    api.fail("sendMessage", fault)
    with running():
        person.write("/ask")
        person.write("/car")
        api.wait(lambda: person.inbox and person.inbox[-1].text == line("en", "which_car"))
    assert len(api.list_calls("sendMessage")) == 2


@pytest.mark.parametrize("fault", [drop_after, drop_before])
def test_an_edit_whose_connection_dropped_is_made_once(api, running, person, fault):
    with running():
        message = person.say("/start")
        api.fail("editMessageText", fault)
        person.press(message)
    assert len(api.list_calls("editMessageText")) == 2
    assert (message.edits, person.inbox) == (1, [message])


def test_a_press_on_a_message_that_is_gone_gets_a_new_one(api, channel, person):
    message = person.say("/start")
    api.sent.remove(message)
    person.tap(message)
    assert api.wait(lambda: person.inbox)[0].buttons


def test_a_press_too_old_to_answer_still_opens_its_screen(api, channel, person):
    def expire(work, path):
        work()
        work()

    api.fail("answerCallbackQuery", expire)
    person.press(person.say("/start"))


def test_a_press_while_rasa_is_stalled_keeps_the_message_and_its_buttons(api, bot, channel, person, monkeypatch):
    message = person.say("/start")
    with monkeypatch.context() as patch:
        patch.setattr(bot.conversations, "timeout", 0)
        person.tap(message)
        api.wait(lambda: len(person.inbox) == 2)
    assert person.inbox[1].text == bot.conversations.wording.say("en", "unavailable")
    person.press(message)


def test_flood_control_is_waited_out(api, running, person):
    api.fail("sendMessage", FLOOD)
    with running():
        person.say("/ask")
    refused, accepted = api.list_calls("sendMessage")
    assert accepted.time - refused.time >= 1


def test_a_user_who_blocks_the_bot_costs_one_try_and_no_warning(api, running, person, new_person, caplog):
    api.fail("sendMessage", refuse("Forbidden: bot was blocked by the user", 403), chat=person.id)
    with running():
        person.write("/ask")
        new_person().say("/ask")
    assert len(api.list_calls("sendMessage")) == 2
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_a_reply_follows_a_group_that_became_a_supergroup(api, channel, new_person, group):
    api.fail("sendMessage", refuse("Bad Request: group chat was upgraded", migrate_to_chat_id=-100))
    new_person(group).write("/ask")
    assert api.wait(lambda: api.sent)[0].chat == -100


@pytest.mark.parametrize(
    ("fault", "warning"),
    [
        (drop_after, "cannot be reached"),
        (FLOOD, "Flood control"),
        (refuse("Conflict: terminated by other getUpdates request", 409), "Another program"),
        (refuse("Unauthorized", 401), "CARLORE_TELEGRAM_TOKEN"),
    ],
)
def test_polling_goes_on_after_a_fault_and_names_it(api, running, person, caplog, fault, warning):
    api.fail("getUpdates", fault)
    with running():
        person.say("/ask")
    assert len(person.inbox) == 1
    assert warning in caplog.text


def test_stuck_chats_hold_up_no_other(api, channel, new_person):
    release, stuck = threading.Event(), [new_person() for _ in range(6)]
    for each in stuck:
        api.fail("sendMessage", hold_until(release), chat=each.id)
        each.write("/reset")
    api.wait(lambda: len(api.list_calls("sendMessage")) == len(stuck))
    new_person().say("/reset")
    assert len(api.sent) == 1
    release.set()


def test_a_chat_with_too_many_waiting_loses_only_its_own_messages(api, running, person, new_person, monkeypatch):
    monkeypatch.setattr("bot.channels.telegram.receiving.MAX_WAITING_A_CHAT", 2)
    for _ in range(4):
        person.write("/ask")
    with running():
        new_person().say("/ask")
    assert len(person.inbox) == 2


def test_a_slow_turn_shows_typing(api, channel, person, monkeypatch):
    monkeypatch.setattr("bot.channels.telegram.client.TYPING_AFTER_SECONDS", 0)
    person.say("Accord noise")
    assert api.wait(lambda: api.list_calls("sendChatAction"))[0].values == {"chat_id": person.id, "action": "typing"}


def test_a_user_past_the_rate_is_told_once_and_others_are_served(api, running, person, new_person, line, monkeypatch):
    monkeypatch.setenv("CARLORE_TELEGRAM_MESSAGES_PER_MINUTE", "2")
    with running():
        welcome = person.say("/start")
        for _ in range(5):
            person.write("/ask")
        assert person.tap(welcome) == line("en", "too_fast")
        assert new_person().say("/ask").text == line("en", "ask_what")
    assert [message.text for message in person.inbox[1:]] == [line("en", "ask_what"), line("en", "too_fast")]
    assert welcome.edits == 0
