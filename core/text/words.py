"""Words of Chinese and English text."""

import re
import threading
from functools import lru_cache

import rjieba
import Stemmer

_RUN = re.compile(r"([\u3400-\u9fff]+)|[a-z0-9]+(?:['.][a-z0-9]+)*")
_per_thread = threading.local()  # a stemmer holds state


def cut_words(folded: str) -> list[str]:
    """Cut folded text into words, dropping punctuation."""
    words: list[str] = []
    for run in _RUN.finditer(folded.replace("’", "'")):
        words += rjieba.cut(run[0]) if run[1] else [run[0].replace("'", "")]
    return words


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Reduce an English word to the form that it is searched by."""
    if not hasattr(_per_thread, "stemmer"):
        _per_thread.stemmer = Stemmer.Stemmer("english")
    return str(_per_thread.stemmer.stemWord(word))
