"""Deciding which of the names in a text mean cars, and which cars."""

import re
from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from core.car import Car
from core.cars.catalogue import CarCues, is_after, is_latin
from core.cars.everyday import (
    REACH,
    Shape,
    is_function_word,
    is_real_word,
    list_crossing_words,
    reads_as_name,
)
from core.cars.registry import Registry, Sense
from core.cars.scanning import NameHit
from core.text.dictionaries import count_chinese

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

# In a message or a title, a short code is a car. Deep in a long post it is as often a part, a film or a formula.
SHORT_TEXT = 60
# How far a brand vouches for an everyday word: about a sentence for a catalogued car, a phrase for an imported one.
CURATED_REACH = 60
IMPORTED_REACH = 20
LETTERS_PER_CHARACTER = 4

_NEXT_WORD = re.compile(r" ([a-z]+)")
_CLAUSE_END = re.compile(r"[,!?]|\.(?![0-9])|\Z")
_YEAR = re.compile(r"(?:19|20)[0-9]{2}")

# The most characters between a brand and its model, as in 大众汽车的全新迈腾.
WIDEST_GAP = 8
# The most makers and brands in a row, as in 一汽 大众 奥迪 Q3.
LONGEST_CHAIN = 3


@dataclass(frozen=True, slots=True)
class CarMention:
    """A span of folded text that names a car: the likeliest candidate first, several when the name is ambiguous."""

    start: int
    end: int
    candidates: tuple[Car, ...]


def starts_word(text: str, hit: NameHit, cues: CarCues) -> bool:
    """Tell whether a name starts a word. Only a model year may run into it: 2015accord."""
    before, first = text[hit.start - 1 : hit.start], text[hit.start]
    if not is_latin(first):
        return True
    if not is_latin(before):
        return not (hit.start > 1 and _CONTRACTION.match(text, hit.start - 2))
    return before.isdigit() and first.isalpha() and is_after(cues.year_before, text, hit.start)


def find_end(text: str, hit: NameHit, cues: CarCues, is_led: bool) -> int | None:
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


def is_in_other_words(text: str, hit: NameHit, sense: Sense, cues: CarCues, is_led: bool = False) -> bool:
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


@dataclass(frozen=True, slots=True)
class Signs:
    """The signs in one text. With `is_value`, the text is known to start with the name of a car."""

    text: str
    cues: CarCues
    is_value: bool

    def stands_alone(self, hit: NameHit, sense: Sense, has_brand: bool = True) -> bool:
        """Tell whether a name means a car with no help from its brand."""
        typed = self.text[hit.start : hit.end]
        if sense.shape is Shape.TOKEN:
            return sense.curated and self._can_be_token(hit, typed) and self._has_sign(hit, sense)
        return self._needs_no_sign(hit, sense, has_brand) or self._has_sign(hit, sense)

    def stands_near_brand(self, hit: NameHit, sense: Sense, distance: int) -> bool:
        """Tell whether a name means a car when its brand stands so many characters away."""
        typed = self.text[hit.start : hit.end]
        if self.stands_alone(hit, sense):
            return True
        if sense.shape is Shape.TOKEN or self._is_loose(typed):
            return False
        if sense.shape is Shape.CODE:
            return True
        reach = (CURATED_REACH if sense.curated else IMPORTED_REACH) // (
            1 if typed.isascii() else LETTERS_PER_CHARACTER
        )
        is_ordinary = is_after(self.cues.ordinary_before, self.text, hit.start) or self._goes_on_as_word(hit)
        return distance <= reach and not is_ordinary and not self.cues.plain_words.fullmatch(typed)

    def starts_clause(self, hit: NameHit) -> bool:
        """Tell whether a name after its brand only carries the sentence on, as in "my Lexus is slow"."""
        return is_function_word(self.text[hit.start : hit.end]) and bool(_NEXT_WORD.match(self.text, hit.end))

    def _needs_no_sign(self, hit: NameHit, sense: Sense, has_brand: bool) -> bool:
        typed = self.text[hit.start : hit.end]
        if self._is_loose(typed):
            return False
        if sense.shape is Shape.CODE:
            # Nobody but the forum itself gives a model with no brand, so it is one that members speak of.
            is_known = sense.curated or not has_brand
            return is_known and (len(typed) > 3 or hit.start == 0 or len(self.text) <= SHORT_TEXT)
        # Imported catalogues list concept cars named Xenon and Minivan.
        is_rare_word = not sense.curated and has_brand and typed.isascii() and typed.isalpha() and is_real_word(typed)
        return sense.shape is Shape.CLEAR and not is_rare_word

    @staticmethod
    def _is_loose(typed: str) -> bool:
        """Tell whether a name typed with a space may be two words: "a 4 door", "x 3", "is 250 too much"."""
        words = typed.split()
        if len(words) != 2:
            return False
        is_short_code = words[1].isdigit() and len(words[0]) == 1 and len(words[1]) < 3
        return is_short_code or is_function_word(words[0]) or (words[0].isdigit() and is_function_word(words[1]))

    def _can_be_token(self, hit: NameHit, typed: str) -> bool:
        if not typed.isdigit():
            return not is_function_word(typed) and (len(typed) > 1 or not (typed.isascii() or typed.isnumeric()))
        if len(typed) > 1:
            return len(typed) > 2 and not _YEAR.fullmatch(typed)  # "my 01" and "my 2008" are years
        # "my 3 is shaking", but not "my 3 kids" or 2018 3月.
        word = _NEXT_WORD.match(self.text, hit.end)
        return is_function_word(word[1]) if word else bool(_CLAUSE_END.match(self.text, hit.end))

    def _goes_on_as_word(self, hit: NameHit) -> bool:
        is_plural = self.text.startswith(("s", "es"), hit.end)
        return is_plural or bool(self.cues.ordinary_after.match(self.text, hit.end))

    def _has_sign(self, hit: NameHit, sense: Sense) -> bool:
        text, cues = self.text, self.cues
        is_plain_word = cues.plain_words.fullmatch(text, hit.start, hit.end)
        if self.is_value and hit.start == 0 and not is_plain_word:
            return True
        if self._goes_on_as_word(hit):
            return False
        if is_after(cues.year_before, text, hit.start):
            return sense.curated or not is_plain_word
        # 我的里程 is the odometer: "my" vouches only for cars that many people own.
        if is_plain_word or not (sense.curated or sense.shape is Shape.CODE):
            return False
        return is_after(cues.owner_before, text, hit.start) or bool(cues.owner_after.match(text, hit.end))


@dataclass(frozen=True, slots=True)
class _Claim:
    """A span taken for a car."""

    start: int
    end: int
    senses: tuple[Sense, ...]
    is_brand: bool = False
    is_bare_code: bool = False
    is_plural: bool = False

    @property
    def precedence(self) -> tuple[int, ...]:
        """Leftmost and longest; then X70S before X70s, the catalogued before the imported, a model before a brand."""
        return self.start, -self.end, self.is_plural, not self.senses[0].curated, self.is_brand


class Reading:
    """The judgement of one text. With `is_value`, the text is known to start with the name of a car."""

    def __init__(
        self, text: str, hits: list[NameHit], registry: Registry, cues: CarCues, is_value: bool = False
    ) -> None:
        self._text, self._hits, self._cars, self._cues = text, hits, registry.cars, cues
        self._signs = Signs(text, cues, is_value)
        self._brand_edges: dict[str | None, list[int]] = defaultdict(list)
        self._owners_by_end: dict[int, list[NameHit]] = defaultdict(list)
        for hit in hits:
            if hit.term.owns:
                self._owners_by_end[hit.end].append(hit)

    def list_mentions(self) -> list[CarMention]:
        """Take what is plain first; then the brands that stand alone vouch for their doubtful models."""
        brands = [claim for hit in self._hits if (claim := self._claim_brand(hit))]
        claims = self._choose(brands)
        for claim in claims:
            if claim.is_brand:
                self._brand_edges[claim.senses[0].key] += [claim.start, claim.end]
        if self._brand_edges:
            claims = self._choose(brands)
        return [CarMention(c.start, c.end, tuple(self._cars[sense.key] for sense in c.senses)) for c in claims]

    def _choose(self, brands: list[_Claim]) -> list[_Claim]:
        models = [claim for hit in self._hits if hit.term.models and (claim := self._claim_model(hit))]
        chosen: list[_Claim] = []
        for claim in sorted(brands + models, key=lambda claim: claim.precedence):
            if not chosen or claim.start >= chosen[-1].end:
                chosen.append(claim)
        # In B8迈腾, "Accord LX" and 众泰X5, the code belongs to the name beside it and not to some other brand.
        starts = {claim.start for claim in chosen if not claim.is_bare_code}
        ends = {claim.end for claim in chosen if not claim.is_bare_code}
        return [
            claim
            for claim in chosen
            if not claim.is_bare_code
            or not (self._skip_space(claim.end, 1) in starts or self._skip_space(claim.start, -1) in ends)
        ]

    def _skip_space(self, edge: int, step: int) -> int:
        return edge + step if self._text[min(edge, edge + step) : max(edge, edge + step)] == " " else edge

    def _claim_brand(self, hit: NameHit) -> _Claim | None:
        text, cues, sense = self._text, self._cues, hit.term.brand
        if not sense or not starts_word(text, hit, cues) or not (end := find_end(text, hit, cues, is_led=False)):
            return None
        if not self._signs.stands_alone(hit, sense, has_brand=False):
            return None
        if self._is_excluded(hit) or is_in_other_words(text, hit, sense, cues):
            return None
        return _Claim(hit.start, end, (sense,), is_brand=True)

    def _claim_model(self, hit: NameHit) -> _Claim | None:
        text, cues = self._text, self._cues
        start, senses = self._follow_owners(hit)
        is_led = start < hit.start
        if not (is_led or starts_word(text, hit, cues)) or not (end := find_end(text, hit, cues, is_led)):
            return None
        if is_led:
            return (
                None
                if self._runs_on(hit, senses[0], start)
                else _Claim(start, end, tuple(senses), is_plural=end > hit.end)
            )
        senses = self._narrow(hit)
        if not senses or self._is_excluded(hit) or is_in_other_words(text, hit, senses[0], cues):
            return None
        is_code = senses[0].shape in (Shape.CODE, Shape.TOKEN) or (end - start <= 3 and text[end - 1].isdigit())
        is_bare_code = is_code and text[start].isascii() and self._measure_to_brand(hit, senses[0]) is None
        return _Claim(start, end, tuple(senses), is_bare_code=is_bare_code, is_plural=end > hit.end)

    def _follow_owners(self, hit: NameHit) -> tuple[int, list[Sense]]:
        """Stretch a model back over the brands and makers directly before it, and keep the senses that are theirs."""
        start, senses = hit.start, hit.term.models
        for _ in range(LONGEST_CHAIN if self._owners_by_end else 0):
            for owner in self._list_owners(start):
                if theirs := [sense for sense in senses if self._cars[sense.key].brand_key in owner.term.owns]:
                    start, senses = owner.start, theirs
                    break
            else:
                break
        return start, senses

    def _list_owners(self, start: int) -> list[NameHit]:
        text, cues = self._text, self._cues
        owners = (hit for end in range(start - WIDEST_GAP, start + 1) for hit in self._owners_by_end.get(end, ()))
        near = (hit for hit in owners if starts_word(text, hit, cues) and cues.between.fullmatch(text, hit.end, start))
        return sorted(near, key=lambda owner: owner.start)

    def _narrow(self, hit: NameHit) -> list[Sense]:
        """Keep the senses that a name has with no brand directly before it."""
        senses, signs = hit.term.models, self._signs
        near = ((sense, self._measure_to_brand(hit, sense)) for sense in senses)
        if vouched := [s for s, distance in near if distance is not None and signs.stands_near_brand(hit, s, distance)]:
            return vouched
        standing = [s for s in senses if signs.stands_alone(hit, s, has_brand=bool(self._cars[s.key].brand))]
        return [s for s in standing if s.usual] or [s for s in standing if s.curated] or standing

    def _measure_to_brand(self, hit: NameHit, sense: Sense) -> int | None:
        """Count the characters to the nearest place where a model's brand stands alone."""
        edges = self._brand_edges.get(self._cars[sense.key].brand_key, [])
        after = bisect(edges, hit.start)
        nearest = edges[max(0, after - 1) : after + 1]
        return min((max(hit.start - edge, edge - hit.end) for edge in nearest), default=None)

    def _runs_on(self, hit: NameHit, sense: Sense, start: int) -> bool:
        """Tell whether what follows a brand is part of something else: "Chevy spark plugs", minivan, 本田里程表."""
        if sense.shape is Shape.CLEAR:
            return False
        whole = self._text[start : hit.end]
        return (
            self._signs.starts_clause(hit)
            or (whole.isascii() and whole.isalpha() and is_real_word(whole))
            or (sense.shape is Shape.WORD and self._is_excluded(hit))
            or is_in_other_words(self._text, hit, sense, self._cues, is_led=True)
        )

    @cached_property
    def _excluded(self) -> set[int]:
        return {place for match in self._cues.not_cars.finditer(self._text) for place in range(*match.span())}

    def _is_excluded(self, hit: NameHit) -> bool:
        return self._excluded.issuperset(range(hit.start, hit.end))
