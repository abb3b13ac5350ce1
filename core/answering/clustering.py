"""Affinity propagation, which groups elements into solutions without being told how many (§2.4.2)."""

import warnings
from collections.abc import Sequence

import numpy as np

from core.answering.similarity import Features, Matrix, compare_elements
from core.answering.weights import SimilarityWeights

DAMPINGS = (0.5, 0.9)  # the second is slower, and settles where the first oscillates
MOST_ROUNDS = 200
SEED = 0


def propagate_affinity(similarity: Matrix, least_preference: float = 0) -> list[list[int]]:
    """Cluster with the median similarity as the preference. Where that never settles, each element stands alone."""
    from sklearn.cluster import affinity_propagation

    labels = np.arange(len(similarity))
    if len(similarity) > 1:
        between = similarity[~np.eye(len(similarity), dtype=bool)]
        preference = max(float(np.median(between)), least_preference)
        square = similarity.copy()
        np.fill_diagonal(square, preference)
        for damping in DAMPINGS:
            with warnings.catch_warnings(action="ignore"):
                _, found, rounds = affinity_propagation(
                    square,
                    preference=preference,
                    damping=damping,
                    max_iter=MOST_ROUNDS,
                    random_state=SEED,
                    return_n_iter=True,
                )
            if rounds < MOST_ROUNDS and found.min() >= 0:
                labels = found
                break
    return [np.flatnonzero(labels == label).tolist() for label in dict.fromkeys(labels.tolist())]


def cluster_elements(elements: Sequence[Features], weights: SimilarityWeights) -> list[list[int]]:
    """Group the elements that say the same thing, as lists of their places."""
    return propagate_affinity(compare_elements(elements, weights), weights.least_preference) if elements else []
