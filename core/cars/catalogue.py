"""The catalogue files and their cues, ours and the operator's, and the one spelling that names are compared in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from pathlib import Path
from typing import Literal

from core.errors import CarloreError
from core.files import list_layers, load_mapping, read_text
from core.text.words import fold

CATALOGUE, CUES = "cars/catalogue.txt", "cars/cues.yml"
MOST_EXPANSIONS = 1000  # the longest run of trim names in our own catalogue is about a hundred
LOOK_BACK = 24  # characters: no cue that stands before a name is longer

Mark = Literal["", "!", "?"]

SEPARATORS = " \t-_.·•・‐–—"
_SEPARATOR = re.compile(f"[{re.escape(SEPARATORS)}]")
_PIECE = re.compile(rf"[a-z]+|[0-9]+|[^a-z0-9{re.escape(SEPARATORS)}]+")
_BRACKETED = re.compile(r"[(（][^()（）]*[)）]")
_LONE_DIGIT = re.compile(r"(?<![a-z0-9])[2-9](?![a-z0-9])")

_CHOICES = re.compile(r"\{([^{}]*)\}")
_COMMA = re.compile(r"[,，、](?![^{}]*\})")
_HEADING = re.compile(r"(brand|maker)\s*[:：]", re.IGNORECASE)


def squeeze(folded: str) -> str:
    """Drop the separators, so that `cr-v`, `cr v` and `crv` are one spelling."""
    return _SEPARATOR.sub("", folded)


@lru_cache(maxsize=1024)
def fold_name(name: str) -> str:
    """Fold a name. Loading meets the same few names many times in a row."""
    return fold(name)


@lru_cache(maxsize=1024)
def spell(name: str) -> str:
    """Give the folded, squeezed spelling of a name."""
    return squeeze(fold_name(name))


def list_places(folded: str) -> list[int]:
    """List where each character of the squeezed text stands in the text itself."""
    return [place for place, character in enumerate(folded) if character not in SEPARATORS]


def split_pieces(folded: str) -> list[str]:
    """Split at separators, and where letters, digits and Chinese meet."""
    return _PIECE.findall(folded)


def find_breaks(folded: str) -> set[int]:
    """Find the places in a name's spelling where a writer may put a separator."""
    return set(accumulate(map(len, split_pieces(folded))))


def drop_brackets(name: str) -> str:
    """Drop notes such as (进口), which tell where a car was built and not which car it is."""
    return " ".join(_BRACKETED.sub(" ", name).split())


def write_numerals(folded: str) -> str:
    """Write a lone digit as Chinese does: 3系 becomes 三系."""
    return _LONE_DIGIT.sub(lambda digit: "零一二三四五六七八九"[int(digit[0])], folded)


def is_latin(character: str) -> bool:
    """Tell whether a character is an ASCII letter or digit, between two of which no word ends."""
    return character.isascii() and character.isalnum()


def join_names(brand: str, model: str) -> str:
    """Put a brand before a model, with a space unless Chinese makes it needless."""
    return f"{brand} {model}" if brand[-1].isascii() else brand + model


def drop_prefix(name: str, spelling: str) -> str | None:
    """Give what follows a spelling at the start of a name, or None if the name does not start with that word."""
    for end in range(len(spelling), min(len(name), 2 * len(spelling)) + 1):
        if squeeze(name[:end].lower()) == spelling:
            splits_word = all(c.isascii() and c.isalpha() for c in name[end - 1 : end + 1]) and end < len(name)
            return None if splits_word else name[end:].lstrip(SEPARATORS)
    return None


@dataclass(frozen=True, slots=True)
class Written:
    """A name, marked `!` if on a car forum it means this car, or `?` if it needs a sign that a car is meant."""

    text: str
    mark: Mark = ""


@dataclass(frozen=True, slots=True)
class Line:
    """A brand, a maker of the brand above it, or a model of both."""

    kind: str
    en: Written
    zh: Written | None
    nicknames: tuple[Written, ...]


def _read_name(text: str) -> Written:
    text = text.strip()
    mark: Mark = "!" if text.startswith(("!", "！")) else "?" if text.startswith(("?", "？")) else ""
    return Written(text[len(mark) :].strip(), mark)


def _expand_choices(text: str) -> list[str]:
    choices = [part.split(",") if place % 2 else [part] for place, part in enumerate(_CHOICES.split(text))]
    if prod(map(len, choices)) > MOST_EXPANSIONS:
        raise ValueError(f"the braces give more than {MOST_EXPANSIONS} names")
    return ["".join(parts) for parts in product(*choices)]


def _read_line(text: str) -> Line:
    heading = _HEADING.match(text)
    fields = text[heading.end() if heading else 0 :].replace("｜", "|").split("|")
    if len(fields) > 3:
        raise ValueError("write `English name | Chinese name | nicknames`")
    english, chinese, others = [*fields, "", ""][:3]
    en, zh = _read_name(english), _read_name(chinese)
    if not spell(en.text or zh.text):
        raise ValueError("the name is missing")
    nicknames = (_read_name(name) for pattern in _COMMA.split(others) for name in _expand_choices(pattern))
    kind = heading[1].lower() if heading else "model"
    return Line(kind, en if en.text else zh, zh if zh.text else None, tuple(n for n in nicknames if n.text))


def read_catalogue(home: Path | None) -> Iterator[Line]:
    """Read our catalogue and then the operator's, naming the line of any mistake."""
    for path in list_layers(CATALOGUE, home):
        has_brand = False
        for number, text in enumerate(map(str.strip, read_text(path).splitlines()), 1):
            if not text or text.startswith("#"):
                continue
            try:
                line = _read_line(text)
            except ValueError as error:
                raise CarloreError(f"{path}, line {number}: {error}.") from error
            has_brand = has_brand or line.kind == "brand"
            if not has_brand:
                raise CarloreError(f"{path}, line {number}: a `brand:` line must come first.")
            yield line


@dataclass(frozen=True, slots=True)
class CarCues:
    """One pattern for each list in `data/cars/cues.yml`, which explains them."""

    year_before: re.Pattern[str]
    owner_before: re.Pattern[str]
    owner_after: re.Pattern[str]
    ordinary_before: re.Pattern[str]
    ordinary_after: re.Pattern[str]
    plain_words: re.Pattern[str]
    unit_after: re.Pattern[str]
    not_cars: re.Pattern[str]
    between: re.Pattern[str]
    company: re.Pattern[str]
    value_noise: re.Pattern[str]
    junk_values: re.Pattern[str]


def load_cues(home: Path | None) -> CarCues:
    """Compile the cue lists, where a list of the operator's replaces ours."""
    lists = load_mapping(CUES, home)
    patterns = {}
    for name in (field.name for field in fields(CarCues)):
        if not isinstance(lists[name], list):
            raise CarloreError(f"{CUES}: `{name}` must be a list of patterns.")
        either = "|".join(f"(?:{pattern})" for pattern in lists[name]) or "(?!)"
        try:
            # With ASCII rules, \b also falls between a Latin letter and a Chinese character.
            patterns[name] = re.compile(rf"(?:{either})\Z" if name.endswith("_before") else either, re.ASCII)
        except re.error as error:
            raise CarloreError(f"{CUES}: a pattern of `{name}` is broken: {error.msg}.") from error
    return CarCues(**patterns)


def is_after(cue: re.Pattern[str], text: str, start: int) -> bool:
    """Tell whether a cue ends just where a name starts."""
    return bool(cue.search(text, max(0, start - LOOK_BACK), start))
