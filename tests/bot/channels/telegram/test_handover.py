"""A person's replies, and votes, in Telegram."""

from bot.conversations.deliveries import read_progress
from tests.bot.channels.telegram.bot_api import ME, drop_after, refuse


def await_texts(person, after, count):
    person.api.wait(lambda: len(person.inbox) >= after + count)
    return [message.text for message in person.inbox[after:]]


def test_an_agent_talks_to_a_member_in_their_topic_and_hands_back(staff, channel, handover, new_person, group, line):
    member = new_person(group, topic=7)
    answer = member.say("/ask Accord shakes when braking")
    waiting = member.reply(answer, "talk to a person")
    ticket = staff.find_newest_ticket()
    handover.claim(ticket.id, "ann")
    handover.reply(ticket.id, "ann", "Is it <b>warped</b>, @you? See https://example.com/t?a=1&b=2.")
    await_texts(member, 2, 2)
    reply = member.inbox[-1]
    assert reply.text.startswith(f"{line('en', 'staff')}\nIs it <b>warped</b>")
    assert (reply.topic, reply.reply_to) == (7, waiting.reply_to)
    assert reply.content.links == ["https://example.com/t?a=1&b=2"]

    replied = member.compose(reply.text, message_id=reply.id, **{"from": ME})
    member.write("Civic won't start", reply_to_message=replied)
    member.api.wait(lambda: staff.find_newest_ticket().owed)
    handover.hand_back(ticket.id, "ann")
    assert await_texts(member, 4, 1) == [handover.wording.say("en", "returned")]
    assert member.say("/ask Accord won't start").buttons


def test_replies_left_while_the_channel_is_down_arrive_once_and_in_order(staff, api, running, handover, person):
    with running():
        person.say("转人工")
    ticket = staff.find_newest_ticket()
    handover.claim(ticket.id, "ann")
    for text in ("一", "二", "三"):
        handover.reply(ticket.id, "ann", text)
    api.fail("sendMessage", refuse("Too Many Requests", 429, retry_after=1))
    with running(), running():
        api.wait(lambda: not read_progress(staff.database, ticket.conversation_id))
    assert [message.text[-1] for message in person.inbox[2:]] == ["一", "二", "三"]


def test_a_long_reply_arrives_whole_through_flood_control_and_a_restart(staff, api, running, handover, person, line):
    with running():
        person.say("talk to a person")
        ticket = staff.find_newest_ticket()
        handover.claim(ticket.id, "ann")
        await_texts(person, 1, 1)
        api.fail("sendMessage", lambda work, path: work())
        api.fail("sendMessage", refuse("Too Many Requests", 429, retry_after=1))
        for text in ("🚗" * 2900, "next"):
            handover.reply(ticket.id, "ann", text)
        api.wait(lambda: len(api.list_calls("sendMessage")) >= 4)
    with running():
        api.wait(lambda: not read_progress(staff.database, ticket.conversation_id))
    first, second, last = (message.text for message in person.inbox[2:])
    assert (first + second, last[-4:]) == (f"{line('en', 'staff')}\n{'🚗' * 2900}", "next")


def test_a_reply_that_may_have_arrived_is_marked_and_not_sent_again(staff, api, channel, handover, person):
    person.say("talk to a person")
    ticket = staff.find_newest_ticket()
    handover.claim(ticket.id, "ann")
    await_texts(person, 1, 1)
    api.fail("sendMessage", drop_after)
    for text in ("one", "two"):
        handover.reply(ticket.id, "ann", text)
    api.wait(lambda: list(read_progress(staff.database, ticket.conversation_id).values()) == ["failed"])
    assert [message.text[-3:] for message in person.inbox[2:]] == ["one", "two"]


def test_the_user_leaves_by_the_button_or_by_cancel(staff, channel, handover, person):
    cancelled = handover.wording.say("en", "cancelled")
    person.tap(person.say("talk to a person"), "Back to the bot")
    assert await_texts(person, 1, 1) == [cancelled]
    person.say("talk to a person")
    assert person.say("/cancel").text == cancelled


def test_a_vote_is_ticked_and_leaves_the_answer_standing(staff, channel, person):
    answer = person.say("Accord shakes when braking")
    text = answer.text
    for count, (sign, row) in enumerate(
        [("👍", ["👍 Helpful ✓", "👎 Not helpful"]), ("👎", ["👍 Helpful", "👎 Not helpful ✓"])], start=1
    ):
        person.press(answer, sign, reply_markup=answer.markup)
        await_texts(person, count, 1)
        assert row in [[key["text"] for key in keys] for keys in answer.markup["inline_keyboard"]]
    person.tap(person.inbox[-1], "Talk to a person")
    await_texts(person, 3, 1)
    assert answer.text == text
    assert staff.find_newest_ticket().question == "Accord shakes when braking"


def test_another_fix_takes_the_place_of_the_recorded_one(channel, person):
    person.say("Accord shakes when braking")
    thanks = person.say("that fixed it")
    other = thanks.buttons[0]["text"]
    person.press(thanks, other)
    assert other in thanks.text.splitlines()[0]
    assert other not in [button["text"] for button in thanks.buttons]
    assert len(person.inbox) == 2


def test_a_question_with_no_answer_takes_a_vote_and_offers_a_person(staff, channel, person):
    nothing = person.say("Accord flux capacitor glows purple")
    text = nothing.text
    rows = [[key["text"] for key in keys] for keys in nothing.markup["inline_keyboard"]]
    assert rows[-2:] == [["Talk to a person"], ["👍 Helpful", "👎 Not helpful"]]
    person.press(nothing, "👎", reply_markup=nothing.markup)
    person.tap(nothing, "Talk to a person")
    await_texts(person, 1, 2)
    assert (nothing.text, nothing.buttons[-1]["text"]) == (text, "👎 Not helpful ✓")
    assert "flux capacitor" in staff.find_newest_ticket().question
