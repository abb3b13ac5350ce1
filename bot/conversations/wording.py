"""Wording files that hold each line in both languages, with the operator's overlay of them."""

import re
from pathlib import Path
from typing import get_args

from actions.wording import Wording
from core.errors import CarloreError
from core.files import load_mapping
from core.language import Language


def load_paired_wording(file: str, home: Path | None) -> Wording:
    """Load the lines, and refuse now an operator's line that would fail in a chat."""
    ours, lines = load_mapping(file, None), load_mapping(file, home)
    for name, versions in lines.items():
        if name not in ours:
            raise CarloreError(f"{file}: there is no line named {name!r}.")
        blanks = {blank: blank for blank in re.findall(r"\{(\w+)\}", ours[name]["en"])}
        try:
            valid = all(versions[language].format(**blanks).strip() for language in get_args(Language))
        except (AttributeError, LookupError, TypeError, ValueError):
            valid = False
        if not valid:
            raise CarloreError(f"{file}: {name!r} needs an `en` and a `zh` text, with no braces of their own.")
    return Wording({each: {name: versions[each] for name, versions in lines.items()} for each in get_args(Language)})
