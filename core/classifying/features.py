"""Texts as counts of hashed n-grams and cues."""

import re
from collections.abc import Iterable

from scipy.sparse import csr_matrix
from sklearn.feature_extraction import FeatureHasher

from core.classifying.examples import Cues

HASH_SIZE = 2**30  # only the columns seen in training are stored, so a wide hash is free

# A token is a Chinese character, a Latin word, a number or a mark, so one n-gram rule serves both languages.
_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|0|\S")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def list_ngrams(folded: str) -> list[str]:
    """List runs of one to three tokens, with the text's two ends as tokens, since 吗 and "how" matter by place."""
    tokens = ["<s>", *_TOKEN.findall(_NUMBER.sub("0", folded)), "</s>"]
    pairs = list(map(" ".join, zip(tokens, tokens[1:], strict=False)))
    return [*tokens[1:-1], *pairs, *map(" ".join, zip(pairs, tokens[2:], strict=False))]


def count_ngrams(folded: Iterable[str]) -> csr_matrix:
    """Count each text's n-grams by their hash, so that a model holds none of the forum's words."""
    return FeatureHasher(HASH_SIZE, input_type="string", alternate_sign=False).transform(map(list_ngrams, folded))


def match_cues(folded: Iterable[str], cues: Cues) -> csr_matrix:
    """Mark which cues each text holds."""
    return csr_matrix([[float(bool(cue.search(text))) for cue in cues.values()] for text in folded])
