"""The lexicon term behind a solution."""

from functools import lru_cache

from core.answers import Solution
from core.lexicon import Lexicon
from core.threads import make_id


@lru_cache(maxsize=2)
def _list_fixes(lexicon: Lexicon) -> dict[str, str]:
    return {make_id("fix", key): key for key in lexicon.terms}


def name_fix(solution: Solution, lexicon: Lexicon) -> str | None:
    """Give the key of a solution's fix, if the lexicon has it."""
    return _list_fixes(lexicon).get(solution.id)
