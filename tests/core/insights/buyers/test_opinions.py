import random

import pytest

from core.insights.buyers.frames import CAR
from core.insights.buyers.opinions import judge_sentence, may_judge
from core.insights.buyers.words import read_words
from core.parsing.reader import load_reader
from core.text.words import fold


@pytest.fixture(scope="module")
def judge():
    words, reader = read_words(None), load_reader()
    return lambda text: judge_sentence(fold(text), words, reader)


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        ("空间大油耗低", {"space": "positive", "fuel_economy": "positive"}),
        ("油耗大，噪音小", {"fuel_economy": "negative", "quietness": "positive"}),
        ("油耗好高啊", {"fuel_economy": "negative"}),
        ("油耗并不算高", {"fuel_economy": "positive"}),
        ("这车一点也不省油", {"fuel_economy": "negative"}),
        ("隔音不是很好", {"quietness": "negative"}),
        ("动力一般", {"power": "neutral"}),
        ("就喜欢它的内饰", {"interior": "positive"}),
        ("高速省油，市区费油", {"fuel_economy": "neutral"}),
        ("The seats are great but the trunk is tiny.", {"comfort": "positive", "space": "negative"}),
        ("It isn't reliable.", {"reliability": "negative"}),
        ("Road noise is not bad.", {"quietness": "positive"}),
    ],
)
def test_each_aspect_gets_its_own_verdict(judge, text, verdicts):
    assert judge(text) == verdicts


@pytest.mark.parametrize(
    "text",
    [
        "油耗高吗",
        "油耗高不高",
        "高速省油不",
        "听说油耗很高",
        "如果空间大就好了",
        "想买个空间大的",
        "油耗高速8个",
        "分享几个省油妙招",
        "做了全车隔音，噪音小了",
        "空间大，到店钜惠",
        "没觉得油耗高",
        "Is the mpg good?",
        "I heard the handling is great.",
        "Find a reliable mechanic.",
        "The scanner is very reliable.",
    ],
)
def test_questions_hearsay_wishes_and_adverts_are_no_opinions(judge, text):
    assert judge(text) == {}


def test_the_quick_look_passes_every_title_that_has_a_verdict(judge):
    words, draw = read_words(None), random.Random(0)
    verdicts = sorted({word for each in words.verdicts.values() for word in each.sentiments})
    links = ["很", "不", "的", "，", "喜欢", "吐槽一下", "了", " is ", " not ", "love the ", " ", "-", "车", "今天"]
    kinds = (sorted(words.said.meanings), verdicts, links, links)
    titles = [[draw.choice(draw.choice(kinds)) for _ in range(3)] for _ in range(10_000)]
    for title in titles:
        title.insert(draw.randrange(len(title) + 1), draw.choice([CAR, ""]))
    judged = [text.replace(CAR, "迈腾") for text in map("".join, titles) if judge(text)]
    assert len(judged) > 100
    assert [text for text in judged if not may_judge(text, words)] == []
    assert not may_judge("迈腾油耗记录", words)
