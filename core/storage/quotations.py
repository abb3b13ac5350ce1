"""Telling a quotation of forgotten words from a sentence that two members both wrote, and cutting it out."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from core.language import HAN
from core.storage.fingerprints import (
    RUN_BYTES,
    Fingerprints,
    Grade,
    Hashes,
    blank_markup,
    count_seconds,
    hash_runs,
    hash_short,
    locate_letters,
    spell,
    spell_clauses,
)
from core.storage.quote_marks import Mark, find_inverted_commas, find_marks, list_own_parts, may_quote, remove_spans
from core.text.words import Span, cut_words, fold, split_sentences

EVERYDAY_ZIPF = 6  # "the", "have" and 我们 are at least this frequent, and tell nothing
MOST_WORD_RARITY = 3  # the name of a part is rare in the language, but not on a car forum
NEAR_RARITY = 7  # two or three uncommon words: a paste, in a thread where the forgotten member wrote them
FAR_RARITY = 16  # a long sentence, which nobody words alike by chance
FEWEST_FAR_BYTES = 30  # no shorter run reaches FAR_RARITY
SHORTEST_TELLING_BYTES = 12  # a shorter clause is little more than its rare word, which anyone may use
FEWEST_TELLING_BYTES = 24  # for a rare word amid other words: a shorter run is the phrase that it usually stands in
QUOTED_SHARE = 0.6  # of a marked sentence; the rest is a link or a slip that was converted or mended otherwise

_STRAY_END = re.compile(r"[.!?…。！？\n][\W_]*+(?:[a-zA-Z]{1,4}|\w)$")
_STRAY_START = re.compile(r"(?:[a-zA-Z]{1,4}|\w)[.!?…。！？\n][\W_]*")
_WORDS_GO_ON = re.compile(r"[ '’]?\w")
_CLOSING, _OPENING = ".,;:!?。，；：！？、… ", {'"': '"', "“": "”", "「": "」", "(": ")", "（": "）"}


@cache
def _load_frequencies(language: str) -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict(language, "small")


def rate_zipf(word: str) -> float:
    """Give the decimal logarithm of a word's uses in a billion, or 0 if that is under 3."""
    return float(np.log10(_load_frequencies("zh" if HAN.match(word) else "en").get(word, 1e-9))) + 9


def measure_rarity(text: str) -> float:
    """Add up by how many powers of ten each distinct word is rarer than an everyday one."""
    rarities = (EVERYDAY_ZIPF - rate_zipf(word) for word in set(cut_words(fold(text))))
    return sum(min(max(rarity, 0), MOST_WORD_RARITY) for rarity in rarities)


@dataclass(frozen=True, slots=True)
class Paste:
    """Forgotten words that stand unmarked in a post."""

    span: Span
    letters: bytes
    hashes: Hashes
    telling: bool


@dataclass(frozen=True)
class Passage:
    """A post's text beside its spelling. Ranges count the bytes of `letters`, and spans the characters of `text`."""

    text: str
    is_name: Callable[[str], bool] = field(default=lambda _: False)

    @cached_property
    def shown(self) -> str:
        """The text with its tags blanked."""
        return blank_markup(self.text)

    @cached_property
    def clauses(self) -> list[bytes]:
        """The letters between each two pauses."""
        return spell_clauses(self.text)

    @cached_property
    def letters(self) -> bytes:
        """All the letters and digits."""
        return b"".join(self.clauses)

    @cached_property
    def places(self) -> NDArray[np.intp]:
        """The character of each byte."""
        return locate_letters(self.shown)

    @cached_property
    def marks(self) -> list[Mark]:
        """What is set apart as quoted."""
        return find_marks(self.text, self.is_name)

    def hash_all(self, salt: str) -> tuple[Hashes, NDArray[np.intp], NDArray[np.intp]]:
        """Hash the runs and then the short clauses, and give where each starts and ends."""
        edges = pairwise(accumulate(map(len, self.clauses), initial=0))
        short = np.array([(start, end) for start, end in edges if end - start < RUN_BYTES], np.intp).reshape(-1, 2)
        runs = hash_runs(self.letters, salt)
        hashes = np.concatenate([runs, hash_short((self.letters[start:end] for start, end in short), salt)])
        starts = np.arange(len(runs))
        return hashes, np.concatenate([starts, short[:, 0]]), np.concatenate([starts + RUN_BYTES, short[:, 1]])

    def find_range(self, span: Span) -> Span:
        """Give the bytes of some characters."""
        start, end = self.places.searchsorted(span).tolist()
        return start, end

    def find_words(self, start: int, end: int) -> Span:
        """Give the characters of the whole words among some bytes."""
        left, right = int(self.places[start]), int(self.places[end - 1]) + 1
        left += bool(start and self.places[start - 1] == left)
        right -= bool(end < len(self.places) and self.places[end] == right - 1)
        while left < right and (self._is_within_word(left) or not self.shown[left].isalnum()):
            left += 1
        while left < right and (self._is_within_word(right) or not self.shown[right - 1].isalnum()):
            right -= 1
        # By chance, a neighbouring sentence may start or end with the word that stood there in the forgotten post.
        if (stray := _STRAY_END.search(self.shown, left, right)) and _WORDS_GO_ON.match(self.shown, right):
            right = stray.start()
        if (stray := _STRAY_START.match(self.shown, left, right)) and self.shown[:left].rstrip(" ")[-1:].isalnum():
            left = stray.end()
        return left, max(left, right)

    def _is_within_word(self, at: int) -> bool:
        pair = self.shown[max(at - 1, 0) : at + 1]
        return len(pair) == 2 and pair.isalnum() and not HAN.search(pair)

    def widen(self, span: Span) -> Span:
        """Take in the punctuation that closes some words, and the quotation marks around them."""
        start, end = span
        if start < end and self.shown[end - 1] != self.text[end - 1]:  # an entity
            end = self.text.find(";", end) + 1 or end
        while end < len(self.text) and self.text[end] in _CLOSING:
            end += 1
        while self.text[end - 1] == " ":
            end -= 1
        is_enclosed = start > 0 and self.text[end : end + 1] == _OPENING.get(self.text[start - 1])
        return start - is_enclosed, end + is_enclosed


def _list_stretches(marked: NDArray[np.bool_]) -> list[list[int]]:
    stretches: list[list[int]] = np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2).tolist()
    return stretches


def _cover(size: int, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.bool_]:
    return np.cumsum(np.bincount(starts, minlength=size + 1) - np.bincount(ends, minlength=size + 1))[:size] > 0


def _link(size: int, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Mark the bytes that stood before their next in a forgotten post, which two matches that only touch did not."""
    return _cover(size, starts, ends - 1)


@dataclass
class Cutter:
    """Reads the posts of one thread in their order. `near` says that a forgotten member wrote in it."""

    fingerprints: Fingerprints
    near: bool = False
    is_forgotten: Callable[[str], bool] = lambda _name: False
    _unspelled: list[str] = field(default_factory=list)
    _said: bytearray = field(default_factory=bytearray)

    def may_cut(self, text: str, *, is_holder: bool = True) -> bool:
        """Tell quickly whether a post, or several joined, can hold a quotation. See `Fingerprints.find_holders`."""
        if self.near or (is_holder and self._has_known_words(text)):
            return True
        return any(self.is_forgotten(mark.name) for mark in find_marks(text, self.is_forgotten) if mark.name)

    def _has_known_words(self, text: str) -> bool:
        grades, has_telling_clause = self.fingerprints.grade_text(text)
        if has_telling_clause or len(grades) > FEWEST_FAR_BYTES - RUN_BYTES or Grade.TELLING in grades.tolist():
            return True
        return bool(len(grades) and (may_quote(text) or find_inverted_commas(text)))

    def cut(self, text: str, time: datetime | None = None, filler: str = "") -> str:
        """Give the next post without its quotations of forgotten words, or with `filler` in the place of each."""
        if self.may_cut(text):
            passage = Passage(text, self.is_forgotten)
            spans = [*self._find_marked(passage), *(paste.span for paste in self.find_pastes(passage, time))]
            if spans:
                text = _fill(text, spans, filler) if filler else remove_spans(text, spans, passage.marks)
        self.note(text)
        return text

    def note(self, text: str) -> None:
        """Remember a post that stays, as later ones that repeat its words quote it and nobody else."""
        self._unspelled.append(text)

    def _was_said(self, letters: bytes) -> bool:
        while self._unspelled:
            self._said += b" ".join([b"", *map(spell, list_own_parts(self._unspelled.pop()))])
        return letters in self._said

    def find_pastes(self, passage: Passage, time: datetime | None) -> Iterator[Paste]:
        """Find the runs that are too unusual to have been written twice, unless the post is the older."""
        hashes, starts, ends = passage.hash_all(self.fingerprints.salt)
        at, records = self.fingerprints.look_up(hashes)
        fit = (records["grade"] > Grade.COMMON) & (time is None or records["since"] <= count_seconds(time))
        at, telling = at[fit], records["grade"][fit] == Grade.TELLING
        if not len(at):
            return
        telling &= ends[at] - starts[at] >= SHORTEST_TELLING_BYTES
        commas, pauses = find_inverted_commas(passage.shown), set(accumulate(map(len, passage.clauses), initial=0))
        for start, last in _list_stretches(_link(len(passage.letters), starts[at], ends[at])):
            end = last + 1
            own, (left, right) = (starts[at] >= start) & (ends[at] <= end), passage.find_words(start, end)
            is_near = self.near or any(opens < left and right < closes for opens, closes in commas)
            letters, stands_apart = spell(words := passage.shown[left:right]), {start, end} <= pauses
            is_telling = bool(telling[own].any()) and (is_near or stands_apart or end - start >= FEWEST_TELLING_BYTES)
            is_long = end - start >= (RUN_BYTES if is_near else FEWEST_FAR_BYTES)
            is_rare = is_telling or (is_long and measure_rarity(words) >= (NEAR_RARITY if is_near else FAR_RARITY))
            if letters and is_rare and not self._was_said(letters):
                yield Paste(passage.widen((left, right)), letters, hashes[at[own]], is_telling)

    def _find_marked(self, passage: Passage) -> Iterator[Span]:
        """Find the marked sentences that are mostly forgotten words, or are given as a forgotten member's."""
        if not passage.marks:
            return
        hashes, starts, ends = passage.hash_all(self.fingerprints.salt)
        at, records = self.fingerprints.look_up(hashes)
        known = _cover(len(passage.letters), starts[at], ends[at])
        linked = _link(len(passage.letters), starts[at], ends[at])
        telling = starts[at[records["grade"] == Grade.TELLING]]
        firsts = {passage.find_range(mark.words)[0] for mark in passage.marks}
        for span, kind, name in _list_marked_sentences(passage):
            start, end = passage.find_range(span)
            if start == end or self._was_said(passage.letters[start:end]):
                continue
            if kind == "heading" and start not in firsts and not linked[start - 1]:
                continue  # the quotation has ended
            is_named = name is not None and self.is_forgotten(name)
            is_sure = self.near or is_named or ((telling >= start) & (telling < end)).any()
            if not is_sure and end - start >= RUN_BYTES:  # "The dealer said:" is a heading too
                is_sure = kind == "block" or measure_rarity(passage.shown[slice(*span)]) >= NEAR_RARITY
            if kind == "block" and (is_named or (is_sure and known[start:end].mean() >= QUOTED_SHARE)):
                yield span
            elif is_sure and known[start:end].mean() >= QUOTED_SHARE:
                stretches = (passage.find_words(start + a, start + b) for a, b in _list_stretches(known[start:end]))
                yield from (passage.widen((left, right)) for left, right in stretches if left < right)


def _list_marked_sentences(passage: Passage) -> Iterator[tuple[Span, str, str | None]]:
    """Give each marked sentence with the kind of its innermost block, and the name that it is given under."""
    kinds: list[tuple[str, str | None] | None] = [None] * len(passage.text)
    for mark in passage.marks:
        start, end = mark.words
        outer = kinds[start] if start < end else None
        # A block takes the name of a heading that stands right before it.
        inherited = outer[1] if outer and outer[0] == "heading" else None
        kind = "block" if outer and outer[0] == "block" else mark.kind
        kinds[start:end] = [(kind, mark.name or inherited)] * (end - start)
    for start, end in (span for mark in passage.marks for span in mark.frame):
        kinds[start:end] = [None] * (end - start)
    edges = [0, *(at for at in range(1, len(kinds)) if kinds[at] != kinds[at - 1]), len(kinds)]
    for start, end in pairwise(edges):
        if marked := kinds[start]:
            for left, right in split_sentences(passage.shown[start:end]):
                first = next(at for at in range(start + left, start + right) if passage.shown[at] not in "> ＞")
                yield (first, start + right), *marked


def list_marked_sentences(text: str) -> list[str]:
    """List the sentences that a post marks as quoted."""
    passage = Passage(text)
    return [passage.shown[slice(*span)] for span, _, _ in _list_marked_sentences(passage)] if passage.marks else []


def _fill(text: str, spans: Sequence[Span], filler: str) -> str:
    for start, end in reversed(_list_stretches(_cover(len(text), *np.array(spans).T))):
        text = text[:start] + filler + text[end:]
    return text
