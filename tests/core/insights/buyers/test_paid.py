import pytest

from core.insights.buyers.opinions import judge_sentence
from core.insights.buyers.paid import is_paid, is_slogan
from core.insights.buyers.reading import list_passages
from core.insights.buyers.words import read_words
from core.parsing.reader import load_reader
from core.text.words import fold
from core.threads import Reply, Thread


@pytest.fixture(scope="module")
def lists():
    return read_words(None), load_reader()


@pytest.mark.parametrize(
    ("author", "body", "paid"),
    [
        ("城东4S店小王", "空间很大。", True),
        ("a", "感谢厂家邀请。空间很大。", True),
        ("a", "我是这家店的销售顾问。空间很大。", True),
        ("a", "I'm a Honda salesman. The seats are great.", True),
        ("a", "The seats are great. #ad", True),
        ("a", "我是听销售说的，空间很大。", False),
        ("salesforce_sam", "Not sponsored by anyone: the dealer was rude, but the seats are great.", False),
    ],
)
def test_a_sellers_or_sponsored_post_taints_its_writer_and_nobody_else(lists, author, body, paid):
    replies = (Reply("So roomy.", author=author), Reply("So roomy.", author="other"))
    passages = list_passages(0, Thread("1", "Notes", body=body, author=author, replies=replies))
    assert [is_paid(passage, *lists) for passage in passages] == [paid, paid, paid, False]


@pytest.mark.parametrize(
    ("title", "slogan"),
    [
        ("外观大气，动力强劲", True),
        ("空间大，家用之选", True),
        ("【车友会作业】油耗很低", True),
        ("开了两年，空间大，油耗低", False),
        ("外观大气，油耗太高", False),
        ("油耗很低", False),
    ],
)
def test_a_slogan_is_told_from_an_owners_praise(lists, title, slogan):
    verdicts = judge_sentence(fold(title), *lists)
    assert verdicts
    assert is_slogan(fold(title), verdicts, lists[0], is_title=True) == slogan
