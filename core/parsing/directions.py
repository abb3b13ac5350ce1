"""Terms that are told as a quantity and its direction, such as "the oil level keeps rising"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import CarloreError
from core.files import load_mapping
from core.text.cues import compile_cues
from core.text.lexicon import Lexicon, Mention, Term

FILE = "lexicon/directions.yml"
REACH = 24  # characters before a quantity, in which its direction may stand
NOT = "not "  # starts a direction, or a term, in a quantity's entry


@dataclass(frozen=True, slots=True)
class _Reading:
    """What a quantity means beside the words of one direction."""

    before: re.Pattern[str]
    after: re.Pattern[str]
    term: Term
    when_negated: bool  # the term is that the direction is missing: a heater that is not hot
    denies: bool  # the direction says that the term is absent: a level that is fine


@dataclass(frozen=True)
class Directions:
    """Finds quantities, and reads the direction that is given to each."""

    any_quantity: re.Pattern[str]
    quantities: Sequence[tuple[re.Pattern[str], Sequence[_Reading]]]
    negator: re.Pattern[str]
    either_way: re.Pattern[str]

    def apply(self, folded: str, mentions: Sequence[Mention]) -> list[Mention]:
        """Put each term that a direction gives in the place of the names that it is made of."""
        found, at = list(mentions), 0
        while first := self.any_quantity.search(folded, at):
            at = first.end()
            for told, start, end in self._read(folded, first.start()):
                inside = [each for each in found if each.start < told.end and each.end > told.start]
                if any(each.start < told.start or each.end > told.end for each in inside):
                    continue  # the words belong to a longer name, such as "oil pump"
                if any(_is_written(each, told) for each in inside):
                    break  # a written name wins
                kept = [each for each in inside if start <= each.start and each.end <= end and _stays(each, told)]
                if kept:
                    span = (end, told.end) if told.end > end else (told.start, start)
                    told = Mention(told.term, *span, told.denied)
                found = sorted([*(m for m in found if m not in inside), *kept, told], key=lambda each: each.start)
                at = max(at, told.end)
                break
        return found

    def _read(self, folded: str, start: int) -> Iterator[tuple[Mention, int, int]]:
        """Give each reading of the quantities that start at a place, with the span of the quantity's own name."""
        for name, readings in self.quantities:
            if not (quantity := name.match(folded, start)):
                continue
            end = quantity.end()
            for reading in readings:
                words = reading.after.match(folded, end) or reading.before.search(folded, max(start - REACH, 0), start)
                if not words:
                    continue
                asked = bool(self.either_way.search(folded, words.start(), words.end() + 2))
                negated = not asked and bool(self.negator.search(words.groupdict().get("link") or ""))
                if (negated or not reading.when_negated) and not (reading.denies and (negated or asked)):
                    denied = reading.denies or (negated and not reading.when_negated)
                    yield Mention(reading.term, min(words.start(), start), max(words.end(), end), denied), start, end


def _is_written(name: Mention, told: Mention) -> bool:
    same_words = name.term.kind == "symptom" and (name.start, name.end) == (told.start, told.end)
    return same_words or (name.term is told.term and not told.denied)


def _stays(name: Mention, told: Mention) -> bool:
    """Tell whether a quantity's own term stays beside a symptom, as the coolant does, which can still be the fix."""
    is_fix = name.term.is_fix and not name.term.broad and not told.denied
    return told.term.kind == "symptom" and (is_fix or name.term.kind == "aspect")


def _whole(pattern: str) -> str:
    return rf"(?<![a-z](?=[a-z]))(?:{pattern})(?!(?<=[a-z])[a-z])"


def _make_reading(direction: str, key: str, words: Mapping[str, re.Pattern[str]], lexicon: Lexicon) -> _Reading:
    name = direction.removeprefix(NOT)
    before = words[f"{name}_before"].pattern if f"{name}_before" in words else "(?!)"
    return _Reading(
        before=re.compile(f"{_whole(before)}$", re.ASCII),
        after=re.compile(f"(?P<link>(?:{words['link'].pattern}){{0,6}}?) ?{_whole(words[name].pattern)}", re.ASCII),
        term=lexicon.terms[key.removeprefix(NOT)],
        when_negated=direction.startswith(NOT),
        denies=key.startswith(NOT),
    )


def load_directions(lexicon: Lexicon, home: Path | None = None) -> Directions:
    """Load the quantities and the words of direction, with the operator's overlay."""
    entries = load_mapping(FILE, home)
    scales = {key: dict(entry) for key, entry in entries.items() if isinstance(entry, dict)}
    words = compile_cues({key: entry for key, entry in entries.items() if key not in scales}, FILE)
    names = compile_cues({key: scale.pop("names", None) for key, scale in scales.items()}, FILE)
    quantities = []
    for key, scale in scales.items():
        try:
            readings = [_make_reading(str(way), str(term), words, lexicon) for way, term in scale.items()]
        except KeyError as error:
            raise CarloreError(f"{FILE}, quantity {key!r}: {error} is no direction and no term.") from error
        quantities.append((re.compile(_whole(names[key].pattern), re.ASCII), readings))
    # Every clause is searched, and most hold no quantity, so the names are tried only where a word starts.
    every_name = "|".join(name.pattern for name in names.values())
    any_quantity = re.compile(rf"(?:\b(?=\w)|(?=[^\x00-\x7f]))(?:{every_name})", re.ASCII)
    return Directions(any_quantity, quantities, words["negator"], words["either_way"])
