"""What the classifiers read: their examples and cues, and texts as hashed n-grams."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal

import mmh3
import numpy as np
import rjieba
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from core.errors import CarloreError
from core.files import load_lines, load_mapping
from core.language import HAN
from core.text.cues import Cues
from core.text.words import fold

Task = Literal["question", "sentiment", "intent", "sentence", "kind", "subject"]

# The first label of a task is the one that a blank text gets.
LABELS: dict[Task, tuple[str, ...]] = {
    "question": ("other", "question"),
    "sentiment": ("neutral", "negative", "positive"),
    "intent": ("other", "repair", "attribute", "compare", "recommend", "opinion"),
    "sentence": ("chatter", "advice", "fact", "normal"),
    "kind": (
        "vague", "fault", "fact", "model_fact", "howto", "model_howto", "repair_price", "car_price", "opinion",
    ),
    "subject": ("other", "cars"),
}  # fmt: skip

MAX_LENGTH = 512  # characters: a post shows its kind well before this, and the encoder reads no further
HASH_SIZE = 2**30  # only the columns seen in training are stored, so a wide hash is free
LENGTH_EDGES = (6, 8, 11, 15, 20, 27, 36, 50, 70, 100)  # each about a third above the last

# A token is a Chinese character, a Latin word, a number or a mark, so one n-gram rule serves both languages.
_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|\S")
# jieba's classes of names, Latin words and numbers: which car a text names says little about its kind.
_NAME_CLASSES = frozenset({"nz", "nr", "nrt", "ns", "eng", "m", "x"})
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


@dataclass(frozen=True, slots=True)
class Example:
    """A text and its label."""

    text: str
    label: str


def load_examples(task: Task, home: Path | None) -> list[Example]:
    """Load our examples of a task in both languages, and the operator's additions."""
    return [Example(text, label) for label in LABELS[task] for text in load_lines(f"examples/{task}/{label}.txt", home)]


def load_cues(task: Task, home: Path | None) -> Cues:
    """Load the named patterns that stand for a whole family of wordings."""
    name = f"examples/{task}/cues.yml"
    try:
        return {str(cue): re.compile(pattern, re.VERBOSE) for cue, pattern in load_mapping(name, home).items()}
    except (re.error, TypeError) as error:
        raise CarloreError(f"Each cue in {name} must be one regular expression: {error}.") from error


def tidy(text: str) -> str:
    """Fold the start of a text, and even out its spaces and apostrophes."""
    return " ".join(fold(text.strip()[:MAX_LENGTH]).replace("’", "'").split())


def list_ngrams(tidied: str) -> list[str]:
    """List runs of one to three tokens, with the text's two ends as tokens, since 吗 and "how" matter by place."""
    tokens = ["<s>", *_TOKEN.findall(_NUMBER.sub("0", tidied)), "</s>"]
    pairs = list(map(" ".join, pairwise(tokens)))
    return [*tokens[1:-1], *pairs, *map(" ".join, zip(pairs, tokens[2:], strict=False)), *_list_words(tidied)]


def _list_words(tidied: str) -> list[str]:
    """List Chinese words and pairs of them, with a placeholder for each name."""
    if not HAN.search(tidied):
        return []
    words = [f"_{kind if kind in _NAME_CLASSES and len(word) > 1 else word}" for word, kind in rjieba.tag(tidied)]
    return [*words, *map("".join, pairwise(["<s>", *words, "</s>"]))]


def count_hashes(texts: Iterable[Iterable[str]]) -> csr_matrix:
    """Count each text's features by their hash, so that a model holds none of the forum's words.

    Taught classifiers store these hashes. They are scikit-learn's, which takes over a second to import.
    """
    hashes, ends = list[int](), [0]
    for features in texts:
        hashes += map(mmh3.hash, features)
        ends.append(len(hashes))
    columns = (abs(np.array(hashes, np.int64)) % HASH_SIZE).astype(np.int32)
    counts = csr_matrix((np.ones(len(columns)), columns, ends), shape=(len(ends) - 1, HASH_SIZE))
    counts.sum_duplicates()
    return counts


def count_ngrams(tidied: Sequence[str]) -> csr_matrix:
    """Count each text's n-grams."""
    return count_hashes(map(list_ngrams, tidied))


def match_cues(tidied: Sequence[str], cues: Cues) -> NDArray[np.bool_]:
    """Mark which cues each text holds."""
    return np.array([[cue.search(text) is not None for cue in cues.values()] for text in tidied], bool)


def band_lengths(tidied: Sequence[str]) -> NDArray[np.bool_]:
    """Mark the band of lengths that each text is in."""
    return np.eye(len(LENGTH_EDGES) + 1, dtype=bool)[np.digitize(list(map(len, tidied)), LENGTH_EDGES)]
