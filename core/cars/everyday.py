"""How likely a name is to be an everyday word, from general word frequencies and the name's shape."""

import math
import re
from enum import Enum, auto

from core.cars.catalogue import split_pieces
from core.language import HAN
from core.text.dictionaries import count_chinese, measure_english_share, rate_english

# Shares of running English text. One in a million takes in "ranger"; one in a thousand only such as "is" and "up".
EVERYDAY_ENGLISH = 1e-6
FUNCTION_WORD = 1e-3
# On the Zipf scale, the commonest misspellings of cars reach about 2, where rare real words begin.
REAL_WORD = 2.0
# jieba gives a count of 3 or less to the names and rare compounds that it lists without having counted them.
EVERYDAY_CHINESE = 4
CHINESE_CORPUS_SIZE = 60_000_000
LONGEST_CHINESE_WORD = 5
# How far to each side of a name a competing word is looked for.
REACH = 3

_CODE = re.compile(r"[a-z][0-9]+[a-z]?|[0-9]+[a-z]+")


class Shape(Enum):
    """How much support a name needs before it is taken for a car."""

    CLEAR = auto()  # 迈腾, Camry, RX5
    CODE = auto()  # H6, X5: also bulbs, bolts and generations
    WORD = auto()  # 阳光, Focus
    TOKEN = auto()  # 3, 308, ES, 元


def is_function_word(word: str) -> bool:
    """Tell whether an English word is one of the few dozen that every sentence has."""
    return measure_english_share(word) >= FUNCTION_WORD


def is_real_word(word: str) -> bool:
    """Tell whether English has a word at all, however rare."""
    return rate_english(word) >= REAL_WORD


def is_everyday(piece: str) -> bool:
    """Tell whether a word is common in general text."""
    if piece.isascii():
        return piece.isdigit() or measure_english_share(piece) >= EVERYDAY_ENGLISH
    return len(piece) == 1 or count_chinese(piece) >= EVERYDAY_CHINESE


def judge_shape(folded: str, curated: bool) -> Shape:
    """Judge a name by its form and its words. Three letters are an abbreviation unless the catalogue vouches."""
    pieces = split_pieces(folded)
    spelling = "".join(pieces)
    if spelling.isdigit() or len(spelling) <= (2 if spelling.isascii() and spelling.isalpha() else 1):
        return Shape.TOKEN
    if _CODE.fullmatch(spelling):
        return Shape.CODE
    if spelling.isascii():
        if not spelling.isalpha() and len(pieces[0]) <= 3:
            return Shape.CLEAR
        if len(spelling) == 3:
            return Shape.CLEAR if curated and not is_everyday(spelling) else Shape.WORD
        if curated and len(pieces) > 1 and min(map(len, pieces)) <= 2:  # X-Trail, Malibu XL
            return Shape.CLEAR
    elif any(piece.isascii() and piece.isalpha() for piece in pieces):
        # 宋MAX and 远景X3 can be nothing else, but C级 and e行 can.
        return Shape.CLEAR if len(spelling) > 2 else Shape.WORD
    elif not curated and (count_chinese(spelling) or _is_compound(spelling)):
        return Shape.WORD
    return Shape.WORD if all(map(is_everyday, pieces)) else Shape.CLEAR


def _is_compound(name: str) -> bool:
    return any(is_everyday(name[:cut]) and is_everyday(name[cut:]) for cut in range(2, len(name) - 1))


def _score_reading(text: str) -> float:
    """Give the log-probability of the likeliest split of a text into dictionary words."""
    best = [0.0]
    for end in range(1, len(text) + 1):
        starts = range(max(0, end - LONGEST_CHINESE_WORD), end)
        counts = ((start, count_chinese(text[start:end]) or int(end - start == 1)) for start in starts)
        best.append(max(best[start] + math.log(count / CHINESE_CORPUS_SIZE) for start, count in counts if count))
    return best[-1]


def reads_as_name(text: str, start: int, end: int, count: float) -> bool:
    """Tell whether Chinese text reads better with this span as a word of the given count than split another way."""
    before, after = text[max(0, start - REACH) : start], text[end : end + REACH]
    as_name = _score_reading(before) + math.log(count / CHINESE_CORPUS_SIZE) + _score_reading(after)
    return as_name >= _score_reading(before + text[start:end] + after) - 1e-9


def list_crossing_words(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """List the spans of dictionary words that run over either edge of a span, as 快速 and 派送 do for 速派."""
    return [
        (left, right)
        for edge in (start, end)
        if 0 < edge < len(text) and HAN.match(text, edge - 1) and HAN.match(text, edge)
        for left in range(max(0, edge - REACH), edge)
        for right in range(edge + 1, min(len(text), edge + REACH) + 1)
        if count_chinese(text[left:right])
    ]
