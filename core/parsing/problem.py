"""What an asker describes: the terms that hold, those that are ruled out, fault codes and the car's build."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.parsing.negation import interpret
from core.parsing.reader import CUE_REACH, Clause, Reader, Sentence
from core.query import Build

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
MOST_WORDS_IN_A_DENIAL = 2  # beside its terms; a clause with more also tells something else


@dataclass(frozen=True, slots=True)
class Problem:
    """A question's content. `clauses` leaves out those that only say what is fine."""

    terms: tuple[str, ...]
    denied: tuple[str, ...]  # symptoms and conditions
    ruled_out: tuple[str, ...]  # fixes
    troubled: frozenset[str]  # named beside a symptom, which outweighs a "fine" elsewhere
    codes: tuple[str, ...]
    build: Build
    clauses: tuple[Clause, ...]


def read_build(folded: str, reader: Reader) -> Build:
    """Read the first year, engine and gearbox that a text states."""
    year = engine = None
    if found := _YEAR.search(folded):
        number = int(found[found.lastindex or 0])
        year = number if number > 99 else number + (1900 if number >= 90 else 2000)
    if found := _ENGINE.search(folded):
        engine = found[3] or found[1] + ("t" if found[2].startswith("t") else "")
    return Build(year, engine, next((box for box in _GEARBOXES if reader.says(f"gearbox_{box}", folded)), None))


def _drop_denied(clause: Clause, reader: Reader) -> Clause | None:
    """Blank the terms that a clause denies, or give None if it says nothing else."""
    kept, text = tuple(mention for mention in clause.mentions if not mention.denied), clause.text
    if len(kept) == len(clause.mentions):
        return clause
    tells_more = any(mention.term.kind != "action" for mention in kept)
    if not tells_more and reader.says("question", text):
        return Clause(text, kept)  # it asks why something is absent
    for mention in clause.mentions:
        if mention.denied:
            text = text[: mention.start] + " " * (mention.end - mention.start) + text[mention.end :]
    return Clause(text, kept) if tells_more or len(reader.list_words(text)) > MOST_WORDS_IN_A_DENIAL else None


def list_codes(folded: str, reader: Reader) -> tuple[str, ...]:
    """List the fault codes that a text names and does not deny."""
    found = _CODE.finditer(folded)
    stated = (code[0] for code in found if not reader.says("absent_before", folded[: code.start()][-CUE_REACH:]))
    return tuple(dict.fromkeys(stated))


def describe_problem(sentences: Sequence[Sentence], reader: Reader) -> Problem:
    """Sort a question's terms into those that hold, those that it denies, and the fixes that it rules out."""
    held: dict[str, None] = {}
    denied: dict[str, None] = {}
    fine: dict[str, None] = {}
    troubled: set[str] = set()
    clauses = []
    for clause in (clause for sentence in sentences for clause in interpret(sentence, reader).clauses):
        for mention in clause.mentions:
            (held if not mention.denied else fine if mention.term.is_fix else denied)[mention.term.key] = None
        kept = [mention.term for mention in clause.mentions if not mention.denied]
        if any(term.kind == "symptom" for term in kept):
            troubled.update(term.key for term in kept)
        opposites = [term.opposite for term in kept if term.opposite]
        if opposites and reader.says("only", clause.text):
            denied |= dict.fromkeys(opposites)
        if stated := _drop_denied(clause, reader):
            clauses.append(stated)
    text = " ".join(sentence.text for sentence in sentences)
    ruled_out = tuple(key for key in fine if key not in troubled)
    return Problem(
        terms=tuple(key for key in held if key not in ruled_out),
        denied=tuple(key for key in denied if key not in held),
        ruled_out=ruled_out,
        troubled=frozenset(troubled),
        codes=list_codes(text, reader),
        build=read_build(text, reader),
        clauses=tuple(clauses),
    )


def strip_build(folded: str) -> str:
    """Remove years and engine sizes, which are slots and not words to search for."""
    return _ENGINE.sub(" ", _YEAR.sub(" ", folded))
