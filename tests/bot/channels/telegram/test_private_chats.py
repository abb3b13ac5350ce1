"""One user and the bot: the real client, conversation service and Rasa."""

import threading

import pytest

from tests.bot.channels.telegram.bot_api import hold_until

pytestmark = pytest.mark.usefixtures("channel")

COMMANDS = ["start", "help", "ask", "car", "reset"]
FILE = {"file_id": "f", "file_unique_id": "u"}
PHOTO = [{**FILE, "width": 90, "height": 90}]
STICKER = {**FILE, "type": "regular", "width": 512, "height": 512, "is_animated": False, "is_video": False}


def test_the_menu_has_every_command_in_both_languages(api):
    api.wait(lambda: len(api.menus) == 2)
    assert list(api.menus[""]) == list(api.menus["zh"]) == COMMANDS
    assert all(text.isascii() for text in api.menus[""].values())
    assert not any(text.isascii() for text in api.menus["zh"].values())


@pytest.mark.parametrize(("app_language", "language"), [("zh-hans", "zh"), ("de", "en")])
def test_start_greets_in_the_language_of_the_app_and_its_examples_work(bot, new_person, app_language, language):
    person, welcome = new_person(language=app_language), bot.conversations.wording.say(language, "welcome")
    message = person.say("/start from_a_link")
    assert welcome in message.text
    person.press(message)
    assert "blockquote" in message.content.tags


def test_help_lists_commands_that_can_be_tapped(person):
    assert person.say("/help").content.live == [f"/{command}" for command in COMMANDS]


@pytest.mark.parametrize(
    ("question", "car", "back"),
    [("迈腾过减速带前轮咯噔响", "迈腾", "返回"), ("Accord shakes when braking", "Accord", "Back")],
)
def test_drilling_down_to_a_thread_and_back_edits_the_one_answer(person, question, car, back):
    message = person.say(question)
    answer = message.text
    assert car in answer.splitlines()[0]
    first_solution = next(line for line in answer.splitlines() if line[:1].isdigit()).split(" · ")[0]
    person.press(message, first_solution[:12])
    solution = message.text
    assert solution.startswith(first_solution.split(". ", 1)[1])
    person.press(message, "1. ")
    assert message.text not in (answer, solution)
    person.press(message, back)
    assert message.text == solution
    person.press(message, back)
    assert message.text == answer
    assert person.inbox == [message]


def test_a_press_is_answered_while_the_turn_before_it_is_still_stuck(api, person):
    message, release = person.say("Accord shakes when braking"), threading.Event()
    api.fail("sendMessage", hold_until(release))
    person.write("thanks")
    assert person.tap(message) == ""
    assert message.edits == 0
    release.set()
    api.wait(lambda: message.edits)


def test_car_sets_shows_and_clears_the_car_and_reset_forgets_it(person, line):
    assert person.say("/car").text == line("en", "which_car")
    assert "Accord" in person.say("/car Honda Accord").text
    assert "Accord" in person.say("/ask shakes when braking").text.splitlines()[0]
    assert "Accord" in person.say("/car").text
    assert "Accord" not in person.say("/car ANY").text.splitlines()[0]
    assert person.say("/car").text == line("en", "which_car")
    assert "迈腾" in person.say("/car迈腾").text
    person.say("/reset")
    assert person.say("/car").text == line("zh", "which_car")


def test_car_takes_nothing_but_a_car(person, line):
    person.say("/start")
    assert person.say("/car 1").text == line("en", "unknown_car")
    assert "Ford Focus" in person.say("/car Focus").text
    assert "308" in person.say("/car 308").text


def test_a_bare_ask_asks_for_the_question(person, line):
    assert person.say("/ask").text == line("en", "ask_what")


@pytest.mark.parametrize("text", ["/restart", '/press{"car": "x"}'])
def test_rasas_own_commands_do_nothing(person, line, text):
    person.say("/car Accord")
    assert person.say(text).text == line("en", "unknown_command")
    assert "Accord" in person.say("/car").text


def test_a_users_markup_comes_back_as_text(person):
    message = person.say("how do I bake <u>sourdough</u> & bread @baker_bob")
    assert "<u>sourdough</u> & bread @baker_bob" in message.text
    assert message.content.live == []


def test_the_longest_message_gets_an_answer(person):
    assert person.say("响🚗" * 1365).text


def test_a_caption_is_a_question_and_its_album_gets_one_answer(person):
    person.write(photo=PHOTO, caption="Accord shakes when braking", media_group_id="1")
    person.write(photo=PHOTO, media_group_id="1")
    assert "Accord" in settle(person, 1)[0].text


@pytest.mark.parametrize("media", [{"sticker": STICKER}, {"voice": {**FILE, "duration": 3}}, {"photo": PHOTO}])
def test_a_message_without_words_is_told_that_the_bot_reads_text(new_person, line, media):
    assert new_person(language="zh").say(**media).text == line("zh", "text_only")


def test_edits_events_and_unknown_updates_get_no_answer(api, person):
    question = person.write("/ask")["message"]
    api.push({"edited_message": question | {"text": "Accord noise", "edit_date": question["date"]}})
    person.write(pinned_message=question)
    person.write(sticker={"a_form": "from the future"})
    api.push({"kind_from_the_future": {}})
    settle(person, 1)


def test_buttons_that_the_bot_never_made_change_nothing(bot, api, person, line):
    message = person.say("/start")
    assert person.tap(message, data="/restart") == line("en", "dead_button")
    person.tap(message, data=f"{person.id}::00")
    api.wait(lambda: len(person.inbox) == 2)
    assert person.inbox[1].text == bot.conversations.wording.say("en", "expired")
    assert message.edits == 0


def test_messages_sent_at_once_are_answered_in_order(person):
    for text in ("/car Accord", "/car", "/reset", "/car"):
        person.write(text)
    assert ["Accord" in message.text for message in settle(person, 4)[1::2]] == [True, False]


def settle(person, count):
    """Give the answers to all that was written, which are followed by that to a last message."""
    person.write("/last")
    person.api.wait(lambda: person.inbox and person.inbox[-1].content.live == ["/help"])
    assert len(person.inbox) == count + 1
    return person.inbox[:-1]
