"""The page of questions that the bot failed."""

import html
import re
from datetime import datetime, timedelta

import pytest
from sqlalchemy import delete

from bot.conversations import feedback
from bot.conversations.feedback import Entry, Question, rank_gaps
from core.answering.pins import list_pin_needs
from core.answers import Pin
from core.storage import curation
from tests.bot.channels.widget.conftest import Visitor

MISS = "Accord sunroof leaks <b>badly</b>, call 415-555-0132"


def enter(person, text, topic, status="nothing", hour=0):
    question = Question(text, None, topic, (), status, "en")
    return Entry(question, person, datetime(2024, 5, 1) + timedelta(hours=hour))


def test_topics_rank_by_people_and_not_by_repeats():
    misses = [
        *[enter("a", "leak", "leak", hour=9)] * 5,
        *(enter(person, "weather?", None) for person in "abcd"),
        enter("a", "Odd  noise", "noise"),
        enter("b", "odd noise", "noise", "unanswered"),
        enter("c", "hum", "noise", hour=5),
    ]
    topics = rank_gaps(misses, [enter("b", "odd noise", "noise", "unanswered", hour=1)])
    assert [(topic.key, topic.people) for topic in topics] == [("noise", 3), ("leak", 1), (None, 4)]
    counts = [(gap.people, gap.nothing, gap.unanswered, gap.unhelpful) for gap in topics[0].gaps]
    assert counts == [(2, 1, 1, 1), (1, 1, 0, 0)]


@pytest.fixture
def amy(bot_console):
    with bot_console.database.begin() as connection:
        for table in (feedback.questions, feedback.votes):
            connection.execute(delete(table))
    return bot_console.sign_in()


def test_misses_and_thumbs_down_are_listed_masked_and_link_to_the_lookup(bot_console, amy):
    assert "No gaps" in amy.get("/console/gaps").text
    user = Visitor(bot_console.url)
    user.say(MISS)
    votes = {}
    for question in ("迈腾 异响", "Accord shakes when braking"):
        votes[question] = {button["role"]: button["id"] for button in user.say(question)["buttons"]}
        user.turn(button=votes[question]["unhelpful"])
    user.turn(button=votes["Accord shakes when braking"]["helpful"])
    user.close()

    page = amy.get("/console/gaps", params={"days": 1}).text
    links = {html.unescape(text): html.unescape(url) for url, text in re.findall(r'"row"><a href="(.*?)">(.*?)<', page)}
    assert set(links) == {"迈腾 异响", "Accord sunroof leaks <b>badly</b>, call ***"}
    assert "0132" not in page
    assert re.findall(r'stat"><b>(\d+)', page) == ["3", "1", "1", "1"]
    assert bot_console.engine.ask("迈腾 异响").solutions[0].label in amy.get(links["迈腾 异响"]).text


def test_a_pin_marks_its_gap_and_the_next_asker_is_no_miss(bot_console, amy):
    user, parser = Visitor(bot_console.url), bot_console.engine.knowledge.parser
    user.say(MISS)
    assert "Has a pinned answer" not in amy.get("/console/gaps").text
    needs = list_pin_needs(parser.parse(MISS), parser.reader.lexicon)
    curation.add_pin(bot_console.database, Pin("p", MISS, None, needs, "en", "Clear it.", "amy", datetime(2024, 5, 1)))
    try:
        user.say("start over")
        assert "Clear it." in user.say(MISS)["text"]
        page = amy.get("/console/gaps").text
    finally:
        curation.remove_pin(bot_console.database, "p")
        user.close()
    assert "Has a pinned answer" in page
    assert re.findall(r'stat"><b>(\d+)', page)[:2] == ["2", "1"]


@pytest.mark.parametrize(("query", "status"), [("days=-1", 422), ("page=0", 422), ("topic=%00&page=9", 200)])
def test_an_odd_address_gets_a_page(agent, query, status):
    assert agent.get(f"/console/gaps?{query}").status_code == status
