"""The words around a name that show whether it means a car."""

import re
from dataclasses import dataclass, fields
from pathlib import Path

from core.errors import CarloreError
from core.files import load_mapping

CUES = "cars/cues.yml"
# No cue that stands before a name is longer.
LOOK_BACK = 24


@dataclass(frozen=True, slots=True)
class Cues:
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


def load_cues(home: Path | None) -> Cues:
    """Compile the cue lists, where a list of the operator's replaces ours."""
    lists = load_mapping(CUES, home)
    patterns = {}
    for name in (field.name for field in fields(Cues)):
        if not isinstance(lists[name], list):
            raise CarloreError(f"{CUES}: `{name}` must be a list of patterns.")
        either = "|".join(f"(?:{pattern})" for pattern in lists[name]) or "(?!)"
        try:
            # With ASCII rules, \b also falls between a Latin letter and a Chinese character.
            patterns[name] = re.compile(rf"(?:{either})\Z" if name.endswith("_before") else either, re.ASCII)
        except re.error as error:
            raise CarloreError(f"{CUES}: a pattern of `{name}` is broken: {error.msg}.") from error
    return Cues(**patterns)


def is_after(cue: re.Pattern[str], text: str, start: int) -> bool:
    """Tell whether a cue ends just where a name starts."""
    return bool(cue.search(text, max(0, start - LOOK_BACK), start))
