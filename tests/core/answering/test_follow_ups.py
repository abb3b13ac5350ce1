"""Members' words on a solution, and fault codes. All posts here are model-written."""

import re

import pytest

from core.answering.codes import load_glossary
from core.engine import find_remarks
from core.storage.curation import hide_quote

CHECK = "To check the sway bar links, grab each one and shake it by hand; if there is any play or a knock, it is bad."
DIY = "It is an easy driveway job, about half an hour a side with basic hand tools."
OTHER = "To test the battery, put a multimeter across the terminals and see if it reads under 12 volts."


@pytest.fixture
def engine(load_forum):
    return load_forum(("Clunk over bumps", f"Replace the sway bar links. {CHECK} {DIY} {OTHER}"))


def remark(engine, topic, words=()):
    answer = engine.ask("clunk over bumps")
    return find_remarks(engine.knowledge, answer.query, answer.solutions[0], topic, words)


def test_members_words_are_on_the_topic_and_of_the_solution(engine):
    asked = [("check", ()), ("diy", ()), ("severity", ()), (None, ["tools"]), (None, ["multimeter"]), (None, ())]
    found = [[each.key_sentences[0] for each in remark(engine, *question)] for question in asked]
    assert found == [[CHECK], [DIY], [], [DIY], [], []]


def test_a_hidden_post_gives_no_remark(engine):
    answer = engine.ask("clunk over bumps")
    thread = engine.knowledge.read_thread(answer.solutions[0].elements[0].source.key)
    hide_quote(engine.store.database, thread.replies[0].post_id, thread.key, "amy")
    assert find_remarks(engine.knowledge, answer.query, answer.solutions[0], "check") == ()


def test_a_code_is_explained_by_its_longest_known_start_and_an_operator_adds_a_makers(settings, load_forum):
    engine = load_forum(("Clunk over bumps", "Replace the sway bar links."))
    (settings.home / "fault_codes.yml").write_text("P1456: {en: A leak at the tank, zh: 油箱侧泄漏}", "utf-8")
    meanings = engine.ask("P030100 P1456 P03FF").codes
    assert [(each.code, each.known) for each in meanings] == [("P030100", True), ("P1456", True), ("P03FF", False)]
    assert ("cylinder 1" in meanings[0].meaning.lower(), meanings[1].meaning) == (True, "A leak at the tank")
    assert "ignition" in meanings[2].meaning


def test_the_glossary_gives_the_same_numbers_in_both_languages(tmp_path):
    glossary = load_glossary(tmp_path)
    numbers = {
        code: [sorted(re.findall(r"\b\d+\b", text, re.ASCII)) for text in (m.en, m.zh)] for code, m in glossary.items()
    }
    assert [code for code, (english, chinese) in numbers.items() if english != chinese] == []
