from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.files import load_lines
from core.parsing.tagger import load_tagger, read_markup
from core.settings import Settings
from core.text.lexicon import load_lexicon
from core.text.words import fold

HELD_OUT = [read_markup(line) for line in load_lines("examples/slots/held_out.txt", None)]


@pytest.fixture(scope="module")
def lexicon():
    return load_lexicon()


@pytest.fixture(scope="module")
def own_settings(tmp_path_factory):
    return Settings(home=tmp_path_factory.mktemp("home"), cache=tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def tagger(own_settings, lexicon):
    return load_tagger(own_settings, lexicon)


def test_markup_gives_offsets_in_folded_text():
    text, spans = read_markup("My [part HORN] is [symptom 沙啞]")
    assert [(span.kind, text[span.start : span.end]) for span in spans] == [("part", "horn"), ("symptom", "沙哑")]


@pytest.mark.parametrize("chinese", [True, False])
def test_phrasing_that_the_lexicon_lacks_is_tagged_and_mostly_right(tagger, chinese):
    cases = [(text, gold) for text, gold in HELD_OUT if gold and text.isascii() != chinese]
    verdicts = [span in gold for text, gold in cases for span in tagger.tag(text, about_car=True)]
    assert sum(verdicts) >= 5
    assert sum(verdicts) / len(verdicts) >= 0.8


def test_about_half_of_the_unknown_parts_and_symptoms_are_found(tagger, lexicon):
    verdicts = [
        span in tagger.tag(text, about_car=True)
        for text, gold in HELD_OUT
        for span in gold
        if span.kind != "condition" and not any(m.start < span.end and span.start < m.end for m in lexicon.find(text))
    ]
    assert sum(verdicts) / len(verdicts) >= 0.45


def test_a_word_marked_as_plain_is_no_slot():
    text, spans = read_markup("[part tire] [plain size]")
    assert (text, [span.kind for span in spans]) == ("tire size", ["part"])


def test_off_topic_text_gets_no_slots(tagger):
    texts = ["电饭煲坏了怎么办", "豆浆机不转了", *(text for text, gold in HELD_OUT if not gold)]
    assert list(filter(tagger.tag, texts)) == []


def test_a_caller_can_vouch_that_a_text_is_about_a_car(tagger):
    text = "how do i replace the scuttle grommet"
    assert tagger.tag(text) == []
    assert [(s.kind, text[s.start : s.end]) for s in tagger.tag(text, about_car=True)] == [("part", "scuttle grommet")]


@given(st.lists(st.text(max_size=4) | st.sampled_from([text for text, _ in HELD_OUT]), max_size=4))
def test_spans_lie_in_order_within_the_text_and_apart_from_lexicon_terms(tagger, lexicon, pieces):
    text = fold("".join(pieces))
    spans = tagger.tag(text)
    known = lexicon.find(text)
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))
    assert not any(mention.start < span.end and span.start < mention.end for span in spans for mention in known)


def test_threads_get_the_same_slots_as_one_caller(tagger):
    texts = [text for text, _ in HELD_OUT] * 3
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tagger.tag, texts)) == list(map(tagger.tag, texts))


def test_the_model_is_cached_until_an_operator_adds_sentences(tagger, own_settings, lexicon, tmp_path):
    (model,) = (own_settings.cache / "tagger").iterdir()
    made = model.stat().st_mtime_ns
    load_tagger(own_settings, lexicon)
    assert model.stat().st_mtime_ns == made
    path = tmp_path / "examples/slots/marked.txt"
    path.parent.mkdir(parents=True)
    path.write_text("car has gone all [symptom wibbly] again\n" * 5, "utf-8")
    text = "car has gone all wibbly again"
    assert tagger.tag(text) == []
    (span,) = load_tagger(Settings(home=tmp_path, cache=own_settings.cache), lexicon).tag(text)
    assert (span.kind, text[span.start : span.end]) == ("symptom", "wibbly")
