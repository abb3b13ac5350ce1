"""Classifiers for a conversation: what a next message does, and which follow-up a member's sentence answers."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
from scipy.sparse import csr_matrix

from core.caching import cache_arrays
from core.cars import CarFinder, load_car_finder
from core.classifying import labeller
from core.classifying.classifier import Floats
from core.classifying.features import count_ngrams, tidy
from core.classifying.heads import embed_examples
from core.classifying.labeller import Labeller, fit_labeller
from core.files import load_lines, read_text
from core.settings import Settings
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
CAR = "§"  # which car a text names says nothing of what it does


def _hide_cars(text: str, cars: CarFinder) -> str:
    tidied = tidy(text)
    for mention in reversed(cars.find(tidied, typos=False)):
        tidied = f"{tidied[: mention.start]}{CAR}{tidied[mention.end :]}"
    return tidied


def describe_texts(texts: Sequence[str], cars: CarFinder) -> tuple[csr_matrix, Floats]:
    """Give the n-grams of some texts. A conversation's labellers read no signs."""
    return count_ngrams([_hide_cars(text, cars) for text in texts]), np.empty((len(texts), 0))


@lru_cache(maxsize=len(_FILES))
def learn_labeller(task: Task, settings: Settings, encoder: str) -> Labeller:
    """Fit a labeller to our examples and the operator's, once for each encoder."""
    lessons = [(load_lines(file, settings.home), label) for label, file in _FILES[task]]
    folder = settings.cache / "classifiers"

    def fit() -> dict[str, Any]:
        texts, labels = zip(*((text, label) for own, label in lessons for text in own), strict=True)
        vectors = embed_examples([own for own, _ in lessons], encoder, folder)
        return asdict(fit_labeller(*describe_texts(texts, load_car_finder(None)), vectors, labels, LOOSENESS))

    name = make_id(encoder, repr(lessons), *map(read_text, (Path(__file__), Path(labeller.__file__))))
    return Labeller(**cache_arrays(folder / f"{name}.npz", fit))
