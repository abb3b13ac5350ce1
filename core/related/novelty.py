"""Which entities would be news to someone who has read an answer, and which belong with it."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from core.answering.prices import PRICE_FIGURES
from core.lexicon import Lexicon

MOST_KINDS = 4  # a term with more, such as "noise" or "not working", is a heading and nothing to check


@lru_cache(maxsize=2)
def list_vague(lexicon: Lexicon) -> frozenset[str]:
    """List the terms that say too little to be checked."""
    terms = lexicon.terms.values()
    kinds = Counter(term.lineage[1] for term in terms if len(term.lineage) > 1)
    headings = (t.key for t in terms if kinds[t.key] > (0 if t.compound else MOST_KINDS))
    loose = (term.key for term in terms if term.broad or term.catch_all)
    return frozenset([PRICE_FIGURES, *headings, *loose])


def is_news(key: str, known: Iterable[str], lexicon: Lexicon) -> bool:
    """Tell whether a term is neither a known one nor a wider, narrower or other name for one.

    The parts of a whole system are news: whoever says "brakes" has not yet thought of the calipers.
    """
    term = lexicon.terms[key]
    for other in (lexicon.terms[key] for key in known if key in lexicon.terms):
        narrower = other.key in term.lineage and not other.broad
        same_symptom = term.kind == other.kind == "symptom" and term.lineage[-1] == other.lineage[-1]
        if key in other.lineage or key in other.neighbours or narrower or same_symptom:
            return False
    return True


def name_system(key: str, lexicon: Lexicon) -> str | None:
    """Name the nearest whole system, such as the brakes, that a term is or belongs to."""
    return next((kin for kin in lexicon.trace(key) if kin in lexicon.terms and lexicon.terms[kin].broad), None)
