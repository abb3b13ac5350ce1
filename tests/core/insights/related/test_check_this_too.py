from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from bot.forgetting.database import forget_thread
from core.insights.related import find_related, find_separating_question
from core.insights.related.checks import is_news
from core.insights.related.graph import (
    IN_OUT,
    RETURN,
    draw_graph,
    embed_nodes,
    make_walks,
    mark_discussions,
    study_related,
)
from core.text.lexicon import load_lexicon


def suggest(engine, text, **options):
    return {related.key: related for related in find_related(engine.knowledge, engine.ask(text, **options))}


def test_what_threads_name_with_the_problem_is_offered_with_those_threads(engine):
    found = suggest(engine, "Civic shaking")
    stalling = found["stalling"]
    assert (stalling.is_guess, stalling.thread_count, stalling.shared_with) == (False, 4, ("shaking",))
    assert [source.title for source in stalling.sources] == ["Civic shaking and stalling"] * 3
    assert found["throttle_body"].thread_count == 5


def test_solutions_kinds_of_the_symptom_whole_systems_and_lone_threads_are_not_offered(engine):
    assert {key for key, related in suggest(engine, "Civic shaking").items() if not related.is_guess} == {
        "stalling",
        "throttle_body",
    }


@pytest.mark.parametrize(
    ("text", "key"),
    [("Civic shaking, I replaced the throttle body", "throttle_body"), ("Civic shaking, no stalling", "stalling")],
)
def test_what_the_user_has_tried_or_ruled_out_is_not_offered(engine, text, key):
    found = suggest(engine, text)
    assert found
    assert key not in found


def test_an_entity_two_steps_away_is_a_guess_with_no_evidence_and_comes_last(engine):
    *_, guess = suggest(engine, "Civic shaking").values()
    assert (guess.key, guess.is_guess, guess.thread_count, guess.sources) == ("pcv_valve", True, 0, ())


def test_an_index_without_the_study_gives_no_guesses(engine):
    snapshot = replace(engine.knowledge, index=replace(engine.knowledge.index, studies={}))
    assert [related.is_guess for related in find_related(snapshot, engine.ask("Civic shaking"))] == [False, False]


def test_labels_are_in_the_askers_language_and_the_words_parse_back(engine):
    found = suggest(engine, "思域 抖动")
    assert found["throttle_body"].label == "节气门"
    assert all(
        key in {slot.key for slot in engine.knowledge.parse(related.words).slots} for key, related in found.items()
    )


@pytest.mark.parametrize("text", ["Civic", "what is the weather", "Civic sunroof leak", "P0420", ""])
def test_a_question_with_no_threads_on_its_topic_gets_nothing(engine, text):
    assert not suggest(engine, text)
    assert not find_separating_question(engine.knowledge, engine.ask(text))


def test_forgotten_threads_stop_counting_at_once(own_engine):
    answer = own_engine.ask("Civic shaking")
    gone = suggest(own_engine, "Civic shaking")["throttle_body"].sources[0].key
    for thread in (gone.id, "t0", "t1", "t2", "t3"):
        forget_thread(own_engine.store, thread)
    after = suggest(own_engine, "Civic shaking")["throttle_body"]
    assert after.thread_count == 4
    assert gone not in [source.key for source in after.sources]
    assert not find_separating_question(own_engine.knowledge, answer)


@pytest.mark.parametrize(
    ("key", "known", "expected"),
    [
        ("caliper", "brakes", True),
        ("brakes", "caliper", False),
        ("purge_valve", "evap_canister", False),
        ("rattle", "clunk", False),
        ("hard_start", "no_start", False),
        ("stalling", "no_start", True),
    ],
)
def test_other_names_for_a_known_term_are_no_news(key, known, expected):
    assert is_news(key, [known], load_lexicon()) is expected


def test_jaccard_agrees_with_networkx(engine):
    index = engine.knowledge.index
    graph = draw_graph(index, engine.knowledge.parser.reader.lexicon)
    peer = nx.Graph((int(row), graph.keys[entity]) for row, entity in zip(*graph.edges.nonzero(), strict=True))
    pairs = [("shaking", "stalling"), ("carbon", "stalling"), ("shaking", "wiper")]
    ours = graph.compare_entities(mark_discussions(index))
    for first, second, expected in nx.jaccard_coefficient(peer, pairs):
        assert ours[graph.keys.index(first), graph.keys.index(second)] == pytest.approx(expected)


def test_a_walk_goes_back_stays_near_and_moves_on_in_the_ratio_of_p_and_q():
    kite = nx.to_numpy_array(nx.Graph([(0, 1), (0, 2), (1, 2), (1, 3)]), dtype=np.float32)
    walks = make_walks(np.kron(np.eye(60, dtype=np.float32), kite)) % 4
    after = walks[:, 2:][(walks[:, :-2] == 0) & (walks[:, 1:-1] == 1)]
    odds = np.array([1 / RETURN, 0, 1, 1 / IN_OUT])
    assert np.bincount(after) / len(after) == pytest.approx(odds / odds.sum(), abs=0.02)


def test_nodes_of_one_community_get_near_vectors_and_a_lone_node_none():
    network = nx.barbell_graph(8, 0)
    network.add_node(16)
    vectors = embed_nodes(nx.to_numpy_array(network, dtype=np.float32))
    assert vectors[0] @ vectors[1] > 0.5 > vectors[0] @ vectors[15]
    assert not vectors[16].any()
    assert not embed_nodes(np.zeros((3, 3), np.float32)).any()


def test_the_study_is_the_same_in_every_run_and_a_small_rebuild_keeps_it(engine):
    index, lexicon = engine.knowledge.index, engine.knowledge.parser.reader.lexicon
    again = study_related(index, lexicon, None)
    assert np.array_equal(again["vectors"], index.studies["related"]["vectors"])
    assert study_related(index, lexicon, again) is again
