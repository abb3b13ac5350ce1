"""Deciding which of the names in a text mean cars, and which cars."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from core.cars.car import CarMention
from core.cars.cues import Cues, is_after
from core.cars.everyday import Shape, count_chinese, is_function_word, list_crossing_words, reads_as_name
from core.cars.hits import Hit
from core.cars.registry import Registry, Sense
from core.cars.spelling import is_latin

# What a name weighs against jieba's counts when words compete for its characters. A catalogued car is about as
# common on a car forum as an everyday word is elsewhere; most imported ones are hardly ever spoken of.
CURATED_COUNT = 3000
IMPORTED_COUNT = 10
# The most characters between a brand and its model, as in 大众汽车的全新迈腾.
WIDEST_GAP = 8
# The most makers and brands in a row, as in 一汽 大众 奥迪 Q3.
LONGEST_CHAIN = 3
# A name this long is still itself with digits run into it: 2015accord, golf7.
LONG_NAME = 4

_PLURAL = re.compile(r"(?:e?s)(?![a-z0-9])")
_ENGINE_SIZE = re.compile(r"[0-9]\.[0-9]")
_MORE_NUMBER = re.compile(r"[0-9]|[.,:/][0-9]")
_ENDS_IN_NUMBER = re.compile(r"(?<![a-z0-9])[0-9]+\Z|[二三四五六七八九]\Z")
_SPACE_AND_WORD = re.compile(r" [a-z]")


@dataclass(frozen=True, slots=True)
class _Claim:
    """A span taken for a car. Of two claims on one span, the lower rank wins."""

    start: int
    end: int
    senses: tuple[Sense, ...]
    rank: int
    is_bare_code: bool = False


class Reading:
    """The judgement of one text. With `is_value`, the text is known to start with the name of a car."""

    def __init__(self, text: str, hits: list[Hit], registry: Registry, cues: Cues, is_value: bool = False) -> None:
        self._text, self._hits, self._cars, self._cues, self._is_value = text, hits, registry.cars, cues, is_value
        self._owners_by_end: dict[int, list[Hit]] = defaultdict(list)
        for hit in hits:
            if hit.term.owns:
                self._owners_by_end[hit.end].append(hit)

    def list_mentions(self) -> list[CarMention]:
        """Take what is plain first; then the brands that stand alone vouch for their doubtful models."""
        brands = [claim for hit in self._hits if (claim := self._claim_brand(hit))]
        claims = self._choose(brands, named=set())
        if named := {claim.senses[0].key for claim in claims if not self._cars[claim.senses[0].key].model}:
            claims = self._choose(brands, named)
        return [CarMention(c.start, c.end, tuple(self._cars[sense.key] for sense in c.senses)) for c in claims]

    def _choose(self, brands: list[_Claim], named: set[str]) -> list[_Claim]:
        models = [claim for hit in self._hits if hit.term.models and (claim := self._claim_model(hit, named))]
        chosen: list[_Claim] = []
        for claim in sorted(brands + models, key=lambda claim: (claim.start, -claim.end, claim.rank)):
            if not chosen or claim.start >= chosen[-1].end:
                chosen.append(claim)
        # In 迈腾B8 and 众泰X5, the code belongs to the name beside it and not to some other brand.
        edges = {edge for claim in chosen if not claim.is_bare_code for edge in (claim.start, claim.end)}
        return [c for c in chosen if not (c.is_bare_code and edges & {c.start - 1, c.start, c.end})]

    def _claim_brand(self, hit: Hit) -> _Claim | None:
        sense = hit.term.brand
        if not sense or not self._starts_word(hit) or not (end := self._find_end(hit, is_led=False)):
            return None
        if self._is_excluded(hit) or self._is_in_other_words(hit, sense):
            return None
        if sense.shape is not Shape.CLEAR and not self._has_sign(hit, sense):
            return None
        return _Claim(hit.start, end, (sense,), rank=1 if sense.curated else 3)

    def _claim_model(self, hit: Hit, named: set[str]) -> _Claim | None:
        start, senses = self._follow_owners(hit)
        is_led = start < hit.start
        if not (is_led or self._starts_word(hit)) or not (end := self._find_end(hit, is_led)):
            return None
        if is_led:
            if senses[0].shape is not Shape.CLEAR and self._runs_on(hit, senses[0]):
                return None
            return _Claim(start, end, tuple(senses), rank=0 if senses[0].curated else 2)
        senses = self._narrow(hit, named)
        if not senses or self._is_excluded(hit) or self._is_in_other_words(hit, senses[0]):
            return None
        is_bare_code = senses[0].shape is Shape.CODE and self._cars[senses[0].key].brand_key not in named
        return _Claim(start, end, tuple(senses), 0 if senses[0].curated else 2, is_bare_code)

    def _follow_owners(self, hit: Hit) -> tuple[int, list[Sense]]:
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

    def _list_owners(self, start: int) -> list[Hit]:
        owners = (hit for end in range(start - WIDEST_GAP, start + 1) for hit in self._owners_by_end.get(end, ()))
        near = (o for o in owners if self._starts_word(o) and self._cues.between.fullmatch(self._text, o.end, start))
        return sorted(near, key=lambda owner: owner.start)

    def _narrow(self, hit: Hit, named: set[str]) -> list[Sense]:
        """Keep the senses that a name has with no brand directly before it."""
        senses = hit.term.models
        theirs = [sense for sense in senses if self._cars[sense.key].brand_key in named]
        if vouched := [sense for sense in theirs if self._stands_with_brand(hit, sense)]:
            return vouched
        standing = [sense for sense in senses if self._stands_alone(hit, sense)]
        if usual := [sense for sense in standing if sense.usual]:
            return usual
        if standing and standing[0].shape is Shape.CODE:
            return senses
        return [sense for sense in standing if sense.curated] or standing

    def _stands_alone(self, hit: Hit, sense: Sense) -> bool:
        typed = self._text[hit.start : hit.end]
        first, _, rest = typed.partition(" ")
        if rest[:1].isdigit() and is_function_word(first):  # "a 4 door", "is 250 too much"
            return self._has_sign(hit, sense)
        if sense.shape is Shape.CLEAR or (sense.shape is Shape.CODE and sense.curated):
            return True
        if sense.shape is Shape.TOKEN and (not sense.curated or is_function_word(typed) or self._is_tiny(hit)):
            return False
        return self._has_sign(hit, sense)

    def _stands_with_brand(self, hit: Hit, sense: Sense) -> bool:
        if sense.shape is Shape.TOKEN or " " in self._text[hit.start : hit.end]:
            return self._stands_alone(hit, sense)
        return sense.shape is not Shape.WORD or not self._is_ordinary(hit)

    def _is_tiny(self, hit: Hit) -> bool:
        typed = self._text[hit.start : hit.end]
        return typed.isascii() and len(typed) < (3 if typed.isdigit() else 2)

    def _has_sign(self, hit: Hit, sense: Sense) -> bool:
        text, cues = self._text, self._cues
        if self._is_value and hit.start == 0:
            return True
        if cues.ordinary_after.match(text, hit.end):
            return False
        if is_after(cues.year_before, text, hit.start):
            return True
        # 我的里程 is the odometer: "my" vouches only for cars that many people own.
        return (sense.curated or sense.shape is Shape.CODE) and (
            is_after(cues.owner_before, text, hit.start) or bool(cues.owner_after.match(text, hit.end))
        )

    def _is_ordinary(self, hit: Hit) -> bool:
        return is_after(self._cues.ordinary_before, self._text, hit.start) or bool(
            self._cues.ordinary_after.match(self._text, hit.end)
        )

    def _runs_on(self, hit: Hit, sense: Sense) -> bool:
        """Tell whether what follows a brand is the start of something else: "Lexus is slow", "Chevy spark plugs"."""
        if is_function_word(self._text[hit.start : hit.end]) and _SPACE_AND_WORD.match(self._text, hit.end):
            return True
        return (sense.shape is Shape.WORD and self._is_excluded(hit)) or self._is_in_other_words(hit, sense, True)

    def _starts_word(self, hit: Hit) -> bool:
        before, typed = self._text[hit.start - 1 : hit.start], self._text[hit.start : hit.end]
        if not (is_latin(before) and is_latin(typed[0])):
            return True
        return before.isdigit() and typed[0].isalpha() and is_after(self._cues.year_before, self._text, hit.start)

    def _find_end(self, hit: Hit, is_led: bool) -> int | None:
        """Give where the name ends, with its plural, or None if it is only the start of a word or a quantity."""
        text, end = self._text, hit.end
        typed, following = text[hit.start : end], text[end : end + 1]
        is_number = bool(_ENDS_IN_NUMBER.search(typed))
        if is_number and self._cues.unit_after.match(text, end):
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

    @cached_property
    def _excluded(self) -> set[int]:
        return {place for match in self._cues.not_cars.finditer(self._text) for place in range(*match.span())}

    def _is_excluded(self, hit: Hit) -> bool:
        return self._excluded.issuperset(range(hit.start, hit.end))

    def _is_in_other_words(self, hit: Hit, sense: Sense, is_led: bool = False) -> bool:
        """Tell whether a name's characters belong to ordinary Chinese words, as in 大众化 and 快速派送."""
        text, start, end = self._text, hit.start, hit.end
        crossing = [span for span in list_crossing_words(text, start, end) if not is_led or span[0] >= start]
        if not crossing:
            return False
        for left, right in crossing:
            # The dictionary also lists 宝马车 and 上海大众, which are about the car.
            is_longer = left <= start and right >= end
            if is_longer and (left < start or not self._cues.company.fullmatch(text, end, right)):
                return sense.shape is not Shape.CLEAR or end - start < 3
        count = CURATED_COUNT if is_led or (sense.curated and sense.shape is Shape.CLEAR) else IMPORTED_COUNT
        cut = start if is_led else 0
        return not reads_as_name(
            text[cut : end + LONG_NAME], start - cut, end - cut, count + count_chinese(text[start:end])
        )
