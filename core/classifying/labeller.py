"""A linear classifier of short messages, which can also score one by its words alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack

from core.classifying.classifier import Floats, learn_rarity, weigh_counts
from core.classifying.heads import find_scale
from core.text.encoder import Vectors

MEANING = 0.7  # the length of an embedding, beside n-grams of length 1


@dataclass(frozen=True, slots=True)
class Labeller:
    """Support vector machines, a column a label, on a text's n-grams, signs and embedding. The biases come last."""

    labels: NDArray[np.str_]
    ngrams: NDArray[np.int32]
    rarity: Floats
    weights: Floats
    word_weights: Floats  # for a text with no embedding

    def score(self, counts: csr_matrix, signs: Floats, vectors: Vectors | None = None) -> dict[str, Floats]:
        """Score some texts for each label: about 1 where it holds, and -1 where it does not."""
        dense, weights = (signs, self.word_weights) if vectors is None else (np.hstack([signs, vectors]), self.weights)
        on_ngrams, on_dense, bias = np.split(weights, [len(self.ngrams), -1])
        scores = weigh_counts(counts, self.ngrams, self.rarity) @ on_ngrams + dense @ on_dense + bias
        return dict(zip(self.labels.tolist(), scores.T, strict=True))


def fit_labeller(
    counts: csr_matrix, signs: Floats, vectors: Vectors, labels: Sequence[str | None], looseness: float
) -> Labeller:
    """Learn each label against all other texts, with embeddings and without. `looseness` is scikit-learn's C."""
    from sklearn.svm import LinearSVC

    names = sorted(set(filter(None, labels)))

    def separate(*blocks: Any) -> Floats:
        features, machine = hstack(blocks, format="csr"), LinearSVC(C=looseness, random_state=0)
        fitted = (machine.fit(features, [own == name for own in labels]) for name in names)
        return np.column_stack([np.append(each.coef_, each.intercept_) for each in fitted])

    ngrams, rarity = learn_rarity(counts, smooth=True)
    words, centre, scale = weigh_counts(counts, ngrams, rarity), vectors.mean(axis=0), MEANING * find_scale(vectors)
    weights, on_meaning = separate(words, signs, (vectors - centre) * scale), slice(-1 - len(scale), -1)
    weights[on_meaning] *= scale[:, None]
    weights[-1] -= centre @ weights[on_meaning]
    return Labeller(np.array(names), ngrams, rarity, weights, separate(words, signs))
