"""Classifiers for a conversation: what a next message does, and which follow-up a member's sentence answers."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import hstack

from core.cars import CarFinder, load_car_finder
from core.classifying.classifier import Floats, learn_rarity, weigh_counts
from core.classifying.features import count_ngrams, tidy
from core.classifying.heads import cache_arrays, find_scale
from core.files import load_lines, read_text
from core.progress import show_step
from core.settings import Settings
from core.text.encoder import Vectors, load_encoder
from core.threads import make_id

Topic = Literal["where", "check", "diy", "severity"]
FollowUp = Literal["new", "detail", "correction", "car", "tried", "rejected", "fixed", "aside", "about", Topic]
Task = Literal["message", "reply"]

_QUESTION_KINDS = ("fault", "fact", "model_fact", "howto", "model_howto", "repair_price", "car_price", "opinion")
_FILES: dict[Task, list[tuple[str, str]]] = {
    "message": [
        *((label, f"follow_ups/{label}.txt") for label in get_args(FollowUp)),
        ("new", "examples/subject/other.txt"),
        *(("new", f"examples/kind/{kind}.txt") for kind in _QUESTION_KINDS),
    ],
    "reply": [(label, f"follow_ups/replies/{label}.txt") for label in (*get_args(Topic), "none")],
}
LOOSENESS = 0.5  # scikit-learn's C
MEANING = 0.7  # the length of an embedding, beside n-grams of length 1
CAR = "§"  # which car a text names says nothing of what it does


@dataclass(frozen=True, slots=True)
class Labeller:
    """Linear support vector machines, one a label, on a text's n-grams and its embedding. The biases come last."""

    labels: NDArray[np.str_]
    ngrams: NDArray[np.int32]
    rarity: Floats
    weights: Floats
    word_weights: Floats  # for a text with no embedding

    def score(self, texts: Sequence[str], vectors: Vectors | None, cars: CarFinder) -> dict[str, Floats]:
        """Score some texts for each label: about 1 where it holds, and -1 where it does not."""
        words = weigh_counts(count_ngrams([_hide_cars(text, cars) for text in texts]), self.ngrams, self.rarity)
        if vectors is None:
            scores = words @ self.word_weights[:-1] + self.word_weights[-1]
        else:
            scores = hstack([words, vectors], format="csr") @ self.weights[:-1] + self.weights[-1]
        return dict(zip(self.labels.tolist(), scores.T, strict=True))


def _hide_cars(text: str, cars: CarFinder) -> str:
    tidied = tidy(text)
    for mention in reversed(cars.find(tidied, typos=False)):
        tidied = f"{tidied[: mention.start]}{CAR}{tidied[mention.end :]}"
    return tidied


def _fit(texts: Sequence[str], labels: Sequence[str], vectors: Vectors) -> Labeller:
    from sklearn.svm import LinearSVC

    cars = load_car_finder(None)
    counts = count_ngrams([_hide_cars(text, cars) for text in texts])
    ngrams, rarity = learn_rarity(counts, smooth=True)
    words, centre, scale = weigh_counts(counts, ngrams, rarity), vectors.mean(axis=0), MEANING * find_scale(vectors)
    quick, whole = (
        LinearSVC(C=LOOSENESS, random_state=0).fit(features, labels)
        for features in (words, hstack([words, (vectors - centre) * scale], format="csr"))
    )
    on_words, on_meaning = whole.coef_[:, : len(ngrams)].T, (whole.coef_[:, len(ngrams) :] * scale).T
    weights = np.vstack([on_words, on_meaning, whole.intercept_ - centre @ on_meaning])
    return Labeller(whole.classes_, ngrams, rarity, weights, np.vstack([quick.coef_.T, quick.intercept_]))


@lru_cache(maxsize=len(_FILES))
def learn_labeller(task: Task, settings: Settings, encoder: str) -> Labeller:
    """Fit a labeller to our examples and the operator's, once for each encoder."""
    examples = [(text, label) for label, file in _FILES[task] for text in load_lines(file, settings.home)]

    def fit() -> dict[str, Any]:
        texts, labels = zip(*examples, strict=True)
        with show_step("Examples", len(texts)) as advance:
            return asdict(_fit(texts, labels, load_encoder(encoder).encode(list(map(tidy, texts)), advance)))

    name = make_id(encoder, repr(examples), read_text(Path(__file__)))
    return Labeller(**cache_arrays(settings.cache / "classifiers" / f"{name}.npz", fit))
