"""What a forum's words are worth and what they mean: how rare each is, and its embedding."""

import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.index.postings import Scores
from core.language import LANGUAGES, Language
from core.text.encoder import Vectors
from core.text.words import stem

HASH_SIZE = 524_287  # a prime, and several times a forum's words and n-grams
UNSEEN_THREADS = 200  # counted beside the forum's own, so that in a small one a word is not common for being in two

Hashes = NDArray[np.int64]

_FIRST_HAN, _LAST_HAN, _SPACE, _BASE = 0x3400, 0x9FFF, 32, 40_009
_LATIN = np.array([code if re.match("[a-z0-9]", chr(code)) else _SPACE for code in range(128)])


def hash_texts(folded: Sequence[str]) -> Hashes:
    """Hash Chinese characters and their pairs, and runs of four in a Latin word, which outlast typos and bad cuts.

    Each hash has its text's place times `HASH_SIZE` added.
    """
    codes = np.frombuffer(f" {' '.join(folded)}  ".encode("utf-32-le"), np.uint32).astype(np.int64)
    owners = np.repeat(np.arange(len(folded)) * HASH_SIZE, [len(text) + 1 for text in folded])
    han, spaced = (codes >= _FIRST_HAN) & (codes <= _LAST_HAN), _LATIN.take(codes, mode="clip")
    latin = spaced != _SPACE
    ones, twos, fours = map(np.flatnonzero, (han, han[:-1] & han[1:], latin[1:-2] & latin[2:-1]))
    runs = ((spaced[fours] * _BASE + spaced[fours + 1]) * _BASE + spaced[fours + 2]) * _BASE + spaced[fours + 3]
    hashes = np.concatenate([codes[ones], codes[twos] * _BASE + codes[twos + 1], runs]) % HASH_SIZE
    return hashes + owners[np.concatenate([ones, twos, fours])]  # type: ignore[no-any-return]


def hash_grams(folded: str) -> Hashes:
    """Hash the n-grams of one text."""
    return hash_texts([folded])


@lru_cache(maxsize=50_000)
def _hash_word(word: str) -> int:
    return zlib.crc32(stem(word).encode()) % HASH_SIZE


def hash_words(words: Iterable[str]) -> Hashes:
    """Hash the stems of some words."""
    return np.fromiter(map(_hash_word, words), np.int64)


def rate_rarity(threads: Iterable[Hashes]) -> Scores:
    """Give each hash its inverse document frequency among some threads."""
    # Counted as a stream: for 20,000 threads, scikit-learn's matrix takes 211 MB and 0.8 s, and this 6 MB and 0.07 s.
    holders, size = np.ones(HASH_SIZE, np.float32), UNSEEN_THREADS
    for hashes in threads:
        holders[hashes] += 1
        size += 1
    return np.log(size / holders)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The whitened embeddings of the commonest words and, for each language, what sets its threads apart.

    `rarity` is of every hashed word and n-gram. `spreads` whiten the embeddings of questions and of replies.
    """

    words: Mapping[str, int]
    vectors: Vectors
    rarity: Scores
    spreads: Vectors

    def weigh(self, language: Language) -> Scores:
        """Give the rarity of every hash in a language."""
        rarity: Scores = self.rarity[LANGUAGES.index(language)]
        return rarity

    def save(self, path: Path) -> None:
        """Write the arrays."""
        words = np.frombuffer(" ".join(self.words).encode(), np.uint8)
        np.savez(path, words=words, vectors=self.vectors, rarity=self.rarity, spreads=self.spreads)

    @staticmethod
    def load(path: Path) -> "Vocabulary":
        """Read what `save` wrote."""
        with np.load(path) as arrays:
            words = {word: row for row, word in enumerate(arrays["words"].tobytes().decode().split())}
            return Vocabulary(words, arrays["vectors"], arrays["rarity"], arrays["spreads"])
