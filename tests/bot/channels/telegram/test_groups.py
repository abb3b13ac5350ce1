"""Groups and forum topics."""

import pytest

pytestmark = pytest.mark.usefixtures("channel")

OTHER_BOT = {"id": 99, "is_bot": True, "first_name": "Other", "username": "other_bot"}


@pytest.mark.parametrize("topic", [None, 5])
def test_talk_that_is_not_for_the_bot_gets_no_answer(new_person, group, topic):
    member = new_person(group, topic=topic)
    for text in ("Accord noise", "/ask@other_bot Accord noise", "/ban", "@carlore_bot_fan hi", "me@carlore_bot"):
        member.write(text)
    member.write("Accord noise", reply_to_message=new_person(group).compose("Hello"))
    member.write("/ask Accord noise", **{"from": OTHER_BOT})
    member.write("/ask Accord noise", is_automatic_forward=True, sender_chat={"id": -5, "type": "channel"})
    member.write(voice={"file_id": "f", "file_unique_id": "u", "duration": 3})
    last = member.write("/reset")["message"]
    member.api.wait(lambda: member.inbox)
    assert [message.reply_to for message in member.inbox] == [last["message_id"]]


@pytest.mark.parametrize(
    "text", ["/ask 迈腾异响", "/ask@Carlore_Bot 迈腾异响", "@carlore_bot迈腾异响", "🚗 迈腾异响 @CARLORE_BOT"]
)
def test_a_command_or_a_mention_is_answered_as_a_reply(api, new_person, group, text):
    member = new_person(group)
    question = member.write(text)["message"]
    (answer,) = api.wait(lambda: member.inbox)
    assert answer.text.startswith("迈腾 · 异响")
    assert answer.reply_to == question["message_id"]


def test_ask_from_the_menu_opens_a_reply_that_is_answered(new_person, group):
    member = new_person(group)
    prompt = member.say("/ask@carlore_bot")
    assert prompt.markup == {"force_reply": True, "selective": True}
    assert "Accord" in member.reply(prompt, "Accord shakes when braking").text


def test_a_bare_ask_in_reply_to_a_member_asks_their_question(new_person, group):
    question = new_person(group).compose("Accord shakes when braking")
    assert "Accord" in new_person(group).say("/ask", reply_to_message=question).text


def test_each_member_topic_and_chat_has_its_own_car(new_person, group, line):
    member = new_person(group, topic=5)
    assert member.say("/car Accord").topic == 5
    for other in (new_person(group, topic=5), new_person(group, topic=6, id=member.id), new_person(id=member.id)):
        answer = other.say("/car")
        assert (answer.text, answer.topic) == (line("en", "which_car"), other.topic)
    assert "Accord" in member.say("/car").text


def test_a_chain_of_replies_is_not_a_topic(new_person, group):
    member = new_person(group)
    member.say("/car Accord")
    assert "Accord" in member.say("/car", message_thread_id=77).text


def test_only_the_member_who_asked_can_press(api, new_person, group, line):
    asker, other = new_person(group, topic=5), new_person(group, topic=5, language="zh")
    answer = asker.say("/ask Accord shakes when braking")
    assert other.tap(answer) == line("zh", "not_yours")
    other.tap(answer, data=answer.buttons[0]["callback_data"].replace(str(asker.id), str(other.id)))
    api.wait(lambda: len(other.inbox) == 2)
    assert answer.edits == 0
    assert other.say("/car").text == line("zh", "which_car")
    asker.press(answer, date=0)  # an old message comes with no date and no topic


def test_an_anonymous_admin_chooses_by_number(new_person, group, line):
    admin, as_group = new_person(group), {"sender_chat": group, "from": OTHER_BOT}
    welcome = admin.say("/start", **as_group)
    assert not welcome.buttons
    assert "\n1. " in welcome.text
    assert welcome.text.endswith(line("en", "reply_with_number"))
    assert "blockquote" in admin.say("@carlore_bot 1", **as_group).content.tags


@pytest.mark.parametrize("command", ["/ask", "/help"])
def test_a_warning_to_stop_is_the_first_line_after_any_command(new_person, group, command):
    answer = new_person(group).say(f"{command} my brakes failed, the pedal goes to the floor")
    assert answer.text.startswith("⚠️ Stop safely")
