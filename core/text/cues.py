"""Cue phrases: how members say that a repair worked, that a part is fine, that they want steps."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.errors import CarloreError
from core.files import load_lines, load_mapping
from core.text.words import fold

Cues = dict[str, re.Pattern[str]]

_ONE_NUMBER = r"(?:\d+(?:[.,]\d+)*+(?:[万千]\d?|\s?k(?!m)|w)?|[一二两三四五六七八九十][一二两三四五六七八九十百千万]*+)"
_NUMBER = rf"(?<![\d.一二两三四五六七八九十]){_ONE_NUMBER}(?:\s?(?:[-~–—到至]|to)\s?[$£€]?{_ONE_NUMBER})?"


@dataclass(frozen=True, slots=True)
class Measure:
    """A kind of value: how it is asked for, and how it is given in each unit."""

    asked: re.Pattern[str]
    given: tuple[re.Pattern[str], ...]
    offered: bool  # a question may list the values to choose from


def _compile_coarse(home: Path | None) -> re.Pattern[str]:
    words = [re.escape(fold(line)).replace(r"\*", "[a-z]*") for line in load_lines("lexicon/coarse.txt", home)]
    latin = "|".join(filter(str.isascii, words))  # under one test of the word's start, which is several times as quick
    return re.compile("|".join([f"(?<![a-z])(?:{latin})(?![a-z])", *(word for word in words if not word.isascii())]))


def compile_cues(lists: Mapping[str, Any], file: str) -> Cues:
    """Compile each list of a file into one pattern, where a word boundary ignores Chinese characters."""
    cues = {}
    for name, patterns in lists.items():
        try:
            cues[name] = re.compile("|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)", re.ASCII)
        except (re.error, TypeError) as error:
            raise CarloreError(f"{file}: {name!r} must be a list of regular expressions: {error}.") from error
    return cues


def load_measures(home: Path | None = None) -> dict[str, Measure]:
    """Load the kinds of value that answer a question of fact."""
    measures = {}
    for name, entry in load_mapping("lexicon/values.yml", home).items():
        try:
            given = tuple(re.compile(pattern.replace("NUMBER", _NUMBER), re.ASCII) for pattern in entry["given"])
            measures[name] = Measure(re.compile(entry["asked"], re.ASCII), given, bool(entry.get("offered")))
        except (re.error, TypeError, KeyError, AttributeError) as error:
            raise CarloreError(f"lexicon/values.yml: {name!r} needs patterns `asked` and `given`: {error}.") from error
    return measures


def load_cues(home: Path | None = None) -> Cues:
    """Load the lexicon's cues, and its coarse words as one more."""
    return {"coarse": _compile_coarse(home)} | compile_cues(load_mapping("lexicon/cues.yml", home), "lexicon/cues.yml")
