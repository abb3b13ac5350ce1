"""A group that becomes a supergroup, and so gets a new id."""

import pytest

from tests.bot.channels.telegram.bot_api import ME

SUPERGROUP_OFFSET = 10**12


@pytest.fixture
def before(new_person, group):
    return new_person(group | {"type": "group"})


@pytest.fixture
def after(new_person, group, before):
    return new_person(group | {"id": group["id"] - SUPERGROUP_OFFSET}, id=before.id)


def upgrade(before, after, notices=("to", "from")):
    before.api.moved[before.chat["id"]] = after.chat["id"]
    if "to" in notices:
        before.write(migrate_to_chat_id=after.chat["id"])
    if "from" in notices:
        after.write(migrate_from_chat_id=before.chat["id"])


@pytest.mark.parametrize("notices", [["to"], ["from"], ["to", "from"]])
def test_each_conversation_goes_on_and_after_a_restart_too(api, running, new_person, before, after, line, notices):
    other = new_person(before.chat)
    with running():
        before.say("/car Accord")
        other.say("/car Civic")
        upgrade(before, after, notices)
        assert "Accord" in after.say("/car").text
    with running():
        assert "Civic" in new_person(after.chat, id=other.id).say("/car").text
        assert new_person(after.chat).say("/car").text == line("en", "which_car")
        after.press(after.say("/ask shakes when braking"))


@pytest.mark.parametrize("notices", [["to", "from"], []])
def test_a_talk_with_the_staff_goes_on_both_ways(api, staff, channel, handover, before, after, notices):
    before.say("/ask talk to a person")
    ticket = staff.find_newest_ticket()
    handover.claim(ticket.id, "ann")
    api.wait(lambda: len(before.inbox) == 2)
    upgrade(before, after, notices)
    handover.reply(ticket.id, "ann", "Which year?")
    (asked,) = api.wait(lambda: after.inbox)
    assert ("Which year?" in asked.text, asked.reply_to) == (True, None)

    told = after.write("It is a 2015", reply_to_message=after.compose(asked.text, **{"from": ME}))["message"]
    api.wait(lambda: staff.find_newest_ticket().owed)
    handover.reply(ticket.id, "ann", "It has a recall.")
    (reply,) = api.wait(lambda: after.inbox[1:])
    assert ("It has a recall." in reply.text, reply.reply_to) == (True, told["message_id"])


@pytest.mark.parametrize("label", ["1. ", "👍"])
def test_a_press_on_a_message_of_the_old_group_is_answered_in_the_new_one(api, channel, before, after, label):
    answer = before.say("/ask Accord shakes when braking")
    upgrade(before, after, notices=[])
    before.tap(answer, label, reply_markup=answer.markup)
    api.wait(lambda: after.inbox)
    assert "Accord" in after.say("/car").text


def test_a_conversation_begun_before_the_move_was_known_is_kept(channel, before, after):
    before.say("/car Accord")
    after.say("/car Civic")
    upgrade(before, after)
    assert "Civic" in after.say("/car").text
