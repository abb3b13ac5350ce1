"""Values: the interval, pressure, grade or price that a sentence gives, where a question asks for one."""

import re
from contextlib import suppress

import cn2an

from core.answering.findings import Value
from core.answering.meaning import Meaning
from core.parsing.problem import strip_build
from core.parsing.query import Query
from core.text.folding import fold

_NUMBER = re.compile(r"(\d+(?:\.\d+)?[万千]?\d*|[一二两三四五六七八九十百千万]+)\s?(k(?![a-z])|w(?![a-z\d-]))?")
_RANGE = re.compile(r"(?<=[\d万千k])\s?(?:[-~—到至跟和]|to)\s?(?=[\d$£€])")
_TIMES = {"k": 1000, "w": 10_000}


def _read_numbers(written: str) -> tuple[float, ...]:
    """Read the numbers of a value, so that 一万, 1w, 10k and 10,000 agree."""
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
