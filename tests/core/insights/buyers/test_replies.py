import random

import pytest
from scipy.stats import fisher_exact

from bot.forgetting.database import forget_thread
from core.insights.buyers import Label, Tally
from core.insights.buyers.shares import measure_buying
from core.insights.buyers.tallies import CHANCE, is_ahead
from core.storage.curation import Curation


def tell(car, author, body, **more):
    return {"title": "用车记录", "body": body, "car": car, "author": author, "is_question": False, **more}


def list_quotes(tallies):
    return [quote for tally in tallies for quote in tally.quotes]


def test_a_comparison_of_one_aspect_quotes_each_cars_own_threads(demo_engine, reply):
    (row,) = reply(demo_engine, "博越和荣威RX5哪个省油").rows
    boyue, rx5 = row.tallies
    assert boyue.negative > boyue.positive
    assert rx5.positive > rx5.negative
    for tally, car in zip(row.tallies, ("博越", "荣威RX5"), strict=True):
        assert tally.quotes
        for quote in tally.quotes:
            thread = demo_engine.knowledge.read_thread(quote.source.key)
            assert thread.car == car
            assert any(quote.sentence in text for text in (thread.title, *(post.body for post in thread.posts)))


def test_a_comparison_covers_several_aspects_in_the_askers_language(demo_engine, reply):
    comparison = reply(demo_engine, "Civic vs Corolla")
    both = {row.aspect.name for row in comparison.rows if all(tally.enough for tally in row.tallies)}
    assert {"Fuel economy", "Reliability", "Space"} <= both


def test_a_comparison_is_declined_when_one_car_has_too_few_threads(demo_engine, reply):
    comparison = reply(demo_engine, "博越和途观哪个好")
    assert comparison.declined
    assert [column.thread_count > 0 for column in comparison.columns] == [True, False]


def test_likes_quote_praise_and_dislikes_quote_blame(demo_engine, reply):
    review = reply(demo_engine, "博越怎么样")
    assert "隔音" in [tally.aspect.name for tally in review.likes]
    assert "油耗" in [tally.aspect.name for tally in review.dislikes]
    assert {quote.sentiment for quote in list_quotes(review.likes)} == {"positive"}
    assert {quote.sentiment for quote in list_quotes(review.dislikes)} == {"negative"}


def test_a_recommendation_keeps_to_the_body_type_and_counts_warnings(demo_engine, reply):
    picks = {pick.car.key: pick for pick in reply(demo_engine, "15万左右推荐个SUV").picks}
    assert list(picks)[:2] == ["roewe-rx5", "geely-boyue"]
    assert picks["geely-boyue"].warned == 1
    assert not picks.keys() & {"toyota-corolla", "volkswagen-tiguan"}


def test_a_recommendation_keeps_to_the_budget(demo_engine, reply):
    keys = {pick.car.key for pick in reply(demo_engine, "what reliable car should I buy under $10k").picks}
    assert {"toyota-corolla", "honda-civic"} <= keys
    assert not keys & {"ford-focus", "toyota-rav4"}
    assert reply(demo_engine, "80万左右推荐个SUV").declined


def test_a_hidden_post_is_neither_quoted_nor_counted(demo_engine, reply):
    first = reply(demo_engine, "15万左右推荐个SUV").picks[0]
    after = reply(demo_engine, "15万左右推荐个SUV", Curation(frozenset({first.quotes[0].id})))
    (same,) = [pick for pick in after.picks if pick.car == first.car]
    assert same.thread_count == first.thread_count - 1
    assert first.quotes[0] not in same.quotes


@pytest.mark.parametrize(
    ("first", "second", "ahead"), [((40, 10), (20, 30), True), ((3, 1), (1, 3), False), ((20, 30), (40, 10), False)]
)
def test_a_lead_must_be_beyond_chance(first, second, ahead):
    tallies = (Tally(Label("space", "Space"), praise, 0, blame) for praise, blame in (first, second))
    assert is_ahead(*tallies) == ahead


def test_a_lead_is_beyond_chance_where_scipy_says_so():
    draw = random.Random(0)
    for _ in range(300):
        table = (a, b), (c, d) = [(draw.randrange(3, 30), draw.randrange(30)) for _ in range(2)]
        tallies = (Tally(Label("space", "space"), praise, 0, blame) for praise, blame in table)
        assert is_ahead(*tallies) == (a * d > b * c and fisher_exact(table).pvalue < CHANCE)


def test_only_owners_verdicts_on_this_car_count_and_forgetting_is_at_once(load_forum, reply):
    engine = load_forum(
        tell("博越", "a", "空间很大。", replies=[{"body": "后排确实宽敞", "author": "a"}]),
        tell("博越", "a", "再说一遍，空间真大。"),
        tell("博越", "c", "空间够用，有事打13812345678。"),
        tell("博越", "d", "后备箱很大。"),
        tell("博越", "e", "后排空间不错。"),
        tell("博越", "f", "朋友开的是途观。空间太小了。"),
        tell("博越", "g", "空间太小，本店有车顶箱，欢迎咨询"),
        tell("博越", "h", "空间小吗？"),
        tell("博越", "i", "2012款的，空间很小。"),
        tell("思域", "j", "空间很小。"),
    )
    (space,) = reply(engine, "2018款博越空间怎么样").likes
    assert (space.positive, space.negative) == (4, 0)
    assert not any("138" in quote.sentence for quote in space.quotes)
    forget_thread(engine.store, "t4")
    assert reply(engine, "2018款博越空间怎么样").likes[0].positive == space.positive - 1


def test_buying_intent_is_counted_by_car_and_month(load_forum):
    titles = {
        "2018-01-05": ["准备入手博越，求建议", "成都现在优惠多少", "喜提博越，落地多少大家猜", "求推荐行车记录仪"],
        "2018-03-05": ["博越和荣威RX5怎么选", "刹车异响"],
    }
    engine = load_forum(*({"title": t, "car": "博越", "created_at": day} for day, own in titles.items() for t in own))
    shares = measure_buying(engine.knowledge, [], "zh")
    (boyue,) = shares.cars
    assert shares.months == ("2018-01", "2018-02", "2018-03")
    assert (boyue.threads, boyue.buying) == ((4, 0, 2), (2, 0, 1))
    assert shares.thin
    assert shares.list_shares(boyue) == [0.5, None, 0.5]
    assert boyue.examples[0].title == "博越和荣威RX5怎么选"
    assert measure_buying(engine.knowledge, [engine.knowledge.find_car("honda-civic")], "zh") is None
