"""Small models on the encoder, fitted to our written examples, so that they suit any encoder and any forum."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax

from core.caching import cache_arrays
from core.classifying.features import LABELS, Example, Task, load_examples, tidy
from core.files import read_text
from core.progress import show_step
from core.settings import Settings
from core.text.encoder import Vectors, load_encoder
from core.text.words import cut_words, fold
from core.threads import make_id

TASKS: tuple[Task, ...] = ("subject", "kind", "sentence")
LOOSENESS = 5.0  # scikit-learn's C, for standardised vectors of unit length
SUBJECT_LOOSENESS, MARGIN_ODDS = 3.0, 3.0  # the same for the kernel machine, and the log odds at its margin
SHRINKAGE = 0.5  # of the mean variance, added to each: the faintest directions are noise
SAMPLE_SIZE = 400  # examples that stand beside a forum's own threads, of which it may have only a few
PROBE, FINGERPRINT_SIZE = "刹车异响 brake noise", 16


@dataclass(frozen=True, slots=True)
class Heads:
    """What the examples teach about one encoder.

    `kind` and `sentence` score their labels and `word_spread` whitens words: each is an affine map with its bias in the
    last row. `texts` is a sample of how any forum's embeddings lie. `fingerprint` tells one encoder from another.
    The subject is judged by a radial kernel, since "anything but cars" lies on every side of them.
    """

    kind: Vectors
    sentence: Vectors
    word_spread: Vectors
    texts: Vectors
    fingerprint: Vectors
    subject_scale: Vectors
    subject_examples: Vectors  # scaled
    subject_weights: Vectors  # one for each example, then the bias

    def rate_labels(self, task: Task, vectors: Vectors, leaning: Sequence[float] | float = 0) -> dict[str, Vectors]:
        """Give each label's probability for each vector. `leaning` is added to the labels' log odds."""
        scores = _transform(vectors, getattr(self, task)) + np.asarray(leaning, np.float32)
        return dict(zip(LABELS[task], softmax(scores, axis=-1).T, strict=True))

    def rate_subject(self, vector: Vectors) -> float:
        """Give the log odds that a text is about cars."""
        nearness = np.exp(-((self.subject_examples - vector * self.subject_scale) ** 2).sum(axis=1))
        return MARGIN_ODDS * float(_transform(nearness, self.subject_weights))

    def save(self, path: Path) -> None:
        """Write the arrays."""
        np.savez(path, allow_pickle=False, **asdict(self))

    @staticmethod
    def load(path: Path) -> "Heads":
        """Read what `save` wrote."""
        with np.load(path) as arrays:
            return Heads(**arrays)


def _transform(vectors: Vectors, affine: Vectors) -> Vectors:
    return vectors @ affine[:-1] + affine[-1]  # type: ignore[no-any-return]


def whiten(vectors: Vectors, spread: Vectors) -> Vectors:
    """Apply a map of `fit_spread`, and give unit vectors."""
    spread_out = _transform(vectors, spread)
    return spread_out / np.linalg.norm(spread_out, axis=-1, keepdims=True)  # type: ignore[no-any-return]


def _shift(weights: Any, centre: Any, bias: Any = 0) -> Vectors:
    """Restate a map of centred vectors as an affine one of raw vectors."""
    return np.vstack([weights, bias - centre @ weights]).astype(np.float32)


def find_scale(vectors: Vectors) -> Vectors:
    """Give the factors that make each component count alike, in centred vectors of about unit length."""
    return (1 / vectors.std(axis=0).clip(min=1e-6) / np.sqrt(vectors.shape[1])).astype(np.float32)  # type: ignore[no-any-return]


def _fit_labels(task: Task, examples: Sequence[Example], vectors: Vectors) -> Vectors:
    from sklearn.linear_model import LogisticRegression

    centre, scale = vectors.mean(axis=0), find_scale(vectors)
    places = [LABELS[task].index(example.label) for example in examples]
    model = LogisticRegression(C=LOOSENESS, max_iter=500).fit((vectors - centre) * scale, places)
    return _shift(model.coef_.T * scale[:, None], centre, model.intercept_)


def _fit_subject(examples: Sequence[Example], vectors: Vectors) -> tuple[Vectors, Vectors, Vectors]:
    from sklearn.svm import SVC

    scale = find_scale(vectors)
    model = SVC(C=SUBJECT_LOOSENESS, gamma=1).fit(vectors * scale, [example.label == "cars" for example in examples])
    return scale, model.support_vectors_.astype(np.float32), np.append(model.dual_coef_, model.intercept_)


def fit_spread(vectors: Vectors) -> Vectors:
    """Find the map after which unrelated texts have a cosine near 0. As they come, all embeddings lean one way."""
    variances, directions = np.linalg.eigh(np.cov(vectors.T))
    return _shift(directions / np.sqrt(variances + SHRINKAGE * variances.mean()), vectors.mean(axis=0))


def _fit_heads(examples: dict[Task, list[Example]], name: str) -> Heads:
    encoder, texts = load_encoder(name), {task: [fold(e.text) for e in own] for task, own in examples.items()}
    counts = Counter(word for own in texts.values() for text in own for word in cut_words(text))
    words = [word for word, count in counts.items() if count > 1]
    with show_step("Examples", sum(map(len, texts.values())) + len(words)) as advance:
        vectors = {task: encoder.encode(own, advance) for task, own in texts.items()}
        word_spread = fit_spread(encoder.encode(words, advance))
    kind, sentence = (_fit_labels(task, examples[task], vectors[task]) for task in TASKS[1:])
    subject = _fit_subject(examples["subject"], vectors["subject"])
    sample = np.random.default_rng(0).permutation(np.vstack([vectors["kind"], vectors["sentence"]]))[:SAMPLE_SIZE]
    return Heads(kind, sentence, word_spread, sample, encoder.encode([PROBE])[0, :FINGERPRINT_SIZE], *subject)


def embed_examples(files: Sequence[Sequence[str]], encoder: str, folder: Path) -> Vectors:
    """Embed examples, and keep each file's vectors, so that an edit costs only its own file."""

    def embed(texts: Sequence[str]) -> dict[str, Any]:
        with show_step("Examples", len(texts)) as advance:
            return {"vectors": load_encoder(encoder).encode(list(map(tidy, texts)), advance)}

    kept = (cache_arrays(folder / f"{make_id(encoder, *texts)}.npz", partial(embed, texts)) for texts in files)
    return np.vstack([each["vectors"] for each in kept])


def learn_heads(settings: Settings) -> Heads:
    """Fit the heads to our examples and the operator's, once for each encoder and each version of this file."""
    examples = {task: load_examples(task, settings.home) for task in TASKS}
    cached = settings.cache / "heads" / f"{make_id(settings.encoder, repr(examples), read_text(Path(__file__)))}.npz"
    return Heads(**cache_arrays(cached, lambda: asdict(_fit_heads(examples, settings.encoder))))
