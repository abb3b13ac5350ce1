"""Buyers' questions, in both languages, through real Rasa on the demo forum."""

from types import SimpleNamespace

import pytest

CHINESE = SimpleNamespace(
    cars=("博越", "荣威RX5"),
    versus="博越和荣威RX5哪个好",
    on_fuel="博越和荣威RX5哪个省油",
    and_fuel="那油耗呢",
    fuel="油耗",
    review="博越怎么样",
    this_car="这车怎么样",
    against="和荣威RX5比呢",
    unknown_car="那帕萨特呢",
    recommend="15万左右买什么车",
    body="SUV呢",
    fault="变速箱顿挫",
)
ENGLISH = SimpleNamespace(
    cars=("Civic", "Corolla"),
    versus="Civic vs Corolla",
    on_fuel="which gets better gas mileage, Civic or Corolla?",
    and_fuel="what about mpg?",
    fuel="Fuel economy",
    review="is the Civic a good car?",
    this_car="is it a good car?",
    against="compared to the Corolla?",
    unknown_car="what about the Passat?",
    recommend="which car should I buy for $10k?",
    body="what about a sedan?",
    fault="won't start",
)


@pytest.fixture(params=[CHINESE, ENGLISH], ids=["zh", "en"])
def words(request):
    return request.param


def test_two_cars_stand_side_by_side_each_with_quotes_from_its_own_threads(bot, chat, words):
    (table,) = chat.say(words.on_fuel).blocks("comparison")
    (row,) = table.rows
    assert (table.columns, row.label) == (words.cars, words.fuel)
    for car, cell in zip(words.cars, row.cells, strict=True):
        assert cell.positive + cell.neutral + cell.negative >= 3
        assert cell.quotes
        assert all(car in bot.engine.knowledge.read_thread(quote.source.thread).car for quote in cell.quotes)


def test_an_aspect_opens_its_quotes_and_a_quote_its_thread(chat, words):
    trail = [chat.say(words.versus).text, chat.press("aspect").text]
    (sentence,) = chat.blocks("comparison")[0].rows[0].cells[0].quotes[0].sentences
    assert sentence in chat.press("thread").text
    assert [chat.press("back").text, chat.press("back").text] == trail[::-1]


def test_a_follow_up_changes_the_aspect_or_the_car_and_too_few_threads_are_declined(chat, words):
    asked = chat.say(words.on_fuel).blocks("comparison")[0].rows[0]
    followed = chat.say(words.versus, words.and_fuel).blocks("comparison")[0].rows[0]
    assert followed == asked
    assert not chat.say(words.unknown_car).blocks("comparison")
    assert chat.blocks("quote")
    assert chat.heading.startswith(f"{words.cars[0]} vs ")
    assert chat.heading.endswith(words.fuel)


def test_a_review_has_likes_and_dislikes_and_can_become_a_comparison(chat, words):
    review = chat.say(words.review).text
    assert chat.shows("likes")
    assert chat.shows("dislikes")
    assert chat.say(words.cars[0], words.this_car).text == review
    assert chat.say(words.against).blocks("comparison")[0].columns == words.cars


def test_a_recommendation_lists_cars_and_opens_the_threads_that_name_them(chat, words):
    best = chat.say(words.recommend).blocks("solution")[0]
    heading = chat.heading
    assert best.quote.sentences[0] in chat.press("solution").press("thread").text
    assert chat.say(words.body).heading.startswith(f"{heading} · ")


def test_on_a_review_the_source_can_be_asked_for_but_not_the_cars_price(chat):
    (sentence,) = chat.say(ENGLISH.review).blocks("comparison")[0].rows[0].cells[0].quotes[0].sentences
    assert chat.say("how much?").shows("no_car_prices")
    assert sentence in chat.say("show the source").text
    assert chat.say("what about value?").heading.endswith("Value")


def test_an_ambiguous_name_is_settled_before_the_review(chat):
    car = chat.say("X5怎么样").buttons("car")[1]
    assert chat.say("第二个").heading == f"{car.title}的车主口碑"


def test_a_fault_ends_the_buyers_question(chat, words):
    chat.say(words.versus, words.fault)
    assert not chat.blocks("comparison")
    assert chat.car == words.cars[0]
    assert chat.blocks("solution")


@pytest.mark.parametrize(
    "question",
    [
        "博越刹车异响怎么样才能解决",
        "迈腾和帕萨特都烧机油吗",
        "思域空调不制冷，求推荐修理厂",
        "Civic or Accord rotors for a shaking pedal?",
        "is my Civic any good after overheating?",
        "can you recommend a fix for Accord brake noise",
    ],
)
def test_a_fault_is_not_taken_for_a_buyers_question(chat, handed, question):
    chat.say(CHINESE.review, question)
    assert not any(view.buyer for view in handed[-1].targets.values())
    assert handed[-1].asked.topic


def test_another_car_for_an_open_fault_is_no_request_for_a_review(chat):
    chat.say("迈腾 异响", "那思域怎么样")
    assert (chat.car, chat.topic) == ("思域", "异响")


def test_a_comparison_can_be_voted_on_and_a_declined_one_got_nothing(chat, handed, words):
    chat.say(words.on_fuel).press("unhelpful")
    assert (handed[-1].request, handed[-1].asked.text) == ("unhelpful", words.on_fuel)
    chat.say(words.unknown_car)
    assert (handed[-1].asked.status, handed[-1].asked.fresh) == ("nothing", True)
