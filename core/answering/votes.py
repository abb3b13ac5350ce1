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
    "failed": -0.2,  # it was not the cause there, and may still be here
}
ACCEPTED = 1.4
SCORE_GAIN = 0.2  # for each e-fold of up-votes
DOWN_VOTED = 0.3
ECHO = 0.5  # a part that the thread's own question names is often just the subject
BROAD = 0.25  # "the engine" says little
CATCH_ALL = 0.4
SAME_SYSTEM = 1.7  # a fix that belongs to what the question names, as the rotors do to the brakes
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
        return finding if finding.hit.voter.alike else None
    if fix == FUEL_FIGURES:
        return finding if any(FUEL_ECONOMY in lexicon.trace(key) for key in asked) else None
    if fix not in lexicon.terms:
        return finding if fix.startswith(LEARNED) and fix in learned else None
    if any(fix in lexicon.trace(key) for key in asked) and (query.kind != "fault" or lexicon.terms[fix].broad):
        return replace(finding, fix=None) if finding.is_statement and finding.hit.voter.alike else None
    return finding


def _weigh_fix(finding: Finding, query: Query, lexicon: Lexicon) -> float:
    if finding.fix is None:
        return UNNAMED[query.kind]
    if finding.fix == FUEL_FIGURES:
        return FIGURES
    if not (term := lexicon.terms.get(finding.fix)):
        return 1
    asked = [lexicon.terms[slot.key] for slot in query.slots if slot.key in lexicon.terms]
    systems = {kin for subject in asked for key in (subject.key, *subject.neighbours) for kin in lexicon.trace(key)}
    factors = (
        (BROAD, term.broad),
        (CATCH_ALL, term.catch_all),
        (ECHO, finding.element.stance == "mentioned" and term.key in finding.hit.notes.terms),
        (ASKED_ALREADY, term in asked),
        (SAME_SYSTEM, not systems.isdisjoint(term.lineage[1:])),
    )
    return math.prod(factor for factor, applies in factors if applies)


def _is_guess(finding: Finding) -> bool:
    return finding.fix not in (None, FUEL_FIGURES) and finding.element.stance not in ("confirmed", "failed")


def cast_votes(findings: Iterable[Finding], query: Query, lexicon: Lexicon, learned: Collection[str]) -> list[Finding]:
    """Give each of one thread's findings its vote. However many guesses a thread holds, they share a single vote."""
    admitted = filter(None, (_admit(finding, query, lexicon, learned) for finding in findings))
    kept = list({(finding.element.post, finding.fix): finding for finding in admitted}.values())
    listed = Counter(finding.element.post for finding in kept if _is_guess(finding))
    votes = [
        STANCE_VOTES[f.element.stance] * weigh_post(f.post) / (listed[f.element.post] ** 0.5 if _is_guess(f) else 1)
        for f in kept
    ]
    guesses = [(finding, vote) for finding, vote in zip(kept, votes, strict=True) if _is_guess(finding)]
    allowed = max((weigh_post(finding.post) for finding, _ in guesses), default=1)
    share = min(
        allowed / max(sum({f.fix: vote for f, vote in sorted(guesses, key=lambda pair: pair[1])}.values()), 1e-9), 1
    )
    return [
        replace(finding, vote=vote * (share if _is_guess(finding) else 1) * _weigh_fix(finding, query, lexicon))
        for finding, vote in zip(kept, votes, strict=True)
    ]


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
    return sum(theirs[0].hit.voter.relevance * _count_thread(theirs) for theirs in threads.values())
