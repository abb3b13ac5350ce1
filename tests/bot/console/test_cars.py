import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from bot.console.charts import Line, plot_shares
from bot.console.tiles import Box, split_box
from bot.console.visit import make_templates

VIEWS = ["/console/cars", "/console/cars/map", "/console/cars/compare", "/console/cars/threads"]


def test_an_agent_picks_a_car_and_follows_its_rising_problem_to_the_lookup(page):
    page.goto("/console/cars")
    page.get_by_role("combobox", name="Car").fill("思域")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Civic")
    expect(page.locator(".tabs [aria-current]")).to_have_text("Problems")
    rising = page.locator(".rising")
    expect(rising).to_contain_text("6 of 11 members")
    expect(rising.get_by_role("img", name="no heat: share of members by week")).to_be_visible()
    rising.get_by_role("link", name="no heat").click()
    expect(page.locator("main")).to_contain_text("thermostat")


def test_a_word_of_the_topic_map_opens_the_lookup_with_the_car_and_the_days(page):
    page.goto("/console/cars?car=Accord&since=2025-01-01")
    page.get_by_role("link", name="Topic map").click()
    word = page.locator(".topics .word text").first
    text = word.text_content()
    word.click()
    page.wait_for_url(re.compile(r"/console/lookup\?car=honda-accord&since=2025-01-01&q="))
    assert text in page.evaluate("new URLSearchParams(location.search).get('q')")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_two_cars_stand_side_by_side_in_the_agents_language(agent, language):
    html = agent.get("/console/cars/compare", params={"car": "迈腾", "other": "Civic", "lang": language}).text
    label = {"en": "noise", "zh": "异响"}[language]
    row = re.search(rf'<th scope="row">{label}</th>(.*?)</tr>', html, re.DOTALL)[1]
    first, second = map(float, re.findall(r">([\d.]+)%<", row))
    assert first > 2 * second > 0


@pytest.mark.parametrize(
    ("address", "line"),
    [
        ("?car=Mustang", "Mustang: no questions"),
        ("?since=2030-01-01", "Show all dates"),
        ("?car=Camry&since=&until=", "Too few members wrote"),
        ("?car=Civic&since=2026-12-31&until=2026-12-01", "too few months"),
        ("?since=0001-01-01&until=9999-12-31", "Top problems"),
        ("/map?car=Mustang", "too few threads to draw"),
        ("/compare", "Pick two cars"),
        ("/compare?car=Civic&other=思域", "Pick a car to set beside Civic"),
        ("/compare?car=Civic&other=Mustang", "Mustang has too few members"),
        ("/compare?car=Civic&other=zzz", "No car is known as “zzz”"),
    ],
)
def test_a_view_with_little_to_show_says_why(agent, address, line):
    response = agent.get(f"/console/cars{address}")
    assert (response.status_code, line in response.text) == (200, True)


@pytest.mark.parametrize("view", VIEWS)
def test_an_unknown_car_stays_text_and_a_bad_date_is_named(agent, view):
    assert "No car is known as “&lt;zzz&gt;”" in agent.get(view, params={"car": "<zzz>"}).text
    response = agent.get(view, params={"since": "yesterday"})
    assert (response.status_code, "“since”" in response.text) == (422, True)


def test_a_line_breaks_where_a_share_is_unknown_and_its_forecast_goes_on_from_its_end():
    chart = plot_shares(list("abcde"), [Line("x", [0, 0.1, None, 0.2], [0.1])])
    assert [text for _, text in chart.grid] == ["0%", "5%", "10%", "15%", "20%"]
    assert chart.strokes[0].path == "M10.00 100.00L30.00 50.00h0M70.00 0.00h0"
    assert chart.strokes[0].dashed == "M70.00 0.00L90.00 50.00h0"


@given(st.lists(st.none() | st.floats(0, 1), max_size=40))
def test_every_share_lies_inside_its_chart(shares):
    (stroke,) = plot_shares(list(map(str, shares)), [Line("x", shares)]).strokes
    assert all(0 <= height <= 100 for height in stroke.heights if height is not None)


@given(st.lists(st.integers(1, 100), min_size=1, max_size=20))
def test_tiles_have_their_share_of_the_area_and_never_overlap(areas):
    boxes = split_box(Box(0, 0, 20, 10), areas)
    assert [box.width * box.height for box in boxes] == pytest.approx([200 * area / sum(areas) for area in areas])
    for a, b in combinations(boxes, 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        assert min(across, down) < 1e-9


@pytest.mark.parametrize(("share", "shown"), [(0, "0%"), (0.0004, "&lt;0.1%"), (0.0005, "0.1%"), (0.0996, "10%")])
def test_a_tiny_share_is_never_written_as_none(share, shown):
    assert make_templates().from_string("{{ share|percent }}").render(share=share) == shown
