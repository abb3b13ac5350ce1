"""Mends the slips in a question's parts, symptoms and conditions. A wrong correction costs more than none."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ahocorasick_rs import AhoCorasick
from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.cars.everyday import CHINESE_CORPUS_SIZE
from core.cars.scanning import blur_sound
from core.files import load_lines
from core.language import HAN
from core.text.dictionaries import count_chinese, list_everyday_words, list_readings, rate_english, read_names_aloud
from core.text.lexicon import Lexicon, Mention
from core.text.words import cut_words

SLOT_KINDS = ("part", "symptom", "condition", "repair")

SHORTEST_WORD, LONGEST_WORD = 4, 20  # letters: a shorter word is one slip from too many, and from abbreviations
TWO_SLIPS = 10  # letters, from which a word may have two slips
# On the Zipf scale. The commonest misspellings, such as "guage", reach the upper bound; jargon begins at the lower.
RARE_WORD, REAL_WORD = 1.5, 2.4
RIVAL_LEAD = 1.0  # on that scale: how much commoner a car's word is in a question than in general text
NEAR = 30  # characters to each side of a word, which hold any name that it is part of
KEPT_WORDS = 4096

# Model-written car talk, which tells how often owners use a name, and which pairs of characters are no slip.
CAR_TALK = ("outcome/open", "outcome/solved", "urgency/other", "urgency/stop", "conduct/fine", "subject/cars")
# Against jieba's counts: any name weighs as a rare word does, and each use in the car talk adds to it.
NAME_COUNT, USE_COUNT = 200, 200
SLIP = 8e-4  # the odds of a wrong character against the right one
DOUBT = 0.1  # of those odds, for each sign against a slip, such as a sound that is only nearly the same
SHORT_NAME = 0.2  # of those odds, for a name of two characters, which many chance neighbours sound like
FEW_NAMES = 2  # a character of more names makes another part, as 扶 does in 手扶箱
REACH = 4  # characters to each side of a name, in which other words compete for its characters
LONGEST_NAME = 8

_WORD = re.compile(rf"(?<![a-z0-9'’/@_])[a-z]{{{SHORTEST_WORD},{LONGEST_WORD}}}(?![a-z0-9'’/@_]|\.[a-z])")
_HAN_RUN = re.compile(f"{HAN.pattern}{{2,}}")
_LINK = re.compile(r" (?:(?:are|is|were|was|keeps?|feels?|still|started|very|really) )*")
_ENDING = re.compile(r"(?:s|ed|er|y|al|ness)$")
_DOUBLES = re.compile(r"^[^aeiou]*[aeiou][^aeiouwxy]$")  # its last letter before an ending: snap, snapped
# Spellings of one English sound, in the order in which they are rewritten.
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in {
        r"ph": "f",
        r"c(?=[eiy])": "s",
        r"ck|c(?!h)|q": "k",
        r"(?<=[^aeiouy])(?:le|[aeo]l)(?=s?$)": "L",
        r"(?<=[^aeiouy])[aeo]r(?=s?$)": "R",
        r"a[iy]|a(?=[^aeiouy]e[sd]?$|[^aeiouy]ing$)": "A",
        r"oa|o(?=[^aeiouy]e[sd]?$|[^aeiouy]ing$)": "O",
        r"ee": "E",
        r"(.)\1": r"\1",
        r"(?<=[AO][^aeiouy])e": "",
    }.items()
]


@dataclass(frozen=True, slots=True)
class Correction:
    """A span of folded text, and what was meant by it."""

    start: int
    end: int
    meant: str


def apply_corrections(folded: str, corrections: Sequence[Correction]) -> str:
    """Put each correction in its place."""
    ends = [0, *(each.end for each in corrections)]
    pieces = (folded[end : each.start] + each.meant for end, each in zip(ends, corrections, strict=False))
    return "".join(pieces) + folded[ends[-1] :]


def _sound_out(word: str) -> set[str]:
    """Give the ways to say an English word, where "ea" sounds as in "break" or as in "squeak"."""
    ways = {word.replace("ea", "A"), word.replace("ea", "E")}
    for spelling, sound in _SOUNDS:
        ways = {spelling.sub(sound, way) for way in ways}
    return ways


def _is_derived(word: str) -> bool:
    """Tell whether a word is a real one with an ending, as "ruts" and "mildewy" are. "Snaped" is none."""
    root = _ENDING.sub("", word)
    lacks_double = word.endswith(("ed", "er")) and _DOUBLES.search(root)
    return root != word and rate_english(root) >= REAL_WORD and not lacks_double


def _is_compound(word: str) -> bool:
    cuts = range(SHORTEST_WORD, len(word) - SHORTEST_WORD + 1)
    return any(min(rate_english(word[:cut]), rate_english(word[cut:])) >= REAL_WORD for cut in cuts)


def _list_near(word: str, others: Sequence[str], slips: int) -> dict[str, int]:
    found = process.extract(word, others, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return {other: int(distance) for other, distance, _ in found}


class EnglishSpeller:
    """Mends a word that English lacks by its spelling, and a real word by its sound where its neighbours agree."""

    def __init__(self, lexicon: Lexicon, stop_words: frozenset[str]) -> None:
        self._lexicon, self._stop_words = lexicon, stop_words
        self._words = {word for name in _list_names(lexicon) if name.isascii() for word in name.split()}
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._words - stop_words):
            if len(word) >= SHORTEST_WORD and word.isalpha() and rate_english(word):
                self._by_initial[word[0]].append(word)
                for sound in _sound_out(word):
                    self._by_sound[sound].append(word)
        self._suggest = lru_cache(KEPT_WORDS)(self._list_suggestions)

    def scan(self, folded: str) -> list[Correction]:
        """List the corrections, each judged among neighbours whose misspellings are mended."""
        doubted = [(found, meant) for found in _WORD.finditer(folded) if (meant := self._suggest(found[0]))]
        has_slips = any(self._is_misspelt(found[0]) for found, _ in doubted)
        chosen = []
        for found, meant in doubted:
            near = folded[max(found.start() - NEAR, 0) : found.start()], folded[found.end() : found.end() + NEAR]
            before, after = (_WORD.sub(self._mend, side) for side in near) if has_slips else near
            if word := next((word for word in meant if self._fits(before, found[0], word, after)), None):
                chosen.append(Correction(*found.span(), word))
        return chosen

    def _mend(self, found: re.Match[str]) -> str:
        meant = self._suggest(found[0])
        return meant[0] if meant and self._is_misspelt(found[0]) else found[0]

    def _is_misspelt(self, word: str) -> bool:
        return rate_english(word) < REAL_WORD and word not in self._words

    def _list_suggestions(self, word: str) -> tuple[str, ...]:
        """List what a word may stand for, likeliest first."""
        if word in self._stop_words or word in self._lexicon.names:
            return ()
        alike = {other for sound in _sound_out(word) for other in self._by_sound.get(sound, ())} - {word}
        near = self._list_slips(word) if self._is_misspelt(word) and not _is_derived(word) else []
        return tuple(dict.fromkeys([*sorted(alike, key=lambda other: (-rate_english(other), other)), *near]))

    def _list_slips(self, word: str) -> list[str]:
        """List the names' words that are a slip or two away, unless an everyday word is likelier."""
        slips = 2 if len(word) >= TWO_SLIPS and not _is_compound(word) else 1
        near = _list_near(word, self._by_initial.get(word[0], []), slips)
        if rate_english(word) >= RARE_WORD:  # it may be jargon, unless it only swaps its letters
            near = {other: distance for other, distance in near.items() if sorted(other) == sorted(word)}
        elif len(word) == SHORTEST_WORD:
            near = {other: distance for other, distance in near.items() if set(word) <= set(other)}
        # There are few ways to drop a letter and many to add a wrong one, so the longer word is the likelier.
        ranked = sorted(near, key=lambda other: (near[other], len(other) <= len(word), -rate_english(other)))
        if not ranked:
            return []
        least, bar = near[ranked[0]], rate_english(ranked[0]) + RIVAL_LEAD
        rivals = _list_near(word, list_everyday_words(word[0]), least)
        beaten = any(rivals[other] < least or rate_english(other) > bar for other in rivals.keys() - {word, *near})
        return [] if beaten else ranked

    def _fits(self, before: str, typed: str, meant: str, after: str) -> bool:
        """Tell whether a word would name a term where it stands, and a real one whether it is surely that term."""
        start, text = len(before), before + meant + after
        mentions = self._lexicon.find(text)
        name = _find_mention(mentions, start)
        if not name or name.term.kind not in SLOT_KINDS:
            return False
        old = _find_mention(self._lexicon.find(before + typed + after), start)
        if old and old.end - old.start - len(typed) >= name.end - name.start - len(meant):
            return False
        if self._is_misspelt(typed) or name.end - name.start > len(meant):
            return True
        return name.term.kind == "part" and _is_subject(name, mentions, text)


def _find_mention(mentions: Iterable[Mention], at: int) -> Mention | None:
    return next((mention for mention in mentions if mention.start <= at < mention.end), None)


def _is_subject(part: Mention, mentions: Iterable[Mention], text: str) -> bool:
    """Tell whether a symptom follows a part, and no other part leads it as in "belt breaks"."""
    follows = False
    for other in mentions:
        if other.term.kind == "part" and other.end + 1 == part.start:
            return False
        follows |= other.term.kind == "symptom" and bool(_LINK.fullmatch(text, part.end, max(other.start, part.end)))
    return follows


def _read_aloud(character: str) -> str:
    """Give a character's usual reading."""
    return list_readings(character)[0]


def _blur(sounds: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(blur_sound, sounds))


def _list_names(lexicon: Lexicon) -> list[str]:
    return [name for name, term in lexicon.names.items() if term and term.kind in SLOT_KINDS]


class ChineseSpeller:
    """Mends a name where the text reads better with it, at the odds of its slips, than as any other words."""

    def __init__(self, lexicon: Lexicon, stop_words: frozenset[str]) -> None:
        self._lexicon, self._stop_words = lexicon, stop_words
        names = [name for name in _list_names(lexicon) if _HAN_RUN.fullmatch(name) and len(name) <= LONGEST_NAME]
        self._by_sound: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for name, syllables in zip(names, read_names_aloud(names), strict=True):
            for sounds in {_blur(syllables), _blur(map(_read_aloud, name))}:
                self._by_sound[sounds].append(name)
        labels = {term.name.say("zh") for term in lexicon.terms.values() if term.kind == "part"}
        self._by_blank: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name in filter(labels.__contains__, names):
            for place in range(1, len(name) - 1):  # another character at either end makes another part
                self._by_blank[name[:place], name[place + 1 :]].append(name)
        talk = " ".join(line for name in CAR_TALK for line in load_lines(f"examples/{name}.txt", None))
        uses = Counter(AhoCorasick(names).find_matches_as_strings(talk, overlapping=True))
        uses |= Counter(word for word in cut_words(talk) if len(word) == 2)
        self._counts = Counter(dict.fromkeys([*lexicon.names, *stop_words], NAME_COUNT))
        self._counts.update({word: USE_COUNT * count for word, count in uses.items()})
        self._pairs = {run[at : at + 2] for run in _HAN_RUN.findall(talk) for at in range(len(run) - 1)}
        self._spelling = Counter(character for name in names for character in set(name))

    def scan(self, folded: str) -> list[Correction]:
        """List the corrections, the surest of any that overlap."""
        rated = [
            (gain, Correction(run.start() + start, run.start() + start + len(name), name))
            for run in _HAN_RUN.finditer(folded)
            for start, name, odds in self._list_near_names(run[0])
            if (gain := self._weigh(run[0], start, name) + math.log(odds)) > 0
        ]
        chosen, taken = [], set[int]()
        for _, correction in sorted(rated, key=lambda each: -each[0]):
            if taken.isdisjoint(places := range(correction.start, correction.end)):
                taken.update(places)
                chosen.append(correction)
        return chosen

    def _list_near_names(self, run: str) -> Iterator[tuple[int, str, float]]:
        """List where a name is nearly spelt, with the odds of its slips."""
        sounds = _blur(map(_read_aloud, run))
        named = {at for each in self._lexicon.find(run) for at in range(each.start, each.end)}
        for start in range(len(run) - 1):
            for end in range(start + 2, min(start + LONGEST_NAME, len(run)) + 1):
                if (typed := run[start:end]) in self._lexicon.names or typed in self._stop_words:
                    continue
                for name in self._by_sound.get(sounds[start:end], ()):
                    if odds := self._rate_sounds(typed, name):
                        yield start, name, odds
                for place in range(1, len(typed) - 1):
                    for name in self._by_blank.get((typed[:place], typed[place + 1 :]), ()):
                        if named.isdisjoint(range(start, end)) and self._is_stray(typed, place):
                            yield start, name, SLIP

    def _rate_sounds(self, typed: str, name: str) -> float:
        """Give the odds that a name is typed as a text of its sound, or none if too little of it is left."""
        wrong = [at for at in range(len(name)) if typed[at] != name[at]]
        if len(wrong) == len(name) or (len(name) == 2 and typed[wrong[0]] in self._stop_words):
            return 0
        if any(self._lexicon.names.get(typed[at]) for at in wrong):  # 扶手响 is a noise, and no 扶手箱
            return 0
        doubts = sum(_read_aloud(typed[at]) != _read_aloud(name[at]) for at in wrong)
        doubts += any(typed[start : start + 2] in self._pairs for at in wrong for start in (at - 1, at) if start >= 0)
        return SLIP ** len(wrong) * DOUBT**doubts * (SHORT_NAME if len(name) == 2 else 1)

    def _is_stray(self, typed: str, place: int) -> bool:
        """Tell whether a character is foreign to cars' names, in a text that is no pair of words as 自动泊车 is."""
        is_pair = any(self._count(typed[:cut]) and self._count(typed[cut:]) for cut in range(2, len(typed) - 1))
        return self._spelling[typed[place]] <= FEW_NAMES and typed[place] not in self._stop_words and not is_pair

    def _weigh(self, run: str, start: int, name: str) -> float:
        """Give how much likelier a text reads with a name in some place, as a logarithm."""
        end = start + len(name)
        before, after = run[max(start - REACH, 0) : start], run[end : end + REACH]
        as_name = self._score(before) + math.log(self._count(name) / CHINESE_CORPUS_SIZE) + self._score(after)
        return as_name - self._score(before + run[start:end] + after)

    def _count(self, word: str) -> int:
        return count_chinese(word) + self._counts.get(word, 0)

    def _score(self, text: str) -> float:
        """Give the log-probability of the likeliest split of a text into names and dictionary words."""
        best = [0.0]
        for end in range(1, len(text) + 1):
            starts = range(max(0, end - LONGEST_NAME), end)
            counts = ((start, self._count(text[start:end]) or int(end - start == 1)) for start in starts)
            best.append(max(best[start] + math.log(count / CHINESE_CORPUS_SIZE) for start, count in counts if count))
        return best[-1]


@dataclass(frozen=True)
class Speller:
    """Finds slips in both languages. Each language's tables are made when it is first met."""

    lexicon: Lexicon
    stop_words: frozenset[str]

    @cached_property
    def _english(self) -> EnglishSpeller:
        return EnglishSpeller(self.lexicon, self.stop_words)

    @cached_property
    def _chinese(self) -> ChineseSpeller:
        return ChineseSpeller(self.lexicon, self.stop_words)

    def find(self, folded: str) -> list[Correction]:
        """List a folded text's corrections, in its order."""
        english = self._english.scan(folded) if _WORD.search(folded) else []
        chinese = self._chinese.scan(folded) if HAN.search(folded) else []
        return sorted([*english, *chinese], key=lambda correction: correction.start)
