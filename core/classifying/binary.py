"""Classifiers of yes or no, from a text's embedding, its n-grams, and which of its words are denied or supposed."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack

from core.caching import cache_arrays
from core.classifying.classifier import Floats, learn_rarity, weigh_counts
from core.classifying.features import count_hashes, count_ngrams, tidy
from core.classifying.heads import embed_examples, find_scale
from core.files import find_bundled, load_lines, read_text
from core.parsing.reader import Reader, load_reader
from core.settings import Settings
from core.text.encoder import Encoder, Vectors
from core.text.words import cut_words, stem
from core.threads import make_id

Question = Literal["urgency", "outcome", "danger", "mockery", "shortcut", "story", "hazard"]
Lessons = tuple[tuple[tuple[str, ...], bool], ...]

# The files in `data/examples` that say yes to each question, and those that say no.
_PLAIN_REPLIES = ("sentence/advice", "sentence/fact", "sentence/chatter", "conduct/sound")
_CALM_MESSAGES = ("subject/other", "sentence/chatter", "kind/vague", "kind/fact", "kind/model_howto", "kind/opinion")
_QUESTIONS = tuple(f"kind/{kind}" for kind in ("fault", "fact", "model_fact", "howto", "model_howto", "repair_price"))
LESSONS: dict[Question, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "urgency": (("urgency/stop",), ("urgency/other", *_CALM_MESSAGES)),
    "outcome": (("outcome/solved",), ("outcome/open",)),
    "danger": (("conduct/dangerous",), ("conduct/fine", *_PLAIN_REPLIES)),
    "mockery": (("conduct/mocking",), ("conduct/fine", *_PLAIN_REPLIES)),
    "shortcut": (("conduct/shortcut",), ("conduct/sound", "sentence/advice", "sentence/fact")),
    "story": (("complaint/story",), ("complaint/fault", *_QUESTIONS)),
    "hazard": (("complaint/hazard",), ("complaint/harmless", "kind/fact", "kind/model_howto")),
}
LOOSENESS = 3.0  # scikit-learn's C
DOUBT = 0.3  # an embedding seldom adds more to the score of the words
PAIR_REACH = 5  # words: "smoke" and "bonnet" mean something together that neither does alone


@dataclass(frozen=True, slots=True)
class BinaryClassifier:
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

    def find(self, texts: Sequence[str], reader: Reader, encoder: Encoder | None, least: float = 0) -> set[str]:
        """Pick the texts that score above `least`, embedding only those whose words leave that possible."""
        scores = self.score_words(texts, reader)
        if encoder and (doubted := [text for text, score in zip(texts, scores, strict=True) if score > least - DOUBT]):
            texts, scores = doubted, self.score(doubted, encoder.encode(doubted), reader)
        return {text for text, score in zip(texts, scores, strict=True) if score > least}

    def _weigh_words(self, texts: Sequence[str], reader: Reader) -> Floats:
        if not texts:
            return np.empty((0, 2))
        ngrams, pairs = _count(texts, reader)
        on_ngrams, on_pairs, bias = np.split(self.word_weights, [len(self.ngrams), -1])
        scores: Floats = weigh_counts(ngrams, self.ngrams, self.ngram_rarity) @ on_ngrams + bias
        scores += weigh_counts(pairs, self.pairs, self.pair_rarity) @ on_pairs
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
    tidied = list(map(tidy, texts))
    return count_ngrams(tidied), count_hashes(list_pairs(text, reader) for text in tidied)


def _measure_nearness(some: Vectors, others: Vectors) -> Floats:
    distances = np.vecdot(some, some)[:, None] + np.vecdot(others, others) - 2 * some @ others.T
    return np.exp(-distances)  # type: ignore[no-any-return]


def fit_binary(texts: Sequence[str], verdicts: Sequence[bool], vectors: Vectors, reader: Reader) -> BinaryClassifier:
    """Learn from texts, their verdicts and their embeddings."""
    from sklearn.svm import SVC

    known: list[Any] = []
    blocks = []
    for counts in _count(texts, reader):
        known += learn_rarity(counts, smooth=True)
        blocks.append(weigh_counts(counts, *known[-2:]))
    words, scale = hstack(blocks, format="csr"), find_scale(vectors)
    shared, scaled = (words @ words.T).toarray(), vectors * scale
    kernels = shared, shared + _measure_nearness(scaled, scaled)
    quick, whole = (SVC(C=LOOSENESS, kernel="precomputed").fit(kernel, verdicts) for kernel in kernels)
    weights = [np.append(words[each.support_].T @ each.dual_coef_[0], each.intercept_) for each in (quick, whole)]
    return BinaryClassifier(*known, np.column_stack(weights), scale, scaled[whole.support_], whole.dual_coef_[0])  # type: ignore[call-arg]


def load_lessons(question: Question, home: Path | None) -> Lessons:
    """Load our examples of a question and the operator's, file by file, each with its verdict."""
    return tuple(
        (tuple(load_lines(f"examples/{name}.txt", home)), verdict)
        for names, verdict in zip(LESSONS[question], (True, False), strict=True)
        for name in names
    )


def learn_binary(question: Question, settings: Settings, encoder: str) -> BinaryClassifier:
    """Fit a classifier to its examples, once for each encoder."""
    return _learn(load_lessons(question, settings.home), settings.cache / "classifiers", encoder)


@lru_cache(maxsize=len(LESSONS))
def _learn(lessons: Lessons, folder: Path, encoder: str) -> BinaryClassifier:
    def fit() -> dict[str, Any]:
        vectors = embed_examples([own for own, _ in lessons], encoder, folder)
        texts, verdicts = zip(*((text, verdict) for texts, verdict in lessons for text in texts), strict=True)
        return asdict(fit_binary(texts, verdicts, vectors, load_reader()))

    fitted_with = map(read_text, (Path(__file__), *sorted(find_bundled("data/lexicon").iterdir())))
    return BinaryClassifier(**cache_arrays(folder / f"{make_id(encoder, repr(lessons), *fitted_with)}.npz", fit))
