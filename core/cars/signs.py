"""Whether the words around a doubtful name show that it means a car."""

import re
from dataclasses import dataclass

from core.cars.cues import Cues, is_after
from core.cars.everyday import Shape, is_function_word, is_real_word
from core.cars.hits import Hit
from core.cars.registry import Sense

# In a message or a title, a short code is a car. Deep in a long post it is as often a part, a film or a formula.
SHORT_TEXT = 60
# How far a brand vouches for an everyday word: about a sentence for a catalogued car, a phrase for an imported one.
CURATED_REACH = 60
IMPORTED_REACH = 20
LETTERS_PER_CHARACTER = 4

_NEXT_WORD = re.compile(r" ([a-z]+)")
_CLAUSE_END = re.compile(r"[,!?]|\.(?![0-9])|\Z")
_YEAR = re.compile(r"(?:19|20)[0-9]{2}")


@dataclass(frozen=True, slots=True)
class Signs:
    """The signs in one text. With `is_value`, the text is known to start with the name of a car."""

    text: str
    cues: Cues
    is_value: bool

    def stands_alone(self, hit: Hit, sense: Sense, has_brand: bool = True) -> bool:
        """Tell whether a name means a car with no help from its brand."""
        typed = self.text[hit.start : hit.end]
        if sense.shape is Shape.TOKEN:
            return sense.curated and self._can_be_token(hit, typed) and self._has_sign(hit, sense)
        return self._needs_no_sign(hit, sense, has_brand) or self._has_sign(hit, sense)

    def stands_near_brand(self, hit: Hit, sense: Sense, distance: int) -> bool:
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

    def starts_clause(self, hit: Hit) -> bool:
        """Tell whether a name after its brand only carries the sentence on, as in "my Lexus is slow"."""
        return is_function_word(self.text[hit.start : hit.end]) and bool(_NEXT_WORD.match(self.text, hit.end))

    def _needs_no_sign(self, hit: Hit, sense: Sense, has_brand: bool) -> bool:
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

    def _can_be_token(self, hit: Hit, typed: str) -> bool:
        if not typed.isdigit():
            return not is_function_word(typed) and (len(typed) > 1 or not (typed.isascii() or typed.isnumeric()))
        if len(typed) > 1:
            return len(typed) > 2 and not _YEAR.fullmatch(typed)  # "my 01" and "my 2008" are years
        # "my 3 is shaking", but not "my 3 kids" or 2018 3月.
        word = _NEXT_WORD.match(self.text, hit.end)
        return is_function_word(word[1]) if word else bool(_CLAUSE_END.match(self.text, hit.end))

    def _goes_on_as_word(self, hit: Hit) -> bool:
        is_plural = self.text.startswith(("s", "es"), hit.end)
        return is_plural or bool(self.cues.ordinary_after.match(self.text, hit.end))

    def _has_sign(self, hit: Hit, sense: Sense) -> bool:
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
