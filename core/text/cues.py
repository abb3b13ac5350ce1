"""Cue phrases: how members say that a repair worked, that a part is fine, that they want steps."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from core.errors import CarloreError
from core.files import load_lines, load_mapping
from core.text.folding import fold

Cues = dict[str, re.Pattern[str]]


def _compile_coarse(home: Path | None) -> re.Pattern[str]:
    words = (re.escape(fold(line)).replace(r"\*", "[a-z]*") for line in load_lines("lexicon/coarse.txt", home))
    return re.compile("|".join(f"(?<![a-z]){word}(?![a-z])" if word.isascii() else word for word in words))


def compile_cues(lists: Mapping[str, Any], file: str) -> Cues:
    """Compile each list of a file into one pattern, where a word boundary ignores Chinese characters."""
    cues = {}
    for name, patterns in lists.items():
        try:
            cues[name] = re.compile("|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)", re.ASCII)
        except (re.error, TypeError) as error:
            raise CarloreError(f"{file}: {name!r} must be a list of regular expressions: {error}.") from error
    return cues


def load_cues(home: Path | None = None) -> Cues:
    """Load the lexicon's cues, and its coarse words as one more."""
    return {"coarse": _compile_coarse(home)} | compile_cues(load_mapping("lexicon/cues.yml", home), "lexicon/cues.yml")
