"""Labels for answers that name no fix: a few of their own words."""

import re

from core.parsing.reader import Reader
from core.text.folding import fold

LONGEST_LABEL_BYTES = 60  # 20 characters, or 60 Latin letters: it must fit a button

_PAUSE = re.compile(r"[，。；！]|[,;!.](?!\d)|(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])")


def shorten_label(text: str) -> str:
    """Cut a text to a label's length, between words where it has spaces."""
    text = " ".join(text.split())
    if len(text.encode()) <= LONGEST_LABEL_BYTES:
        return text
    head = text.encode()[:LONGEST_LABEL_BYTES].decode(errors="ignore")
    return (head.rsplit(" ", 1)[0] if head.isascii() else head).rstrip(" ,，") + "…"


def excerpt_answer(sentence: str, reader: Reader) -> str:
    """Take the start of an answer, after any greeting or preamble."""
    start = 0
    for pause in _PAUSE.finditer(sentence.rstrip("，。；！,;!. ")):
        clause = fold(sentence[start : pause.start()])
        if clause.strip() and not (reader.says("small_talk", clause) or reader.says("preamble", clause)):
            break
        start = pause.end()
    return shorten_label(sentence[start:].strip("，。；！,;!. "))
