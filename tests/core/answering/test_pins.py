"""Which questions get a pin, on the demo forum."""

from dataclasses import replace
from datetime import datetime

import pytest

from core.answering.pins import KEPT_QUESTION_LENGTH, SHORTLIST, list_pin_needs
from core.answers import Pin
from core.engine import ask_question
from core.storage.curation import Curation
from core.text.encoder import Encoder

STORY = "Hello everyone, since my daughter borrowed it last week the car shakes when braking, which is really annoying"


@pytest.fixture(params=[True, False], ids=["embeddings", "no-embeddings"])
def snapshot(demo_engine, request):
    knowledge = demo_engine.knowledge
    return replace(knowledge, weights=replace(knowledge.weights, embeds=request.param), pin_readings={})


def store(snapshot, question, car=None, needs=None):
    """Give a pin as a row of the table holds it."""
    query = snapshot.parser.parse(question)
    needs = frozenset(needs or list_pin_needs(query, snapshot.lexicon))
    return Pin(question, question, car, needs, query.language, "Answer.", "amy", datetime(2026, 5, 1))


def match(snapshot, pins, text):
    return replace(snapshot, curation=Curation(pins=tuple(pins))).match_pins(snapshot.parser.parse(text))


@pytest.mark.parametrize(
    ("question", "same", "others"),
    [
        ("延保多少钱", "延保价格是多少", ["保养多少钱", "换轮胎多少钱", "落地多少钱", "多少钱", "延保值得买吗"]),
        ("刹车抖动", "刹车时抖动", ["怠速抖动", "刹车异响", "抖动"]),
        ("shakes when braking", "vibration when braking", ["shakes at idle", "no shake when braking", "Accord", "?"]),
        ("noise over bumps", "clunk over bumps", ["noise when turning"]),
        ("P0301", "getting a P0301 on my Civic", ["P0302", "misfire"]),
        ("转向异响", "转向的时候有异响", ["groaning noise"]),
        ("冷车异响", "冷车的时候有异响", ["热车异响"]),
        ("6万公里保养项目", "6万公里保养项目有哪些", ["3万公里保养项目"]),
        ("怎么关闭自动启停", "如何关闭自动启停", ["怎么开启自动启停"]),
    ],
)
def test_a_pin_answers_the_same_question_and_no_near_miss(snapshot, question, same, others):
    pins = [store(snapshot, question)]
    assert [text for text in (question, same, *others) if match(snapshot, pins, text)] == [question, same]


@pytest.mark.parametrize(("name", "cars"), [("Accord", ["Accord"]), ("Honda", ["Accord", "Civic"])])
def test_a_pins_car_is_binding(snapshot, name, cars):
    pins = [store(snapshot, "Accord shakes when braking", snapshot.resolve_cars(name)[0].key)]
    assert [
        car for car in ("Accord", "Civic", "Camry", "") if match(snapshot, pins, f"{car} shakes when braking")
    ] == cars


@pytest.mark.parametrize(
    "question", ["shakes when braking at high speed", STORY, (STORY[:60] * 4)[:KEPT_QUESTION_LENGTH]]
)
def test_a_stored_pin_answers_its_ticked_terms_whatever_else_its_question_said(snapshot, question):
    pins = [store(snapshot, question, needs={"#shaking", "#braking"})]
    assert match(snapshot, pins, "shakes when braking")
    assert not match(snapshot, pins, "shakes at idle")


def test_a_pin_whose_words_were_forgotten_answers_nothing(snapshot):
    pins = [store(snapshot, "…", needs={"…"}), store(snapshot, "", needs={"#gone_from_the_lexicon"})]
    assert not match(snapshot, pins, "shakes when braking")


def test_the_askers_language_comes_first_and_two_pins_at_most(snapshot):
    pins = [store(snapshot, text) for text in ("怠速抖动", "shakes at idle", "vibrates at idle", "shaking at idle")]
    assert match(snapshot, pins, "shakes at idle")[0] == pins[1]
    assert [pin.language for pin in match(snapshot, pins, "怠速抖动")] == ["zh", "en"]


def test_the_right_pin_is_found_among_many_like_it(snapshot):
    parts = [term for term in snapshot.lexicon.terms.values() if term.kind == "part"][: 10 * SHORTLIST]
    pins = [store(snapshot, f"{term.name.zh}多少钱") for term in parts] + [store(snapshot, "延保多少钱")]
    assert match(snapshot, pins, "延保价格是多少") == (pins[-1],)


def test_a_pin_is_embedded_once_and_a_question_no_more_than_its_answer_needs(snapshot, monkeypatch):
    first, second, texts = store(snapshot, "sunroof leaks"), store(snapshot, "horn is silent"), []
    match(snapshot, [first], "sunroof rattles")
    ask_question(snapshot, "sunroof drips on the zither")
    encode = Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, batch: texts.extend(batch) or encode(self, batch))

    match(snapshot, [first], "sunroof drips on the zither")
    assert texts == []
    match(snapshot, [second, first], "sunroof drips on the zither")
    assert (second.question in texts, first.question in texts) == (snapshot.weights.embeds, False)
    match(snapshot, [second], "sunroof drips on the zither")
    assert [pin for *_, pin in snapshot.pin_readings] == [second]
