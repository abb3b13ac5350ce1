"""The main paper's tables, run through the production code."""

import math
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mlxtend.frequent_patterns import fpgrowth

from core.answering.conclusions import average_sentiment, weigh_sentences, weigh_words
from core.answering.demands import measure_support
from core.answering.similarity import (
    Features,
    cluster_elements,
    compare_elements,
    compare_ngrams,
    compare_sentences,
    compare_sentiments,
    compare_sets,
    penalise_lengths,
    propagate_affinity,
    weigh_parts,
)
from core.answering.weights import PAPER_SIMILARITY, SimilarityWeights
from core.index.postings import Postings
from core.index.topic_map import combine_topic_words

PAPER = PAPER_SIMILARITY

TABLE_4 = {
    1: ["noise", "front wheels"],
    2: ["noise", "bump", "chassis"],
    3: ["noise", "brake", "startup", "releasing"],
    4: ["noise", "front wheels", "bump", "help", "roads", "new car"],
    5: ["noise", "front wheels", "steer", "problem"],
    6: ["noise", "help", "steer", "low speed", "compartment", "on the spot"],
    7: ["noise", "brake", "stop", "process", "sound"],
}

# Title, topic, sentiment, keywords and key sentences, then the total.
TABLE_8 = [
    (1, 1, 1, 1, 1, 1),
    (0.181, 1, 1, 0.142, 0.012, 0.286),
    (0.143, 1, 1, 0.333, 0.121, 0.346),
    (0.111, 1, 1, 0.333, 0.036, 0.311),
    (0.083, 1, 1, 0.6, 0.221, 0.411),
    (0.125, 1, 1, 0.333, 0.084, 0.329),
    (0.071, 1, 1, 0.333, 0.074, 0.31),
    (0, 1, 1, 0.333, 0.076, 0.289),
    (0.083, 1, 0.5, 0.6, 0.189, 0.352),
    (0.2, 1, 0.5, 0, 0, 0.21),
]

TABLE_9 = [
    [1],
    [0.286, 1],
    [0.346, 0.398, 1],
    [0.311, 0.272, 0.267, 1],
    [0.411, 0.234, 0.210, 0.302, 1],
    [0.329, 0.407, 0.431, 0.268, 0.293, 1],
    [0.31, 0.304, 0.328, 0.389, 0.264, 0.322, 1],
    [0.289, 0.291, 0.265, 0.437, 0.312, 0.284, 0.358, 1],
    [0.352, 0.331, 0.225, 0.241, 0.437, 0.241, 0.271, 0.255, 1],
    [0.21, 0.181, 0.207, 0.231, 0.214, 0.196, 0.165, 0.203, 0.173, 1],
]

words = st.lists(st.sampled_from("abcdef"), min_size=1, max_size=8)


def element(title="", topic="", sentiment=1, keywords="", sentences="", fix=None):
    return Features(title.split(), topic.split(), sentiment, keywords.split(), sentences.split(), fix)


def test_thirty_topic_words_give_435_pairs():
    assert len(set(combine_topic_words(f"word{number}" for number in range(30)))) == 435


def test_table_4_gives_the_supports_and_question_sets_of_table_6():
    vocabulary = {word for post in TABLE_4.values() for word in post}
    holders = {word: np.array([word in post for post in TABLE_4.values()]) for word in vocabulary}
    candidates = combine_topic_words(vocabulary - {"help"})  # the table lists it, though it is no topic word

    found = [
        (set(pair), round(support, 3), list(np.flatnonzero(questions) + 1))
        for pair, support, questions in measure_support(holders, candidates)
    ]

    assert found == [
        ({"noise", "front wheels"}, 0.429, [1, 4, 5]),
        ({"noise", "brake"}, 0.286, [3, 7]),
        ({"noise", "bump"}, 0.286, [2, 4]),
        ({"noise", "steer"}, 0.286, [5, 6]),
    ]


@given(st.lists(st.lists(st.booleans(), min_size=4, max_size=4), min_size=2, max_size=12))
def test_counting_the_candidates_gives_what_fp_growth_does(questions):
    table = pd.DataFrame(questions, columns=list("abcd"))
    frequent = fpgrowth(table, 1.5 / len(table), use_colnames=True, max_len=2)
    expected = {words: share for share, words in frequent.itertuples(index=False) if len(words) == 2}
    found = measure_support({word: table[word].to_numpy() for word in table}, combine_topic_words("abcd"))
    assert {words: support for words, support, _ in found} == pytest.approx(expected)


def test_the_parts_of_table_8_give_its_totals():
    *parts, totals = np.array(TABLE_8).T
    assert weigh_parts([*parts, np.ones(10)], PAPER) == pytest.approx(totals, abs=0.0006)


def test_table_9_clusters_as_in_figure_7():
    lower = np.array([row + [0] * (10 - len(row)) for row in TABLE_9])
    clusters = propagate_affinity(np.maximum(lower, lower.T), PAPER.least_preference)
    assert [[place + 1 for place in cluster] for cluster in clusters] == [[1, 5, 9], [2, 3, 6], [4, 7, 8], [10]]


def test_the_matching_degree_sums_the_frequencies_of_the_demands_words():
    postings = Postings.count((pa.chunked_array([[["noise", "noise", "wheel", "road"], ["road"], ["wheel"]]]), 1))
    assert list(postings.score_matching_degree(["noise", "wheel", "unseen"], np.arange(3))) == [3, 0, 1]


def test_each_similarity_gives_the_value_worked_out_on_paper():
    assert compare_sets([["a", "b", "c"], ["b", "c", "d"]])[0, 1] == 0.5
    assert compare_sentiments([0, 1, 2])[0].tolist() == [1, 0.5, 0]
    assert penalise_lengths([["a"] * 4, ["a"] * 2])[0, 1] == pytest.approx(math.exp(-1))
    # Three of four words and two of three pairs are shared.
    assert compare_sentences([list("abc"), list("abcd")])[0, 1] == pytest.approx(math.exp(-1 / 3) * 0.5**0.5)


def test_sentences_that_share_words_but_no_pair_are_still_a_little_alike():
    similarity = compare_sentences([list("abc"), list("cba"), list("xyz")])
    assert 0 < similarity[0, 1] < 0.5
    assert similarity[0, 2] == 0


@given(words, words)
def test_the_matrix_form_of_eq_10_agrees_with_counting(first, second):
    ours, theirs = Counter(first), Counter(second)
    assert compare_ngrams([first, second], 1)[0, 1] == pytest.approx((ours & theirs).total() / (ours | theirs).total())


@given(st.lists(words, min_size=1, max_size=6))
def test_sentence_similarity_is_symmetric_and_one_for_a_sentence_with_itself(sentences):
    similarity = compare_sentences(sentences)
    assert np.allclose(similarity, similarity.T)
    assert np.allclose(similarity.diagonal(), 1)
    assert ((similarity >= 0) & (similarity <= 1 + 1e-9)).all()


@pytest.mark.parametrize("weights", [SimilarityWeights(), PAPER_SIMILARITY])
def test_the_weights_of_eq_8_sum_to_one(weights):
    same = element("a b", "c", 1, "d", "e f", "plugs")
    assert compare_elements([same, same], weights)[0, 1] == pytest.approx(1)


@given(st.lists(st.tuples(words, words, st.sampled_from(["plugs", "coil", "pump"])), min_size=2, max_size=8))
def test_by_default_any_two_elements_of_one_fix_are_nearer_than_any_two_of_different_fixes(drawn):
    weights = SimilarityWeights()
    similarity = compare_elements([Features(a, a, 1, b, b, fix) for a, b, fix in drawn], weights)
    same = np.array([[one[2] == other[2] for other in drawn] for one in drawn])
    assert weights.fix_decides
    assert similarity[same].min() > similarity[~same].max(initial=0)


def test_clustering_takes_no_element_and_one_element():
    assert cluster_elements([], PAPER) == []
    assert cluster_elements([element("a")], PAPER) == [[0]]


@given(st.integers(2, 9), st.integers(0, 1000))
def test_clustering_places_every_element_once_even_when_ties_keep_it_from_converging(size, seed):
    ties = np.random.default_rng(seed).integers(0, 2, (size, size)).astype(float)
    clusters = propagate_affinity(np.maximum(ties, ties.T))
    assert sorted(place for cluster in clusters for place in cluster) == list(range(size))


def test_a_conclusion_averages_sentiment_and_prefers_words_in_several_fields():
    elements = [element("link", "", 2, "link", "link link road"), element("road", "", 1, "", "")]
    importance = weigh_words(elements, ["link", "road"])
    assert average_sentiment(elements) == 1.5
    assert importance["link"] == pytest.approx((1 + 2 + 2) * math.log2(4))
    assert importance["road"] == pytest.approx(2)


def test_a_sentence_gains_from_agreeing_with_others_and_from_keywords():
    importance = weigh_sentences([["new", "link"], ["new", "link"], ["nice", "day"]], {"link"})
    assert importance.tolist() == pytest.approx([1, 1, 0])
