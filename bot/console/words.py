"""The console's words, from `data/wording/console/` and the operator's `HOME/wording/console/`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import get_args

from core.errors import CarloreError
from core.files import find_bundled, load_mapping
from core.language import Language

_FOLDER = "wording/console"


@dataclass(frozen=True, slots=True)
class Words:
    """Each language's lines, named `FILE.LINE`."""

    lines: Mapping[Language, Mapping[str, str]]

    def find(self, page: str, name: str) -> str | None:
        """Give a line's full name: the page's own, a shared one, or one that names its file."""
        return next((full for full in (f"{page}.{name}", f"base.{name}", name) if full in self.lines["en"]), None)

    def say(self, language: Language, page: str, name: str, /, **values: object) -> str:
        """Fill in a line. Where `count` is 1, a line named `NAME_one` comes first."""
        lines, full, count = self.lines[language], self.find(page, name) or f"{page}.{name}", values.get("count")
        singular = lines.get(f"{full}_one") if count == 1 else None
        return (singular or lines[full]).format_map(values | {"count": f"{count:,}"} if type(count) is int else values)


def load_words(home: Path | None) -> Words:
    """Load every page's lines, and refuse now an operator's line that would fail on a page."""
    lines: dict[Language, dict[str, str]] = {language: {} for language in get_args(Language)}
    for path in sorted(find_bundled(f"data/{_FOLDER}").glob("*.yml")):
        file = f"{_FOLDER}/{path.name}"
        ours, theirs = load_mapping(file, None), load_mapping(file, home)
        for heading, own in theirs.items():
            if heading not in lines or not isinstance(own, dict):
                raise CarloreError(f"{file}: lines go under `en:` or `zh:`, which {heading!r} is not the heading of.")
            for name, line in own.items():
                original = ours[heading].get(name)
                if line != original and not (original and _fits(line, original)):
                    raise CarloreError(f"{file}: {name!r} must be one of Carlore's lines, with no other braces.")
        for language, named in lines.items():
            named.update({f"{path.stem}.{name}": line for name, line in (ours[language] | theirs[language]).items()})
    return Words(lines)


def _fits(line: object, original: str) -> bool:
    try:
        return isinstance(line, str) and _list_blanks(line) <= _list_blanks(original)
    except ValueError:
        return False


def _list_blanks(line: str) -> set[tuple[str | None, ...]]:
    return {parts[1:] for parts in Formatter().parse(line) if parts[1] is not None}
