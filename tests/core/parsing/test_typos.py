import random
import time

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from core.parsing.editing import drop_keys, join_queries, mend_text
from core.parsing.typos import Speller, apply_corrections
from core.query import MAX_QUESTION_LENGTH
from core.text.lexicon import load_lexicon
from core.text.words import fold

TYPOS = [
    ("breaks squeek", "brakes squeak"),
    ("the raditor leaks", "the radiator leaks"),
    ("break calipers stuck", "brake calipers stuck"),
    ("方像盘抖", "方向盘抖"),
    ("火星塞多久换", "火花塞多久换"),
    ("变数箱顿挫", "变速箱顿挫"),
    ("杀车有点软", "刹车有点软"),
]
RIGHT = [
    "belt breaks",
    "the belt breaks squeaking",
    "it breaks and leaks",
    "ruts and a dampener",
    "see example.com/raditor",
    "方向感",
    "冒火星",
    "玻璃碎了",
    "扶手响",
    "这是啥车",
    "自动泊车",
    "发到我的邮箱",
]


@pytest.mark.parametrize(("typed", "meant"), TYPOS)
def test_a_typo_is_read_as_meant_and_kept_as_typed(parser, typed, meant):
    query, right = parser.parse(typed), parser.parse(meant)
    assert (query.text, query.rest, mend_text(query)) == (typed, meant, meant)
    assert (query.words, query.slots, query.urgency) == (right.words, right.slots, right.urgency)


@pytest.mark.parametrize("text", RIGHT)
def test_real_words_stay(parser, text):
    query = parser.parse(text)
    assert (query.rest, query.corrections) == (text, ())


def test_a_car_and_a_part_may_both_be_mistyped(parser):
    query = parser.parse("帕萨持方像盘抖")
    assert ([car.key for car in query.cars], query.rest) == (["volkswagen-passat"], "方向盘抖")


def test_compared_cars_keep_their_names_beside_a_correction(parser):
    assert parser.parse("Civic or Corolla transmision").rest == "civic or corolla transmission"


def test_corrections_outlast_a_follow_up_and_go_with_their_term(parser, reader):
    joined = join_queries(parser.parse("Raditor leaks"), parser.parse("and the alternatro"), ", ", reader)
    assert mend_text(joined) == "radiator leaks, and the alternator"
    assert mend_text(drop_keys(joined, {"radiator"}, reader)).split() == ["leaks,", "and", "the", "alternator"]


@pytest.mark.parametrize("word", ["raditor", "方像盘"])
def test_an_operator_keeps_a_word_by_making_it_a_decoy(tmp_path, word):
    (tmp_path / "lexicon").mkdir()
    (tmp_path / "lexicon/decoys.txt").write_text(word, "utf-8")
    assert Speller(load_lexicon(tmp_path), frozenset()).find(word) == []


def test_no_name_of_the_lexicon_is_corrected(parser, reader):
    assert [name for name in reader.lexicon.names if parser.speller.find(name)] == []


def test_most_dropped_or_swapped_letters_in_a_long_name_are_mended(parser, reader):
    chance = random.Random(0)
    labels = [fold(term.name.say("en")) for term in reader.lexicon.terms.values() if term.kind == "part"]
    verdicts = []
    for name in (label for label in labels if label.isalpha() and len(label) >= 7):
        at = chance.randrange(1, len(name) - 2)
        for typed in {name[:at] + name[at + 1 :], name[:at] + name[at + 1] + name[at] + name[at + 2 :]}:
            verdicts.append(apply_corrections(typed, parser.speller.find(typed)) == name)
    assert len(verdicts) > 40
    assert sum(verdicts) / len(verdicts) >= 0.9


@seed(15)
@given(st.lists(st.sampled_from([*(typed for typed, _ in TYPOS), *RIGHT, " "]) | st.text(max_size=3), max_size=8))
def test_corrections_lie_in_order_and_change_their_spans(parser, pieces):
    text, end = fold("".join(pieces)), 0
    for correction in parser.speller.find(text):
        assert end <= correction.start < correction.end <= len(text)
        assert correction.meant != text[correction.start : correction.end]
        end = correction.end


@pytest.mark.parametrize("piece", ["breaks squeek ", "方像盘抖", "哒"])
def test_the_time_grows_with_the_length_and_no_faster(parser, piece):
    def measure(length):
        start = time.process_time()
        parser.speller.find((piece * length)[:length])
        return time.process_time() - start

    short, long = (min(measure(MAX_QUESTION_LENGTH // share) for _ in range(3)) for share in (8, 1))
    assert long < 24 * short  # eight times the text: a square would take 64 times as long
