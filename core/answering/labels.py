"""Labels for answers that name no fix: the value that they give, or a few of their own words."""

import re
from contextlib import suppress

from core.answering.findings import Value
from core.answering.meaning import Meaning
from core.parsing.problem import strip_build
from core.parsing.reader import Reader
from core.query import Query
from core.text.words import fold

_NUMBER = re.compile(r"(\d+(?:\.\d+)?[万千]?\d*|[一二两三四五六七八九十百千万]+)\s?(k(?![a-z])|w(?![a-z\d-]))?")
_RANGE = re.compile(r"(?<=[\d万千k])\s?(?:[-~—到至跟和]|to)\s?(?=[\d$£€])")
_TIMES = {"k": 1000, "w": 10_000}

LONGEST_LABEL_BYTES = 60  # 20 characters, or 60 Latin letters: it must fit a button

_PAUSE = re.compile(r"[，。；！]|[,;!.](?!\d)|(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])")


def _read_numbers(written: str) -> tuple[float, ...]:
    """Read the numbers of a value, so that 一万, 1w, 10k and 10,000 agree."""
    import cn2an

    numbers = []
    for digits, suffix in _NUMBER.findall(re.sub(r"(?<=\d),(?=\d{3})", "", written)):
        with suppress(ValueError, KeyError):  # 三四万 is no one number, and agrees only with itself
            numbers.append(float(cn2an.cn2an(digits, "smart")) * _TIMES.get(suffix, 1))
    return tuple(numbers)


def find_value(text: str, query: Query, meaning: Meaning) -> Value | None:
    """Find the first value in a text that is of the kind asked for, and is not the asker's own."""
    if not (measure := meaning.measure):
        return None
    folded = fold(text)
    found = ((unit, match) for unit, given in enumerate(measure.given) for match in given.finditer(folded))
    for unit, match in sorted(found, key=lambda pair: pair[1].start()):
        written = match[match.lastindex or 0].strip()
        if measure.offered or written not in strip_build(query.rest):
            return Value(_RANGE.sub("–", written), f"{unit} {_read_numbers(written) or written}")
    return None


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
