"""Looking up, hiding and pinning, on a few model-written threads."""

import csv
import io
import json
import math
import re
import socket
import time
from itertools import combinations
from urllib.parse import urlencode, urlsplit

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from bot.console.pages.curation import MOST_TRIALS
from bot.console.pages.lookup.drawing import draw_graph
from bot.console.pages.lookup.thread import POSTS_A_PAGE
from bot.console.visit import SESSION
from bot.forgetting.database import forget_thread
from core.answering.element_graph import MOST_A_SOLUTION, ElementGraph, Node, graph_elements
from core.answering.pins import KEPT_QUESTION_LENGTH, MAX_PIN_LENGTH
from core.engine import build_index, open_engine
from core.importing import import_files
from core.query import MAX_QUESTION_LENGTH
from core.settings import Settings
from core.storage import curation, open_store
from core.threads import ThreadKey

SHAKE = "Accord shakes when braking"
MARKUP = "<span>&lt;img src=x onerror=alert(1)&gt;</span>"  # importing turns this into the text of a tag
FIXED = "Replaced the sway bar links and that fixed it."
FORMULA = "=1+1 says replace the tie rod ends."
NOTE = "Dear Ms Ito, your visit is booked."
PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
ASIDE = "I have been a loyal customer for many years and I am writing to you because I am very disappointed. "


def make_thread(key, car, title, *replies, year=2023, url="https://forum.example/{}"):
    posts = [{"body": body, "author": f"member{number} of {key}"} for number, body in enumerate(replies)]
    fields = {"id": key, "car": car, "title": title, "author": "asker", "url": url.format(key), "replies": posts}
    return fields | {"created_at": f"{year}-03-01", "is_question": True}


THREADS = [
    make_thread("a1", "Accord", "Shakes when braking at high speed?", "Replace the brake rotors.", year=2020),
    make_thread("a2", "Accord", "Shakes when braking on the highway?", "Your brake rotors are warped.", year=2021),
    make_thread(
        "a3", "Accord", "Shakes when braking?", "Replace the brake rotors and the brake pads. Call 13812345678."
    ),
    make_thread("a4", "Accord", "Shakes when braking downhill?", FORMULA),
    make_thread("a5", "Accord", "Shakes when braking hard?", "Your brake caliper is fucked, replace it."),
    *(make_thread(f"i{n}", "Accord", f"Shakes at idle for {n} days?", "Replace the engine mounts.") for n in (2, 3, 4)),
    *(make_thread(f"m{n}", "迈腾", f"过减速带异响{n}天了怎么办？", "换平衡杆连杆就好了。") for n in (1, 2, 3)),
    make_thread("g1", "VW Golf", f"Misfire {MARKUP}?", f"Replace the ignition coil {MARKUP}.", url="javascript:{}"),
    make_thread(
        "long", "Civic", "Battery drain?", *(f"Bump {n}" for n in range(POSTS_A_PAGE)), "Replace the alternator."
    ),
    make_thread("c1", "Corolla", "Fucking horn stopped working?", "Replace the horn relay."),
    make_thread("solved", "Jetta", "Clunks over bumps?")
    | {"replies": [*({"body": f"Bump {n}"} for n in range(POSTS_A_PAGE)), {"body": FIXED, "author": "asker"}]},
    make_thread("p1", "Camry", "Will not crank?", "A new starter cost me $180."),
    make_thread("gone", "Camry", "Overheating in traffic?", "Replace the radiator fan."),
]


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("lookup") / "home")
    (file := settings.home.with_name("threads.jsonl")).write_text("\n".join(map(json.dumps, THREADS)))
    import_files(store := open_store(settings), [file])
    build_index(settings, store)
    return open_engine(settings)


@pytest.fixture
def console(serve_console, forum):
    yield serve_console(forum)
    with forum.store.database.begin() as connection:
        for table in (curation.pins, curation.hidden_quotes):
            connection.execute(table.delete())


def look_up(agent, q=SHAKE, **more):
    return LexborHTMLParser(agent.get("/console/lookup", params={"q": q, **more}).raise_for_status().text)


def follow(agent, link):
    return LexborHTMLParser(agent.get(link.attributes["href"]).raise_for_status().text)


def read(screen, selector):
    return [" ".join(node.text().split()) for node in screen.css(selector)]


def read_chips(screen):
    return [node.attributes.get("value") for node in screen.css(".slot:not(.new) label input")]


def hide(agent, evidence):
    fields = {"quote": evidence.id, "source": evidence.source.key.source, "thread": evidence.source.key.id}
    return LexborHTMLParser(agent.post("/console/curation/hide", data=fields).raise_for_status().text)


def test_an_agent_signs_in_looks_up_reads_the_thread_and_copies_the_reply(browser, console):
    console.add_agent()
    page = console.visit(browser, name=None, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_label("Name").fill("amy")
    page.get_by_label("Password").fill(console.password)
    page.keyboard.press("Enter")
    expect(page.get_by_label("The customer's words")).to_be_focused()
    page.wait_for_load_state()
    page.evaluate("text => navigator.clipboard.writeText(text)", SHAKE)
    page.keyboard.press("ControlOrMeta+v")
    first = page.locator(".solution").first
    expect(first).to_contain_text("1. brake rotors")
    expect(first).to_contain_text("3 threads")
    page.wait_for_load_state()
    assert Axe().run(page).response["violations"] == []

    quote = first.locator("blockquote").first.inner_text()
    first.locator("[data-thread]").first.click()
    expect(page.locator("#thread mark")).to_have_text(quote)
    page.reload()
    expect(page.locator("#thread mark")).to_have_text(quote)
    page.keyboard.press("Escape")
    expect(page.locator("#thread")).to_have_count(0)

    page.keyboard.press("c")
    expect(page.get_by_role("status")).to_have_text("The reply is copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "1. Brake rotors (named in 3 discussions)\nSource: " in copied
    assert "https://forum.example/a" in copied
    assert copied.split("\n\n")[1].startswith("This can affect safety")
    first.get_by_role("checkbox").uncheck()
    assert "1. Brake rotors" not in page.locator("#reply").input_value()
    first.get_by_role("checkbox").check()
    assert page.locator("#reply").input_value() == copied

    page.locator("input[value=braking]:visible").fill("at idle")
    page.keyboard.press("Enter")
    expect(first).to_contain_text("engine mount")


def test_an_agent_pins_an_answer_that_changes_no_count_and_unpins_it(browser, console, forum):
    before, page = forum.ask(SHAKE), console.visit(browser, f"/console/lookup?q={SHAKE} at high speed")
    page.get_by_role("button", name="Pin an answer").click()
    page.get_by_label("Your verified answer").fill("Bulletin <b>12</b> covers the rotors.")
    page.get_by_role("checkbox", name="high speed").uncheck()
    page.get_by_role("button", name="Pin", exact=True).click()
    expect(page.locator(".pinned")).to_contain_text("Bulletin <b>12</b> covers the rotors.")
    assert page.locator("#reply").input_value().split("\n\n")[3].startswith("Verified by our staff: Bulletin")
    after = forum.ask(SHAKE)
    assert ([pin.agent for pin in after.pinned], after.solutions) == (["amy"], before.solutions)
    assert forum.ask("Accord shakes at idle").pinned == forum.ask("Camry shakes when braking").pinned == ()

    page.get_by_role("link", name="Pin and hide").click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.wait_for_url("**/curation")
    page.get_by_role("button", name="Unpin").click()
    expect(page.get_by_text("No answer is pinned")).to_be_visible()
    assert forum.ask(SHAKE).pinned == ()


def test_an_agent_tries_questions_against_a_pin_before_saving_it(browser, console, forum):
    page = console.visit(browser, f"/console/lookup?q={SHAKE}")
    page.get_by_role("button", name="Pin an answer").click()
    trials = [
        "vibration when I brake",
        "<b>squeals</b> when braking",
        "Camry shakes when braking",
        "no shake when braking",
    ]
    page.get_by_label("Try other questions").fill("\n\n".join(trials))
    page.get_by_role("button", name="Try", exact=True).click()
    verdicts = page.locator("#verdicts .tag")
    expect(verdicts).to_have_text(["Gets the pin", "No: not close enough", "No: another car", "No: a detail differs"])
    expect(page.locator("#verdicts li > :first-child")).to_have_text(trials)
    assert Axe().run(page).response["violations"] == []
    page.get_by_role("radio", name="All cars").check()
    expect(verdicts.nth(2)).to_have_text("Gets the pin")
    assert curation.read_curation(forum.store.database).pins == ()

    page.route("**/curation/try", lambda route: route.abort())
    page.get_by_role("button", name="Try", exact=True).click()
    expect(verdicts).to_have_text(["They could not be tried. Try again."])
    page.get_by_label("Your verified answer").fill("See us.")
    page.get_by_role("button", name="Pin", exact=True).click()
    expect(page.locator(".pinned")).to_contain_text("See us.")
    assert [bool(forum.ask(f"Accord {trials[0]}").pinned), bool(forum.ask(trials[2]).pinned)] == [True, True]
    assert forum.ask(trials[1]).pinned == forum.ask(trials[3]).pinned == ()


def test_only_so_many_questions_are_tried_and_a_faulty_pin_is_not(agent):
    fields = {"question": SHAKE, "need": ["#shaking", "#braking"], "trials": f"{SHAKE}\n" * (MOST_TRIALS + 5)}
    verdicts = agent.post("/console/curation/try", data=fields).raise_for_status().json()
    assert [each["matches"] for each in verdicts] == [True] * MOST_TRIALS + [False]
    assert str(MOST_TRIALS) in verdicts[-1]["note"]
    for odd in ("?", "Accord", "x" * (MAX_QUESTION_LENGTH + 1)):
        assert not agent.post("/console/curation/try", data=fields | {"trials": odd}).json()[0]["matches"]
    for wrong in ({"need": "#battery"}, {"car": "no-such-car"}):
        assert agent.post("/console/curation/try", data=fields | wrong).status_code == 400


def test_each_fault_code_is_explained_above_the_answer_even_where_the_forum_has_nothing(agent):
    known, unknown = read(look_up(agent, "P0420 and P1456"), ".codes p")
    assert known.startswith("P0420: ") and "cataly" in known.lower()
    assert unknown.startswith("I do not know P1456 itself.")
    assert "催化" in read(look_up(agent, "报故障码P0420"), ".codes p")[0]
    assert read(look_up(agent), ".codes") == []


def test_the_longest_chinese_question_can_be_pinned_and_leads_back_to_its_lookup(agent):
    question = "迈腾过减速带异响，".ljust(MAX_QUESTION_LENGTH, "啊")
    form = look_up(agent, question).css_first("#pinning form")
    fields = {each.attributes["name"]: each.attributes["value"] for each in form.css("[type=hidden], [checked]")}
    pinned = agent.post(form.attributes["action"], data=fields | {"text": "换" * MAX_PIN_LENGTH}).raise_for_status()
    screen = LexborHTMLParser(pinned.text)
    assert read(screen, "#words") == [question]
    assert "换" * MAX_PIN_LENGTH in screen.css_first(".pinned").text()


def test_a_chip_is_removed_and_the_safety_line_stays(agent):
    screen = look_up(agent, f"2015 {SHAKE}")
    assert read_chips(screen) == ["Accord", "shaking", "braking", "2015"]
    for label, left in (("braking", ["Accord", "shaking", "2015"]), ("2015", ["Accord", "shaking"])):
        screen = follow(agent, screen.css_first(f'[aria-label="Remove {label}"]'))
        assert read_chips(screen) == left
    assert read(screen, "#words") == [f"2015 {SHAKE}"]
    assert screen.css_first("#reply").text().split("\n\n")[1].startswith("This can affect safety")
    assert not read_chips(follow(agent, screen.css_first('[aria-label="Remove Accord"]')))[0]


def test_a_demand_shows_its_support_and_opens_its_own_solutions(agent):
    screen = look_up(agent, "Accord shakes")
    idle = next(demand for demand in screen.css(".demand") if "idl" in demand.text())
    assert read(idle, "b") == ["38%"]
    assert "engine mount" in read(follow(agent, idle), ".solution h2")[0]


def test_the_filters_narrow_the_threads(agent):
    assert read(look_up(agent, since="2020-03-01", until="2021-03-01"), ".solution .tag")[0] == "2 threads"
    assert read(look_up(agent, since="2030-01-01", until="9999-12-31"), ".empty h2") == [
        "The forum has nothing on this"
    ]
    assert "other cars than the Camry" in read(look_up(agent, car="toyota camry"), "#reply")[0]
    assert read(look_up(agent, "", car="Accord"), ".demand span") == ["shaking"]


def test_the_reply_is_in_the_customers_language_and_leaves_out_a_coarse_title(agent):
    assert "1. 平衡杆连杆（3 个帖子提到）\n来源：" in look_up(agent, "迈腾过减速带异响").css_first("#reply").text()
    assert "Source: https://forum.example/c1" in read(look_up(agent, "Corolla horn stopped working"), "#reply")[0]


def test_a_warning_to_stop_leads_the_page_and_the_reply_through_any_edit(agent):
    words = "Accord brakes failed, the pedal goes to the floor"
    screen = look_up(agent, words)
    while link := screen.css_first(".slot a"):
        screen = follow(agent, link)
        assert read(screen, "main > :first-child")[0].startswith("Stop safely")
        (reply,) = read(screen, "#reply")
        assert reply.startswith("Hello, and thank you for getting in touch. If you are on the road now: Stop safely")
        assert reply.count("Stop safely") == 1
        assert "can affect safety" not in screen.text()
    refused = agent.get("/console/lookup", params={"q": words, "car": "zzqqy"})
    assert (refused.status_code, "Stop safely" in refused.text) == (400, True)
    assert not look_up(agent).css(".stop")


def test_a_solved_thread_is_marked_and_every_page_starts_with_its_ending(agent):
    screen = look_up(agent, "Jetta clunks over bumps")
    assert read(screen, ".quote .solved")[0] == "Solved thread"
    assert "Source: [Solved] Clunks" in read(screen, "#reply")[0]
    for page in (1, 2):
        thread = LexborHTMLParser(agent.get("/console/thread", params={"thread": "solved", "page": page}).text)
        assert read(thread, ".post .text")[0] == FIXED
    assert not look_up(agent).css(".solved")


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"since": "yesterday"}, "Write a date"),
        ({"since": "2024-01-02", "until": "2024-01-01"}, "after the last"),
        ({"car": "zzqqy"}, "No car is known"),
        ({"demand": "x"}, "no known problem"),
        ({"q": "a" * 4097}, "the limit is 4,096"),
    ],
)
def test_a_search_that_cannot_be_made_gets_a_line(agent, fields, line):
    for path in ("/console/lookup", "/console/lookup.csv"):
        response = agent.get(path, params={"q": SHAKE} | fields)
        assert (response.status_code, line in response.text) == (400, True)


def test_with_no_answer_the_screen_and_its_csv_have_the_nearest_passages_and_the_leads_apart(agent):
    question = "Accord glovebox lid pops open when braking"
    screen = look_up(agent, question)
    exported = agent.get("/console/lookup.csv", params={"q": question}).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(exported)))
    passages = [row["Text"].lstrip("'") for row in rows if row["Kind"] == "Similar question"]
    assert not screen.css(".solutions")
    assert len(passages) == len(screen.css(".lines blockquote")) == 3
    assert read(screen, ".leads summary")[0].startswith(
        next(row["Label"] for row in rows if row["Kind"] == "Worth checking")
    )


def test_odd_addresses_still_get_the_screen(agent):
    for fields in (
        {"q": "\0?"},
        {"demand": "en~no~such"},
        {"thread": "\0", "quote": "x"},
        {"drop": " .", "tab": "graph"},
    ):
        assert look_up(agent, **fields).css_first("#words")


def test_posts_stay_text_and_personal_details_are_masked(agent):
    screen = look_up(agent, "Golf misfire", thread="g1", tab="graph")
    assert "<img src=x" in read(screen, "#thread h2")[0]
    assert screen.css("main img") == [] and "javascript:" not in screen.html
    assert "13812345678" not in agent.get("/console/thread?thread=a3").raise_for_status().text


def test_a_long_thread_opens_at_the_page_of_its_quote(agent):
    screen = follow(agent, look_up(agent, "Civic battery drain").css_first("[data-thread]"))
    assert (read(screen, "mark"), read(screen, ".pager span")) == (["Replace the alternator."], ["Page 2 of 2"])


def test_the_export_keeps_a_formula_as_text(agent):
    exported = agent.get("/console/lookup.csv", params={"q": SHAKE}).content
    rows = list(csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))
    assert exported.startswith(b"\xef\xbb\xbf")
    assert [row["Threads"] for row in rows if row["Label"] == "brake rotors"] == ["3"] * 3
    assert [row["Text"] for row in rows if row["Thread"] == "a4"] == [f"'{FORMULA}"]


def test_a_hidden_post_leaves_every_solution_and_comes_back(agent, forum):
    before = forum.ask(SHAKE)
    listed = hide(agent, next(each for each in before.solutions[0].elements if each.source.key.id == "a3"))
    assert read(listed, "article .text") == ["“Replace the brake rotors and the brake pads. … Call ***.”"]
    build_index(forum.settings, forum.store, True)
    counts = {solution.label: solution.thread_count for solution in forum.ask(SHAKE).solutions}
    assert (counts["brake rotors"], "brake pads" in counts) == (2, False)
    assert "Hidden from answers" in agent.get("/console/thread?thread=a3").text
    agent.post("/console/curation/restore", data={"quote": listed.css_first("[name=quote]").attributes["value"]})
    assert forum.ask(SHAKE).solutions == before.solutions


def test_a_price_has_no_graph_and_can_be_hidden(agent, forum):
    question = "how much is a starter"
    assert read(look_up(agent, question, tab="graph"), ".empty h2") == ["This answer has no map"]
    (price,) = forum.ask(question).solutions[0].elements
    assert read(hide(agent, price), "article .text") == ["“A new starter cost me $180.”"]
    assert price not in [each for solution in forum.ask(question).solutions for each in solution.elements]


def test_a_pin_is_stored_once_without_personal_details_and_outlives_a_build(agent, forum):
    fields = {"question": f"{SHAKE}, call 13812345678", "text": "See us.", "car": "honda"}
    fields["need"] = look_up(agent).css_first("[name=need]").attributes["value"]
    for _ in range(2):
        agent.post("/console/curation/pin", data=fields).raise_for_status()
    for wrong in ({"text": " "}, {"text": "x" * 801}, {"need": "#battery"}, {"car": "no-such-car"}):
        assert agent.post("/console/curation/pin", data=fields | wrong).status_code == 400
    build_index(forum.settings, forum.store, True)
    assert [pin.text for pin in forum.ask("Civic shakes when braking").pinned] == ["See us."]
    (pin,) = curation.read_curation(forum.store.database).pins
    assert "13812345678" not in pin.question


def test_a_forgotten_thread_leaves_the_list_of_hidden_quotes(agent, forum):
    hide(agent, evidence := forum.ask("Camry overheating").solutions[0].elements[0])
    forget_thread(forum.store, "gone")
    listed = agent.get("/console/curation?tab=hidden").text
    assert ("edited or removed" in listed, "radiator" in listed, "Overheating" in listed) == (True, False, False)
    again = {"quote": evidence.id, "source": "default", "thread": "gone"}
    assert agent.post("/console/curation/hide", data=again).status_code == 404


def test_the_graph_has_a_dot_for_each_element_and_is_densest_within_a_solution(agent, forum):
    answer = forum.ask(SHAKE)
    graph, screen = graph_elements(forum.knowledge, answer), look_up(agent, tab="graph")
    same = np.equal.outer(*[[node.solution for node in graph.nodes]] * 2)
    assert graph.similarity[same].min() > graph.similarity[~same].max()
    assert len(screen.css(".graph .ring")) == len(answer.solutions)
    assert len(screen.css(".graph a")) == sum(len(solution.elements) for solution in answer.solutions)
    dot = screen.css_first(".graph a")
    assert read(follow(agent, dot), "mark") == read(dot, "title")


@given(st.lists(st.tuples(st.integers(1, MOST_A_SOLUTION), st.text(max_size=40)), min_size=1, max_size=12))
def test_no_two_rings_overlap_and_each_holds_its_dots(solutions):
    nodes = tuple(Node(None, place, n / 20) for place, (size, _) in enumerate(solutions) for n in range(size))
    drawing = draw_graph(ElementGraph(nodes, np.full((len(nodes),) * 2, 0.1), ()), [label for _, label in solutions])
    for one, other in combinations(drawing.rings, 2):
        assert math.dist((one.x, one.y), (other.x, other.y)) > one.radius + other.radius
    for dot in drawing.dots:
        ring = drawing.rings[dot.node.solution]
        assert math.dist((dot.x, dot.y), (ring.x, ring.y)) + dot.radius <= ring.radius


def paste(page, words):
    with page.expect_navigation(url=re.compile("q="), wait_until="load"):
        page.evaluate(PASTE, words)
    page.wait_for_load_state()


def press(page, target, key=None):
    """Click, or press a key, and wait for the page that follows."""
    with page.expect_event("load"):
        target.press(key) if key else target.click()


def edit_chip(page, label, words):
    chip = page.locator(f".slot label input[value='{label}']")
    chip.fill(words)
    press(page, chip, "Enter")


def test_edits_outlast_every_change_and_never_reach_the_next_customer(page):
    paste(page, SHAKE)
    reply, box = page.locator("#reply"), page.locator("[data-item]").first
    fresh = reply.input_value()
    box.check()
    written = reply.input_value()
    reply.fill(edited := f"{NOTE}\n\n{written}")
    box.uncheck()
    assert reply.input_value().startswith(NOTE) and len(reply.input_value()) < len(edited)
    box.check()
    expect(reply).to_have_value(edited)

    item = next(each for each in written.split("\n\n") if each.startswith("1. "))
    reply.fill(edited := edited.replace(item, f"{item} We stock these."))
    box.uncheck()
    expect(page.get_by_role("status")).to_contain_text("so it stays")
    box.check()
    press(page, page.get_by_role("link", name="Map of quotes"))
    page.reload()
    expect(reply).to_have_value(edited)
    page.go_back()
    expect(reply).to_have_value(edited)

    press(page, page.get_by_role("button", name="Hide").last)
    page.get_by_label("Threads from this day").fill("2021-01-01")
    press(page, page.get_by_role("button", name="Filter"))
    edit_chip(page, "braking", "at idle")
    expect(page.locator("#edited")).to_contain_text("The results have changed")
    assert all(words in reply.input_value() for words in (NOTE, f"{item[3:]} We stock these."))
    assert Axe().run(page).response["violations"] == []

    paste(page, SHAKE)
    expect(page.locator("#period")).to_contain_text("Only threads since 2021-01-01")
    assert not any(words in reply.input_value() for words in (NOTE, "We stock these."))
    assert reply.input_value()[:40] == fresh[:40]
    page.go_back()
    expect(reply).to_have_value(re.compile(NOTE))
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Discard my edits").click()
    assert NOTE not in reply.input_value()
    press(page, page.get_by_role("link", name="Any date"))
    expect(page.locator("#period")).to_have_count(0)


def test_a_reply_that_is_all_the_agents_is_left_alone(page):
    paste(page, SHAKE)
    page.locator("#reply").fill(NOTE)
    press(page, page.locator(".account a[lang]"))
    edit_chip(page, "braking", "at idle")
    press(page, page.locator("#words"), "Enter")
    expect(page.locator("#reply")).to_have_value(NOTE)


def test_a_tried_or_a_not_chip_keeps_its_kind(page):
    paste(page, f"{SHAKE}, no noise. I replaced the spark plugs already")
    edit_chip(page, "spark plugs", "brake rotors")
    edit_chip(page, "noise", "at idle")
    edit_chip(page, "at idle", "smoke")
    chips = page.locator(".is-tried label input, .is-denied label input, .is-symptom label input")
    kinds = chips.evaluate_all("all => all.map(each => each.labels[0].textContent + ' ' + each.value)")
    assert kinds == ["Symptom shaking", "Tried brake rotors", "Not smoke"]
    expect(page.locator(".solution", has_text="Customer has tried this").locator("h2")).to_contain_text("brake rotors")


def test_a_paste_past_the_limit_is_looked_up_as_far_as_it_fits_and_can_be_edited_and_pinned(page):
    fitting = "迈腾过减速带异响，\n🚗".ljust(MAX_QUESTION_LENGTH, "啊")
    paste(page, f"{fitting}<b>还有别的事")
    expect(page.locator("#cut")).to_contain_text("Read the other 8 yourself")
    expect(page.locator("#cut p")).to_have_text("<b>还有别的事")
    expect(page.locator("#words")).to_have_value(fitting)
    page.get_by_label("Add a detail").fill("冷车")
    press(page, page.get_by_label("Add a detail"), "Enter")
    page.get_by_role("button", name="Pin an answer").click()
    text = page.get_by_label("Your verified answer")
    text.focus()
    page.keyboard.insert_text("换" * (MAX_PIN_LENGTH + 1))
    assert str(MAX_PIN_LENGTH) in text.evaluate("field => field.validationMessage")
    text.press("Backspace")
    press(page, page.get_by_role("button", name="Pin", exact=True))
    expect(page.locator(".pinned")).to_contain_text("换" * MAX_PIN_LENGTH)


def test_the_longest_address_is_read_when_it_arrives_in_pieces_as_over_a_network(console):
    query = urlencode({"q": "🚗" * MAX_QUESTION_LENGTH})
    head = f"GET /console/lookup?{query} HTTP/1.1\r\nHost: x\r\nCookie: {SESSION}={console.start_session()}\r\n"
    with socket.create_connection(("127.0.0.1", urlsplit(console.url).port)) as connection:
        connection.sendall(head.encode())
        time.sleep(0.2)  # so that the server reads an unfinished request
        connection.sendall(b"\r\n")
        assert connection.recv(12) == b"HTTP/1.1 200"


def test_a_rambling_complaint_is_pinned_by_its_main_problem(page, forum):
    opening = ASIDE * (KEPT_QUESTION_LENGTH // len(ASIDE) + 1)
    paste(page, story := f"{opening}My {SHAKE}. The dealer looked at the seat belt and the radio. The paint is fine.")
    page.get_by_role("button", name="Pin an answer").click()
    expect(page.locator("[data-one-needed] label:has(:checked)")).to_have_text(["shaking", "braking"])
    page.get_by_label("Your verified answer").fill("See us.")
    press(page, page.get_by_role("button", name="Pin", exact=True))
    asked = (story, SHAKE, f"{opening}My Accord's horn stopped working.")
    assert [bool(forum.ask(each).pinned) for each in asked] == [True, True, False]


def test_a_buyers_question_opens_in_buyers_with_a_way_back(page):
    paste(page, question := "Accord vs Camry, which is better?")
    assert urlsplit(page.url).path == "/console/buyers"
    expect(page.locator("[name=q]").first).to_have_value(question)
    press(page, page.get_by_role("link", name="Not about buying?"))
    expect(page.locator("#words")).to_have_value(question)
    press(page, page.get_by_role("link", name="Remove Accord"))
    assert urlsplit(page.url).path == "/console/lookup"


def test_a_hidden_title_is_not_called_edited_or_removed(page, agent, forum):
    opening = forum.knowledge.read_thread(ThreadKey("default", "a1")).opening
    agent.post("/console/curation/hide", data={"quote": opening.post_id, "source": "default", "thread": "a1"})
    page.goto("/console/curation?tab=hidden")
    expect(page.locator("article .text")).to_have_text("“Shakes when braking at high speed?”")


def test_the_screen_says_how_sure_and_whose_car_in_plain_words_and_its_csv_agrees(page):
    for question, car in ((SHAKE, "Accord"), ("Camry shakes when braking", "Another car: Accord")):
        paste(page, question)
        expect(page.locator("#sureness b")).to_have_text(re.compile("Fairly sure|Not sure|Only a guess"))
        expect(page.locator(".quote .car").first).to_have_text(car)
        with page.expect_download() as download:
            page.get_by_role("link", name="CSV").click()
        exported = download.value.path().read_text("utf-8-sig")
        rows = list(csv.DictReader(exported.splitlines(keepends=True)))
        for column, selector in (("Text", "blockquote"), ("Title", "[data-thread]"), ("Car", ".car")):
            listed = [row[column].lstrip("'") for row in rows if row["Kind"] == "Solution"]
            assert listed == page.locator(f".solutions {selector}").all_text_contents()
        for column, selector in (("Label", "span"), ("Share of questions", "b")):
            listed = [row[column] for row in rows if row["Kind"] == "Often asked"]
            assert listed == page.locator(f".demand {selector}").all_text_contents()
        assert page.locator("#sureness b").inner_text() in [row["Label"] for row in rows]
    shown = page.locator("main").text_content()
    press(page, page.get_by_role("link", name="Map of quotes"))
    shown += page.locator("main").text_content()
    assert not re.findall(r"(?i)neutral|element|demand|support|similarity|sentiment|\b[01]\.\d", shown + exported)
