import pytest
from hypothesis import given
from hypothesis import strategies as st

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
