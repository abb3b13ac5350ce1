"""Judgements of yes or no, from a text's embedding, its n-grams, and which of its words are denied or supposed."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction import FeatureHasher

from core.classifying.examples import LABELS, Task, load_examples
from core.classifying.features import HASH_SIZE, count_ngrams, tidy
from core.classifying.heads import find_scale
from core.classifying.linear import Floats, weigh_counts
from core.encoder import Vectors, load_encoder
from core.files import find_bundled, read_text
from core.parsing.reader import Reader, load_reader
from core.progress import show_step
from core.settings import Settings
from core.text.words import cut_words, stem
from core.threads import make_id

LOOSENESS = 3.0  # scikit-learn's C
PAIR_REACH = 5  # words: "smoke" and "bonnet" mean something together that neither does alone


@dataclass(frozen=True, slots=True)
class Judge:
    """Two support vector machines, whose scores are above 0 for a yes, and 1 or -1 at their margins.

    One reads the words alone. The other adds a radial kernel on the embedding, which knows the words that the examples
    lack, and is a hundred times slower.
    """

    ngrams: NDArray[np.int32]
    ngram_rarity: Floats
    pairs: NDArray[np.int32]
    pair_rarity: Floats
    word_weights: Floats  # a column for each machine, with the bias last
    scale: Vectors
    examples: Vectors  # scaled
    example_weights: Floats

    def score_words(self, texts: Sequence[str], reader: Reader) -> Floats:
        """Score texts without the encoder."""
        return self._weigh_words(texts, reader)[:, 0]

    def score(self, texts: Sequence[str], vectors: Vectors, reader: Reader) -> Floats:
        """Score texts with their embeddings."""
        nearness = _measure_nearness(vectors * self.scale, self.examples)
        return self._weigh_words(texts, reader)[:, 1] + nearness @ self.example_weights

    def _weigh_words(self, texts: Sequence[str], reader: Reader) -> Floats:
        if not texts:
            return np.empty((0, 2))
        ngrams, pairs = _count(texts, reader)
        blocks = weigh_counts(ngrams, self.ngrams, self.ngram_rarity), weigh_counts(pairs, self.pairs, self.pair_rarity)
        scores: Floats = hstack(blocks, format="csr") @ self.word_weights[:-1] + self.word_weights[-1]
        return scores


def list_pairs(tidied: str, reader: Reader) -> list[str]:
    """List each clause's stems, terms and near pairs of stems, marking those that follow a "not" or an "if"."""
    features: list[str] = []
    for clause in (clause for sentence in reader.read(tidied) for clause in sentence.clauses):
        cue = reader.cues["unreal"].search(clause.text)
        start, end = cue.span() if cue else (len(clause.text),) * 2
        stems = [stem(word) for word in cut_words(clause.text[:start]) if word not in reader.stop_words]
        stems += [f"!{stem(word)}" for word in cut_words(clause.text[start:]) if _is_telling(word, reader)]
        features += stems + [f"#{'!' * (mention.start >= end)}{mention.term.key}" for mention in clause.mentions]
        for at, one in enumerate(stems, 1):
            features += (" ".join(sorted((one, other))) for other in stems[at : at + PAIR_REACH])
    return features


def _is_telling(word: str, reader: Reader) -> bool:
    return word not in reader.stop_words or reader.says("unreal", word)


def _count(texts: Sequence[str], reader: Reader) -> tuple[csr_matrix, csr_matrix]:
    tidied, hasher = list(map(tidy, texts)), FeatureHasher(HASH_SIZE, input_type="string", alternate_sign=False)
    return count_ngrams(tidied), hasher.transform(list_pairs(text, reader) for text in tidied)


def _measure_nearness(some: Vectors, others: Vectors) -> Floats:
    distances = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * some @ others.T
    return np.exp(-distances)  # type: ignore[no-any-return]


def fit_judge(texts: Sequence[str], verdicts: Sequence[bool], vectors: Vectors, reader: Reader) -> Judge:
    """Learn from texts, their verdicts and their embeddings."""
    from sklearn.svm import SVC

    known: list[Any] = []
    blocks = []
    for counts in _count(texts, reader):
        columns, holders = np.unique(counts.indices, return_counts=True)
        known += columns, 1 + np.log((1 + len(texts)) / (1 + holders))
        blocks.append(weigh_counts(counts, *known[-2:]))
    words, scale = hstack(blocks, format="csr"), find_scale(vectors)
    shared, scaled = (words @ words.T).toarray(), vectors * scale
    kernels = shared, shared + _measure_nearness(scaled, scaled)
    quick, whole = (SVC(C=LOOSENESS, kernel="precomputed").fit(kernel, verdicts) for kernel in kernels)
    weights = [np.append(words[each.support_].T @ each.dual_coef_[0], each.intercept_) for each in (quick, whole)]
    return Judge(*known, np.array(weights).T, scale, scaled[whole.support_], whole.dual_coef_[0])  # type: ignore[call-arg]


def _keep(path: Path, make: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """Read some arrays from the cache, making them first if they are not there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            np.savez(draft := path.with_suffix(".part.npz"), allow_pickle=False, **make())
            draft.replace(path)
        with np.load(path) as arrays:
            return dict(arrays)


def learn_judge(task: Task, settings: Settings, encoder: str) -> Judge:
    """Fit a judge to our examples and the operator's, once for each encoder. A task's first label is its no."""
    examples = load_examples(task, settings.home)
    texts, verdicts = zip(*((tidy(each.text), each.label != LABELS[task][0]) for each in examples), strict=True)
    return _learn(texts, verdicts, settings.cache / "judges", encoder)


@lru_cache(maxsize=8)
def _learn(texts: tuple[str, ...], verdicts: tuple[bool, ...], folder: Path, encoder: str) -> Judge:
    def embed() -> dict[str, Any]:
        with show_step("Examples", len(texts)) as advance:
            return {"vectors": load_encoder(encoder).encode(texts, advance)}

    def fit() -> dict[str, Any]:
        vectors = _keep(folder / f"{make_id(encoder, *texts)}.npz", embed)["vectors"]
        return asdict(fit_judge(texts, verdicts, vectors, load_reader()))

    recipe = map(read_text, (Path(__file__), *sorted(find_bundled("data/lexicon").iterdir())))
    return Judge(**_keep(folder / f"{make_id(encoder, *texts, repr(verdicts), *recipe)}.npz", fit))
