import pytest
from playwright.sync_api import expect

from bot.forgetting.database import forget_author
from tests.core.insights.members.conftest import forum, nameless_forum, own_forum  # noqa: F401
from tests.core.insights.members.forum import BATTERY_ANSWERS, MARKUP, PHONE, build_forum


@pytest.fixture
def client(serve_console, forum):  # noqa: F811
    return serve_console(forum).sign_in()


def test_an_agent_finds_whom_to_ask_and_opens_their_interests(browser, serve_console, forum):  # noqa: F811
    page = serve_console(forum).visit(browser, "/console/members")
    expect(page.locator("#trusted tbody th").first).to_have_text("bea")
    expect(page.locator("#communities")).to_contain_text("battery")

    page.get_by_label("Topic or question").fill("Civic brakes squeal")
    page.get_by_role("button", name="Whom to ask").click()

    first = page.locator(".expert").first
    expect(first.locator(".tag.good:not(.solved)")).to_have_text(
        ["4 threads on this", "2 on this car", "2 accepted", "1 confirmed"]
    )
    expect(page.locator(".expert h3").nth(1)).to_have_text(MARKUP)

    first.get_by_role("link", name="bea").click()

    expect(page.locator("h1")).to_have_text("bea")
    expect(page.locator("#interests")).to_contain_text("brakes")

    page.get_by_role("link", name="Brakes squeal, week 0").click()

    expect(page.locator("main")).to_contain_text("Replace the brake pads.")


@pytest.mark.parametrize("path", ["/console/members?topic=", "/console/lookup?q="])
def test_only_members_with_a_post_on_the_subject_are_listed_and_it_opens(browser, serve_console, forum, path):  # noqa: F811
    page = serve_console(forum).visit(browser, f"{path}the fan belt squeals")
    names = page.locator("#experts a[href*='/members/']")
    expect(names).to_have_count(0)

    page.goto(f"{path}dead battery")
    expect(names).to_have_text(["bob", "tel ***"])
    page.locator("#experts a[href*='quote=']").last.click()

    assert page.locator("#thread .quoted mark").inner_text() in BATTERY_ANSWERS[1:3]


def test_the_picked_car_alone_finds_whom_to_ask(client):
    assert "4 threads on this" in client.get("/console/members", params={"car": "Camry"}).text


def test_a_member_is_found_by_name_and_shown_masked(client):
    shown = client.get("/console/members", params={"name": f"tel {PHONE}"})

    assert "<bdi>tel ***</bdi></h1>" in shown.text
    assert PHONE not in shown.text


@pytest.mark.parametrize(
    ("params", "line"),
    [
        ({"name": "None"}, "No member is named"),
        ({"name": "a\0b"}, "No member is named"),
        ({"topic": "banana bread"}, "No regular has answered on this"),
        ({"topic": "sunroof leaks"}, "No regular has answered on this"),
        ({"car": "Flying carpet"}, "No car is known as"),
        ({"writing": "xx"}, "Most trusted"),
    ],
)
def test_a_search_that_finds_nothing_says_so(client, params, line):
    assert line in client.get("/console/members", params=params).text


@pytest.mark.parametrize("member_id", ["0" * 16, "f" * 16, "f" * 40, "-1", "bea"])
def test_an_unknown_member_is_not_found(client, member_id):
    assert client.get(f"/console/members/{member_id}").status_code == 404


def test_a_forgotten_member_leaves_the_pages_at_once(serve_console, own_forum):  # noqa: F811
    client = serve_console(own_forum).sign_in()
    profile = client.get("/console/members", params={"name": "bea"})

    forget_author(own_forum.store, "bea")

    assert (profile.status_code, client.get(profile.url).status_code) == (200, 404)
    assert ">bea<" not in client.get("/console/members", params={"topic": "brakes"}).text


def test_a_forum_without_authors_says_what_to_import(serve_console, nameless_forum):  # noqa: F811
    assert "This forum names no authors" in serve_console(nameless_forum).sign_in().get("/console/members").text


def test_a_forum_of_titles_has_interests_but_nobody_to_trust(serve_console, tmp_path):
    engine = build_forum(tmp_path / "home", [{"id": "t", "title": "Brakes squeal", "author": "ann"}])
    client = serve_console(engine).sign_in()

    assert "Nobody has answered more than one" in client.get("/console/members", params={"topic": "brakes"}).text
    assert ">brakes</a>" in client.get("/console/members", params={"name": "ann"}).text


def test_the_demo_shows_its_chinese_members_in_chinese(agent):
    shown = agent.get("/console/members", params={"lang": "zh", "writing": "zh", "topic": "刹车异响"}).text

    trusted = shown.split('id="trusted"')[1].split("</table>")[0]
    assert "个相关帖" in shown
    assert "demo-z" in trusted and "demo-e" not in trusted
