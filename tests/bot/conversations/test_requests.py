"""Votes and the request for a person, as the actions hand them to the conversation service."""

from dataclasses import replace

import pytest

QUESTIONS = {"zh": "迈腾过减速带前轮咯噔响", "en": "Accord shakes when braking"}


@pytest.mark.parametrize("language", QUESTIONS)
def test_a_question_is_fresh_when_asked_and_not_when_paged(bot, chat, handed, language):
    query = bot.engine.knowledge.parse(QUESTIONS[language])
    assert chat.say(query.text).blocks("solution")
    asked = handed[0].asked
    assert (asked.text, asked.car, asked.topic) == (query.text, query.cars[0].key, query.topic.key)
    assert (asked.status, asked.language) == ("answered", language)
    chat.press("solution").press("back").say("related questions").press("demand").press("back")
    assert [each.asked.fresh for each in handed] == [True, False, False, False, True, False]
    assert not any(each.request for each in handed)


@pytest.mark.parametrize("language", QUESTIONS)
def test_a_vote_is_about_its_own_answer_and_leaves_the_open_one(chat, handed, language):
    helpful = chat.say(QUESTIONS[language]).buttons("helpful")[0]
    slots = chat.say("Civic rough idle").turn.slots
    assert chat.press(helpful).shows("voted_helpful")
    assert (handed[-1].request, handed[-1].asked.text, handed[-1].asked.fresh) == (
        "helpful",
        QUESTIONS[language],
        False,
    )
    assert chat.topic == slots.topic


@pytest.mark.parametrize("language", QUESTIONS)
def test_not_helpful_offers_a_way_on_and_a_person(chat, handed, language):
    assert chat.say(QUESTIONS[language]).press("unhelpful").shows("voted_unhelpful")
    assert handed[-1].request == "unhelpful"
    assert chat.buttons("related")
    chat.press("person")
    assert (handed[-1].request, handed[-1].asked) == ("person", replace(handed[0].asked, fresh=False))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("转人工", "person"),
        ("talk to a person", "person"),
        ("有用", "helpful"),
        ("没用", "unhelpful"),
        ("not helpful", "unhelpful"),
        ("thanks", None),
    ],
)
def test_a_request_can_be_typed(chat, handed, text, expected):
    chat.say(QUESTIONS["en"], text)
    assert handed[-1].request == expected
    assert not expected or handed[-1].asked.text == QUESTIONS["en"]


def test_a_person_can_be_asked_for_before_any_question(chat, handed):
    chat.say("转人工")
    assert (handed[0].request, handed[0].asked) == ("person", None)
