import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.core.conftest import load_forum  # noqa: F401


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("博越怎么样", ['id="likes"', 'id="dislikes"', "油耗"]),
        ("15万左右推荐个SUV", ['id="picks"', "荣威RX5", "Budget 127,500 to 172,500"]),
        ("博越和途观哪个好", ['id="declined"', "opinions in 0 threads"]),
        ("途观怎么样", ['id="declined"', "It takes 3 threads"]),
        ("80万左右推荐个SUV", ['id="declined"', "Try another budget"]),
        ("刹车异响", ['id="fault"', "/console/lookup?q="]),
        ("my Civic won't start", ['id="fault"']),
        ("is it reliable?", ["Which car is this about?", 'value="reliability" selected']),
        ("Civic " * 700, ["the limit is 4,096"]),
        ("", ["Ask as a buyer would"]),
    ],
)
def test_each_question_gets_its_reply(agent, question, shown):
    html = agent.get("/console/buyers", params={"q": question}).text
    assert [text for text in shown if text not in html] == []


def test_an_example_opens_a_comparison_and_a_tab_the_chart(page):
    page.goto("/console/buyers")
    page.get_by_role("link", name="Civic vs Corolla").click()
    assert page.locator("#comparison thead h2").all_inner_texts() == ["Civic", "Corolla"]
    assert page.locator("#comparison .opinion.negative").count() > 0
    quote = page.locator("#comparison .opinion a").first
    title = quote.inner_text()
    quote.click()
    assert title in page.locator("main").inner_text()
    page.go_back()
    page.get_by_role("link", name="Buying intent").click()
    assert page.locator("#shares .legend li").count() > 1


def test_a_wrong_verdict_is_hidden_from_the_page_that_quotes_it(load_forum, serve_console):  # noqa: F811
    told = {"title": "用车记录", "car": "博越", "is_question": False}
    engine = load_forum(*({**told, "author": name, "body": f"空间很大，{name}全家出游"} for name in "甲乙丙丁"))
    agent = serve_console(engine).sign_in()
    before = agent.get("/console/buyers", params={"q": "博越怎么样"})
    quote = LexborHTMLParser(before.text).css_first(".opinion")
    sentence = next(f"{name}全家出游" for name in "甲乙丙丁" if f"{name}全家出游" in quote.text())
    fields = {each.attributes["name"]: each.attributes["value"] for each in quote.css("input")}
    after = agent.post(quote.css_first("form").attributes["action"], data=fields).raise_for_status()
    assert (after.url, "全家出游" in after.text, sentence in after.text) == (before.url, True, False)
    assert sentence in agent.get("/console/curation?tab=hidden").text


def test_an_unknown_car_is_named(agent):
    assert "No car is known as" in agent.get("/console/buyers/intent", params={"car": "<zzz>"}).text


def test_posts_stay_text_and_a_forum_without_dates_has_no_chart(load_forum, serve_console):  # noqa: F811
    told = {"title": "用车记录", "car": "博越", "is_question": False}
    engine = load_forum(*({**told, "author": name, "body": f"空间很大，{name}<3&4"} for name in ("甲", "乙", "丙")))
    agent = serve_console(engine).sign_in()
    html = agent.get("/console/buyers", params={"q": "博越怎么样"}).text
    assert "&lt;3&amp;4" in html
    assert "<3" not in html
    assert "No dated threads" in agent.get("/console/buyers/intent").text


def ask(page, question):
    page.get_by_label("Question").fill(question)
    with page.expect_navigation():
        page.get_by_role("button", name="Ask").click()
    return page.locator("#reply").input_value()


def test_a_question_on_this_page_is_taken_for_a_buyers(page):
    page.goto("/console/buyers")
    for question, understood in {
        "Corolla": ["Owners' opinions", "Corolla"],
        "Anything I should know before buying a used Corolla?": ["Owners' opinions", "Corolla"],
        "博越后排坐三个人挤不挤": ["Owners' opinions", "博越", "空间"],
        "What's a good alternative to a Civic?": ["Recommendation", "Civic"],
        "手里有十五万，上下班开": ["Recommendation"],
    }.items():
        assert ask(page, question)
        assert page.locator("#understood .chip").all_inner_texts()[: len(understood)] == understood
    assert "关于天窗、漏水" in ask(page, "博越天窗漏水吗")
    assert page.locator("#uncovered a").is_visible()


def test_cars_are_picked_and_do_not_carry_over_to_the_next_question(page):
    page.goto("/console/buyers")
    page.get_by_label("Topic").select_option("fuel_economy")
    for label, car in (("Or pick a car", "Civic"), ("Compare with", "Corolla")):
        page.get_by_label(label).fill(car)
        with page.expect_navigation():
            page.get_by_role("button", name="Show").click()
    assert page.locator("#comparison thead h2").all_inner_texts() == ["Civic", "Corolla"]
    assert page.locator("#comparison tbody th").count() == 1
    ask(page, "博越怎么样")
    assert page.locator("#understood .chip").all_inner_texts() == ["Owners' opinions", "博越"]
    assert page.get_by_label("Compare with").input_value() == ""
    page.goto("/console/buyers?car=<zzz>")
    assert "No car is known as" in page.locator("main").inner_text()


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_the_reply_is_copied_as_edited_in_the_customers_language(browser, console, has_clipboard):
    page = console.visit(browser, "/console/buyers", permissions=["clipboard-read", "clipboard-write"])
    reply = ask(page, "博越怎么样")
    assert reply.startswith("您好")
    body, sources = reply.split("来源：")
    assert set(re.findall(r"\[\d+]", body)) == set(re.findall(r"\[\d+]", sources)) != set()
    assert all(quote in page.locator(".verdicts").inner_text() for quote in re.findall("“(.+?)”", body))
    page.evaluate("window.board = navigator.clipboard")
    if not has_clipboard:
        page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    page.locator("#reply").fill(edited := f"{reply}\n{has_clipboard}")
    page.get_by_role("button", name="Copy").click()
    page.get_by_text("The reply is copied.").wait_for()
    assert page.evaluate("board.readText()") == edited
    with page.expect_navigation():
        page.get_by_role("link", name="In English").click()
    reply = page.locator("#reply").input_value()
    assert (reply[:5], "“" in reply, "(in Chinese)" in reply) == ("Hello", False, True)


def test_the_little_there_is_is_shown_and_paid_praise_is_not(browser, load_forum, serve_console):  # noqa: F811
    posts = [
        ("Civic", "ann", "The trunk is tiny."),
        ("Civic", "al", "So much for my “legendary, reliable” car."),
        ("Corolla", "bob", "Mine has been very reliable."),
        ("Corolla", "Hilltop Toyota Sales", "The trunk is huge."),
        ("Corolla", "cat", "The seats are great. This review is sponsored by the maker."),
        ("Corolla", "dan", "The handling is great on every road that I have tried it on."),
        ("Corolla", "eve", "The handling is great on every road that I have tried it on!!"),
        ("Corolla", "fay", "Great styling, great interior, great acceleration."),
    ]
    threads = [{"title": "My notes", "is_question": False, "car": c, "author": a, "body": b} for c, a, b in posts]
    tip = {"title": "What car should I buy?", "replies": [{"author": "gus", "body": "Get a Mustang."}]}
    page = serve_console(load_forum(*threads, tip)).visit(browser, "/console/buyers")
    reply = ask(page, "Civic vs Corolla")
    assert page.locator("#declined").is_visible()
    assert page.locator(".opinion").count() == page.get_by_text("Only 1 thread, too few").count() == 2
    assert sorted(re.findall("“(.+?)”", reply)) == ["Mine has been very reliable.", "The trunk is tiny."]
    assert "one discussion for the Civic, one discussion for the Corolla" in reply
    assert "no owner's opinion of the Civic on this point (gearbox)" in ask(page, "Is the Civic's gearbox any good?")
    assert "Mustang" not in ask(page, "What car should I buy?")
    assert "Mustang" in page.locator("#picks").inner_text()


def test_the_pages_speak_an_agents_words(page):
    for path in ("?q=Civic vs Corolla", "?q=博越怎么样", "?q=途观怎么样", "?q=15万左右推荐个SUV", "/intent"):
        page.goto(f"/console/buyers{path}")
        text = page.locator("main").text_content()
        assert re.findall(r"(?i)\b(?:neutral|elements?|frames?|aspects?|verdicts?|eq(?:uation|\.))\b", text) == []
