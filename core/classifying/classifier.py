"""A classifier of Chinese and English texts: two logistic regressions, on n-grams and on embeddings, and their file."""

import json
import re
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from scipy.special import softmax

from core.classifying.features import band_lengths, count_ngrams, match_cues, tidy
from core.errors import CarloreError
from core.language import LANGUAGES, Language, detect_language
from core.text.cues import Cues
from core.text.encoder import Role, Vectors, load_encoder

Floats = NDArray[np.float64]
Labels = NDArray[np.str_]

CUE_WEIGHT = 0.3  # beside n-grams of unit length, a cue counts as about two rare n-grams
LOOSENESS = 1.5  # scikit-learn's C: forum labels are noisy, and a closer fit learns the noise
PRIOR_SHARE = 0.15  # weighing all labels alike calls the rare ones too often, so some of their real odds goes back
MANY_TEXTS = 800  # from here on, n-grams seen once only add size, and the lengths are the forum's and not ours
FEW_TEXTS_EMPHASIS = 2.5  # with fewer, most n-grams of a new text are unknown, and cues must carry it

BATCH_SIZE = 5000  # keeps memory level over a whole forum's titles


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


def learn_rarity(counts: csr_matrix, fewest: int = 1, smooth: bool = False) -> tuple[NDArray[np.int32], Floats]:
    """Give the columns that at least `fewest` texts hold, and the inverse document frequency of each."""
    columns, holders = np.unique(counts.indices, return_counts=True)
    return columns[holders >= fewest], 1 + np.log((counts.shape[0] + smooth) / (holders[holders >= fewest] + smooth))


def weigh_counts(counts: csr_matrix, columns: NDArray[np.int32], rarity: Floats) -> csr_matrix:
    """Compute TF-IDF vectors of unit length over the known columns."""
    # `counts[:, columns]` would allocate a number for each of the 2**30 hashes, which is 4 GB.
    places = np.searchsorted(columns, counts.indices).clip(max=len(columns) - 1)
    values = (1 + np.log(counts.data)) * rarity[places] * (columns[places] == counts.indices)
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    lengths = np.sqrt(np.bincount(rows, values**2).clip(min=1e-12))
    weighed = csr_matrix((values / lengths[rows], places, counts.indptr.copy()), shape=(counts.shape[0], len(columns)))
    weighed.eliminate_zeros()
    return weighed


def _regress(features: csr_matrix | Floats, labels: Sequence[str]) -> Floats:
    from sklearn.linear_model import LogisticRegression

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
    if len(tidied) >= MANY_TEXTS:
        columns, rarity = learn_rarity(counts, fewest=2)
        emphasis: Floats = np.ones(marks.shape[1])
    else:
        columns, rarity = learn_rarity(counts)
        emphasis = np.where(np.arange(marks.shape[1]) < len(cues), FEW_TEXTS_EMPHASIS, 0.0)
    weights = _regress(hstack([weigh_counts(counts, columns, rarity), marks * emphasis], format="csr"), labels)
    weights[len(columns) : -1] *= emphasis[:, None]
    head = np.empty(0) if vectors is None else _fit_head(vectors, marks * (emphasis > 0), labels)
    return Model(np.unique(labels), columns, rarity, weights, head)


@dataclass(frozen=True, slots=True)
class Classifier:
    """One model a language, so that teaching one language cannot harm the other."""

    models: dict[Language, Model]
    cues: Cues
    blank: str  # the label of a blank text
    encoder: str  # the one that it was taught with, whatever the settings say later
    role: Role = "query"  # how it was embedded; a file that does not say was taught on mean-pooled vectors

    def predict(self, texts: Sequence[str], *, quick: bool = False) -> list[str]:
        """Label each text. `quick` leaves out the encoder, which is a little better and 100 times slower."""
        batches = (texts[start : start + BATCH_SIZE] for start in range(0, len(texts), BATCH_SIZE))
        return [label for batch in batches for label in predict_together([self], batch, quick=quick)[0]]

    def weigh(self, texts: Sequence[str]) -> list[dict[str, float]]:
        """Give each text each label's probability, without the encoder."""
        tidied = list(map(tidy, texts))
        chances: dict[str, dict[str, float]] = {}
        for language, model in self.models.items():
            if own := [text for text in dict.fromkeys(tidied) if detect_language(text) == language]:
                rows = softmax(model.score(own, self.cues), axis=1).tolist()
                chances |= zip(own, (dict(zip(model.labels.tolist(), row, strict=True)) for row in rows), strict=True)
        return [chances[text] for text in tidied]

    def save(self, path: Path) -> None:
        """Write the classifier as plain arrays. The file appears whole or not at all."""
        arrays: dict[str, Any] = {
            f"{language}.{field.name}": getattr(model, field.name)
            for language, model in self.models.items()
            for field in fields(model)
        }
        cues = {name: cue.pattern for name, cue in self.cues.items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "draft.npz")
            about = json.dumps([cues, self.blank, self.encoder, self.role])
            np.savez(draft, allow_pickle=False, about=about, **arrays)
            draft.replace(path)


def predict_together(classifiers: Sequence[Classifier], texts: Sequence[str], *, quick: bool = True) -> list[list[str]]:
    """Give each classifier's labels of some texts, whose n-grams are counted once for all."""
    tidied = list(map(tidy, texts))
    languages = [detect_language(text) if text else None for text in tidied]
    labels = [[classifier.blank] * len(texts) for classifier in classifiers]
    for language in LANGUAGES:
        if rows := [row for row, own in enumerate(languages) if own == language]:
            chosen = [tidied[row] for row in rows]
            counts = count_ngrams(chosen)
            for classifier, theirs in zip(classifiers, labels, strict=True):
                model = classifier.models[language]
                vectors = None
                if model.head.size and not quick:
                    vectors = load_encoder(classifier.encoder).encode(chosen, role=classifier.role)
                for row, label in zip(rows, model.predict(chosen, classifier.cues, vectors, counts), strict=True):
                    theirs[row] = label
    return labels


def read_classifier(path: Path, remedy: str = "teach it again") -> Classifier:
    """Read what `Classifier.save` wrote."""
    try:
        with path.open("rb") as stream, np.load(stream) as file:
            models = {
                language: Model(*(file[f"{language}.{field.name}"] for field in fields(Model)))
                for language in LANGUAGES
            }
            cues, blank, encoder, *role = json.loads(str(file["about"]))
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise CarloreError(f"The classifier {path} is damaged: {remedy}.") from error
    patterns = {name: re.compile(cue, re.VERBOSE) for name, cue in cues.items()}
    return Classifier(models, patterns, blank, encoder, role[0] if role else "mean")
