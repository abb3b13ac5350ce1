"""The wording files, the domain, and the values that replies are made of."""

import re
import unicodedata

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from actions.replies import Post, clean_text
from actions.router import ROUTES
from actions.screens import draw_view
from actions.views import Listing, Step, View, dump_view, load_view
from actions.wording import load_wording
from core.errors import CarloreError
from core.files import find_bundled
from core.threads import ThreadKey
from tests.screens import make_context


def write_overlay(home, text):
    (home / "wording").mkdir()
    (home / "wording/en.yml").write_text(text)


def test_both_languages_have_the_same_lines_with_the_same_blanks():
    chinese, english = (
        {name: set(re.findall(r"\{\w+\}", line)) for name, line in lines.items() if not name.endswith("_one")}
        for lines in load_wording(None).lines.values()
    )
    assert chinese == english


def test_an_operators_line_replaces_ours(tmp_path):
    write_overlay(tmp_path, 'threads: "{count} topics"')
    wording = load_wording(tmp_path)
    assert wording.say("en", "threads", count=3) == "3 topics"
    assert wording.say("en", "back") == "Back"


@pytest.mark.parametrize(
    "line", ['threads: "{n}"', 'threads: "{count"', 'threads: "{count.real}"', "back: 3", "bak: x"]
)
def test_an_operators_faulty_line_is_refused_by_name(tmp_path, line):
    write_overlay(tmp_path, line)
    with pytest.raises(CarloreError, match=line.partition(":")[0]):
        load_wording(tmp_path)


def test_every_intent_has_a_rule_an_action_and_a_move():
    domain = yaml.safe_load(find_bundled("domain.yml").read_text("utf-8"))
    rules = yaml.safe_load(find_bundled("data/rasa/rules.yml").read_text("utf-8"))["rules"]
    ruled = {rule["steps"][0]["intent"]: rule["steps"][1]["action"] for rule in rules}
    assert set(ruled) == set(domain["intents"])
    assert set(ruled.values()) == set(domain["actions"]) == {f"action_{move}" for move in ROUTES}


@given(st.text(st.characters(max_codepoint=0x2100) | st.characters(categories=["Cs"])))
def test_no_text_of_a_post_can_command_a_terminal(text):
    post = Post(caption=clean_text(text), text=clean_text(text))
    assert {each for each in post.text if unicodedata.category(each) in ("Cc", "Cs")} <= {"\n", "\t"}
    assert len(post.caption.splitlines()) <= 1


@given(st.lists(st.sampled_from(["demand", "solution", "thread", "more"]), max_size=8))
def test_every_view_survives_json_and_back_leads_to_the_first_screen(path):
    view = first = View("answer", "zh", "异响", listing=Listing(threads=(ThreadKey("a", "1"),)))
    for step in path:
        if step == "demand":
            view = view.rise().open_demand(Step("id", "words"))
        elif step == "solution":
            view = view.rise().descend("solution", solution="id")
        elif step == "thread":
            view = view.descend("thread", thread=ThreadKey("a", "1"))
        else:
            view = load_view(dump_view(view) | {"page": view.page + 1})
    assert load_view(dump_view(view)) == view
    for _ in range(len(path)):
        view = view.go_back() or view
    assert view == first


def test_the_way_back_that_a_button_stores_is_bounded():
    view = View("rising", "en")
    for number in range(20):
        view = view.visit(View("answer", "en", str(number)))
    texts = []
    while view := load_view(dump_view(view)).go_back():
        texts.append(view.text)
    assert texts == ["18", "17", "16"]


def test_a_button_that_the_first_release_stored_still_opens(demo_engine):
    stored = {"screen": "buying", "language": "en", "text": "Civic vs Corolla", "safety": True}
    stored["wish"] = {"intent": "compare", "cars": ["honda-civic", "toyota-corolla"]}
    screen = draw_view(make_context(demo_engine), load_view(stored))
    assert [block.columns for block in screen.reply.blocks if block.type == "comparison"] == [("Civic", "Corolla")]
    assert screen.view.urgency == "check"
    assert load_view(dump_view(screen.view)) == screen.view
