from dataclasses import replace

import pytest

from bot.forgetting.database import forget_author, forget_thread
from core.engine import recall_quote
from core.insights.members import find_experts
from tests.core.insights.members.forum import BATTERY_ANSWERS, BRAKE_ANSWERS, PHONE, build_forum, reply


def ask(engine, text, most=3):
    return find_experts(engine.knowledge, engine.knowledge.parse(text), most)


def list_names(engine, text, most=3):
    return [expert.member.name for expert in ask(engine, text, most)]


def test_the_topic_decides_whom_to_ask(forum):
    assert list_names(forum, "brakes squeal")[0] == "bea"
    assert list_names(forum, "dead battery")[0] == "bob"


def test_the_reasons_are_counts_of_threads_and_the_cars_own_threads_come_first(forum):
    expert = ask(forum, "Civic brakes squeal")[0]

    assert (expert.answered, expert.on_car, expert.accepted, expert.confirmed) == (4, 2, 2, 1)
    assert [post.source.key.id for post in expert.posts][:2] in (["brakes0", "brakes1"], ["brakes1", "brakes0"])


def test_the_car_decides_between_members_who_are_otherwise_alike(forum):
    assert "fay" not in list_names(forum, "Civic brakes squeal", 2)
    assert "fay" in list_names(forum, "Ford Focus brakes squeal", 2)


def test_a_car_alone_finds_those_who_answer_on_it(forum):
    expert = ask(forum, "Camry")[0]

    assert (expert.member.name, expert.answered, expert.on_car) == ("bob", 4, 4)


def test_only_those_with_a_post_on_the_subject_are_listed_and_the_posts_are_their_own(forum):
    bob, other = ask(forum, "dead battery")

    assert (bob.answered, other.answered) == (4, 2)
    assert {post.key_sentences for post in other.posts} == {(body,) for body in BATTERY_ANSWERS[1:3]}


@pytest.mark.parametrize("text", ["sunroof leaks", "the fan belt squeals", "key fob battery"])
def test_a_shared_word_is_not_a_subject(forum, text):
    assert ask(forum, text) == ()


def test_a_member_whose_posts_are_hidden_is_not_listed(forum):
    snapshot = forum.knowledge
    hidden = frozenset(
        recall_quote(snapshot, post.source.key, post.id).id for post in ask(forum, "dead battery")[1].posts
    )
    curated = replace(snapshot, curation=replace(snapshot.curation, hidden=hidden))

    assert [expert.member.name for expert in find_experts(curated, snapshot.parse("dead battery"))] == ["bob"]


@pytest.mark.parametrize("text", ["banana bread recipe", "weather today", "my washing machine makes a noise"])
def test_a_question_about_something_else_has_nobody_to_ask(forum, text):
    assert ask(forum, text) == ()


def test_of_two_like_members_the_one_who_still_answers_comes_first(tmp_path):
    threads = [
        {"id": f"{name}{n}", "title": "Brakes squeal", "author": f"{name}-{n}", "created_at": f"{year}-01-01"}
        | {"replies": [reply(name, body)]}
        for name, year, count in (("gone", 2020, 4), ("here", 2025, 2))
        for n, body in enumerate(BRAKE_ANSWERS[:count])
    ]

    assert list_names(build_forum(tmp_path / "home", threads), "brakes squeal") == ["here", "gone"]


def test_a_phone_number_in_a_name_is_masked(forum):
    assert list_names(forum, "dead battery")[1] == "tel ***"


def test_the_study_holds_numbers_and_no_names(forum):
    assert {array.dtype.kind for array in forum.knowledge.index.studies["members"].values()} <= set("biufM")
    assert PHONE not in repr(ask(forum, "dead battery"))


def test_a_forgotten_member_drops_out_at_once_and_the_next_moves_up(own_forum):
    before = list_names(own_forum, "brakes squeal", 4)

    forget_author(own_forum.store, "bea")

    assert before[0] == "bea"
    assert list_names(own_forum, "brakes squeal") == before[1:]


def test_a_forgotten_thread_leaves_the_counts_at_once(own_forum):
    forget_thread(own_forum.store, "brakes0")

    expert = ask(own_forum, "brakes squeal")[0]

    assert (expert.answered, expert.confirmed, expert.member.answered) == (3, 0, 3)
    assert "brakes0" not in [post.source.key.id for post in expert.posts]


def test_a_forum_without_authors_has_nobody_to_ask(nameless_forum):
    assert ask(nameless_forum, "brakes squeal") == ()


def test_an_index_without_the_study_has_nobody_to_ask(forum):
    snapshot = replace(forum.knowledge, index=replace(forum.knowledge.index, studies={}))

    assert find_experts(snapshot, forum.knowledge.parse("brakes squeal")) == ()


@pytest.mark.parametrize(("question", "prefix"), [("刹车异响", "demo-z"), ("brakes squeal", "demo-e")])
def test_the_demo_has_members_to_ask_in_the_askers_language(demo_engine, question, prefix):
    experts = ask(demo_engine, question)

    assert [expert.member.name[: len(prefix)] for expert in experts] == [prefix] * 3
    assert experts[0].posts
