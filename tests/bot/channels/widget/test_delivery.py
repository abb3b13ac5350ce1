"""No message is lost or doubled: the widget and the console in Chromium, through outages, tabs and a kill."""

import re
import socket

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bot.console.visit import SESSION
from bot.conversations import agents, tickets
from bot.conversations.store import ConversationStore
from core.settings import Settings
from core.storage import open_store
from tests.bot.channels.widget.conftest import wait_until
from tests.bot.channels.widget.test_browser import PHONE, QUESTION, Widget, browser, visit  # noqa: F401
from tests.staff import Staff

PERSON, API = "talk to a person", "**/api/**"


@pytest.fixture
def staff(server):
    database = open_store(Settings(home=server.home)).database
    with Staff(database) as staff:
        staff.sign_in("ann")
        yield staff
    database.dispose()


@pytest.fixture
def open_widget(visit):  # noqa: F811
    return lambda *arguments, **options: visit(*arguments, **options).open()


def add_tab(widget):
    tab = Widget(widget.page.context.new_page())
    tab.errors = widget.errors
    tab.page.on("pageerror", lambda error: widget.errors.append(error))
    tab.page.goto(widget.page.url)
    return tab.open()


def read_token(widget):
    return widget.page.evaluate("Object.entries(localStorage).find(([name]) => name.includes('token'))?.[1]")


def list_stored(staff, widget, sender="user"):
    store = ConversationStore(staff.database)
    records = store.list_messages(store.find("web", read_token(widget)), 0, 100)
    return [record.text for record in records if record.sender == sender]


def cut_off(widget):
    widget.page.context.route(API, lambda route: route.abort())
    return lambda: widget.page.context.unroute(API)


def press(widget, name):
    widget.page.get_by_role("button", name=name).click()


def test_unsent_messages_survive_a_reload_and_two_tabs_send_them_once_in_order(open_widget, staff):
    widget = open_widget()
    reconnect = cut_off(widget)
    for text in (QUESTION, "by mistake", "thanks", "thanks"):
        widget.type(text)
    expect(widget.unsent).to_have_count(4)
    widget.unsent.nth(1).get_by_role("button", name="Delete").click()
    widget.page.reload()
    expect(widget.unsent.locator("p")).to_have_text([QUESTION, "thanks", "thanks"])
    assert Axe().run(widget.page, context="carlore-widget").violations_count == 0
    other = Widget(widget.page.context.new_page())
    other.page.goto(widget.page.url)
    reconnect()
    for tab in (widget, other.open()):
        expect(tab.page.locator(".log > *")).to_have_class([re.compile("user"), re.compile("bot")] * 3)
        expect(tab.said).to_have_text([QUESTION, "thanks", "thanks"])
    assert list_stored(staff, widget) == [QUESTION, "thanks", "thanks"]


def test_a_message_whose_answer_was_lost_stands_once_after_a_reload(open_widget, staff):
    widget = open_widget()
    widget.page.route("**/api/messages", lambda route: (route.fetch(), route.abort()))
    widget.type(QUESTION)
    expect(widget.unsent).to_have_count(1)
    with widget.page.expect_response("**/api/messages?*"):
        widget.page.reload()
    expect(widget.retry).to_be_visible()
    expect(widget.said).to_have_text([QUESTION])
    widget.page.unroute("**/api/messages")
    expect(widget.replies).to_contain_text(["rotors"])
    expect(widget.said).to_have_text([QUESTION])
    assert list_stored(staff, widget) == [QUESTION]


def test_a_tab_that_was_open_before_the_first_message_joins_the_ticket_and_its_end(open_widget, staff):
    first = open_widget()
    second = add_tab(first)
    first.ask(PERSON)
    expect(second.page.locator(".handover")).to_be_visible()
    second.type("from the second")
    for tab in (first, second):
        expect(tab.said).to_have_text([PERSON, "from the second"])
    wait_until(lambda: len(list_stored(staff, first)) > 1)  # a message shows before it has arrived
    assert list_stored(staff, first) == [PERSON, "from the second"]
    press(second, "New conversation")
    press(second, "End and start anew")
    expect(first.said).to_have_count(0)
    expect(first.page.locator(".handover")).to_be_hidden()
    assert tickets.list_open_tickets(staff.database) == []


@pytest.mark.parametrize("head", ["", "<script>delete Navigator.prototype.locks</script>"], ids=["https", "http"])
def test_tabs_that_start_at_the_same_moment_share_one_conversation(open_widget, staff, head):
    first, held = open_widget(head=head), []
    second = add_tab(first)
    first.page.context.route("**/api/sessions", lambda route: held.append(route))
    with first.page.expect_request("**/api/sessions"):
        first.type("hello")
    second.type("thanks")
    expect(first.said).to_have_count(2)
    first.page.context.unroute("**/api/sessions")  # which lets the held requests go on together
    for tab in (first, second):
        expect(tab.replies).to_have_count(2)
        expect(tab.said).to_have_text(["hello", "thanks"])
    assert list_stored(staff, first) == ["hello", "thanks"]


def test_a_new_conversation_asks_first_and_waits_until_the_ticket_is_closed(open_widget, staff):
    widget = open_widget(**PHONE)
    widget.ask(PERSON)
    token, question = read_token(widget), widget.page.get_by_role("alertdialog")
    for decline in (lambda: press(widget, "Stay here"), lambda: widget.page.keyboard.press("Escape")):
        press(widget, "New conversation")
        expect(question).to_contain_text("ends your chat with our staff")
        decline()
        expect(question).to_be_hidden()
        expect(widget.said).to_be_visible()
    reconnect = cut_off(widget)
    widget.type("never mind")
    press(widget, "New conversation")
    expect(question).to_contain_text("not sent yet will be deleted")
    press(widget, "End and start anew")
    expect(question.get_by_role("alert")).to_contain_text("could not be reached")
    assert Axe().run(widget.page, context="carlore-widget").violations_count == 0
    assert (read_token(widget), staff.find_newest_ticket().state) == (token, "waiting")
    reconnect()
    press(widget, "End and start anew")
    expect(widget.said).to_have_count(0)
    assert (read_token(widget), tickets.list_open_tickets(staff.database)) == (None, [])


def test_a_ticket_goes_through_a_kill_and_a_restart_behind_a_dead_proxy(server, open_widget, staff, visitor):
    user, before = open_widget(), visitor.turn(text=QUESTION, key="k")
    user.ask(QUESTION)
    user.ask(PERSON)
    ticket, agent_page = staff.find_newest_ticket(), user.page.context.new_page()
    agents.add_agent(staff.database, "amy", "correct horse")
    session = agents.start_session(staff.database, "amy", "correct horse")
    agent_page.context.add_cookies([{"name": SESSION, "value": session, "url": f"{server.url}/console/"}])
    agent_page.goto(f"{server.url}/console/tickets/{ticket.id}")
    agent_page.get_by_role("button", name="Claim").click()
    field, from_staff = agent_page.get_by_label("Your reply"), user.page.locator(".agent p:last-child")

    agent_page.route("**/reply", lambda route: (route.fetch(), route.abort()), times=1)
    field.fill("At what speed?")
    field.press("Enter")
    expect(agent_page.get_by_role("alert")).to_contain_text("may not have been sent")
    expect(from_staff).to_have_text(["At what speed?"])

    server.process.kill()
    server.process.wait()
    for text in ("At 60", "and downhill"):
        user.type(text)
    expect(user.unsent.locator("p")).to_have_text(["At 60", "and downhill"])
    user.page.reload()
    expect(user.unsent.locator("p")).to_have_text(["At 60", "and downhill"])
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
    proxies = {"all_proxy": f"socks://{place}", "http_proxy": f"socks4://{place}", "https_proxy": f"socks5h://{place}"}
    server.start(no_proxy="", **proxies)
    server.wait_for_health()

    expect(agent_page.locator(".said.user .bubble")).to_have_text([QUESTION, PERSON, "At 60", "and downhill"])
    for text in ("At what speed?", "Rotors", "Rotors"):
        field.fill(text)
        field.press("Enter")
        expect(field).to_have_value("")
    agent_page.get_by_role("button", name="Hand back to the bot").click()
    expect(user.page.locator(".handover")).to_be_hidden()
    expect(from_staff).to_have_text(["At what speed?", "Rotors", "Rotors"])
    expect(user.said).to_have_text([QUESTION, PERSON, "At 60", "and downhill"])
    expect(user.ask("the first one")).to_contain_text("Replace the front brake rotors")
    assert (visitor.turn(text=QUESTION, key="k"), len(visitor.list_messages())) == (before, 2)
    agents.remove_agent(staff.database, "amy")
