"""The budget, model year and body type that a text asks for."""

import re

from core.buyers.replies import Budget
from core.buyers.words import Words

LEEWAY = 0.15  # "around 15万" runs from about 13 to 17
CEILING_FLOOR = 0.6  # whoever says "under 10k" is not looking at cars for 3k
LEAST_BUDGET, MOST_BUDGET = 500, 10_000_000

_DIGITS = {digit: value for value, digit in enumerate("一二三四五六七八九", 1)} | {"两": 2}
_UNITS = {"万": 10_000, "w": 10_000, "k": 1000, "grand": 1000}
_DIGIT = f"[{''.join(_DIGITS)}]"
_NUMBER = rf"\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,8}}(?:\.\d{{1,2}})?|{_DIGIT}?十{_DIGIT}?|{_DIGIT}"
_UNIT = r"万|(?:w|k|grand)(?![a-z])"
_RANGE = rf"(?P<first>{_NUMBER})(?:{_UNIT})?(?: ?[-~—–到至]{{1,2}} ?| to )[$£€]?"
_SUM = re.compile(
    rf"(?<![\da-z.])(?P<sign>[$£€¥] ?)?(?:{_RANGE})?(?P<last>{_NUMBER})[多来几]? ?"
    rf"(?:(?P<unit>{_UNIT})|(?P<money>[$£€]|dollars|bucks))?"
)


def _read_number(written: str) -> float:
    if written[0].isdigit():
        return float(written.replace(",", ""))
    tens, ten, ones = written.rpartition("十")
    return (10 * _DIGITS.get(tens, 1) if ten else 0) + _DIGITS.get(ones, 0)


def find_budget(folded: str, words: Words) -> Budget | None:
    """Find the first sum that is a budget, and no mileage or year."""
    for found in _SUM.finditer(folded):
        if not (found["unit"] or found["sign"] or found["money"]):
            continue
        before, after = folded[max(found.start() - 16, 0) : found.start()], folded[found.end() : found.end() + 16]
        lead, tail = words.cues["budget_before"].search(before), words.cues["budget_after"].search(after)
        if words.says("distance", after) or not (lead or tail or found["first"] or found["sign"] or found["money"]):
            continue
        unit = _UNITS.get(found["unit"], 1)
        high = _read_number(found["last"]) * unit
        text = ((lead[0] if lead else "") + found[0] + (tail[0] if tail else "")).strip(" ,")
        if not LEAST_BUDGET <= high <= MOST_BUDGET:
            continue
        if found["first"]:
            return Budget(min(_read_number(found["first"]) * unit, high), high, text)
        if words.says("ceiling", text):
            return Budget(round(CEILING_FLOOR * high), high, text)
        return Budget(round((1 - LEEWAY) * high), round((1 + LEEWAY) * high), text)
    return None


def find_years(folded: str, words: Words) -> set[int]:
    """Find the model years."""
    return {int(found[1]) if found[1] else 2000 + int(found[2]) for found in words.cues["year"].finditer(folded)}


def find_body(folded: str, words: Words) -> str | None:
    """Find the key of the one body type that a text names."""
    keys = {words.body_names.meanings[name] for name in words.body_names.pattern.findall(folded)}
    return keys.pop() if len(keys) == 1 else None
