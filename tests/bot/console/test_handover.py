"""Taking over in the console, with the user in the widget."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from bot.conversations.handover import MAX_REPLY_LENGTH
from bot.conversations.queue import BusyError
from tests.bot.channels.widget.conftest import Visitor
from tests.bot.channels.widget.test_browser import Widget
from tests.staff import Staff

QUESTION = "Accord shakes when braking"
MARKUP = '<img src=x onerror="window.injected=1">'


@pytest.fixture
def staff(bot_console):
    with Staff(bot_console.database) as staff:
        yield staff


def check_access(page, context=None):
    results = Axe().run(page, context=context, options={"resultTypes": ["violations"]})
    assert results.violations_count == 0, results.generate_report()


def test_a_whole_handover_with_the_widget_in_a_second_context(browser, bot_console, staff):
    agent_page = bot_console.visit(browser, "/console/tickets")
    expect(agent_page.get_by_text("Nobody is waiting")).to_be_visible()
    user = Widget(bot_console.visit(browser, "/", name=None))
    label = user.ask(QUESTION).locator(".solution .label").first.text_content()
    user.ask("talk to a person")
    bar = user.page.locator(".handover")
    expect(bar).to_contain_text("Waiting for our staff")

    agent_page.get_by_role("button", name="Claim").click()
    expect(agent_page.get_by_role("complementary")).to_contain_text(QUESTION)
    expect(agent_page.locator("dl")).to_contain_text("Accord")
    expect(agent_page.locator(".shown.card")).to_contain_text(label)
    expect(bar).to_contain_text("You are talking to our staff")

    def reply(text):
        agent_page.get_by_label("Your reply").fill(text)
        agent_page.get_by_label("Your reply").press("Enter")
        expect(agent_page.get_by_label("Your reply")).to_have_value("")

    from_staff, bot_said = user.page.locator(".agent p:last-child"), user.replies.count()
    reply(f"At what speed? {MARKUP}")
    user.type(f"Civic won't start {MARKUP}")
    expect(agent_page.locator(".said.user").last).to_contain_text(f"Civic won't start {MARKUP}")
    expect(from_staff).to_have_text([f"At what speed? {MARKUP}"])
    expect(user.page.locator(".log > *").last).to_contain_text("Civic won't start")
    assert (user.replies.count(), user.said.count()) == (bot_said, 3)
    check_access(agent_page)
    check_access(user.page, "carlore-widget")

    user.page.get_by_role("button", name="Close").click()
    user.page.reload()
    expect(user.launcher).to_have_accessible_name("Ask the forum")
    reply("See https://example.com/rotors.")
    expect(user.launcher.get_by_role("img", name="New message")).to_be_visible()
    user.open()
    expect(from_staff).to_have_count(2)
    expect(from_staff.get_by_role("link")).to_have_attribute("href", "https://example.com/rotors")

    agent_page.get_by_role("button", name="Hand back to the bot").click()
    expect(agent_page.get_by_text("Handed back by amy")).to_be_visible()
    expect(bar).to_be_hidden()
    expect(user.ask("Accord won't start").locator(".solution").first).to_be_visible()
    user.requests.clear()
    user.page.wait_for_timeout(2500)
    assert user.requests == []
    assert [page.evaluate("window.injected") for page in (agent_page, user.page)] == [None, None]


def test_the_widgets_user_votes_asks_for_a_person_and_leaves_the_queue(browser, bot_console, staff):
    staff.sign_in("ann")
    user = Widget(bot_console.visit(browser, "/", name=None))
    user.ask(QUESTION)
    up, down = (user.page.get_by_role("button", name=name, exact=True) for name in ("Helpful", "Not helpful"))
    user.await_reply(up.click)
    thanks = user.await_reply(down.click)
    user.await_reply(thanks.get_by_role("button", name="Talk to a person").click)
    user.page.reload()
    expect(up).to_have_attribute("aria-pressed", "false")
    expect(down).to_have_attribute("aria-pressed", "true")
    expect(user.await_reply(user.page.get_by_role("button", name="Back to the bot").click)).to_contain_text(
        "back with me"
    )
    expect(user.page.locator(".handover")).to_be_hidden()


def test_a_reply_form_that_is_submitted_twice_sends_once_and_emoji_are_not_cut(browser, bot_console, staff):
    amy, user, emoji = bot_console.sign_in("amy"), Visitor(bot_console.url), "🚗" * MAX_REPLY_LENGTH
    user.say("转人工")
    path = f"/console/tickets/{staff.find_newest_ticket().id}"
    key = re.search(r'name="key" value="(\w+)"', amy.post(f"{path}/claim").text)[1]
    assert [amy.post(f"{path}/reply", data={"text": "在", "key": key}).status_code for _ in range(2)] == [200, 200]
    agent_page = bot_console.visit(browser, path)
    agent_page.get_by_label("Your reply").focus()
    agent_page.keyboard.insert_text(emoji)
    agent_page.get_by_role("button", name="Send").dblclick()
    expect(agent_page.get_by_label("Your reply")).to_have_value("")
    assert [each["text"] for each in user.list_messages() if each["sender"] == "agent"] == ["在", emoji]
    user.close()


def test_only_the_agent_who_claimed_a_ticket_can_work_on_it(bot_console, staff):
    amy, bo = bot_console.sign_in("amy"), bot_console.sign_in("bo")
    user = Visitor(bot_console.url)
    user.say("转人工")
    path = f"/console/tickets/{staff.find_newest_ticket().id}"
    assert amy.post(f"{path}/claim").status_code == 200
    refused = [bo.post(f"{path}/{step}", data={"text": "草稿"}) for step in ("claim", "reply", "release", "hand-back")]
    assert [response.status_code for response in refused] == [409] * 4
    assert "A colleague claimed this ticket first." in refused[0].text
    assert "草稿</textarea>" in refused[1].text
    for text in ("", "\x00", "响" * (MAX_REPLY_LENGTH + 1)):
        assert amy.post(f"{path}/reply", data={"text": text}).status_code == 422
    assert user.turn(text="在吗")["messages"] == []

    amy.post(f"{path}/release")
    for step in ("claim", "reply", "hand-back"):
        assert bo.post(f"{path}/{step}", data={"text": "响" * MAX_REPLY_LENGTH}).status_code == 200
    assert [each["sender"] for each in user.list_messages()].count("agent") == 1
    user.say("这句话客服不该看到")
    assert "这句话" not in bo.get(path).text
    assert [bo.get(f"/console/tickets/{each}").status_code for each in (2**31 - 1, 2**70, "x")] == [404, 422, 422]
    user.close()


def test_a_warning_to_stop_is_an_alert_even_when_busy_and_the_agent_sees_it(
    browser, bot_console, bot, staff, monkeypatch
):
    async def refuse():
        raise BusyError

    agent_page = bot_console.visit(browser, "/console/tickets")
    user = Widget(bot_console.visit(browser, "/", name=None))
    with monkeypatch.context() as patch:
        patch.setattr(bot.conversations.queue, "_wait_for_place", refuse)
        user.type("My brakes failed, the pedal goes to the floor")
        expect(user.unsent.get_by_role("alert")).to_contain_text("Stop safely")
    expect(user.replies.first.locator("> :first-child[role=alert]")).to_contain_text("Stop safely")
    expect(user.page.locator(".stop")).to_have_count(1)
    check_access(user.page, "carlore-widget")

    user.type("talk to a person")
    agent_page.get_by_role("button", name="Claim").click()
    expect(agent_page.locator(".said .stop")).to_have_count(2)
    user.page.reload()
    expect(user.page.locator(".stop:not([role])")).to_have_count(2)


def test_one_click_suggests_a_reply_to_what_the_user_asks_by_now(browser, bot_console, staff):
    amy, user = bot_console.sign_in("amy"), Visitor(bot_console.url)
    user.say("talk to a person")
    amy.post(f"{(path := f'/console/tickets/{staff.find_newest_ticket().id}')}/claim")
    page = bot_console.visit(browser, path)
    box, suggest = page.get_by_label("Your reply"), page.get_by_role("button", name="Suggest a reply")
    suggest.click()
    expect(page.locator("#problem")).to_contain_text("nothing to suggest yet")

    for text in ("Civic won't start", QUESTION, "hello?"):
        user.turn(text=text)
    ready = LexborHTMLParser(amy.get("/console/lookup", params={"q": QUESTION}).text).css_first("#reply").text()
    box.fill("Hi Sam.")
    suggest.click()
    expect(box).to_have_value(f"Hi Sam.\n\n{ready}")
    page.reload()
    expect(box).to_have_value(f"Hi Sam.\n\n{ready}")
    box.press("Enter")
    expect(box).to_have_value("")
    page.reload()
    expect(box).to_have_value("")
    assert amy.get(f"{path}/lookup").url.params["q"] == QUESTION
    user.close()
