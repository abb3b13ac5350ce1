"""Whether a name stands as a word of its own, or is a piece of another word or of a quantity."""

import re

from core.cars.cues import Cues, is_after
from core.cars.everyday import REACH, Shape, count_chinese, list_crossing_words, reads_as_name
from core.cars.hits import Hit
from core.cars.registry import Sense
from core.cars.spelling import is_latin

# What a name weighs against jieba's counts when words compete for its characters. A catalogued car is about as
# common on a car forum as an everyday word is elsewhere; most imported ones are hardly ever spoken of.
CURATED_COUNT = 3000
IMPORTED_COUNT = 10
# A name this long is still itself with digits run into it: golf7.
LONG_NAME = 4

_PLURAL = re.compile(r"(?:(?<=[sxz])e)?s(?![a-z0-9])")
_CONTRACTION = re.compile(r"[a-z]['’]")
_ENGINE_SIZE = re.compile(r"[0-9]\.[0-9]")
_MORE_NUMBER = re.compile(r"[0-9]|[.,:/][0-9]")
_ENDS_IN_NUMBER = re.compile(r"(?<![a-z0-9])[0-9]+\Z|[二三四五六七八九]\Z")


def starts_word(text: str, hit: Hit, cues: Cues) -> bool:
    """Tell whether a name starts a word. Only a model year may run into it: 2015accord."""
    before, first = text[hit.start - 1 : hit.start], text[hit.start]
    if not is_latin(first):
        return True
    if not is_latin(before):
        return not (hit.start > 1 and _CONTRACTION.match(text, hit.start - 2))
    return before.isdigit() and first.isalpha() and is_after(cues.year_before, text, hit.start)


def find_end(text: str, hit: Hit, cues: Cues, is_led: bool) -> int | None:
    """Give where a name ends, with its plural, or None if it is only the start of a word or a quantity."""
    end = hit.end
    typed, following = text[hit.start : end], text[end : end + 1]
    is_number = bool(_ENDS_IN_NUMBER.search(typed))
    if is_number and cues.unit_after.match(text, end):
        return None
    if typed[-1].isdigit() and _MORE_NUMBER.match(text, end):
        return end if _ENGINE_SIZE.match(text, end) or not (is_number or following.isdigit()) else None
    if not (is_latin(typed[-1]) and is_latin(following)):
        return end
    if not is_number and len(typed) > 2 and (plural := _PLURAL.match(text, end)):
        return plural.end()
    if typed[-1].isalpha() and following.isalpha():
        return None
    return end if is_led or len(typed) >= LONG_NAME or not typed.isascii() else None


def is_in_other_words(text: str, hit: Hit, sense: Sense, cues: Cues, is_led: bool = False) -> bool:
    """Tell whether a name's characters belong to ordinary Chinese words, as in 大众化 and 快速派送."""
    start, end = hit.start, hit.end
    crossing = [span for span in list_crossing_words(text, start, end) if not is_led or span[0] >= start]
    if not crossing:
        return False
    for left, right in crossing:
        # The dictionary also lists 宝马车 and 桑塔纳轿车, which are about the car.
        if left <= start and right >= end and (left < start or not cues.company.fullmatch(text, end, right)):
            return sense.shape is not Shape.CLEAR or end - start <= 2
    count = CURATED_COUNT if is_led or (sense.curated and sense.shape is Shape.CLEAR) else IMPORTED_COUNT
    cut = start if is_led else max(0, start - REACH)
    return not reads_as_name(text[cut : end + REACH], start - cut, end - cut, count + count_chinese(text[start:end]))
