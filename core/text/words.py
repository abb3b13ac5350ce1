"""Text in one spelling, and its sentences, clauses and words."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

import rjieba
import Stemmer
from opencc import OpenCC

from core.language import HAN

Span = tuple[int, int]

# Chinese posts often run on with commas alone. In UTF-8 this is 80 characters, or 240 Latin letters.
LONGEST_SENTENCE_BYTES = 240

_SURROGATES_AND_NUL = re.compile(r"[\x00\ud800-\udfff]")
_RUN = re.compile(r"([\u3400-\u9fff]+)|([a-z0-9]+(?:['.][a-z0-9]+)*)")
_SENTENCE_END = re.compile(
    r"[。！？；]+[”」）]?|(?<![!?])[!?]++(?=\s|$|[^\x00-\x7f])|(?<!\b\d)(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\.)\.++(?=\s)|\n"
)
_PAUSE = re.compile(r"[，；;]|,(?!\d)|(?<=[\u3400-\u9fff])[\s.]+")
_CLAUSE_END = re.compile(
    r"[;?!。()]+|,(?!\d)|\.{2,}|…+| [-–—] |—|(?<=[\u3400-\u9fff])[\s.]+(?=[\u3400-\u9fff])"
    r"|(?=\b(?:but|however|although|though|until|unless)\b|但是|可是|不过|后来|最后|结果|然后)"
)

_per_thread = threading.local()  # a stemmer holds state


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


def fold(text: str) -> str:
    """Lower the case, narrow full-width forms and simplify traditional characters. The length may change."""
    if text.isascii():
        return text.replace("\0", " ").lower()
    text = unicodedata.normalize("NFKC", _SURROGATES_AND_NUL.sub(" ", text)).lower()
    return _simplifier().convert(text) if HAN.search(text) else text


def cut_words(folded: str) -> list[str]:
    """Cut folded text into words, dropping punctuation."""
    words: list[str] = []
    for chinese, latin in _RUN.findall(folded.replace("’", "'")):
        if chinese:
            words += rjieba.cut(chinese)
        else:
            words.append(latin.replace("'", ""))
    return words


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Reduce an English word to the form that it is searched by."""
    if not hasattr(_per_thread, "stemmer"):
        _per_thread.stemmer = Stemmer.Stemmer("english")
    return str(_per_thread.stemmer.stemWord(word))


def _cut(text: str, start: int, end: int, after: re.Pattern[str]) -> Iterator[Span]:
    for mark in after.finditer(text, start, end):
        if mark.end() > start:
            yield start, mark.end()
            start = mark.end()
    if start < end:
        yield start, end


def _shorten(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut a run-on sentence at its pauses, keeping as many neighbouring clauses together as fit."""
    size = 0
    for left, right in _cut(text, start, end, _PAUSE):
        piece = len(text[left:right].encode(errors="replace"))
        if size and size + piece > LONGEST_SENTENCE_BYTES:
            yield start, left
            start, size = left, 0
        size += piece
    yield start, end


def split_sentences(text: str) -> list[Span]:
    """Find the sentences of raw text, without the white space around them."""
    spans = []
    for whole in _cut(text, 0, len(text), _SENTENCE_END):
        for start, end in _shorten(text, *whole):
            piece = text[start:end]
            if any(character.isalnum() for character in piece):
                spans.append((end - len(piece.lstrip()), start + len(piece.rstrip(" \t\r\n\u3000\xa0，,"))))
    return spans


def split_clauses(folded: str) -> list[str]:
    """Cut a folded sentence at commas and at words such as "but". Each clause keeps its closing mark."""
    pieces = (folded[start:end].strip() for start, end in _cut(folded, 0, len(folded), _CLAUSE_END))
    return [piece for piece in pieces if any(character.isalnum() for character in piece)]
