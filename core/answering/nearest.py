"""What is left to show when no thread answers: the nearest threads, and leads from neighbouring faults."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.answering.candidates import mark_same_title
from core.answering.findings import Finding, Hit
from core.answering.quotes import NORMAL, Quoter, complete_quote
from core.answering.relevance import compare_titles
from core.answering.solutions import Cluster, describe_cluster
from core.answering.votes import CATCH_ALL, choose_answers
from core.answering.weights import Linear
from core.answers import Similar, Solution
from core.text.lexicon import Lexicon
from core.text.words import fold, stem
from core.threads import make_id

MOST_SIMILAR = 3
LEAST_CHANCE = 0.1  # below this, a thread is near only if its question has one of the asker's words or terms
LIKE_CHANCE = 0.3  # what a thread with no stored answer is worth, at most, beside those that may have one

MOST_ITEMS = 3  # solutions and leads together
# A lead needs this much in the probabilities of the threads that advise it, and this share of the likeliest thread's.
LEAST_SUPPORT, LEAST_SHARE = 0.03, 0.2


def is_near(hit: Hit, quoter: Quoter) -> bool:
    """Tell a neighbour from the best of many strangers. One character is a scrap of segmentation, and no word."""
    query = quoter.query
    if hit.chance >= LEAST_CHANCE or any(slot.key in hit.notes.terms for slot in query.slots):
        return True
    asked = {stem(word) for word in query.words if len(word) > 1}
    return not asked.isdisjoint(map(stem, quoter.reader.list_words(fold(hit.case.gist.question))))


def _show(hit: Hit, quoter: Quoter, model: Linear) -> Similar:
    best = choose_answers(quoter.rate(quoter.list_quotes(hit), model))
    return Similar(hit.source, complete_quote(best[0]).show() if best else None)


def choose_nearest(
    ranked: Sequence[Hit], like: Sequence[Hit], solutions: Sequence[Solution], quoter: Quoter, model: Linear
) -> tuple[Similar, ...]:
    """Choose among the `ranked` threads and the `like` questions that have no stored answer, each title once."""
    leading = {solution.elements[0].source.key for solution in solutions[:MOST_SIMILAR]}
    hits = [hit for hit in (*ranked, *like) if hit.thread.key not in leading]
    same_title = mark_same_title(quoter.query, quoter.index, quoter.reader, np.array([hit.row for hit in hits], int))
    worth = np.array([hit.chance for hit in hits], float)
    if unrated := [hit for hit in hits if not hit.chance]:
        worth[worth == 0] = LIKE_CHANCE * compare_titles(quoter.query, unrated, quoter.index) ** 3
    distinct: dict[str, Hit] = {}
    for at in np.argsort(-np.where(same_title, 1, worth), kind="stable"):
        if len(distinct) < MOST_SIMILAR and (same_title[at] or is_near(hits[at], quoter)):
            distinct.setdefault(hits[at].thread.title, hits[at])
    return tuple(_show(hit, quoter, model) for hit in distinct.values())


def _rate(fix: str, findings: Sequence[Finding], lexicon: Lexicon) -> float:
    """Count the threads that name a fix. No neighbour is likely to answer, so their number matters more than which."""
    chances = {finding.hit.row: finding.hit.chance for finding in findings}
    term = lexicon.terms.get(fix)
    return sum(map(math.sqrt, chances.values())) * (CATCH_ALL if term and term.catch_all else 1)


def find_leads(findings: Sequence[Finding], solutions: Sequence[Solution], quoter: Quoter) -> tuple[Solution, ...]:
    """List the fixes that the neighbours of a fault advise, as far as the solutions leave room."""
    if not quoter.meaning.may_be_fault or len(solutions) >= MOST_ITEMS:
        return ()
    query, lexicon, solved = quoter.query, quoter.reader.lexicon, {solution.id for solution in solutions}
    hits = {finding.hit.row: finding.hit for finding in findings}
    near = {row for row, hit in hits.items() if not hit.is_stranger and is_near(hit, quoter)}
    named: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.fix and finding.fix != NORMAL and finding.element.stance != "failed":
            named[finding.fix].append(finding)
    known = (
        {fix for fix in named if make_id("fix", fix) in solved} | query.set_aside | {slot.key for slot in query.slots}
    )
    least = max(LEAST_SUPPORT, LEAST_SHARE * max((hit.chance for hit in hits.values()), default=0))
    leads: list[Solution] = []
    for fix in sorted(named, key=lambda fix: -_rate(fix, named[fix], lexicon)):
        if len(solutions) + len(leads) >= MOST_ITEMS:
            break
        advice = sorted(
            (f for f in named[fix] if f.is_advice and f.hit.row in near), key=lambda f: -f.hit.chance * f.quality
        )
        is_vague = fix in lexicon.terms and lexicon.terms[fix].broad
        is_new = not any(fix in lexicon.trace(key) for key in known)
        if is_new and not is_vague and sum({f.hit.row: f.hit.chance for f in advice}.values()) >= least:
            known.add(fix)
            lead = describe_cluster(Cluster(fix, advice, 0), query, quoter.reader)
            elements = tuple(replace(element, outcome="suggested") for element in lead.elements)
            leads.append(replace(lead, id=make_id("lead", fix), confirmed=0, elements=elements))
    return tuple(leads)
