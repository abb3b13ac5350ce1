"""Logistic regression on n-grams and cues."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from core.classifying.examples import Cues
from core.classifying.features import count_ngrams, match_cues

Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Model:
    """The weights learned for one language."""

    labels: NDArray[np.str_]
    columns: NDArray[np.int32]
    rarity: Floats
    weights: Floats
    bias: Floats

    def predict(self, folded: Sequence[str], cues: Cues) -> list[str]:
        """Give each text its likeliest label."""
        scores = _describe(folded, cues, self.columns, self.rarity) @ self.weights + self.bias
        return [str(label) for label in self.labels[scores.argmax(axis=1)]]


def _describe(folded: Sequence[str], cues: Cues, columns: NDArray[np.int32], rarity: Floats) -> csr_matrix:
    counts = count_ngrams(folded)
    places = np.searchsorted(columns, counts.indices).clip(max=len(columns) - 1)
    values = (columns[places] == counts.indices) * (1 + np.log(counts.data)) * rarity[places]
    ngrams = normalize(csr_matrix((values, places, counts.indptr), shape=(len(folded), len(columns))))
    return hstack([ngrams, 0.3 * match_cues(folded, cues)], format="csr")


def fit_model(folded: Sequence[str], labels: Sequence[str], cues: Cues) -> Model:
    """Learn weights under which every label counts the same."""
    columns, holders = np.unique(count_ngrams(folded).indices, return_counts=True)
    rarity = 1 + np.log(len(folded) / holders)
    fitted = LogisticRegression(C=4, class_weight="balanced", max_iter=300)
    fitted.fit(_describe(folded, cues, columns, rarity), labels)
    weights, bias = fitted.coef_.T, fitted.intercept_
    if len(fitted.classes_) == 2:
        weights, bias = np.hstack([-weights, weights]), np.hstack([-bias, bias])
    return Model(fitted.classes_, columns, rarity, weights, bias)
