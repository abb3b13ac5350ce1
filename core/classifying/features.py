"""Texts as hashed n-grams, cues and a length."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import rjieba
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import FeatureHasher

from core.classifying.examples import Cues
from core.text.folding import HAN, fold

MAX_LENGTH = 512  # characters: a post shows its kind well before this, and the encoder reads no further
HASH_SIZE = 2**30  # only the columns seen in training are stored, so a wide hash is free
LENGTH_EDGES = (6, 8, 11, 15, 20, 27, 36, 50, 70, 100)  # each about a third above the last

# A token is a Chinese character, a Latin word, a number or a mark, so one n-gram rule serves both languages.
_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|\S")
# jieba's classes of names, Latin words and numbers: which car a text names says little about its kind.
_NAME_CLASSES = frozenset({"nz", "nr", "nrt", "ns", "eng", "m", "x"})
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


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


def count_ngrams(tidied: Sequence[str]) -> csr_matrix:
    """Count each text's n-grams by their hash, so that a model holds none of the forum's words."""
    return FeatureHasher(HASH_SIZE, input_type="string", alternate_sign=False).transform(map(list_ngrams, tidied))


def match_cues(tidied: Sequence[str], cues: Cues) -> NDArray[np.bool_]:
    """Mark which cues each text holds."""
    return np.array([[cue.search(text) is not None for cue in cues.values()] for text in tidied], bool)


def band_lengths(tidied: Sequence[str]) -> NDArray[np.bool_]:
    """Mark the band of lengths that each text is in."""
    return np.eye(len(LENGTH_EDGES) + 1, dtype=bool)[np.digitize(list(map(len, tidied)), LENGTH_EDGES)]
