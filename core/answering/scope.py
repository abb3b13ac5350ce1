"""Scope: answer from this model's threads, or widen to the brand, to all cars and to the other language."""

from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np

from core.answering.matching import Match
from core.answering.reach import list_worded_subjects
from core.answering.relevance import is_precise
from core.answers import Scope
from core.index.postings import Marks, Rows
from core.lexicon import Lexicon
from core.parsing.query import Query

ENOUGH_THREADS = 3  # the fewest in which members can agree against one
ENOUGH_RELEVANCE = 0.15  # of the best thread's, for a thread to count towards those
ENOUGH_RELEVANCE_AT_LENGTH = 0.65  # the same for a question told at length, which many threads are a little like
PLENTY_THREADS = 12  # close ones; with fewer, a question told at length is answered from near threads too
LEAST_RELEVANCE = 0.08  # for a close thread to be cited
LEAST_NEAR_RELEVANCE = 0.2
RIVAL_RELEVANCE = 0.5  # of the best close thread's, for one that shares only the trouble to be cited beside it
FEWEST_ALIKE = 0.25  # of the cited threads, for the answer to a question of fact not to be called loose
FEWEST_LOOSE = 2  # one thread that is not even close is a stray
MOST_THREADS = 50
UNCITED = 0.8  # the share of its vote that a thread keeps when it helps to rank and is not shown
UNCITED_BESIDE_CLOSE = 0.3  # the same for a few keywords, where a thread that lacks one is about something else
OTHER_CARS = 0.2  # the same, for another car's thread when this car has enough


@dataclass(frozen=True, slots=True)
class Voter:
    """A row that votes. Its relevance is 1 for the best row, and less for the others."""

    row: int
    relevance: float
    cited: bool
    alike: bool


@dataclass(frozen=True, slots=True)
class Selection:
    """The voters, the cited ones first. `loose` says that they are not about this very question."""

    scope: Scope = "all"
    loose: bool = False
    voters: list[Voter] = field(default_factory=list)


def _choose_pool(match: Match, rows: Rows, good: Marks, enough: int) -> tuple[Scope, Marks] | None:
    """Take the narrowest pool that has enough good threads."""
    own, model, brand = match.own_language[rows], match.same_model[rows], match.same_brand[rows]
    pools: list[tuple[Scope, Marks]] = [
        ("model", model & own),
        ("model", model),
        ("brand", brand & own),
        ("all", own),
        ("all", np.ones_like(own)),
    ]
    return next(((scope, pool) for scope, pool in pools if (pool & good).sum() >= enough), None)


def select_threads(
    match: Match, among: Marks, only_close: bool, enough: int = ENOUGH_THREADS, rivals: bool = True
) -> Selection:
    """Choose the threads that an answer cites, widening until there are `enough`, and those that help to rank."""
    rows = np.flatnonzero(match.relevance.near & among)
    rows = rows[np.argsort(-match.scores[rows], kind="stable")]
    scores, close, own = match.scores[rows], match.relevance.close[rows], match.own_language[rows]
    plenty = (close & own).sum() >= PLENTY_THREADS
    citable = close if plenty or (only_close and close.any()) else match.relevance.loose[rows]
    if close.any() and (not only_close or (rivals and (close & own).sum() < ENOUGH_THREADS)):
        citable = citable | (match.relevance.rival[rows] & (scores >= scores[close][0] + np.log(RIVAL_RELEVANCE)))
    if not close.any() and citable.sum() < FEWEST_LOOSE:
        return Selection()
    readable = own if (citable & own).any() else np.ones_like(own)
    least = ENOUGH_RELEVANCE if only_close else ENOUGH_RELEVANCE_AT_LENGTH
    good = close & (np.exp(scores - scores[citable & readable][0]) >= least)
    if only_close and not plenty:
        enough = min(max(int(good.sum()), 1), enough)
    scope, pool = _choose_pool(match, rows, good, enough) or ("all", readable)

    cited = pool & (citable if scope == "all" else close)
    relevance = np.minimum(np.exp(scores - scores[cited][0]), 1)
    cited &= relevance >= np.where(close, LEAST_RELEVANCE, LEAST_NEAR_RELEVANCE)
    relevance *= np.where(cited, 1, np.where(pool, UNCITED_BESIDE_CLOSE if only_close else UNCITED, OTHER_CARS))
    others = np.flatnonzero(~cited & (own | pool))
    others = others[np.argsort(-relevance[others], kind="stable")]
    voting = np.concatenate([np.flatnonzero(cited), others])
    order = voting[np.sort(np.argsort(-relevance[voting] * (1 + cited[voting]), kind="stable")[:MOST_THREADS])]
    # A widened search that found only this model's threads has not widened the answer.
    for narrower, same in (("brand", match.same_brand), ("model", match.same_model)):
        scope = cast(Scope, narrower) if same[rows[cited]].all() else scope
    alike = match.relevance.alike[rows]
    ids = match.shelf.ids[rows]
    voters = [Voter(int(ids[at]), float(relevance[at]), bool(cited[at]), bool(alike[at])) for at in order]
    return Selection(scope, not (cited & close).any(), voters)


def select_for_kind(query: Query, match: Match, answering: Marks, lexicon: Lexicon) -> Selection:
    """Select among the `answering` threads, as strictly as the kind of question asks."""
    rings = match.relevance
    if query.kind == "fault":
        naming = answering & match.shelf.rows["names_fix"]
        return select_threads(match, naming if (rings.close & naming).any() else answering, is_precise(query))
    worded = list_worded_subjects(query, lexicon)
    if any(term.per_model for term in worded) and any(car.model for car in query.cars):
        answering = answering & match.same_model
    if query.kind == "howto":
        # The steps for something else are worse than none, and a condition alone does not say what they are for.
        has_subject = any(slot.kind != "condition" for slot in query.slots)
        answering = answering & (rings.close if has_subject else rings.alike)
    if query.kind == "howto" or is_precise(query):
        # Steps and facts differ by model, so one thread on this model beats many on others.
        selection = select_threads(match, answering, only_close=True, enough=1, rivals=False)
    else:
        selection = select_threads(match, answering, only_close=False)
    # Threads on the same part may ask anything about it, where those on one symptom ask the same.
    alike = [voter.alike for voter in selection.voters if voter.cited]
    return replace(selection, loose=sum(alike) < FEWEST_ALIKE * len(alike))
