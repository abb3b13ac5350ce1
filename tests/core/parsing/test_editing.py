"""An edited query is what the parser would make of the edited text."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.language import LANGUAGES
from core.parsing.editing import compose_query, drop_build, drop_keys, join_queries, join_texts, relabel_query
from core.query import MAX_QUESTION_LENGTH, Build

MESSAGES = {
    "en": [
        "Accord shakes when braking",
        "2012 1.8T rough idle",
        "only when cold",
        "I replaced the spark plugs",
        "the battery is fine",
        "the battery leaks",
        "no smoke",
        "P0301",
        "white smoke from the exhaust",
    ],
    "zh": [
        "迈腾过减速带异响",
        "2015款 怠速抖动",
        "只有冷车的时候",
        "换了火花塞",
        "刹车没问题",
        "刹车异响",
        "故障灯不亮",
    ],
}


def describe(query):
    """What an answer goes by."""
    return replace(query, slots=set(query.slots), words=set(query.words), plain_words=set(query.plain_words), rest="")


@given(st.data(), st.sampled_from(LANGUAGES))
def test_joining_messages_gives_the_parse_of_their_joined_text(parser, data, language):
    texts = data.draw(st.lists(st.sampled_from(MESSAGES[language]), min_size=2, max_size=4, unique=True))
    joined, *others = (parser.parse(text, language) for text in texts)
    for other in others:
        joined = join_queries(joined, other, ". ", parser.reader)
    assert describe(joined) == describe(parser.parse(". ".join(texts), language))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_composes_to_its_own_term(reader, language):
    terms = [term for term in reader.lexicon.terms.values() if term.kind != "action"]
    composed = {term.key: compose_query(term.name.say(language), language, reader) for term in terms}
    assert [key for key, query in composed.items() if [slot.key for slot in query.slots] != [key]] == []


def test_a_dropped_term_takes_its_words_and_leaves_the_rest(parser):
    asked = parser.parse("2012 Civic rough idle when cold, P0301, I replaced the spark plugs")
    cold = next(slot.key for slot in asked.slots if slot.kind == "condition")
    left = drop_build(drop_keys(asked, {cold, "p0301"}, parser.reader))
    assert (left.cars, left.tried, left.codes, left.build) == (asked.cars, asked.tried, (), Build())
    assert left.slots == tuple(slot for slot in asked.slots if slot.key != cold)
    assert left.topic.kind == "symptom"
    assert not any(word in f"{left.text} {left.words}" for word in ("cold", "p0301", "2012"))


def test_another_language_changes_the_labels_alone(parser):
    text = "Accord shakes when braking"
    assert relabel_query(parser.parse(text), "zh", parser.reader) == parser.parse(text, "zh")


@given(st.integers(0, MAX_QUESTION_LENGTH), st.integers(0, MAX_QUESTION_LENGTH))
def test_a_growing_question_keeps_its_limit_and_its_last_message(first, last):
    joined = join_texts(". ", "a" * first, "b" * last)
    assert len(joined) <= MAX_QUESTION_LENGTH
    assert joined.count("b") == last
    assert joined.count("a") == first or len(joined) + 2 >= MAX_QUESTION_LENGTH
