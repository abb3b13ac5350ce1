"""The threads of a question's slots, and of its problem: the topic, narrowed by as many slots as the forum allows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.answers import Solution
from core.index.index import Index
from core.index.postings import RowMask
from core.query import Query, Slot
from core.text.lexicon import Lexicon
from core.threads import make_id

MOST_SLOTS = 6  # a long story names more, and each costs two passes over the graph
ENOUGH_THREADS = 3  # for a language or a further slot to narrow a problem


@dataclass(frozen=True, slots=True)
class Problem:
    """Some slots, the topic first, and the threads whose questions hold them all. If `is_wide`, a part is left out."""

    slots: tuple[Slot, ...]
    threads: RowMask
    is_wide: bool


def _mark_slot(slot: Slot, index: Index, lexicon: Lexicon) -> RowMask:
    """Mark the questions that hold a slot. One on a noise when braking is also one on the brakes."""
    marks = index.questions.mark(slot.token)
    if slot.kind == "part" and (term := lexicon.terms.get(slot.key)):
        for key in term.neighbours:
            if key in lexicon.terms and lexicon.terms[key].kind == "condition":
                marks |= index.questions.mark(f"#{key}")
    return marks


def mark_slots(query: Query, index: Index, lexicon: Lexicon, among: RowMask) -> dict[Slot, RowMask]:
    """Mark the threads of the topic and then of the other slots, or none at all if the topic has none."""
    slots = dict.fromkeys([*filter(None, [query.topic]), *(s for s in query.slots if s.key not in query.tried)])
    marks = {slot: among & _mark_slot(slot, index, lexicon) for slot in list(slots)[:MOST_SLOTS]}
    return marks if query.topic and marks[query.topic].any() else {}


def prefer_language(query: Query, index: Index, lexicon: Lexicon, among: RowMask) -> RowMask:
    """Keep the threads in the question's language, if enough of them are on its topic."""
    own: RowMask = among & (index.rows["chinese"] == (query.language == "zh"))
    enough = query.topic and np.count_nonzero(own & _mark_slot(query.topic, index, lexicon)) >= ENOUGH_THREADS
    return own if enough else among


def narrow_problem(slots: Mapping[Slot, RowMask]) -> Problem:
    """Narrow the topic by each further slot that leaves it enough threads."""
    (topic, threads), *others = slots.items()
    kept = [topic]
    for slot, theirs in others:
        if np.count_nonzero(threads & theirs) >= ENOUGH_THREADS:
            kept, threads = [*kept, slot], threads & theirs
    return Problem(tuple(kept), threads, any(slot.kind == "part" and slot not in kept for slot in slots))


@lru_cache(maxsize=2)
def _list_fixes(lexicon: Lexicon) -> dict[str, str]:
    return {make_id("fix", key): key for key in lexicon.terms}


def name_fix(solution: Solution, lexicon: Lexicon) -> str | None:
    """Give the key of a solution's fix, if the lexicon has it."""
    return _list_fixes(lexicon).get(solution.id)
