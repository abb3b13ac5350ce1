from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.forgetting.database import forget_author, forget_thread
from core.engine import build_index
from core.errors import CarloreError
from core.insights.members import Asked, describe_member, find_members, recommend_threads
from core.insights.members.interests import weigh_visits
from core.settings import Settings
from core.storage.curation import hide_quote
from core.threads import Reply, Thread, ThreadKey

NOW = datetime(2025, 6, 1)


def ago(weeks):
    return NOW - timedelta(weeks=weeks)


def recommend(engine, *history, language="en", **options):
    asked = [Asked((key,) if key else (), car, ago(weeks)) for key, car, weeks in history]
    return recommend_threads(engine.knowledge, asked, language, **options)


def list_ids(recommendations):
    return [found.source.key.id for found in recommendations]


def describe(engine, name):
    (member,) = find_members(engine.knowledge, name)
    return describe_member(engine.knowledge, member.id, "en")


def test_an_interest_is_six_parts_frequency_and_four_parts_a_weight_that_halves():
    weights = weigh_visits([(["old"], ago(1.75)), (["new"], NOW)], Settings())

    assert weights == pytest.approx({"new": 0.6 / 2 + 0.4 * 2 / 3, "old": 0.6 / 2 + 0.4 / 3})


@given(
    st.lists(st.tuples(st.sets(st.sampled_from("abcd"), min_size=1), st.integers(0, 2000)), min_size=1, max_size=12),
    st.floats(0.001, 100),
    st.floats(0, 1),
)
def test_interests_share_out_one_whole_in_any_order_and_at_any_age(history, half_life, intensity):
    settings = Settings(interest_half_life_weeks=half_life, interest_intensity=intensity)
    visits = [(labels, ago(weeks)) for labels, weeks in history]

    weights = weigh_visits(visits, settings)

    assert sum(weights.values()) == pytest.approx(1)
    assert weights == pytest.approx(weigh_visits(visits[::-1], settings))


@pytest.mark.parametrize(
    ("name", "value", "first"),
    [("INTENSITY", "0.6", "battery"), ("INTENSITY", "1", "brakes"), ("HALF_LIFE_WEEKS", "500", "brakes")],
)
def test_the_settings_decide_between_an_old_favourite_and_a_new_interest(monkeypatch, name, value, first):
    monkeypatch.setenv(f"CARLORE_INTEREST_{name}", value)
    visits = [(["brakes"], ago(12)), (["brakes"], ago(11)), (["battery"], NOW)]

    assert next(iter(weigh_visits(visits, Settings()))) == first


@pytest.mark.parametrize(("name", "value"), [("INTENSITY", "2"), ("HALF_LIFE_WEEKS", "0"), ("HALF_LIFE_WEEKS", "nan")])
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"CARLORE_INTEREST_{name}", value)

    with pytest.raises(CarloreError, match=f"CARLORE_INTEREST_{name} cannot be '{value}'"):
        Settings()


def test_the_thread_with_a_confirmed_fix_is_recommended_first_and_says_why(forum):
    found = recommend(forum, ("brakes", None, 0))

    assert list_ids(found) == ["brakes0", "brakes2", "brakes3", "brakes1"]
    assert (found[0].because, found[0].confirmed, found[1].accepted) == (("brakes",), True, True)


def test_recommendations_follow_the_newer_interest_and_still_cover_the_older(nameless_forum):
    seen = {ThreadKey("default", f"brakes{n}") for n in (0, 2, 3)}  # the rest are equally reliable

    for old, new in (("brakes", "dead_battery"), ("dead_battery", "brakes")):
        found = recommend(nameless_forum, (old, None, 8), (new, None, 0), seen=seen)

        assert found[0].because == (new.replace("_", " "),)
        assert (old.replace("_", " "),) in [each.because for each in found]


def test_the_users_own_car_comes_first(forum):
    focus = forum.knowledge.parse("Ford Focus").cars[0].key

    assert [found.own_car for found in recommend(forum, ("brakes", focus, 0))] == [True, True, False, False]
    assert sorted(list_ids(recommend(forum, (None, focus, 0)))) == ["brakes2", "brakes3"]


def test_a_new_user_gets_the_most_reliable_threads_in_their_language(forum):
    found = recommend(forum)

    assert len(found) == 5
    assert [each.reliability for each in found] == sorted((each.reliability for each in found), reverse=True)
    assert recommend(forum, language="zh") == ()


def test_keys_that_the_lexicon_and_catalogue_lack_are_passed_over(forum):
    assert recommend(forum, ("no such key", "no such car", 1), ("brakes", None, 0))[0].because == ("brakes",)


def test_forgotten_and_wholly_hidden_threads_are_not_recommended(own_forum):
    thread = own_forum.knowledge.read_thread(ThreadKey("default", "brakes1"))
    forget_thread(own_forum.store, "brakes0")

    for post in thread.posts:
        hide_quote(own_forum.store.database, post.post_id, thread.key, "amy")
    found = recommend(own_forum, ("brakes", None, 0))

    assert list_ids(found) == ["brakes2", "brakes3"]


def test_a_profile_has_the_members_interests_and_cars(forum):
    profile = describe(forum, "bob")

    assert "dead_battery" in dict(profile.interests) and "brakes" not in dict(profile.interests)
    assert [car.say("en") for car in profile.cars] == ["Camry"]
    assert [source.key.id for source in profile.threads] == ["battery3", "battery2", "battery1", "battery0"]


def test_an_advertiser_is_marked_and_is_nobodys_like(forum):
    peers = [peer.member.name for peer in describe(forum, "fay").peers]

    assert describe(forum, "shop").advertiser
    assert "bea" in peers and "shop" not in peers


def test_like_minded_members_come_nearest_first(demo_engine):
    peers = describe(demo_engine, "demo-e03").peers

    assert len(peers) > 1 and all(peer.member.name.startswith("demo-e") for peer in peers)
    assert [peer.likeness for peer in peers] == sorted((peer.likeness for peer in peers), reverse=True)


def test_a_forgotten_member_has_no_profile_and_is_nobodys_like(own_forum):
    member = describe(own_forum, "bea").member

    forget_author(own_forum.store, "bea")

    assert describe_member(own_forum.knowledge, member.id, "en") is None
    assert "bea" not in [peer.member.name for peer in describe(own_forum, "fay").peers]


def test_members_who_are_known_by_id_are_found_by_their_name(own_forum):
    replies = tuple(Reply("Replace the brake pads.", author="zed", author_id=own) for own in ("41", "42"))
    own_forum.store.save_threads([Thread("ids", "Brakes squeal, why?", replies=replies)])
    build_index(own_forum.settings, own_forum.store)

    found = find_members(own_forum.knowledge, "zed")

    assert [member.name for member in found] == ["zed", "zed"] and found[0].id != found[1].id
