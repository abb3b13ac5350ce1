"""The written lexicon: parts, symptoms, conditions, repairs, aspects and actions, under the names owners use."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ahocorasick_rs import AhoCorasick
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from core.errors import CarloreError
from core.files import load_lines, load_mapping
from core.language import Language, Name
from core.text.words import fold

KINDS = ("part", "symptom", "condition", "repair", "aspect", "action")

Compound = Literal["piece", "head"]

_EVEN_MARKS = str.maketrans("-’", " '")  # one character for one, so that offsets hold


@dataclass(frozen=True, slots=True)
class Term:
    """One concept. `lineage` is its key, then the keys of ever more general terms."""

    key: str
    kind: str
    name: Name
    lineage: tuple[str, ...]
    broad: bool = False
    safety: bool = False
    opposite: str | None = None
    neighbours: tuple[str, ...] = ()
    compound: Compound | None = None
    catch_all: bool = False
    in_words: bool = False
    per_model: bool = False
    flaw: bool = False

    @property
    def is_fix(self) -> bool:
        """Whether a member can name this term as the cause or the cure."""
        return self.kind in ("part", "repair")


@dataclass(frozen=True, slots=True)
class Mention:
    """A span of folded text that names a term. `denied` is set only on a sentence whose negation was read."""

    term: Term
    start: int
    end: int
    denied: bool = False


class Entry(BaseModel):
    """A term as a lexicon file holds it."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    zh: list[str] = Field(min_length=1)
    en: list[str] = Field(min_length=1)
    of: str | None = None
    broad: bool = False
    safety: bool = False
    opposite: str | None = None
    compound: Compound | None = None
    catch_all: bool = False
    in_words: bool = False
    per_model: bool = False
    flaw: bool = False


class Lexicon:
    """Finds terms in folded text. The leftmost longest name wins, and a decoy swallows the names inside it."""

    def __init__(self, terms: Mapping[str, Term], names: Mapping[str, Term | None]) -> None:
        self.terms, self.names = terms, names
        self._meanings = list(names.values())
        self._automaton = AhoCorasick(list(names))

    def find(self, folded: str) -> list[Mention]:
        """List the terms that a text names, in its order."""
        text = folded.translate(_EVEN_MARKS)
        hits = self._automaton.find_matches_as_indexes(text, overlapping=True)
        mentions, taken_to = [], 0
        for name, start, end in sorted(hits, key=lambda hit: (hit[1], -hit[2])):
            if start >= taken_to and not _splits_word(text, start) and not _splits_word(text, end):
                taken_to = end
                if term := self._meanings[name]:
                    mentions.append(Mention(term, start, end))
        return mentions

    def label(self, key: str, language: Language) -> str:
        """Name a term for a user. A word that the lexicon lacks is its own name."""
        return self.terms[key].name.say(language) if key in self.terms else key.removeprefix("+")

    def trace(self, key: str) -> tuple[str, ...]:
        """Give a key and its more general keys."""
        return self.terms[key].lineage if key in self.terms else (key,)

    def are_kin(self, first: str, second: str) -> bool:
        """Tell whether one term is the other, or a kind or part of it."""
        return first in self.trace(second) or second in self.trace(first)


def _splits_word(text: str, at: int) -> bool:
    pair = text[max(at - 1, 0) : at + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()


def _spell(name: str) -> set[str]:
    even = fold(name).translate(_EVEN_MARKS).strip()
    return {even, even.replace("'", "")} - {""}


def _inflect(name: str, as_verb: bool) -> Iterator[str]:
    """Give the regular English forms of a name's last word. Forms that are no words do no harm."""
    if not re.search(r"[a-z]{3}$", name):
        return
    stem = name.removesuffix("e")
    if not name.startswith("no "):  # "no brakes" is a fault, and "no brake noise" is none
        yield re.sub(r"ies$", "y", name) if name.endswith("ies") else re.sub(r"(?<![sua])s$", "", name)
    yield re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", name)) + "s"
    if as_verb:
        yield from (f"{stem}ed", f"{stem}ing", f"{name}{name[-1]}ed", f"{name}{name[-1]}ing")


def _swap_negators(name: str, groups: list[tuple[str, ...]]) -> Iterator[str]:
    """Give a name that starts with a negator under each other one of its group: "will not open" for "won't open"."""
    for group in filter(name.startswith, groups):
        for rest in (name.removeprefix(negator) for negator in group if name.startswith(negator)):
            yield from (form for other in group for form in sorted(_spell(other + rest)))


def _read_entries(home: Path | None) -> dict[str, tuple[str, Entry]]:
    entries = {}
    for kind in KINDS:
        for key, fields in load_mapping(f"lexicon/{kind}s.yml", home).items():
            try:
                entries[str(key)] = kind, Entry.model_validate(fields)
            except ValidationError as error:
                problem = error.errors()[0]
                field = ".".join(map(str, problem["loc"]))
                raise CarloreError(f"lexicon/{kind}s.yml, term {key!r}: {field} {problem['msg']}.") from error
    return entries


def _make_term(key: str, entries: Mapping[str, tuple[str, Entry]], groups: list[list[str]]) -> Term:
    kind, entry = entries[key]
    lineage = [key]
    while parent := entries[lineage[-1]][1].of:
        if parent not in entries or parent in lineage:
            raise CarloreError(f"Lexicon term {lineage[-1]!r}: `of: {parent}` must name another, more general term.")
        lineage.append(parent)
    safety = any(entries[kin][1].safety for kin in lineage)
    neighbours = tuple(other for group in groups if key in group for other in group if other != key)
    name = Name(entry.zh[0], entry.en[0])
    marks = entry.model_dump(include={"broad", "opposite", "compound", "catch_all", "in_words", "per_model", "flaw"})
    return Term(key, kind, name, tuple(lineage), safety=safety, neighbours=neighbours, **marks)


def load_lexicon(home: Path | None = None) -> Lexicon:
    """Load our lexicon under the operator's. A written name beats a decoy, which beats an inflected form."""
    entries = _read_entries(home)
    groups = [line.split() for line in load_lines("lexicon/neighbours.txt", home)]
    terms = {key: _make_term(key, entries, groups) for key in entries}
    written = {
        spelling: terms[key]
        for key, (_, entry) in entries.items()
        for name in (*entry.zh, *entry.en)
        for spelling in sorted(_spell(name))
    }
    inflected = {
        form: term for name, term in written.items() for form in _inflect(name, term.kind in ("symptom", "action"))
    }
    negators = [
        tuple(word + " " * word.isascii() for word in re.split(r"\s*,\s*", fold(line)))
        for line in load_lines("lexicon/negators.txt", home)
    ]
    inflected |= {form: term for name, term in written.items() for form in _swap_negators(name, negators)}
    decoys = dict.fromkeys(form for line in load_lines("lexicon/decoys.txt", home) for form in sorted(_spell(line)))
    return Lexicon(terms, {**inflected, **decoys, **written})
