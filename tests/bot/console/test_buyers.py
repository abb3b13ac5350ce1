import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.core.conftest import load_forum  # noqa: F401


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("博越怎么样", ['id="likes"', 'id="dislikes"', "油耗"]),
        ("15万左右推荐个SUV", ['id="picks"', "荣威RX5", "Budget 127,500 to 172,500"]),
        ("博越和途观哪个好", ['id="declined"', "0 threads with a verdict"]),
        ("途观怎么样", ['id="declined"', "An aspect needs 3 threads"]),
        ("80万左右推荐个SUV", ['id="declined"', "Try another budget"]),
        ("刹车异响", ["This does not read as"]),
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
