"""The similarity of elements (eq. 8 to 15), and affinity propagation, which clusters them by it (§2.4.2)."""

import warnings
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.answering.weights import SimilarityWeights

Matrix = NDArray[np.float64]
Words = Sequence[str]

LONGEST_NGRAM = 2  # forum sentences seldom share three words in a row
SMOOTHING = 0.1  # stands in for an overlap of none, which would make eq. 12 zero
SENTIMENT_LEVELS = 3

DAMPINGS = (0.5, 0.9)  # the second is slower, and settles where the first oscillates
MOST_ROUNDS = 200
SEED = 0


@dataclass(frozen=True, slots=True)
class Features:
    """The fields of an element that eq. 8 compares."""

    title: Words
    topic: Words
    sentiment: int
    keywords: Words
    key_sentences: Words
    fix: str | None


def _count_overlaps(bags: Sequence[Iterable[Hashable]]) -> tuple[Matrix, Matrix]:
    """For each pair of bags, sum the smaller count of every item, and the larger."""
    columns: dict[tuple[Hashable, int], int] = {}
    cells = [
        (row, columns.setdefault((item, copy), len(columns)))
        for row, bag in enumerate(bags)
        for item, count in Counter(bag).items()
        for copy in range(count)
    ]
    held = np.zeros((len(bags), len(columns)))
    held[[row for row, _ in cells], [column for _, column in cells]] = 1
    shared, sizes = held @ held.T, held.sum(axis=1)
    return shared, sizes[:, None] + sizes - shared


def compare_sets(sets: Sequence[Words]) -> Matrix:
    """Divide what two sets share by what either holds: Jaccard similarity (eq. 9)."""
    shared, either = _count_overlaps([dict.fromkeys(words).keys() for words in sets])
    return shared / np.maximum(either, 1)


def compare_ngrams(sentences: Sequence[Words], size: int) -> Matrix:
    """Divide the n-grams that two sentences share by those that either holds (eq. 10), smoothed above single words."""
    shared, either = _count_overlaps([zip(*(s[at:] for at in range(size)), strict=False) for s in sentences])
    floor = SMOOTHING if size > 1 else 0
    return np.maximum(shared, floor) / np.maximum(either, floor or 1)


def penalise_lengths(sentences: Sequence[Words]) -> Matrix:
    """Give 1 to sentences of one length, and ever less as one outgrows the other (eq. 13)."""
    lengths = np.array([max(len(words), 1) for words in sentences], float)
    penalties: Matrix = np.exp(1 - np.maximum.outer(lengths, lengths) / np.minimum.outer(lengths, lengths))
    return penalties


def compare_sentences(sentences: Sequence[Words]) -> Matrix:
    """Multiply the geometric mean of the n-gram similarities by the length penalty: two-way BLEU (eq. 11, 12, 14)."""
    orders = [compare_ngrams(sentences, size) for size in range(1, LONGEST_NGRAM + 1)]
    similarities: Matrix = penalise_lengths(sentences) * np.prod(orders, axis=0) ** (1 / len(orders))
    return similarities


def compare_sentiments(sentiments: Sequence[int]) -> Matrix:
    """Take the distance between two sentiment levels, as a share of the greatest, from 1 (eq. 15)."""
    levels = np.array(sentiments, float)
    similarities: Matrix = 1 - abs(levels[:, None] - levels) / (SENTIMENT_LEVELS - 1)
    return similarities


def weigh_parts(parts: Sequence[Matrix], weights: SimilarityWeights) -> Matrix:
    """Sum the weighted similarities of title, topic, sentiment, keywords, key sentences and fix (eq. 8)."""
    factors = weights.title, weights.topic, weights.sentiment, weights.keywords, weights.key_sentences, weights.fix
    total: Matrix = np.tensordot(factors, np.array(parts), 1)
    return total


def compare_elements(elements: Sequence[Features], weights: SimilarityWeights) -> Matrix:
    """Give the similarity of every pair of elements."""
    parts = (
        compare_sentences([element.title for element in elements]),
        compare_sets([element.topic for element in elements]),
        compare_sentiments([element.sentiment for element in elements]),
        compare_sets([element.keywords for element in elements]),
        compare_sentences([element.key_sentences for element in elements]),
        compare_sets([[element.fix] if element.fix else [] for element in elements]),
    )
    return weigh_parts(parts, weights)


def propagate_affinity(similarity: Matrix, least_preference: float = 0) -> list[list[int]]:
    """Cluster with the median similarity as the preference. Where that never settles, each element stands alone."""
    between = similarity[~np.eye(len(similarity), dtype=bool)]
    preference = max(float(np.median(between)), least_preference) if len(between) else 0
    labels = np.arange(len(similarity))
    if (between >= preference).any():  # or else each prefers itself, and scikit-learn need not be loaded
        from sklearn.cluster import affinity_propagation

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
