"""Comments under a channel's post. They are replies to its copy in a group, and only such replies show there."""

import pytest

pytestmark = pytest.mark.usefixtures("channel")

TELEGRAM = {"id": 777000, "is_bot": False, "first_name": "Telegram"}


@pytest.fixture
def member(new_person, group):
    return new_person(group)


@pytest.fixture
def under_post(member):
    """The fields that make a message a comment."""
    origin = {"from": TELEGRAM, "sender_chat": {"id": -5, "type": "channel"}, "is_automatic_forward": True}
    post = member.compose("Our Civic meet is on Sunday", **origin)
    return {"reply_to_message": post, "message_thread_id": post["message_id"]}


@pytest.mark.parametrize("text", ["/ask@carlore_bot", "@carlore_bot"])
def test_a_bare_ask_does_not_take_the_post_for_the_question(member, under_post, line, text):
    assert member.say(text, **under_post).text == line("en", "ask_what")


def test_a_comment_is_answered_as_a_reply_and_its_buttons_work(api, member, under_post):
    comment = member.write("/ask Accord shakes when braking", **under_post)["message"]
    (answer,) = api.wait(lambda: member.inbox)
    assert (answer.reply_to, answer.topic) == (comment["message_id"], None)
    member.press(answer, message_thread_id=under_post["message_thread_id"])


def test_what_cannot_be_shown_by_an_edit_stays_under_the_post(api, member, under_post):
    answer, post = member.say("/ask Accord shakes when braking", **under_post), under_post["message_thread_id"]
    api.deleted.add(answer.id)
    member.tap(answer, message_thread_id=post)
    assert api.wait(lambda: member.inbox[1:])[0].reply_to == post


def test_the_staffs_reply_to_a_deleted_comment_stays_under_the_post(api, staff, handover, member, under_post):
    api.deleted.add(member.say("/ask talk to a person", **under_post).reply_to)
    handover.claim(staff.find_newest_ticket().id, "ann")
    assert api.wait(lambda: member.inbox[1:])[0].reply_to == under_post["message_thread_id"]


def test_a_reply_is_sent_even_if_the_post_is_deleted_too(api, member, under_post):
    comment = member.compose("/car Accord", **under_post)
    api.deleted |= {comment["message_id"], under_post["message_thread_id"]}
    api.push({"message": comment})
    assert "Accord" in api.wait(lambda: member.inbox)[0].text
