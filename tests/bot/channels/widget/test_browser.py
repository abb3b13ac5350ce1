"""The widget in Chromium, on a page of another origin, through real Rasa."""

import os
import re
import secrets
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from actions.replies import Button, Cell, Chart, CheckChip, CheckList, Comparison, Pinned, Reply, Row, Series
from bot.conversations import MAX_MESSAGE_LENGTH

QUESTION = "Accord shakes when braking"
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PAGE = '<!doctype html><meta charset="gbk"><meta name="viewport" content="width=device-width">'
ROUTER = """<script>
    history.state ?? history.replaceState({board: 7}, "");
    addEventListener("popstate", ({state}) => window.routed = state.board);
</script>"""
HOSTILE_STYLE = """<style>
    html { font-size: 40px; direction: rtl } body { transform: scale(.5); overflow: hidden; height: 9px }
    * { color: red !important; font: italic 50px serif !important; letter-spacing: 9px !important }
    body > * { opacity: .1 !important; visibility: hidden !important } button, div, dialog { display: none !important }
</style>"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on the PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


class Widget:
    def __init__(self, page):
        self.page, self.requests, self.errors = page, [], []
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error))
        self.launcher, self.dialog = page.locator(".launcher"), page.get_by_role("dialog")
        self.input, self.said, self.replies = (
            page.locator("textarea"),
            page.locator(".user p"),
            page.locator(".log .bot"),
        )
        self.retry = page.get_by_role("button", name="Try again")
        self.unsent = page.locator(".unsent")

    def open(self):
        self.launcher.click()
        expect(self.page.locator(".greeting")).to_be_visible()
        return self

    def type(self, text):
        self.input.fill(text)
        self.input.press("Enter")

    def await_reply(self, action):
        count = self.replies.count()
        action()
        expect(self.replies).to_have_count(count + 1)
        return self.replies.nth(count)

    def ask(self, text):
        return self.await_reply(lambda: self.type(text))


@pytest.fixture
def visit(browser, server, site):
    """Open a page that embeds the widget. Afterwards, none may have failed or called a third party."""
    widgets = []

    def visit(attributes="", head="", url=None, **context):
        file = site.folder / f"{secrets.token_hex(4)}.html"
        script = f'<script src="{server.url}/widget.js" {attributes}></script>'
        file.write_text(f"{PAGE}{head}{script}<p>A forum", "gbk")
        widgets.append(Widget(browser.new_context(reduced_motion="reduce", **{"locale": "en-US"} | context).new_page()))
        widgets[-1].page.goto(url or f"{site.url}/{file.name}")
        return widgets[-1]

    yield visit
    for widget in widgets:
        widget.page.context.close()
        assert widget.errors == []
        assert [url for url in widget.requests if not url.startswith((server.url, site.url, "data:"))] == []


def test_an_example_question_leads_to_a_source_link(visit, server, site):
    widget = visit()
    expect(widget.launcher).to_be_visible()
    assert [url for url in widget.requests if url.startswith(server.url)] == [f"{server.url}/widget.js"]
    answer = widget.await_reply(widget.open().page.get_by_role("button", name="Accord shaking").click)
    card = answer.locator(".solution").first
    expect(card).to_contain_text("3 threads")
    widths = [card.locator(each).bounding_box()["width"] for each in (".bar span", ".bar")]
    assert widths[0] / widths[1] == pytest.approx(3 / 4, abs=0.01)
    quotes = widget.await_reply(card.get_by_role("button", name="rotors").click)
    for link in (card.get_by_role("link"), quotes.get_by_role("link").first):
        with widget.page.context.expect_page() as opened:
            link.click()
        expect(opened.value).to_have_url(f"{site.url}/t.html")
        assert opened.value.evaluate("window.opener") is None
        opened.value.close()
    thread = widget.await_reply(quotes.get_by_role("button", name="Read here").first.click)
    expect(thread.locator(".post").last).to_contain_text("Replace the front brake rotors.")


def test_a_posts_markup_stays_text_and_a_script_address_is_no_link(visit):
    widget = visit('data-title="<b>Club</b>"').open()
    answer = widget.ask("Golf misfire <b>at idle</b>")
    quotes = widget.await_reply(answer.locator(".opener").first.click)
    thread = widget.await_reply(quotes.locator("button.link").first.click)
    expect(thread).to_contain_text('Replace the ignition coil <img src=x onerror="window.injected=1"><b>loud</b>.')
    expect(widget.dialog.locator("img, b, a")).to_have_count(0)
    assert widget.page.evaluate("window.injected") is None


def test_the_widget_links_no_script_address_even_if_the_server_sent_one(visit, site):
    def swap_addresses(route):
        response = route.fetch()
        assert site.url in response.text()
        route.fulfill(response=response, body=response.text().replace(site.url, "javascript:alert(1)//"))

    widget = visit().open()
    widget.page.route("**/api/messages", swap_addresses)
    expect(widget.ask(QUESTION).locator("a")).to_have_count(0)


def test_attributes_set_the_language_colour_title_and_car(visit):
    widget = visit('data-language="zh-CN" data-color="gold" data-title="迈腾车友会" data-car="迈腾"')
    expect(widget.launcher).to_have_text("迈腾车友会")
    expect(widget.launcher).to_have_css("background-color", "rgb(255, 215, 0)")
    expect(widget.launcher).to_have_css("color", "rgb(0, 0, 0)")
    expect(widget.open().page.get_by_role("button", name="发送")).to_be_visible()
    expect(widget.ask("异响")).to_contain_text(re.compile("迈腾.*平衡杆连杆"))


def test_the_conversation_survives_a_reload_until_a_new_one_is_started(visit):
    widget = visit().open()
    shown = widget.ask(QUESTION).text_content()
    widget.page.reload()
    expect(widget.replies).to_have_text([shown])
    expect(widget.said).to_have_text([QUESTION])
    expect(widget.await_reply(widget.replies.locator(".opener").first.click)).to_contain_text("Read here")
    widget.page.get_by_role("button", name="New conversation").click()
    expect(widget.replies).to_have_count(0)
    widget.ask("thanks")
    widget.page.reload()
    expect(widget.said).to_have_text(["thanks"])


def test_a_session_that_has_expired_is_replaced_unnoticed(visit):
    widget = visit().open()
    widget.ask("thanks")
    expired = {"authorization": "Bearer expired"}
    widget.page.route(
        "**/api/messages", lambda route: route.continue_(headers=route.request.headers | expired), times=1
    )
    expect(widget.ask(QUESTION)).to_contain_text("rotors")
    assert sum(url.endswith("/api/sessions") for url in widget.requests) == 2


def test_enter_during_composition_does_not_send(visit):
    widget = visit().open()
    keyboard = widget.page.context.new_cdp_session(widget.page)
    keyboard.send("Input.imeSetComposition", {"text": "maiteng", "selectionStart": 7, "selectionEnd": 7})
    for key, code in (("Enter", 13), ("Escape", 27)):
        keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": code})
    keyboard.send("Input.insertText", {"text": "迈腾"})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    widget.page.keyboard.insert_text("异响")
    widget.await_reply(lambda: widget.page.keyboard.press("Enter"))
    expect(widget.said).to_have_text(["迈腾异响"])


def test_a_retry_after_a_lost_reply_does_not_double_the_message(visit):
    widget, held = visit().open(), []
    widget.page.route("**/api/messages", lambda route: held.append(route), times=1)
    with widget.page.expect_request("**/api/messages"):
        widget.type(QUESTION)
    expect(widget.page.get_by_role("status")).to_have_text("Reading the forum…")
    widget.type("typed meanwhile")
    assert held[0].fetch().ok
    held[0].abort()
    expect(widget.replies).to_have_count(2)
    expect(widget.replies.first).to_contain_text("rotors")
    expect(widget.retry).to_have_count(0)
    expect(widget.said).to_have_text([QUESTION, "typed meanwhile"])
    widget.page.reload()
    expect(widget.said).to_have_text([QUESTION, "typed meanwhile"])


def test_a_stalled_rasa_gets_a_polite_reply_and_a_retry_shows_the_message_once(visit, server):
    widget, rasa = visit().open(), server.find_rasa()
    rasa.suspend()
    try:
        widget.type(QUESTION)
        expect(widget.page.get_by_role("log")).to_contain_text("Sorry, I cannot answer just now.")
    finally:
        rasa.resume()
    widget.retry.click()
    expect(widget.replies).to_contain_text(["rotors"])
    expect(widget.page.locator(".log > *")).to_have_count(2)
    widget.page.reload()
    expect(widget.said).to_have_text([QUESTION])
    expect(widget.replies).to_have_count(1)


def test_a_message_that_is_too_long_stays_in_the_field(visit):
    widget = visit().open()
    widget.type("a" * (MAX_MESSAGE_LENGTH + 1))
    expect(widget.page.get_by_role("alert")).to_contain_text(f"{MAX_MESSAGE_LENGTH:,}")
    expect(widget.input).to_have_value("a" * (MAX_MESSAGE_LENGTH + 1))


def test_the_keyboard_does_it_all_and_the_page_hears_none_of_it(visit):
    widget = visit(head="<script>heard = ''; addEventListener('keydown', (event) => heard += event.key)</script>")
    keyboard = widget.page.keyboard
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(widget.input).to_be_focused()
    keyboard.type(QUESTION)
    answer = widget.await_reply(lambda: keyboard.press("Enter"))
    opener = answer.locator(".opener").first
    for _ in range(20):
        if not opener.evaluate("button => button.matches(':focus')"):
            keyboard.press("Shift+Tab")
    quotes = widget.await_reply(lambda: keyboard.press("Enter"))
    keyboard.press("Tab")
    expect(quotes.get_by_role("link").first).to_be_focused()
    keyboard.press("Escape")
    expect(widget.launcher).to_be_focused()
    assert widget.page.evaluate("heard") == "TabEnter"


@pytest.mark.parametrize(("scheme", "colour", "device"), [("light", "gold", {}), ("dark", "navy", PHONE)])
def test_axe_finds_no_barrier_even_with_a_hard_colour(visit, scheme, colour, device):
    widget = visit(f'data-color="{colour}"', color_scheme=scheme, **device).open()
    widget.await_reply(widget.ask(QUESTION).locator(".opener").first.click)
    expect(widget.dialog).to_have_css("color-scheme", scheme)
    results = Axe().run(widget.page, context="carlore-widget", options={"resultTypes": ["violations"]})
    assert results.violations_count == 0, results.generate_report()
    assert "color-contrast" in [rule["id"] for rule in results.response["passes"]]


def test_a_pin_checks_a_chart_and_a_comparison_are_drawn_for_eye_and_ear(visit):
    series = Series(button=2, label="Leak", summary="rising", values=(0.01, 0.02, 0.04), forecast=(0.05,))
    cells = (Cell(summary="3 for, 1 against", positive=3, negative=1), Cell(summary="Too few"))
    blocks = (
        Pinned(label="From our staff", text="<b>Recall</b> https://example.org/r", caption="2024-05-01"),
        CheckList(chips=(CheckChip(button=1, label="Tyres", guess=True, summary="a guess"),)),
        Chart(weeks=("May 6", "May 13", "May 20", "May 27"), series=(series,), caption="", forecast_label="Forecast"),
        Comparison(columns=("Civic", "Golf"), rows=(Row(label="Noise", summary="", cells=cells, button=3),)),
    )
    buttons = tuple(Button(id=f"{n}", title="Open", number=n, role="topic") for n in (1, 2, 3))

    def swap_reply(route):
        turn = (response := route.fetch()).json()
        turn["messages"][0] |= Reply(language="en", blocks=blocks, buttons=buttons).model_dump(mode="json")
        route.fulfill(response=response, json=turn)

    widget = visit(**PHONE).open()
    widget.page.route("**/api/messages", swap_reply)
    answer = widget.ask("thanks")
    expect(answer.locator(".pinned")).to_contain_text("<b>Recall</b>")
    expect(answer.get_by_role("button")).to_have_text(["Tyres a guess", "Leak", "Noise"])
    told = "Leak: from 1% in the week of May 6 to 4% in that of May 20; peak 5%; Forecast 5%"
    expect(answer.get_by_role("img")).to_have_accessible_name(told)
    widths = [answer.locator(each).bounding_box()["width"] for each in (".positive", ".negative")]
    assert widths[0] / widths[1] == pytest.approx(3, abs=0.05)
    assert Axe().run(widget.page, context="carlore-widget").violations_count == 0
    assert widget.page.locator(".scroller").evaluate("each => each.scrollWidth - each.clientWidth") == 0


def test_on_a_phone_it_fills_the_screen_and_nothing_sticks_out(visit):
    widget = visit("data-open", **PHONE).open()
    widget.ask(f"{QUESTION} {'x' * 200}")
    assert widget.dialog.bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
    assert widget.page.locator(".scroller").evaluate("each => each.scrollWidth - each.clientWidth") == 0
    widget.page.get_by_role("button", name="Close").tap()
    expect(widget.launcher).to_be_visible()


def test_on_a_phone_back_closes_it_and_the_page_and_its_history_stay_as_they_were(visit):
    widget = visit(head=ROUTER, **PHONE)
    page, address = widget.page, widget.page.url
    close = page.get_by_role("button", name="Close")
    for leave in (page.go_back, close.tap, lambda: page.keyboard.press("Escape")):
        widget.open()
        assert page.evaluate("history.state.board") == 7
        leave()
        expect(widget.launcher).to_be_visible()
        page.wait_for_function("""JSON.stringify(history.state) === '{"board":7}'""")
        assert (page.url, page.evaluate("routed")) == (address, 7)
    page.go_forward()
    expect(widget.dialog).to_be_visible()
    page.reload()
    close.tap()
    page.wait_for_function("!history.state.carloreOpen")
    page.go_back()
    expect(page).to_have_url("about:blank")


def test_closing_undoes_no_move_of_the_page_and_a_desktop_gets_no_entry(visit):
    phone, desktop = visit(head=ROUTER, **PHONE).open(), visit(head=ROUTER).open()
    assert desktop.page.evaluate("history.state") == {"board": 7}
    phone.page.evaluate("history.pushState({board: 8}, '', '?board=8')")
    phone.page.get_by_role("button", name="Close").tap()
    phone.open().page.go_back()
    expect(phone.launcher).to_be_visible()
    assert phone.page.evaluate("history.state") == {"board": 8}


def test_opened_again_at_once_it_stays_open_until_back(visit):
    widget = visit(head=ROUTER, **PHONE).open()
    widget.dialog.evaluate("each => { each.onclose = () => each.previousSibling.click(); each.close() }")
    widget.page.wait_for_function("window.routed && history.state.carloreOpen")
    expect(widget.dialog).to_be_visible()
    widget.dialog.evaluate("each => each.onclose = null")
    widget.page.go_back()
    expect(widget.launcher).to_be_visible()


def test_a_vote_shows_as_cast_in_every_tab_and_after_a_reload(visit):
    widget = visit().open()
    answer = widget.ask(QUESTION)
    tab = widget.page.context.new_page()
    tab.goto(widget.page.url)
    Widget(tab).open()
    for vote in ("Helpful", "Not helpful"):
        widget.await_reply(answer.get_by_role("button", name=vote, exact=True).click)
        for page in (widget.page, tab):
            expect(page.get_by_role("button", pressed=True)).to_have_text([vote])
    widget.page.reload()
    expect(widget.page.get_by_role("button", pressed=True)).to_have_text(["Not helpful"])


def test_a_fix_can_be_corrected_and_a_question_with_no_answer_takes_a_vote(visit):
    widget = visit(**PHONE).open()
    widget.ask(QUESTION)
    other = widget.ask("that fixed it").get_by_role("button", name="tie rod")
    expect(widget.await_reply(other.tap).locator("p").first).to_contain_text("tie rod")
    nothing = widget.ask("Accord flux capacitor glows purple")
    expect(nothing.get_by_role("button", name="Talk to a person")).to_be_visible()
    widget.await_reply(nothing.get_by_role("button", name="Not helpful").tap)
    expect(widget.page.get_by_role("button", pressed=True)).to_have_text(["Not helpful"])


def test_the_hosts_style_changes_no_pixel(visit):
    widgets = [visit(head=head).open() for head in ("", HOSTILE_STYLE)]
    boxes = [widget.dialog.bounding_box() for widget in widgets]
    assert boxes[0] == boxes[1]
    inside = boxes[0] | {"y": boxes[0]["y"] + 20, "height": boxes[0]["height"] - 40}
    assert widgets[0].page.screenshot(clip=inside) == widgets[1].page.screenshot(clip=inside)


def test_it_works_under_a_strict_policy_and_without_storage(visit, server):
    policy = (
        f"default-src 'none'; script-src {server.url}; connect-src {server.url}; require-trusted-types-for 'script'"
    )
    forbid = """for (const name of ['localStorage', 'sessionStorage'])
        Object.defineProperty(window, name, {get() { throw new Error('forbidden') }})"""
    widget = visit(head=f'<script>{forbid}</script><meta http-equiv="Content-Security-Policy" content="{policy}">')
    expect(widget.open().dialog).to_have_css("border-radius", "16px")
    expect(widget.await_reply(widget.ask(QUESTION).locator(".opener").first.click)).to_contain_text("Read here")


def test_the_gateways_own_page_answers(visit, server):
    expect(visit(url=server.url, locale="zh-CN").ask("迈腾 异响")).to_contain_text("平衡杆连杆")


def test_the_api_docs_draw_themselves_with_no_third_party(visit, server):
    expect(visit(url=f"{server.url}/docs").page.locator(".opblock-summary", has_text="/api/sessions")).to_be_visible()
