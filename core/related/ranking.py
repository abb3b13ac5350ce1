"""How near each entity is to a question's slots: by Jaccard where they share threads, by node2vec where they do not."""

from collections.abc import Sequence

import numpy as np

from core.index.postings import Marks, Scores
from core.index.table import Columns
from core.related.graph import Graph, measure_jaccard

POPULARITY = 0.1  # cosine for each e-fold of threads: alone, the cosine favours entities too rare to be likely


def score_neighbours(graph: Graph, sizes: Scores, slots: Sequence[Marks], own_car: Marks) -> Scores:
    """Sum each entity's Jaccard similarity with each slot's threads, and again with those of them on the asked car."""
    scores = np.zeros(len(sizes), np.float32)
    for threads in (*slots, *(slot & own_car for slot in slots)):
        if size := int(np.count_nonzero(threads)):
            scores += measure_jaccard(graph.count_threads(threads), sizes, size)
    return scores


def measure_cosines(graph: Graph, study: Columns, slots: Sequence[str]) -> Scores:
    """Give each entity's mean node2vec cosine with those of the slots that have a vector."""
    places = {key: place for place, key in enumerate(study["keys"].tolist())}
    vectors = study["vectors"]
    asked = [vectors[places[key]] for key in slots if key in places and vectors[places[key]].any()]
    if not asked:
        return np.zeros(len(graph.keys), np.float32)
    cosines = vectors @ np.mean(asked, axis=0)
    return np.array([cosines[places[key]] if key in places else 0 for key in graph.keys], np.float32)


def score_guesses(cosines: Scores, sizes: Scores) -> Scores:
    """Raise each entity's cosine a little for being common."""
    return (cosines + POPULARITY * np.log1p(sizes)).astype(np.float32)
