from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.answering.meaning import embed_text
from core.answering.weights import load_weights
from core.errors import CarloreError
from core.insights.buyers import read_frame
from core.insights.buyers.frames import find_budget
from core.insights.buyers.words import read_words


@pytest.fixture(scope="module")
def frame(demo_engine):
    return lambda text: read_frame(demo_engine.knowledge, demo_engine.knowledge.parse(text))


@pytest.mark.parametrize(
    ("text", "intent", "aspects"),
    [
        ("博越和荣威RX5哪个省油", "compare", ["fuel_economy"]),
        ("明锐和思域怎么选", "compare", []),
        ("博越和RX5哪个噪音大", "compare", ["quietness"]),
        ("思域还是卡罗拉", "compare", []),
        ("Civic vs Corolla", "compare", []),
        ("Which is more reliable, the Civic or the Corolla?", "compare", ["reliability"]),
        ("博越怎么样", "opinion", []),
        ("博越這車怎麼樣？", "opinion", []),
        ("思域值得买吗", "opinion", []),
        ("博越省油吗", "opinion", ["fuel_economy"]),
        ("荣威RX5的空间怎么样", "opinion", ["space"]),
        ("Is the Civic any good?", "opinion", []),
        ("Is the Corolla reliable?", "opinion", ["reliability"]),
        ("What do owners think of the Civic?", "opinion", []),
        ("Thoughts on the 2019 Corolla?", "opinion", []),
        ("15万左右推荐个SUV", "recommend", []),
        ("十万以内买什么车好", "recommend", []),
        ("有什么省油的SUV", "recommend", ["fuel_economy"]),
        ("what reliable car should I buy under $10k", "recommend", ["reliability"]),
        ("My head gasket blew. What car should I get?", "recommend", []),
    ],
)
def test_a_buyers_question_gets_its_intent_and_aspects(frame, text, intent, aspects):
    found = frame(text)
    assert (found.intent, [aspect.key for aspect in found.aspects]) == (intent, aspects)


@pytest.mark.parametrize(
    "text",
    [
        "柯迪亚克油耗高",
        "博越油耗高怎么办",
        "博越",
        "博越怎么样连蓝牙",
        "思域用美孚机油怎么样",
        "博越导航怎么样",
        "推荐个行车记录仪",
        "求推荐一款车载充电器",
        "10万公里的车推荐换什么机油",
        "我的车有什么问题",
        "思域和卡罗拉的雨刮通用吗",
        "迈腾和帕萨特都烧机油吗",
        "思域最近有什么问题",
        "which oil is best",
        "Which oil is best for a Civic?",
        "best car battery",
        "recommend a car wash",
        "Civic vs Corolla brake pads",
        "Thoughts on this noise in my Civic?",
        "How do I change the oil on a Civic or Accord?",
        "Should I buy my own parts for the Camry?",
        "Should I get a new transmission for my Civic?",
    ],
)
def test_faults_how_tos_and_parts_are_no_buyers_questions(frame, text):
    assert frame(text) is None


# None of these is among the examples.
CHATTY = {
    "手头就九万，想弄台省心的车上下班": "recommend",
    "最近在看卡罗拉，这车质量到底咋样，有开过的吗": "opinion",
    "思域和卡罗拉哪个好，主要是我媳妇接送孩子用": "compare",
    "Civic or Corolla for a nurse who works nights?": "compare",
    "Would the Corolla be a good car for my grandmother?": "opinion",
}


@pytest.mark.parametrize("text", CHATTY)
def test_a_buyers_question_is_found_among_other_words(frame, text):
    assert frame(text).intent == CHATTY[text]


@pytest.mark.parametrize(
    "text",
    ["sorry I meant Civic", "my wife's Camry too", "打错了，是思域", "Civic it has 180k miles", "思域 严重不", ""],
)
def test_a_follow_up_is_no_buyers_question(frame, text):
    assert frame(text) is None


def test_without_embeddings_the_words_decide_and_nothing_is_embedded(demo_engine):
    snapshot = demo_engine.knowledge
    settings = snapshot.settings.model_copy(update={"weights": "no-embeddings"})
    snapshot = replace(snapshot, weights=load_weights(settings, snapshot.index.heads.fingerprint))
    asked = embed_text.cache_info()
    frames = [read_frame(snapshot, snapshot.parse(text)) for text in ("Jetta vs Camry", "高尔夫怎么样", "Golf stalls")]
    assert [found and found.intent for found in frames] == ["compare", "opinion", None]
    assert embed_text.cache_info() == asked


def test_an_operators_examples_teach_a_wording(demo_engine, frame, tmp_path):
    (path := tmp_path / "buyers/examples/opinion.txt").parent.mkdir(parents=True)
    path.write_text("雅阁巴适不\n迈腾巴适不\n朗逸巴适不嘛\n", "utf-8")
    snapshot = demo_engine.knowledge
    taught = replace(snapshot, settings=snapshot.settings.model_copy(update={"home": tmp_path}))
    assert frame("思域巴适不") is None
    assert read_frame(taught, taught.parse("思域巴适不")).intent == "opinion"


def test_a_frame_holds_the_constraints(frame):
    found = frame("预算10到12万，推荐个2018款的二手SUV")
    assert (found.budget.low, found.budget.high) == (100_000, 120_000)
    assert (found.year, found.body.key, found.used) == (2018, "suv", True)


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("十五万左右", (127_500, 172_500)),
        ("8w以内", (48_000, 80_000)),
        ("under $10k", (6000, 10_000)),
        ("budget of $9,000", (7650, 10_350)),
        ("$15-$16k", (15_000, 16_000)),
        ("跑了10万公里", None),
        ("under 100k miles", None),
        ("a 2015 car", None),
    ],
)
def test_a_budget_is_a_sum_of_money_and_no_mileage(text, span):
    budget = find_budget(text, read_words(None))
    assert (budget and (budget.low, budget.high)) == span


PIECES = [
    "博越",
    "Civic",
    "§",
    "和",
    " vs ",
    "怎么样",
    "推荐个SUV",
    "15",
    "十",
    "万",
    "$",
    "-",
    "k",
    ",",
    "0",
    "٣",
    "\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_frame_has_the_cars_that_its_reply_needs(frame, text):
    if found := frame(text):
        assert len(found.cars) >= {"compare": 2, "opinion": 1, "recommend": 0}[found.intent]
        assert not found.budget or found.budget.low <= found.budget.high


@pytest.mark.parametrize(("name", "text"), [("cues", "compare: ['(']"), ("aspects", "towing: {names: [tow]}")])
def test_a_broken_overlay_is_named(tmp_path, name, text):
    (tmp_path / "buyers").mkdir()
    (tmp_path / f"buyers/{name}.yml").write_text(text)
    with pytest.raises(CarloreError, match=f"buyers/{name}.yml"):
        read_words(tmp_path)


def test_every_model_with_a_body_is_in_the_catalogue(demo_engine):
    bodies = read_words(None).bodies.values()
    keys = [f"{brand}-{model}" for body in bodies for brand, models in body.models.items() for model in models.split()]
    assert [key for key in keys if not demo_engine.knowledge.find_car(key)] == []
    assert len(keys) == len(set(keys))
