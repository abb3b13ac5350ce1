"""Reading the catalogue files: ours, and the operator's overlay."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Literal

from core.cars.spelling import spell
from core.errors import CarloreError
from core.files import list_layers, read_text

CATALOGUE = "cars/catalogue.txt"
# The longest run of trim names in our own catalogue is about a hundred.
MOST_EXPANSIONS = 1000

_CHOICES = re.compile(r"\{([^{}]*)\}")
_COMMA = re.compile(r"[,，、](?![^{}]*\})")
_HEADING = re.compile(r"(brand|maker)\s*[:：]", re.IGNORECASE)

Mark = Literal["", "!", "?"]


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
