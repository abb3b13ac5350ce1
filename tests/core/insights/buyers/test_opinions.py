import pytest

from core.insights.buyers.opinions import judge_sentence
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
