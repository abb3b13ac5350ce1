"""Every place where a text spells a known name, or is one slip from it, before any judgement of what is meant."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ahocorasick_rs import AhoCorasick
from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.cars.catalogue import find_breaks, list_places, squeeze
from core.cars.everyday import Shape, is_real_word, reads_as_name
from core.cars.registry import CarTerm
from core.language import HAN
from core.text.dictionaries import count_chinese, list_readings

# Shorter names are one slip from too many words and abbreviations.
SHORTEST_NAME = 5
# What a mistyped name weighs against jieba's counts: 迈滕 beats 迈 and 滕, but 一动 is not 逸动.
TYPO_COUNT = 0.3
# The same for a character of another sound, which only a longer name can spare.
STRAY_COUNT = 0.01
# So many characters must be right before it: 帕萨持 is a slip, but 凯立德 is another firm and not 凯雷德.
RIGHT_START = 2
READINGS = 2  # of a character: any further one is too rare to be typed
COMMON_CHARACTER = 10_000  # in jieba's counts: a word by itself, as 车 and 的 are

_BLURRED = re.compile(r"(?<=^[zcs])h|(?<=n)g$")
_WORD = re.compile(rf"(?<![a-z])[a-z]{{{SHORTEST_NAME - 1},20}}(?![a-z])")
_HAN_RUN = re.compile(f"{HAN.pattern}{{2,}}")


@dataclass(frozen=True, slots=True)
class NameHit:
    """A span that spells a term, or nearly does."""

    start: int
    end: int
    term: CarTerm


class Scanner:
    """Finds all spellings in one pass, overlapping ones too."""

    def __init__(self, terms: dict[str, CarTerm]) -> None:
        self._terms = list(terms.values())
        self._automaton = AhoCorasick(list(terms))

    def scan(self, text: str) -> list[NameHit]:
        """List the hits. A separator may stand only where the name has a break: `cr v` is one, `for d` is not."""
        squeezed = squeeze(text)
        matches = self._automaton.find_matches_as_indexes(squeezed, overlapping=True)
        places = list_places(text) if matches and len(squeezed) < len(text) else range(len(text))
        hits = []
        for index, first, last in matches:
            start, end, term = places[first], places[last - 1] + 1, self._terms[index]
            typed = text[start:end]
            if len(typed) == last - first:
                fits = not term.needs_break
            else:
                fits = find_breaks(typed) <= term.breaks and (term.has_dot or "." not in typed)
            if fits:
                hits.append(NameHit(start, end, term))
        return hits


@lru_cache(maxsize=1024)
def blur_sound(pinyin: str) -> str:
    """Merge the syllables that much of the south says alike: zh with z, and ing with in."""
    return _BLURRED.sub("", pinyin)


class TypoScanner:
    """Finds slips of the names that are catalogued and distinctive."""

    def __init__(self, terms: dict[str, CarTerm]) -> None:
        self._terms = terms
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        self._by_blank: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name, term in terms.items():
            if not any(sense and sense.curated and sense.shape is Shape.CLEAR for sense in [term.brand, *term.models]):
                continue
            if name.isascii() and name.isalpha() and len(name) >= SHORTEST_NAME and not term.needs_break:
                self._by_initial[name[0]].append(name)
            elif _HAN_RUN.fullmatch(name):
                for place in range(len(name)):
                    self._by_blank[name[:place], name[place + 1 :]].append(name)
        self._lengths = sorted({len(before + after) + 1 for before, after in self._by_blank})

    def scan(self, text: str) -> list[NameHit]:
        """List the near misses in a text."""
        return [*self._scan_english(text), *self._scan_chinese(text)]

    def _scan_english(self, text: str) -> Iterator[NameHit]:
        for match in _WORD.finditer(text):
            word = match[0]
            if word in self._terms or word.removesuffix("s") in self._terms:
                continue
            near = process.extractOne(word, self._by_initial.get(word[0], []), scorer=OSA.distance, score_cutoff=1)
            if near and not is_real_word(word) and not is_real_word(word.removesuffix("s")):
                yield NameHit(*match.span(), self._terms[near[0]])

    def _scan_chinese(self, text: str) -> Iterator[NameHit]:
        for run in _HAN_RUN.finditer(text):
            for length in self._lengths:
                for start in range(run.start(), run.end() - length + 1):
                    for name, count in self._list_near_names(text[start : start + length]):
                        if reads_as_name(text, start, start + length, count):
                            yield NameHit(start, start + length, self._terms[name])
                            break

    def _list_near_names(self, typed: str) -> list[tuple[str, float]]:
        """List the names that differ in one character, each with its weight, those of the same sound first."""
        if typed in self._terms or count_chinese(typed):
            return []
        alike, others = [], []
        for place, character in enumerate(typed):
            for name in self._by_blank.get((typed[:place], typed[place + 1 :]), ()):
                heard, meant = (set(list_readings(each)[:READINGS]) for each in (character, name[place]))
                if heard & meant:
                    alike.append((name, TYPO_COUNT))
                elif len(name) > RIGHT_START and (
                    set(map(blur_sound, heard)) & set(map(blur_sound, meant)) or self._is_stray(typed, place)
                ):
                    others.append((name, STRAY_COUNT))
        return alike + others if len(others) == 1 else alike

    def _is_stray(self, typed: str, place: int) -> bool:
        """Tell whether a character can only be a slip: neither it nor what leads it is a word or a name."""
        start = typed[:place]
        is_word = start in self._terms or count_chinese(start) or count_chinese(typed[place]) >= COMMON_CHARACTER
        return place >= RIGHT_START and not is_word
