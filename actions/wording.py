"""The words of the bot, its channels and the console, from `data/wording/` and the operator's `HOME/wording/`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import Any

from core.errors import CarloreError
from core.files import load_mapping
from core.language import LANGUAGES, Language

_CUES = (
    "own_question",
    "guess",
    "helpful",
    "experts",
    "against",
    "and_then",
    "this_car",
)


@dataclass(frozen=True, slots=True)
class Wording:
    """Each language's lines, by name."""

    lines: Mapping[Language, Mapping[str, str]]

    def say(self, language: Language, name: str, /, **values: object) -> str:
        """Fill in a line. Where `count` is 1, a line named `NAME_one` comes first."""
        lines = self.lines[language]
        singular = lines.get(f"{name}_one") if values.get("count") == 1 else None
        return (singular or lines[name]).format(**{key: str(value) for key, value in values.items()})


@dataclass(frozen=True, slots=True)
class Phrases:
    """What users type that the parser has no use for."""

    ordinals: Mapping[int, re.Pattern[str]]
    neutral_words: frozenset[str]
    short_replies: Mapping[str, Sequence[str]]
    own_question: re.Pattern[str]
    guess: re.Pattern[str]
    helpful: re.Pattern[str]
    experts: re.Pattern[str]
    against: re.Pattern[str]
    and_then: re.Pattern[str]
    this_car: re.Pattern[str]


def load_wording(home: Path | None, name: str | None = None, *, check_blanks: bool = True) -> Wording:
    """Load the bot's own lines or those of `wording/NAME.yml`, and refuse now an operator's line that would fail.

    Lines that a browser fills in need no `check_blanks`, as it leaves an unknown blank alone.
    """
    lines = {}
    for language in LANGUAGES:
        file = f"wording/{name or language}.yml"
        bundled = load_mapping(file, None)
        ours, theirs = (_pick_language(file, each, bundled, language) for each in (bundled, load_mapping(file, home)))
        for key, line in theirs.items():
            originals = [ours[each] for each in (key, str(key).removesuffix("_one")) if each in ours]
            if not originals:
                raise CarloreError(f"{file}: there is no line named {key!r}.")
            known = set().union(*map(_list_blanks, originals))
            if not isinstance(line, str) or (check_blanks and not _fits(line, known)):
                braces = " ".join(sorted(known)) or "none"
                raise CarloreError(f"{file}: {key!r} must be text, with no braces but {braces}.")
        lines[language] = ours | theirs
    return Wording(lines)


def _pick_language(file: str, content: dict[str, Any], bundled: dict[str, Any], language: Language) -> dict[str, Any]:
    """Take one language's lines. A file is all in one language, has a heading for each, or has both under each name."""
    if bundled.keys() == set(LANGUAGES):
        for heading, own in content.items():
            if heading not in LANGUAGES or not isinstance(own, dict):
                raise CarloreError(f"{file}: lines go under `en:` or `zh:`, which {heading!r} is not the heading of.")
        return dict(content[language])
    if all(isinstance(versions, dict) for versions in bundled.values()):
        for name, versions in content.items():
            if not (isinstance(versions, dict) and str(versions.get(language) or "").strip()):
                raise CarloreError(f"{file}: {name!r} needs an `en` and a `zh` text.")
        return {name: versions[language] for name, versions in content.items()}
    return content


def _fits(line: str, blanks: set[str]) -> bool:
    try:
        return _list_blanks(line) <= blanks
    except ValueError:
        return False


def _list_blanks(line: str) -> set[str]:
    blanks = (parts[1:] for parts in Formatter().parse(line) if parts[1] is not None)
    return {f"{{{name}{spec}{conversion or ''}}}" for name, spec, conversion in blanks}


def load_phrases(home: Path | None) -> Phrases:
    """Load the ordinals, the words that belong to neither language, and the cues of follow-ups."""
    phrases = load_mapping("wording/phrases.yml", home)
    try:
        ordinals = {int(place): re.compile(pattern, re.ASCII) for place, pattern in phrases["ordinals"].items()}
        cues = {name: re.compile("|".join(phrases[name]), re.ASCII) for name in _CUES}
        neutral = frozenset(str(word).lower() for word in phrases["neutral_words"])
        replies = {key: tuple(map(str, words)) for key, words in phrases["short_replies"].items()}
        return Phrases(ordinals, neutral, replies, **cues)
    except (AttributeError, TypeError, ValueError, re.error) as error:
        raise CarloreError(f"wording/phrases.yml does not have the form of Carlore's own: {error}.") from error
