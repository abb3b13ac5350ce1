"""Deciding which of the names in a text mean cars, and which cars."""

from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from core.cars.car import CarMention
from core.cars.cues import Cues
from core.cars.edges import find_end, is_in_other_words, starts_word
from core.cars.everyday import Shape, is_real_word
from core.cars.hits import Hit
from core.cars.registry import Registry, Sense
from core.cars.signs import Signs

# The most characters between a brand and its model, as in 大众汽车的全新迈腾.
WIDEST_GAP = 8
# The most makers and brands in a row, as in 一汽 大众 奥迪 Q3.
LONGEST_CHAIN = 3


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

    def __init__(self, text: str, hits: list[Hit], registry: Registry, cues: Cues, is_value: bool = False) -> None:
        self._text, self._hits, self._cars, self._cues = text, hits, registry.cars, cues
        self._signs = Signs(text, cues, is_value)
        self._brand_edges: dict[str | None, list[int]] = defaultdict(list)
        self._owners_by_end: dict[int, list[Hit]] = defaultdict(list)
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

    def _claim_brand(self, hit: Hit) -> _Claim | None:
        text, cues, sense = self._text, self._cues, hit.term.brand
        if not sense or not starts_word(text, hit, cues) or not (end := find_end(text, hit, cues, is_led=False)):
            return None
        if not self._signs.stands_alone(hit, sense, has_brand=False):
            return None
        if self._is_excluded(hit) or is_in_other_words(text, hit, sense, cues):
            return None
        return _Claim(hit.start, end, (sense,), is_brand=True)

    def _claim_model(self, hit: Hit) -> _Claim | None:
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
        text, cues = self._text, self._cues
        owners = (hit for end in range(start - WIDEST_GAP, start + 1) for hit in self._owners_by_end.get(end, ()))
        near = (hit for hit in owners if starts_word(text, hit, cues) and cues.between.fullmatch(text, hit.end, start))
        return sorted(near, key=lambda owner: owner.start)

    def _narrow(self, hit: Hit) -> list[Sense]:
        """Keep the senses that a name has with no brand directly before it."""
        senses, signs = hit.term.models, self._signs
        near = ((sense, self._measure_to_brand(hit, sense)) for sense in senses)
        if vouched := [s for s, distance in near if distance is not None and signs.stands_near_brand(hit, s, distance)]:
            return vouched
        standing = [s for s in senses if signs.stands_alone(hit, s, has_brand=bool(self._cars[s.key].brand))]
        return [s for s in standing if s.usual] or [s for s in standing if s.curated] or standing

    def _measure_to_brand(self, hit: Hit, sense: Sense) -> int | None:
        """Count the characters to the nearest place where a model's brand stands alone."""
        edges = self._brand_edges.get(self._cars[sense.key].brand_key, [])
        after = bisect(edges, hit.start)
        nearest = edges[max(0, after - 1) : after + 1]
        return min((max(hit.start - edge, edge - hit.end) for edge in nearest), default=None)

    def _runs_on(self, hit: Hit, sense: Sense, start: int) -> bool:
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

    def _is_excluded(self, hit: Hit) -> bool:
        return self._excluded.issuperset(range(hit.start, hit.end))
