"""Cue phrases: how members say that a repair worked, that a part is fine, that they want steps."""

import re
from pathlib import Path

from core.errors import CarloreError
from core.files import load_mapping

Cues = dict[str, re.Pattern[str]]


def load_cues(home: Path | None = None) -> Cues:
    """Compile each list of `lexicon/cues.yml` into one pattern, where a word boundary ignores Chinese characters."""
    cues = {}
    for name, patterns in load_mapping("lexicon/cues.yml", home).items():
        try:
            cues[name] = re.compile("|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)", re.ASCII)
        except (re.error, TypeError) as error:
            raise CarloreError(f"lexicon/cues.yml: {name!r} must be a list of regular expressions: {error}.") from error
    return cues
