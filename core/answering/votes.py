"""Votes: how much one post, and one thread, speak for a fix."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from core.answering.findings import Finding
from core.answering.reach import list_worded_subjects
from core.lexicon import Lexicon
from core.mining.stances import FUEL_ECONOMY, FUEL_FIGURES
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
UNNAMED = {"fault": 0.1, "fact": 0.6, "howto": 1.0}  # a post that names no fix may still answer a question of fact
FIGURES = 3.0  # they are what a question on fuel use asks for


def weigh_post(post: Reply) -> float:
    """Give a post more for being accepted and up-voted, and less for being voted down."""
    score = post.score or 0
    standing = DOWN_VOTED if score < 0 else 1 + SCORE_GAIN * math.log(max(score, 1))
    return standing * (ACCEPTED if post.accepted else 1)


def _is_guess(finding: Finding) -> bool:
    return finding.fix not in (None, FUEL_FIGURES) and finding.element.stance not in ("confirmed", "failed")


def _share_votes(findings: Sequence[Finding]) -> list[float]:
    """Weigh one thread's findings. However many guesses it holds, they share a single vote."""
    guesses = [finding for finding in findings if _is_guess(finding)]
    listed = Counter(finding.element.post for finding in guesses)

    def weigh(finding: Finding) -> float:
        among = listed[finding.element.post] if _is_guess(finding) else 1
        return STANCE_VOTES[finding.element.stance] * weigh_post(finding.post) / math.sqrt(among)

    claimed = sum({finding.fix: weigh(finding) for finding in sorted(guesses, key=weigh)}.values())
    share = min(max(weigh_post(finding.post) for finding in guesses) / claimed, 1) if guesses else 1
    return [weigh(finding) * (share if _is_guess(finding) else 1) for finding in findings]


class Ballot:
    """Casts the votes on one question."""

    def __init__(self, query: Query, lexicon: Lexicon, learned: Collection[str]) -> None:
        self._kind, self._lexicon, self._learned = query.kind, lexicon, learned
        terms = [lexicon.terms[slot.key] for slot in query.slots if slot.key in lexicon.terms]
        self._in_words = bool(list_worded_subjects(query, lexicon))
        self._named = {term.key for term in terms}
        self._subjects = {key for term in terms for key in term.lineage}
        self._systems = self._subjects | {
            kin for term in terms for key in term.neighbours for kin in lexicon.trace(key)
        }

    def cast(self, findings: Iterable[Finding]) -> list[Finding]:
        """Give a vote to each of one thread's findings that can answer the question."""
        kept = list({(f.element.post, f.fix): f for f in filter(None, map(self._admit, findings))}.values())
        votes = _share_votes(kept)
        return [replace(f, vote=vote * self._weigh_fix(f)) for f, vote in zip(kept, votes, strict=True)]

    def _admit(self, finding: Finding) -> Finding | None:
        """Drop a finding that is no answer here, or strip it of a fix that is only the question's subject."""
        fix, alike = finding.fix, finding.hit.voter.alike
        if fix is None:
            return finding if alike else None
        if self._in_words:
            return replace(finding, fix=None) if finding.is_statement and alike else None
        if fix == FUEL_FIGURES:
            return finding if FUEL_ECONOMY in self._subjects else None
        if fix not in self._lexicon.terms:
            return finding if fix in self._learned else None
        term = self._lexicon.terms[fix]
        # Every reply on an oil leak names the oil.
        is_setting = term.catch_all and fix in self._systems and self._kind == "fault"
        if is_setting or (fix in self._subjects and (self._kind != "fault" or term.broad)):
            return replace(finding, fix=None) if finding.is_statement and alike else None
        return finding

    def _weigh_fix(self, finding: Finding) -> float:
        if finding.fix is None:
            return UNNAMED[self._kind]
        if finding.fix == FUEL_FIGURES:
            return FIGURES
        if not (term := self._lexicon.terms.get(finding.fix)):
            return 1
        factors = (
            (BROAD, term.broad),
            (CATCH_ALL, term.catch_all),
            (ECHO, finding.element.stance == "mentioned" and term.key in finding.hit.notes.terms),
            (ASKED_ALREADY, term.key in self._named),
            (SAME_SYSTEM, not self._systems.isdisjoint(term.lineage[1:])),
        )
        return math.prod(factor for factor, applies in factors if applies)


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
