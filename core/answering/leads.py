"""Leads: what members with neighbouring faults checked. They are never solutions, and nobody has confirmed them."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from core.answering.findings import Finding
from core.answering.nearest import is_near
from core.answering.quotes import NORMAL, Quoter
from core.answering.solutions import Cluster, describe_cluster
from core.answering.votes import CATCH_ALL
from core.answers import Solution
from core.lexicon import Lexicon
from core.threads import make_id

MOST_ITEMS = 3  # solutions and leads together
LEAST_NEIGHBOUR = 0.01  # the probability of answering below which a thread shares its words by chance
# A lead needs this much in the probabilities of the threads that advise it, and this share of the likeliest thread's.
LEAST_SUPPORT, LEAST_SHARE = 0.03, 0.2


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
    near = {row for row, hit in hits.items() if hit.chance >= LEAST_NEIGHBOUR and is_near(hit, quoter)}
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
