"""The warning to stop leads the reply, whatever becomes of the message."""

import pytest

from actions.router import ROUTES
from actions.views import dump_view, load_view
from bot.rasa.process import RasaUnavailableError
from tests.staff import Staff

SMOKE = "now there's smoke pouring from under the hood"
CALM = "Accord clunks over bumps"


def is_warned(message):
    """Tell whether a message starts with the warning, and has no other safety notice."""
    safety = [block for block in message.blocks if block.type == "notice" and block.kind == "safety"]
    return safety == [message.blocks[0]] and message.says_stop and message.text.startswith(f"⚠ {safety[0].text}")


def test_it_stays_with_its_question_and_goes_with_a_calm_one(chat):
    assert not chat.say("Accord shakes when braking").message.says_stop
    for text in (SMOKE, "1", "back", "can I drive?", "only when cold", "what about the Camry?", "speak Chinese"):
        assert is_warned(chat.say(text).message), text
    assert "safety" not in chat.say(CALM).notices


def test_it_comes_before_the_question_of_which_car_and_after_it(chat):
    assert is_warned(chat.say("X5 踩刹车没反应").message)
    assert is_warned(chat.press("car").message)


@pytest.mark.parametrize("move", ["thank", "greet", "narrow", "report_trouble", "list_rising", "more"])
def test_it_does_not_depend_on_what_the_message_is_taken_for(chat, monkeypatch, move):
    chat.say(CALM)
    with monkeypatch.context() as patch:
        for name, mistaken in dict.fromkeys(ROUTES, ROUTES[move]).items():
            patch.setitem(ROUTES, name, mistaken)
        assert is_warned(chat.say(SMOKE).message)
    assert is_warned(chat.say("speak Chinese").message)


def test_it_comes_while_rasa_is_down(chat, bot, monkeypatch):
    async def fail(*_):
        raise RasaUnavailableError("it is down")

    monkeypatch.setattr(bot.rasa, "send", fail)
    assert is_warned(chat.say(SMOKE).message)
    assert "error" in chat.notices


def test_it_comes_with_a_request_for_a_person_and_while_an_agent_has_the_ticket(chat, bot, portal):
    def send(text):
        return portal.call(bot.conversations.send_text, chat.channel, chat.key, text).messages

    chat.say(SMOKE)
    with Staff(bot.conversations.store.database) as staff:
        staff.sign_in("amy")
        for text in ("talk to a person", SMOKE):
            warning, event = send(text)
            assert (is_warned(warning), event.about_handover) == (True, True)
        bot.conversations.handover.claim(staff.find_newest_ticket().id, "amy")
        assert send("are you there?") == ()
        assert [is_warned(message) for message in send("刹车失灵了，踩到底都停不下来")] == [True]
        assert staff.find_newest_ticket().owed


def test_a_view_stored_with_the_older_safety_flag_keeps_its_line():
    old = {"screen": "answer", "language": "en", "text": "brakes", "safety": True}
    view = load_view({**old, "screen": "check", "parent": old})
    assert (view.urgency, view.parent.urgency) == ("check", "check")
    assert load_view(dump_view(view.warn("stop"))).warn("check").urgency == "stop"
