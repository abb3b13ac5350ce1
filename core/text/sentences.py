"""Sentences, which are what Carlore quotes, and clauses, which are what it interprets."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# Chinese posts often run on with commas alone. In UTF-8 this is 80 characters, or 240 Latin letters.
LONGEST_SENTENCE_BYTES = 240

_SENTENCE_END = re.compile(
    r"[。！？；]+[”」）]?|(?<![!?])[!?]++(?=\s|$|[^\x00-\x7f])|(?<!\b\d)(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\.)\.++(?=\s)|\n"
)
_PAUSE = re.compile(r"[，；;]|,(?!\d)|(?<=[\u3400-\u9fff])[\s.]+")
_CLAUSE_END = re.compile(
    r"[;?!。()]+|,(?!\d)|\.{2,}|…+| [-–—] |—|(?<=[\u3400-\u9fff])[\s.]+(?=[\u3400-\u9fff])"
    r"|(?=\b(?:but|however|although|though|until|unless)\b|但是|可是|不过|后来|最后|结果|然后)"
)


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
