"""The words around a number or a code, which tell a personal detail from a part's number."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import phonenumbers

from core.errors import CarloreError
from core.files import load_lines, load_mapping, read_text
from core.language import HAN
from core.text.lexicon import Lexicon
from core.text.words import fold
from core.threads import make_id

FILE = "importing/privacy.yml"
REACH = 48  # characters on either side of a detail in which its cue may stand

# People dodge a forum's own filters with full-width, circled or Chinese digits. One character maps to one,
# so that a match in the plain text is a span of the original.
PLAIN = (
    {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "\u3000\u00a0\u2009\u202f\u200b"), " ")
    | dict.fromkeys(map(ord, "‐‑‒–—−"), "-")
)
_DIGIT_SPELLINGS = ("〇一二三四五六七八九", "零壹贰叁肆伍陆柒捌玖", "⓪①②③④⑤⑥⑦⑧⑨", "零幺")
DIGITS = {ord(digit): str(value) for spelling in _DIGIT_SPELLINGS for value, digit in enumerate(spelling)}

START, END = r"(?<![a-z0-9])", r"(?![a-z0-9])"

_MARK = r"[ \t\n:#=.,(【\[~\u2190-\u2bff\ufe0f\U0001f300-\U0001faff-]"  # punctuation, arrows and emoji
_ODD = re.compile(f"[{''.join(map(chr, PLAIN))}]")
_SENTENCE_END = re.compile(r"[。!?;\n]|\. ")
_BESIDE = r"[ :#=(\[\"'-]{0,4}"  # what parts a name from its number
# An earlier number of a list: the "17137640514, " of "tank 17137640514, 17137640515".
_LISTED = re.compile(r"(?:(?<![a-z0-9])[a-z]{0,3}\d[a-z0-9-]{5,16} ?(?:[,/、&和或]|and|or)? ?){1,4}\Z")
_IN_LINK = re.compile(r"(?://|www\.)[!-~]*\Z|[!-~][=&?/|][!-~]*[=/|]\Z")
_LINK_REACH = 300


def _lower(text: str) -> str:
    """Lower the case of Latin letters alone, which keeps the length."""
    return text.encode(errors="replace").lower().decode()


def _join_words(entries: list[str]) -> str:
    """Match any of some words, the longest first, and a Latin one only as a whole word."""
    spelled = (
        # The first letter leads, so that the search can skip to it.
        re.escape(word[0])
        + ("(?<![a-z].)" if word[0].isascii() else "")
        + re.escape(word[1:])
        + ("(?![a-z])" if word.isascii() and word[-1].isalpha() else "")
        for word in sorted(filter(None, entries), key=len, reverse=True)
    )
    return f"(?:{'|'.join(spelled) or '(?!)'})"


class PrivacyWords:
    """A home's lists of cue words, its names of parts, and the `everyday` words that are nobody's name."""

    def __init__(self, home: Path | None, lexicon: Lexicon) -> None:
        lists = load_mapping(FILE, home)
        if not all(isinstance(entries, list) for entries in lists.values()):
            raise CarloreError(f"Each key in {home}/{FILE} must have a list of words.")
        self.lists = {name: [_lower(str(entry)) for entry in entries] for name, entries in lists.items()}
        self.lexicon = lexicon
        self.everyday = frozenset(word for line in load_lines("lexicon/stop_words.txt", home) for word in line.split())
        self._patterns: dict[str, re.Pattern[str]] = {}
        self._joined = {name: _join_words(entries) for name, entries in self.lists.items()}
        self._joined["gap"] = rf"(?:{_MARK}|{self._joined['fillers']}){{0,8}}"

    @cached_property
    def version(self) -> str:
        """A hash of all that decides what is masked: the words, this package and the telephone library."""
        code = (read_text(path) for path in sorted(Path(__file__).parent.glob("*.py")))
        names = (f"{name} {term and term.kind}" for name, term in self.lexicon.names.items())
        return make_id(repr(self.lists), *sorted(self.everyday), "\n".join(names), *code, phonenumbers.__version__)

    def compile(self, template: str) -> re.Pattern[str]:
        """Compile a pattern in which `<name>` is any word of that list, and `<gap>` what follows a cue."""
        if template not in self._patterns:
            pattern = re.sub(r"<([a-z_]+)>", lambda name: self._joined[name[1]], template)
            self._patterns[template] = re.compile(pattern, re.ASCII)
        return self._patterns[template]


class Context:
    """A text in plain characters, as it was `cased` and in `lower` case. Each has the original's offsets."""

    def __init__(self, text: str, words: PrivacyWords) -> None:
        self.words = words
        self.cased = text if text.isascii() else _ODD.sub(lambda odd: PLAIN[ord(odd[0])], text)
        self.lower = _lower(self.cased)

    def find(self, template: str) -> Iterator[re.Match[str]]:
        """Find a pattern throughout the text."""
        return self.words.compile(template).finditer(self.lower)

    def follows(self, template: str, start: int) -> bool:
        """Tell whether a pattern ends just where something starts."""
        return bool(self.words.compile(rf"(?:{template})\Z").search(self.lower, max(start - REACH, 0), start))

    def precedes(self, template: str, end: int) -> bool:
        """Tell whether a pattern starts just where something ends."""
        return bool(self.words.compile(template).match(self.lower, end, end + REACH))

    def is_near(self, template: str, start: int, end: int) -> bool:
        """Tell whether a pattern stands close by, in the same sentence."""
        before = _SENTENCE_END.split(self.lower[max(start - REACH, 0) : start])[-1]
        after = _SENTENCE_END.split(self.lower[end : end + REACH])[0]
        return bool(self.words.compile(template).search(self.words.compile("<decoys>").sub(" ", f"{before} {after}")))

    def is_chinese(self, start: int, end: int) -> bool:
        """Tell whether something stands in Chinese text."""
        return bool(HAN.search(self.lower, max(start - REACH, 0), end + REACH))

    def is_in_link(self, start: int) -> bool:
        """Tell whether something is a piece of a web address, where numbers name pages and goods."""
        return bool(_IN_LINK.search(self.lower[max(start - _LINK_REACH, 0) : start].rpartition(" ")[2][-2 * REACH :]))

    def is_term(self, text: str) -> bool:
        """Tell whether a text has a word of the lexicon, such as PCV."""
        return bool(self.words.lexicon.find(text))

    def is_labelled(self, start: int) -> bool:
        """Tell whether a number, or the list that it ends, follows words such as "part number"."""
        return any(self.follows("(?:<part>|<reference>)s?<gap>", at) for at in (start, self._open_list(start)))

    def is_beside_part(self, start: int, end: int) -> bool:
        """Tell whether a number stands right beside the name of a part, or after that of its maker."""
        start = self._open_list(start)
        if self.follows(f"<makers>的?{_BESIDE}", start):
            return True
        before, after = fold(self.lower[max(start - REACH, 0) : start]), fold(self.lower[end : end + REACH])
        before = self.words.compile(rf",? ?<naming>?{_BESIDE}\Z").sub("", before, count=1)
        after = self.words.compile(rf"\)? ?<naming>?{_BESIDE}").sub("", after, count=1)
        find = self.words.lexicon.find
        return (
            any(mention.term.is_fix and mention.end == len(before) for mention in find(before))
            or any(mention.term.kind == "part" and not mention.start for mention in find(after))
            or bool(self.words.compile(r"<part_nouns>s?\Z").search(before))
            or bool(self.words.compile("<part_nouns>").match(after))
        )

    def is_near_part(self, start: int, end: int) -> bool:
        """Tell whether the words close by speak of a part, a fault or a maker."""
        around = self.lower[max(start - REACH, 0) : end + REACH]
        return self.is_term(around) or bool(self.words.compile("<makers>|<part>|<part_nouns>").search(around))

    def _open_list(self, start: int) -> int:
        earlier = _LISTED.search(self.lower, max(start - 2 * REACH, 0), start)
        return earlier.start() if earlier else start
