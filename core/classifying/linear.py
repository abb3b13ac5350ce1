"""Two logistic regressions, one on n-grams and one on sentence vectors, whose scores add up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from core.classifying.examples import Cues
from core.classifying.features import band_lengths, count_ngrams, match_cues
from core.encoder import Vectors

Floats = NDArray[np.float64]
Labels = NDArray[np.str_]

CUE_WEIGHT = 0.3  # beside n-grams of unit length, a cue counts as about two rare n-grams
LOOSENESS = 1.5  # scikit-learn's C: forum labels are noisy, and a closer fit learns the noise
PRIOR_SHARE = 0.15  # weighing all labels alike calls the rare ones too often, so some of their real odds goes back
MANY_TEXTS = 800  # from here on, n-grams seen once only add size, and the lengths are the forum's and not ours
FEW_TEXTS_EMPHASIS = 2.5  # with fewer, most n-grams of a new text are unknown, and cues must carry it


@dataclass(frozen=True, slots=True)
class Model:
    """One language's weights, a column a label and the bias last. `head` is empty if no vectors were learned from."""

    labels: Labels
    columns: NDArray[np.int32]
    rarity: Floats
    weights: Floats
    head: Floats

    def score(
        self, tidied: Sequence[str], cues: Cues, vectors: Vectors | None = None, counts: csr_matrix | None = None
    ) -> Floats:
        """Give each text each label's log odds. `counts` are the texts' n-grams, if they have been counted."""
        marks = _mark(tidied, cues)
        ngrams = weigh_counts(count_ngrams(tidied) if counts is None else counts, self.columns, self.rarity)
        scores: Floats = hstack([ngrams, marks], format="csr") @ self.weights[:-1] + self.weights[-1]
        if vectors is not None:
            scores += np.hstack([vectors, marks]) @ self.head[:-1] + self.head[-1]
        return scores

    def predict(
        self, tidied: Sequence[str], cues: Cues, vectors: Vectors | None = None, counts: csr_matrix | None = None
    ) -> list[str]:
        """Give each text its likeliest label."""
        return [str(label) for label in self.labels[self.score(tidied, cues, vectors, counts).argmax(axis=1)]]

    def favour(self, label: str, amount: float) -> "Model":
        """Raise one label's score for every text."""
        return replace(self, weights=np.vstack([self.weights[:-1], self.weights[-1] + amount * (self.labels == label)]))


def _mark(tidied: Sequence[str], cues: Cues) -> Floats:
    return CUE_WEIGHT * np.hstack([match_cues(tidied, cues), band_lengths(tidied)]).astype(np.float64)


def weigh_counts(counts: csr_matrix, columns: NDArray[np.int32], rarity: Floats) -> csr_matrix:
    """Compute TF-IDF vectors of unit length over the known columns."""
    places = np.searchsorted(columns, counts.indices).clip(max=len(columns) - 1)
    values = (columns[places] == counts.indices) * (1 + np.log(counts.data)) * rarity[places]
    return normalize(csr_matrix((values, places, counts.indptr), shape=(counts.shape[0], len(columns))))


def _regress(features: csr_matrix | Floats, labels: Sequence[str]) -> Floats:
    fitted = LogisticRegression(C=LOOSENESS, class_weight="balanced", max_iter=500).fit(features, labels)
    weights: Floats = np.vstack([fitted.coef_.T, fitted.intercept_])
    if len(fitted.classes_) == 2:
        weights = np.hstack([-weights, weights]) / 2
    weights[-1] += PRIOR_SHARE * np.log(np.unique(labels, return_counts=True)[1])
    return weights


def _fit_head(vectors: Vectors, marks: Floats, labels: Sequence[str]) -> Floats:
    """Regress on standardised vectors, and restate the weights for raw ones."""
    size = vectors.shape[1]
    centre, spread = vectors.mean(axis=0), vectors.std(axis=0).clip(min=1e-6) * np.sqrt(size)
    head = _regress(np.hstack([(vectors - centre) / spread, marks]), labels)
    head[:size] /= spread[:, None]
    head[-1] -= centre @ head[:size]
    return head


def fit_model(tidied: Sequence[str], labels: Sequence[str], cues: Cues, vectors: Vectors | None = None) -> Model:
    """Learn from texts of at least two labels, and from their vectors too if given."""
    counts, marks = count_ngrams(tidied), _mark(tidied, cues)
    columns, holders = np.unique(counts.indices, return_counts=True)
    if len(tidied) >= MANY_TEXTS:
        columns, holders = columns[holders > 1], holders[holders > 1]
        emphasis: Floats = np.ones(marks.shape[1])
    else:
        emphasis = np.where(np.arange(marks.shape[1]) < len(cues), FEW_TEXTS_EMPHASIS, 0.0)
    rarity = 1 + np.log(len(tidied) / holders)
    weights = _regress(hstack([weigh_counts(counts, columns, rarity), marks * emphasis], format="csr"), labels)
    weights[len(columns) : -1] *= emphasis[:, None]
    head = np.empty(0) if vectors is None else _fit_head(vectors, marks * (emphasis > 0), labels)
    return Model(np.unique(labels), columns, rarity, weights, head)
