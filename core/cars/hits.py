"""Every place where a text spells a known name, before any judgement of what is meant."""

from dataclasses import dataclass

from ahocorasick_rs import AhoCorasick

from core.cars.registry import Term
from core.cars.spelling import find_breaks, list_places, squeeze


@dataclass(frozen=True, slots=True)
class Hit:
    """A span that spells a term, or nearly does."""

    start: int
    end: int
    term: Term


class Scanner:
    """Finds all spellings in one pass, overlapping ones too."""

    def __init__(self, terms: dict[str, Term]) -> None:
        self._terms = list(terms.values())
        self._automaton = AhoCorasick(list(terms))

    def scan(self, text: str) -> list[Hit]:
        """List the hits. A separator may stand only where the name has a break: `cr v` is one, `for d` is not."""
        squeezed = squeeze(text)
        matches = self._automaton.find_matches_as_indexes(squeezed, overlapping=True)
        places = list_places(text) if matches and len(squeezed) < len(text) else range(len(text))
        hits = []
        for index, first, last in matches:
            start, end, term = places[first], places[last - 1] + 1, self._terms[index]
            typed = text[start:end]
            if len(typed) == last - first:
                fits = not term.needs_break
            else:
                fits = find_breaks(typed) <= term.breaks and (term.has_dot or "." not in typed)
            if fits:
                hits.append(Hit(start, end, term))
        return hits
