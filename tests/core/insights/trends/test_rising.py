import shutil
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from bot.forgetting.database import forget_author
from core.answers import Period
from core.engine import open_engine
from core.insights.trends import find_rising
from core.insights.trends.problems import count_askers, number_askers
from core.insights.trends.rising import (
    FALSE_DISCOVERY_RATE,
    HALF_LIFE_WEEKS,
    end_week,
    find_last_week,
    find_threshold,
    forecast_shares,
)
from core.settings import Settings

LAST_SUNDAY = date(2024, 7, 14)


@pytest.fixture
def rise(forum, car):
    return lambda name, **days: find_rising(forum.knowledge, car(name), "en", Period(**days))


def test_a_problem_that_many_members_begin_to_raise_is_rising(rise):
    rising = rise("Civic")
    (topic,) = rising.topics
    assert (rising.status, rising.askers_before, rising.askers_now) == ("rising", 121, 28)
    assert (topic.label, topic.count_before, topic.count_now, len(topic.threads)) == ("no heat", 1, 8, 8)
    assert topic.share_now == topic.series[-1] == 8 / 28
    assert len(topic.series) == len(rising.weeks)
    assert len(topic.forecast) == len(rising.coming_weeks)
    assert topic.share_before < topic.forecast[0] < topic.share_now


def test_a_week_that_is_not_over_is_left_out(rise):
    rising = rise("Civic")
    assert (rising.since, rising.as_of, rising.coming_weeks[0]) == (date(2024, 6, 17), LAST_SUNDAY, date(2024, 7, 15))


def test_one_member_who_posts_many_times_makes_no_rise(rise):
    rising = rise("Camry")
    assert (rising.status, rising.askers_now) == ("steady", 17)


def test_stray_posts_after_a_board_has_ended_do_not_move_its_last_week(rise):
    assert rise("Camry").as_of == LAST_SUNDAY


def test_a_rise_at_one_part_is_listed_once_and_under_that_part_even_without_authors(rise):
    assert [(topic.label, topic.count_now) for topic in rise("Golf").topics] == [("sunroof noise", 8)]


def test_a_brands_problem_does_not_rise_because_one_models_board_grew(rise):
    assert rise("Passat").status == "steady"
    assert [topic.label for topic in rise("Volkswagen").topics] == ["sunroof noise"]


def test_three_members_are_no_trend(rise):
    assert rise("Corolla").status == "steady"


def test_an_earlier_day_shows_what_was_known_then(rise):
    rising = rise("Civic", until=date(2024, 6, 12))
    assert (rising.status, rising.as_of) == ("steady", date(2024, 6, 9))


@pytest.mark.parametrize(("name", "status"), [("Accord", "too_few"), ("Mustang", "too_few"), ("F-150", "no_dates")])
def test_a_car_with_too_little_says_why(rise, name, status):
    assert (rise(name).status, rise(name).topics) == (status, ())


def test_a_forgotten_member_is_no_longer_counted(forum, car, tmp_path):
    engine = open_engine(Settings(home=shutil.copytree(forum.settings.home, tmp_path / "home")))
    (topic,) = find_rising(engine.knowledge, car("Civic"), "en").topics
    forget_author(engine.store, engine.knowledge.read_thread(topic.threads[0]).author)
    assert find_rising(engine.knowledge, car("Civic"), "en").topics[0].count_now == topic.count_now - 1


@pytest.mark.parametrize(
    ("name", "language", "label", "fix"),
    [("思域", "zh", "暖风不热", "节温器"), ("Civic", "en", "no heat", "thermostat")],
)
def test_the_demo_has_a_rising_problem_that_leads_to_its_fix(demo_engine, name, language, label, fix):
    (civic,) = demo_engine.knowledge.parse(name).cars
    for car in (None, civic):
        (topic,) = find_rising(demo_engine.knowledge, car, language).topics
        assert topic.label == label
    for answer in (demo_engine.ask(topic.words, car=civic.key), demo_engine.ask(demand=topic.demand)):
        assert fix in [solution.label for solution in answer.solutions[:2]]


@given(st.lists(st.floats(1e-6, 1), min_size=1, max_size=30))
def test_the_discoveries_are_those_of_scipys_false_discovery_control(chances):
    chances = np.array(chances) ** 3
    expected = stats.false_discovery_control(chances) <= FALSE_DISCOVERY_RATE
    assert (chances <= find_threshold(chances)).tolist() == expected.tolist()


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2), st.booleans(), st.booleans()), max_size=20))
def test_counts_are_of_distinct_members_and_of_each_unknown_asker(questions):
    table = np.array(questions, np.int64).reshape(-1, 4)
    tally = count_askers(number_askers(table[:, 0].astype(np.uint64)), table[:, 1], 3, sparse.csc_array(table[:, 2:]))
    for slot in range(3):
        own = [(member or -1 - at, marks) for at, (member, where, *marks) in enumerate(questions) if where == slot]
        assert tally.askers[slot] == len({asker for asker, _ in own})
        assert tally.counts[slot].tolist() == [len({asker for asker, marks in own if marks[at]}) for at in range(2)]


@given(st.lists(st.dates(), min_size=1, max_size=60))
def test_the_last_whole_week_ends_by_the_last_post_whatever_the_dates(days):
    assert end_week(find_last_week(np.array(days, "M8[D]"))) <= max(days)


def test_a_forecast_weighs_a_week_half_as_much_after_its_half_life():
    counts, askers = np.zeros((HALF_LIFE_WEEKS + 1, 1)), np.zeros(HALF_LIFE_WEEKS + 1, np.int64)
    assert forecast_shares(counts, askers) == [0]
    counts[0], askers[0], askers[-1] = 10, 10, 10
    assert forecast_shares(counts, askers) == pytest.approx([1 / 3])
