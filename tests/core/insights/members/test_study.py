import numpy as np
import pytest
from scipy import sparse

from core.insights.members import list_communities, list_trusted
from core.insights.members.graph import ReplyGraph
from core.insights.members.study import DAMPING, find_communities, measure_pagerank, study_members
from tests.core.insights.members.forum import BATTERY_ANSWERS, BRAKE_ANSWERS, build_forum, list_threads, look_up, reply


def list_names(engine):
    return [member.name for member in list_trusted(engine.knowledge, 20)]


def test_approved_answers_outweigh_as_many_plain_ones(forum):
    first, second, *_ = list_trusted(forum.knowledge, 5)

    assert (first.name, first.answered, first.accepted, first.confirmed) == ("bea", 4, 2, 1)
    assert (second.name, second.answered, second.accepted, second.confirmed) == ("bob", 4, 0, 0)
    assert 1 >= first.influence > second.influence > 0


@pytest.mark.parametrize("name", ["shop", "None", "[deleted]", "AutoModerator"])
def test_advertisers_and_placeholders_have_no_influence_though_they_answer_everything(forum, name):
    assert look_up(forum, name) is None
    assert name not in list_names(forum)


def test_a_reply_pasted_into_every_thread_counts_once(forum):
    assert "paster" not in list_names(forum)
    assert 0 < look_up(forum, "paster") < look_up(forum, "fay")


def test_writing_more_in_one_thread_or_in_ones_own_gains_nothing(tmp_path):
    threads, bodies = list_threads(), (*BRAKE_ANSWERS, *BATTERY_ANSWERS)
    threads[7]["replies"] += [reply("brief", bodies[0]), *(reply("chatty", body) for body in bodies)]
    own = [
        {"id": f"own{n}", "title": "Stalls", "author": "solo", "replies": [reply("solo", bodies[n])]} for n in range(8)
    ]

    engine = build_forum(tmp_path / "home", threads + own)

    assert look_up(engine, "chatty") == pytest.approx(look_up(engine, "brief"))
    assert look_up(engine, "solo") is None


def test_a_pair_that_answer_each_other_stay_below_one_who_answers_as_many_people(tmp_path):
    bodies = (*BRAKE_ANSWERS, *BATTERY_ANSWERS)
    threads = [
        {"id": f"{name}{n}", "title": "Brakes squeal", "author": asker, "replies": [reply(name, body, accepted=True)]}
        for n, body in enumerate(bodies)
        for asker, name in (("tom", "tim"), ("tim", "tom"), (f"asker{n}", "bea"))
    ]

    engine = build_forum(tmp_path / "home", threads)

    assert look_up(engine, "bea") > look_up(engine, "tim") == pytest.approx(look_up(engine, "tom"))


def test_answers_to_unknown_askers_still_earn_influence(tmp_path):
    engine = build_forum(tmp_path / "home", [thread | {"author": "None"} for thread in list_threads()])

    assert list_names(engine)[:2] == ["bea", "bob"]


def test_pagerank_solves_its_equation():
    ties = sparse.random_array((30, 30), density=0.1, rng=0).toarray() * (np.arange(30) > 0)
    steps = ties / np.maximum(ties.sum(axis=1, keepdims=True), 1e-12)

    ranks = measure_pagerank(ReplyGraph(np.arange(30, dtype=np.uint64), sparse.csr_array(ties)))

    assert ranks == pytest.approx(1 + DAMPING * ranks @ steps, rel=1e-4)


def test_communities_part_the_circles_and_name_their_subjects(forum):
    found = list_communities(forum.knowledge, 5)

    subjects = {leader.name: community.terms for community in found for leader in community.leaders}
    assert "dead_battery" in subjects["bob"] and "brakes" not in subjects["bob"]
    assert "brakes" in subjects["bea"] and "dead_battery" not in subjects["bea"]


def test_members_beyond_the_best_connected_join_their_neighbours(monkeypatch):
    ties = sparse.block_diag([np.ones((3, 3)) - np.eye(3)] * 2 + [np.zeros((2, 2))]).tolil()
    ties[6, 0] = ties[7, 3] = 1
    monkeypatch.setattr("core.insights.members.study.MOST_NODES", 6)

    found = find_communities(ReplyGraph(np.arange(8, dtype=np.uint64), sparse.csr_array(ties)))

    assert found[6] == found[0] == found[2] != found[3] == found[7]


def test_a_later_build_keeps_the_communities_and_places_a_new_member(forum):
    index, lexicon = forum.knowledge.index, forum.knowledge.parser.reader.lexicon
    study = index.studies["members"]
    old = study["influence"] != look_up(forum, "fay")
    earlier = study | {"members": study["members"][old], "communities": study["communities"][old] + 10}

    assert study_members(index, lexicon, earlier)["communities"].tolist() == (study["communities"] + 10).tolist()


def test_the_study_is_the_same_each_time(forum):
    index = forum.knowledge.index

    np.testing.assert_equal(study_members(index, forum.knowledge.parser.reader.lexicon, None), index.studies["members"])


def test_a_forum_of_one_bare_title_can_be_studied(tmp_path):
    assert list_names(build_forum(tmp_path / "home", [{"id": "t", "title": "Hello"}])) == []
