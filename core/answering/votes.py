"""Votes: how much one post, and one thread, speak for a fix."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from core.answering.findings import Finding
from core.lexicon import Lexicon
from core.mining.elements import FUEL_ECONOMY, FUEL_FIGURES
from core.mining.new_fixes import LEARNED
from core.parsing.query import Query
from core.threads import Reply, ThreadKey

STANCE_VOTES = {
    "confirmed": 2.0,  # a repair that worked is worth more than any guess
    "found": 1.5,
    "suggested": 1.0,
    "done": 0.8,
    "mentioned": 0.6,  # named with no word of blame or repair
    "asked": 0.5,
    "failed": -0.4,  # it was not the cause there, and may still be here
}
ACCEPTED = 1.4
SCORE_GAIN = 0.2  # for each e-fold of up-votes
DOWN_VOTED = 0.3
ECHO = 0.5  # a part that the thread's own question names is often just the subject
BROAD = 0.25  # "the engine" says little
ASKED_ALREADY = 0.5  # the user has thought of it
SECONDING = 0.4  # each further member who names a fix in the same thread
UNNAMED = {"fault": 0.1, "fact": 0.8, "howto": 1.0}  # a post that names no fix may still answer a question of fact
FIGURES = 3.0  # they are what a question on fuel use asks for


def weigh_post(post: Reply) -> float:
    """Give a post more for being accepted and up-voted, and less for being voted down."""
    score = post.score or 0
    standing = DOWN_VOTED if score < 0 else 1 + SCORE_GAIN * math.log(max(score, 1))
    return standing * (ACCEPTED if post.accepted else 1)


def _admit(finding: Finding, query: Query, lexicon: Lexicon, learned: Collection[str]) -> Finding | None:
    """Drop a finding that cannot answer this question, or strip it of a fix that is only the question's subject."""
    fix, asked = finding.fix, [slot.key for slot in query.slots]
    if fix is None:
        return finding
    if fix == FUEL_FIGURES:
        return finding if any(FUEL_ECONOMY in lexicon.trace(key) for key in asked) else None
    if fix not in lexicon.terms:
        return finding if fix.startswith(LEARNED) and fix in learned else None
    if any(fix in lexicon.trace(key) for key in asked) and (query.kind != "fault" or lexicon.terms[fix].broad):
        return replace(finding, fix=None) if finding.element.stance != "failed" else None
    return finding


def _weigh_fix(finding: Finding, query: Query, lexicon: Lexicon) -> float:
    if finding.fix is None:
        return UNNAMED[query.kind]
    if finding.fix == FUEL_FIGURES:
        return FIGURES
    term = lexicon.terms.get(finding.fix)
    echoes = finding.element.stance == "mentioned" and finding.fix in finding.hit.notes.terms
    named = any(slot.key == finding.fix for slot in query.slots)
    return (BROAD if term and term.broad else 1) * (ECHO if echoes else 1) * (ASKED_ALREADY if named else 1)


def cast_votes(findings: Iterable[Finding], query: Query, lexicon: Lexicon, learned: Collection[str]) -> list[Finding]:
    """Give each of one thread's findings its vote. The guesses of one post share a single vote."""
    admitted = filter(None, (_admit(finding, query, lexicon, learned) for finding in findings))
    kept = list({(finding.element.post, finding.fix): finding for finding in admitted}.values())
    guesses = Counter(f.element.post for f in kept if f.fix and f.element.stance not in ("confirmed", "failed"))
    voted = []
    for finding in kept:
        stance = finding.element.stance
        share = 1 if stance in ("confirmed", "failed") or not finding.fix else 1 / guesses[finding.element.post]
        vote = STANCE_VOTES[stance] * share * weigh_post(finding.post) * _weigh_fix(finding, query, lexicon)
        voted.append(replace(finding, vote=vote))
    return voted


def _count_thread(findings: Sequence[Finding]) -> float:
    """Give one thread's vote: a failure outweighs the guesses, and each author counts once."""
    stances = {finding.element.stance for finding in findings}
    if "failed" in stances and "confirmed" not in stances:
        return min(finding.vote for finding in findings)
    by_author = {f.post.author or f.element.post: f.vote for f in sorted(findings, key=lambda finding: finding.vote)}
    best, *others = sorted(by_author.values(), reverse=True)
    return best + min(SECONDING * sum(others), max(best, 1))


def count_votes(findings: Iterable[Finding]) -> float:
    """Sum the votes of distinct threads, each weighted by its relevance."""
    threads: dict[ThreadKey, list[Finding]] = defaultdict(list)
    for finding in findings:
        threads[finding.hit.thread.key].append(finding)
    return sum(theirs[0].hit.relevance * _count_thread(theirs) for theirs in threads.values())
