"""The bot's words, from `data/wording/` and the operator's `HOME/wording/`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import get_args

from core.errors import CarloreError
from core.files import load_mapping
from core.language import Language

_CUES = (
    "detail",
    "own_question",
    "what_about",
    "tried",
    "ever_since",
    "in_vain",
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

    def say(self, language: Language, name: str, **values: object) -> str:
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
    detail: re.Pattern[str]
    own_question: re.Pattern[str]
    what_about: re.Pattern[str]
    tried: re.Pattern[str]
    ever_since: re.Pattern[str]
    in_vain: re.Pattern[str]
    guess: re.Pattern[str]
    helpful: re.Pattern[str]
    experts: re.Pattern[str]
    against: re.Pattern[str]
    and_then: re.Pattern[str]
    this_car: re.Pattern[str]


def load_wording(home: Path | None) -> Wording:
    """Load the lines, and refuse now an operator's line that would fail in a conversation."""
    return Wording({language: _load_lines(f"wording/{language}.yml", home) for language in get_args(Language)})


def _load_lines(file: str, home: Path | None) -> dict[str, str]:
    ours, lines = load_mapping(file, None), load_mapping(file, home)
    for name, line in lines.items():
        original = ours.get(str(name).removesuffix("_one"))
        if original is None:
            raise CarloreError(f"{file}: there is no line named {name!r}.")
        known = _list_blanks(original)
        try:
            valid = isinstance(line, str) and _list_blanks(line) <= known
        except ValueError:
            valid = False
        if not valid:
            raise CarloreError(
                f"{file}: {name!r} must be text, with no braces but {' '.join(sorted(known)) or 'none'}."
            )
    return lines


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
