"""Scope: answer from this model's threads, or widen to the brand, to all cars and to the other language."""

from dataclasses import dataclass

import numpy as np

from core.answering.matching import Marks, Match
from core.answers import Scope

ENOUGH_THREADS = 3  # the fewest in which members can agree against one
ENOUGH_RELEVANCE = 0.3  # of the best thread's, for a thread to count towards those
LEAST_RELEVANCE = 0.04
MOST_THREADS = 40


@dataclass(frozen=True, slots=True)
class Selection:
    """The rows that answer, best first, each with its relevance: 1 for the best, and less for the others."""

    scope: Scope
    relevance: dict[int, float]


def select_threads(match: Match, among: Marks) -> Selection:
    """Take the narrowest pool that has enough close threads, or else the narrowest that has all there are."""
    rows = np.flatnonzero(match.relevant & among)
    if not len(rows):
        return Selection("all", {})
    rows = rows[np.argsort(-match.scores[rows], kind="stable")]
    scores, own = match.scores[rows], match.own_language[rows]
    model, brand = match.same_model[rows], match.same_brand[rows]
    close = np.exp(scores - scores[own.argmax()]) >= ENOUGH_RELEVANCE
    pools: list[tuple[Scope, Marks]] = [
        ("model", model & own),
        ("model", model),
        ("brand", brand & own),
        ("all", own),
        ("all", np.ones_like(own)),
    ]
    enough = min(ENOUGH_THREADS, int(close.sum()))
    scope, pool = next((scope, pool) for scope, pool in pools if (pool & close).sum() >= enough)
    relevance = np.exp(scores[pool] - scores[pool][0])
    best = zip(rows[pool][:MOST_THREADS].tolist(), relevance.tolist(), strict=False)
    return Selection(scope, {row: share for row, share in best if share >= LEAST_RELEVANCE})
