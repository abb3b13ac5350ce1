"""The Cars pages as an agent forwards them, in a browser."""

import csv
import io
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bot.console.pages.cars import export
from tests.core.insights.trends.conftest import forum  # noqa: F401


@pytest.fixture
def console(serve_console, forum):  # noqa: F811
    return serve_console(forum)


def download(page, link):
    with page.expect_download() as started:
        link.click()
    return list(csv.reader(io.StringIO(Path(started.value.path()).read_text("utf-8-sig"))))


def test_statements_of_a_fault_are_counted_and_chatter_is_not(page):
    page.goto("/console/cars?car=Odyssey")
    expect(page.locator(".summary")).to_contain_text("report a fault: 9, of 9")
    page.locator(".parts").get_by_role("row", name="transmission").get_by_role("link", name="4", exact=True).click()
    expect(page.locator(".behind ol > li")).to_have_count(4)
    page.get_by_role("link", name="The transmission failed").first.click()
    page.wait_for_url(re.compile("/console/thread"))
    expect(page.locator("main")).to_contain_text("failed at 70,000 miles")


@pytest.mark.parametrize(
    "view",
    ["?car=Forester&since=2024-02-10", "?car=Volkswagen", "/compare?car=Camry&other=Civic", "/map"],
)
def test_every_count_opens_as_many_as_it_says(page, agent, view):
    page.goto(f"/console/cars{view}")
    links = page.locator("a.figure").evaluate_all("all => all.map(a => [a.textContent, a.href])")
    counts = {(text.split()[0], address) for text, address in links if "%" not in text}
    assert len(counts) > 3
    for count, address in counts:
        assert re.search(r"<h2>([\d,]+) (member|thread)", agent.get(address).text)[1] == count, address
    cells = page.locator("td").evaluate_all("all => all.filter(c => !c.querySelector('a')).map(c => c.textContent)")
    forecasts = page.locator("tr", has_text="(forecast)").count()
    assert len([text for text in cells if re.search("[1-9]", text)]) == forecasts


def test_a_share_of_a_month_opens_that_months_members_with_their_repeats_folded(page):
    page.goto("/console/cars?car=Camry")
    page.locator(".moving summary").click()
    page.locator(".moving").get_by_role("row", name="2024-06").get_by_role("link").click()
    expect(page.locator(".behind h2")).to_have_text("1 member")
    expect(page.locator(".behind")).to_contain_text("They wrote 10 threads")
    expect(page.locator(".behind ol > li")).to_have_count(1)
    assert [row[0] for row in download(page, page.locator(".csv"))[1:]] == ["1"] * 10


def test_a_long_list_goes_on_over_pages(page):
    page.goto("/console/cars/threads?car=Passat&unit=month&symptom=jerking")
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".behind ol[start='51'] > li")).to_have_count(2)


@pytest.mark.parametrize("view", ["?car=Forester", "/map", "/compare?car=Golf&other=Civic"])
def test_every_table_has_a_csv_with_its_figures(page, view):
    page.goto(f"/console/cars{view}")
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    tables = page.locator("table").all()
    assert tables
    for table in tables[:4]:
        holder = table.locator("xpath=ancestor::*[.//a[contains(@class, 'csv')]][1]")
        rows = download(page, holder.locator(".csv").first)
        stored = [float(cell) for row in rows[1:] for cell in row if re.fullmatch(r"[\d.]+", cell)]
        for shown in table.locator("tbody a[href*='/threads']").all_text_contents():
            figure, rounding = float(re.sub("[,%]", "", shown)), 0.51 * ("%" in shown)
            assert any(abs(figure - each) <= rounding for each in stored), (shown, rows)


def test_a_threads_text_stays_text_and_masked_in_the_list_and_its_csv(page):
    page.goto("/console/cars/threads?car=Odyssey&symptom=rust")
    expect(page.locator(".behind li")).to_contain_text("=1+1")
    title = download(page, page.locator(".csv"))[1][3]
    assert title.startswith("'=1+1")
    assert "13812345678" not in title + page.content()


def test_a_file_that_cannot_be_right_is_refused(agent, monkeypatch):
    monkeypatch.setattr(export, "MOST_THREADS", 5)
    assert "one file holds up to 5" in agent.get("/console/cars/threads.csv?car=Civic").text
    assert "Pick two cars" in agent.get("/console/cars/compare.csv?car=Civic").text
    for address in ("problems.csv?car=zzz", "threads?symptom=zzz"):
        assert agent.get(f"/console/cars/{address}").status_code == 404


def test_a_car_with_no_threads_has_files_with_a_header_alone(agent):
    for table in ("problems", "parts", "months", "rising", "weeks", "map", "threads"):
        assert len(agent.get(f"/console/cars/{table}.csv?car=Mustang").text.splitlines()) == 1


def test_the_fullest_page_prints_on_one_sheet_without_its_controls(page):
    page.goto("/console/cars?car=Outback")
    expect(page.locator(".leading:not(.parts) tbody tr")).to_have_count(12)
    expect(page.locator(".rising article")).to_have_count(5)
    assert [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")] == [1, 1]
    page.emulate_media(media="print")
    expect(page.get_by_text("Carlore report · All dates")).to_be_visible()
    expect(page.locator(":is(nav, form, .csv):visible")).to_have_count(0)
    page.emulate_media(media="screen")
    page.evaluate("addEventListener('beforeprint', () => document.title = 'printing')")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printing")


def test_a_rise_that_came_last_year_too_is_seasonal(page):
    page.goto("/console/cars?car=Forester")
    marked = ["dead battery Seasonal, but higher this year", "no heat", "overheating Seasonal"]
    assert sorted(page.locator(".rising h3").all_text_contents()) == marked
    expect(page.locator(".rising article", has_text="overheating Seasonal")).to_contain_text("in 2023, to 8 of 24")
    rows = download(page, page.locator(".rising header .csv"))
    assert sorted(f"{row[0]} {row[-1]}".strip() for row in rows[1:]) == marked


def test_the_pages_speak_in_an_agents_words(page):
    ours = re.compile(r"pagerank|\b(element|support|asker|demand|LDA|eq\.|equation|beyond chance)", re.IGNORECASE)
    for view in ("?car=Forester", "?car=Camry", "/map", "/compare?car=Golf&other=Civic", "/threads?unit=month"):
        page.goto(f"/console/cars{view}")
        assert not ours.findall(page.locator("main").text_content())
