"""The page of questions that the bot failed."""

import html
import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect
from sqlalchemy import delete

from bot.console.pages import gaps
from bot.conversations import feedback
from bot.conversations.feedback import Entry, Question, rank_gaps
from core.storage import curation
from tests.bot.channels.widget.conftest import Visitor

LINK = r'"row">\s*<a href="(.*?)" lang="..">(.*?)<'
MISS = "Accord sunroof leaks <b>badly</b>, call 415-555-0132"


def enter(person, text, status="nothing", hour=0):
    question = Question(text, None, None, (), status, "en")
    return Entry(question, person, datetime(2024, 5, 1) + timedelta(hours=hour))


def test_gaps_rank_by_people_and_not_by_repeats():
    misses = [
        *[enter("a", "leak", hour=9)] * 5,
        enter("a", "Odd  noise"),
        enter("b", "odd noise", "unanswered"),
        enter("a", "hum", hour=5),
        enter("c", "rattle", hour=6),
    ]
    ranked = rank_gaps(misses, [enter("b", "odd noise", "unanswered", hour=1)], {"hum": "odd noise"})
    assert [[each.text for each in gap.wordings] for gap in ranked] == [["odd noise", "hum"], ["leak"], ["rattle"]]
    assert (ranked[0].people, ranked[0].nothing, ranked[0].unanswered, ranked[0].unhelpful) == (2, 1, 1, 1)


def ask(console, *texts):
    """Say each text in a conversation of its own."""
    for text in texts:
        user = Visitor(console.url)
        user.say(text)
        user.close()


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
    links = {html.unescape(text): html.unescape(url) for url, text in re.findall(LINK, page)}
    assert set(links) == {"迈腾 异响", "Accord sunroof leaks <b>badly</b>, call ***"}
    assert "0132" not in page
    assert re.findall(r'stat"><b>(\d+)', page) == ["3", "1", "1", "1"]
    assert bot_console.engine.ask("迈腾 异响").solutions[0].label in amy.get(links["迈腾 异响"]).text


def test_a_car_alone_is_no_miss_and_a_fault_code_is_no_chatter(browser, bot_console, amy):
    ask(bot_console, "Accord", "迈腾", "P2A00", "what is a good recipe for banana bread")
    page = bot_console.visit(browser, "/console/gaps")

    expect(page.locator("#gaps tbody th > a")).to_have_text(["P2A00"])
    expect(page.locator(".stat b")).to_have_text(["2", "2", "0", "0"])
    page.get_by_role("link", name="Not about cars").click()
    expect(page.locator("#gaps tbody th > a")).to_have_text(["what is a good recipe for banana bread"])


def test_gaps_are_grouped_by_meaning_and_ranked_by_people_though_few_are_read_at_once(
    browser, bot_console, amy, monkeypatch
):
    monkeypatch.setattr(gaps, "NEW_A_PAGE", 1)
    monkeypatch.setattr(gaps, "NEW_A_CALL", 2)
    ask(bot_console, "the horn doesn't work", "Civic horn not working", "my horn stopped working", "P2A01", "P2A03")
    assert "4 questions are still being grouped" in amy.get("/console/gaps").text
    page = bot_console.visit(browser, "/console/gaps")

    expect(page.locator("#gaps td b")).to_have_text(["3", "1", "1"], timeout=30_000)
    expect(page.locator("#ungrouped")).to_have_count(0)
    page.get_by_text("Also asked in 2 other ways").click()
    expect(page.get_by_role("link", name="the horn doesn't work")).to_be_visible()


def test_an_answer_is_pinned_from_its_row_and_the_next_asker_is_no_miss(browser, bot_console, amy):
    ask(bot_console, MISS)
    page, user = bot_console.visit(browser, "/console/gaps?days=7"), Visitor(bot_console.url)
    expect(page.locator("#gaps")).not_to_contain_text("Has a pinned answer")
    page.get_by_role("button", name="Pin an answer").click()
    page.locator("dialog textarea").fill("Clear it.")
    needs = page.get_by_role("checkbox").all()
    for need in needs:
        need.uncheck()
    page.locator("dialog .primary").click()
    expect(page.locator("dialog [role=alert]")).to_contain_text("A pin needs")
    try:
        for need in needs:
            need.check()
        page.locator("dialog .primary").click()
        expect(page.locator("#gaps")).to_contain_text("Has a pinned answer")
        expect(page.locator("#toast")).to_contain_text("Pinned.")
        assert page.url.endswith("/console/gaps?days=7")
        assert "Clear it." in user.say(MISS)["text"]
        page.reload()
    finally:
        for pin in curation.read_curation(bot_console.database).pins:
            curation.remove_pin(bot_console.database, pin.id)
        user.close()
    expect(page.locator(".stat b")).to_have_text(["2", "1", "0", "0"])


@pytest.mark.parametrize(("query", "status"), [("days=-1", 422), ("page=0", 422), ("tab=%00", 422), ("page=9", 200)])
def test_an_odd_address_gets_a_page(agent, query, status):
    assert agent.get(f"/console/gaps?{query}").status_code == status
