"""What an asker describes: the terms that hold, those that are ruled out, fault codes and the car's build."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.lexicon import Mention
from core.parsing.query import Build
from core.parsing.reader import Clause, Reader, Sentence

_CODE = re.compile(r"(?<![a-z0-9])[pbcu][0-3][0-9a-f]{3}(?:[0-9a-f]{2})?(?![a-z0-9])")
_YEAR = re.compile(
    r"(?<![\d.$])(?:(19[89]\d|20[0-3]\d)(?![\d,.]\d|\d|\s*(?:公里|km|mi|转|rpm|元|块|多|左右|dollars|bucks))"
    r"|([0-29]\d)\s*(?:款|年(?![了多半]|左右)))|'([0-29]\d)(?!\d)"
)
_ENGINE = re.compile(
    r"(?<![\d.$])([0-6]\.\d)\s*(t|l(?![/a-z])|[am]t|升|排量|自吸|自动|手动|turbo|lit[er]{2})|\b(v6|v8|v10|v12)\b",
    re.ASCII,
)
_GEARBOXES = ("manual", "dct", "cvt", "automatic")


@dataclass(frozen=True, slots=True)
class Problem:
    """A question's content. `clauses` leaves out those that only say what is fine."""

    terms: tuple[str, ...]
    denied: tuple[str, ...]
    codes: tuple[str, ...]
    build: Build
    clauses: tuple[Clause, ...]


def find_denied(clause: Clause, reader: Reader) -> list[Mention]:
    """Find the symptoms that a clause negates, and its conditions if it says that all is well under them."""
    symptoms = [mention for mention in clause.mentions if mention.term.kind == "symptom"]
    absent = [mention for mention in symptoms if reader.says("absent_before", clause.before(mention))]
    conditions = [mention for mention in clause.mentions if mention.term.kind == "condition"]
    if not (absent or conditions) or reader.says("question", clause.text):
        return []
    cleared = reader.says("goes_away", clause.text)
    if cleared or (len(absent) == len(symptoms) and (absent or reader.says("all_is_well", clause.text))):
        return absent + conditions
    return absent + [mention for mention in conditions if reader.says("absent_before", clause.before(mention))]


def read_build(folded: str, reader: Reader) -> Build:
    """Read the first year, engine and gearbox that a text states."""
    year = engine = None
    if found := _YEAR.search(folded):
        number = int(found[found.lastindex or 0])
        year = number if number > 99 else number + (1900 if number >= 90 else 2000)
    if found := _ENGINE.search(folded):
        engine = found[3] or found[1] + ("t" if found[2].startswith("t") else "")
    return Build(year, engine, next((box for box in _GEARBOXES if reader.says(f"gearbox_{box}", folded)), None))


def describe_problem(sentences: Sequence[Sentence], reader: Reader) -> Problem:
    """Sort a question's terms into those that hold and those that it rules out."""
    held: dict[str, None] = {}
    denied: dict[str, None] = {}
    clauses = []
    for clause in (clause for sentence in sentences for clause in sentence.clauses):
        ruled_out = find_denied(clause, reader)
        kept = [mention for mention in clause.mentions if mention not in ruled_out]
        held |= dict.fromkeys(mention.term.key for mention in kept)
        denied |= dict.fromkeys(mention.term.key for mention in ruled_out)
        opposites = [mention.term.opposite for mention in kept if mention.term.opposite]
        if opposites and reader.says("only", clause.text):
            denied |= dict.fromkeys(opposites)
        if kept or not ruled_out:
            clauses.append(Clause(clause.text, tuple(kept)))
    text = " ".join(sentence.text for sentence in sentences)
    return Problem(
        terms=tuple(held),
        denied=tuple(key for key in denied if key not in held),
        codes=tuple(dict.fromkeys(_CODE.findall(text))),
        build=read_build(text, reader),
        clauses=tuple(clauses),
    )


def strip_build(folded: str) -> str:
    """Remove years and engine sizes, which are slots and not words to search for."""
    return _ENGINE.sub(" ", _YEAR.sub(" ", folded))
