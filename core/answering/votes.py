"""Votes: how much one post, and one thread, speak for a fix or an answer."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache

from rapidfuzz import fuzz

from core.answering.findings import LEADING_STANDING, Finding
from core.answering.quotes import NORMAL, is_same_quote
from core.mining.posts import identify_member
from core.parsing.reader import Reader
from core.query import Query
from core.text.lexicon import Lexicon
from core.text.words import fold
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
BROAD = 0.25  # "the engine" says little
CATCH_ALL = 0.4
SAME_SYSTEM = 1.7  # a fix that belongs to what the question names, as the rotors do to the brakes
ASKED_ALREADY = 0.5  # the user has thought of it
SECONDING = 0.4  # each further member who names a fix in the same thread
UNNAMED = 0.25  # for a fault, a sentence that names no fix
VALUE = 3.0  # it is what the question asks for
SECOND_ANSWER = 0.6  # of the quality of a thread's best sentence, for another post's to stand beside it
OVERRULED = 0.3  # another post of a thread whose asker has said what solved it
REPEAT_SCORE = 85  # rapidfuzz's, from which two quotes of one member are the same text
MOST_ANSWERS = 3  # of one thread, to a question of fact


def name_voter(finding: Finding, reader: Reader) -> tuple[str, ...]:
    """Tell whose word a finding is. A post with no known author stands for a member of its own."""
    member = identify_member(finding.post, reader)
    return (finding.hit.thread.source, member) if member else (finding.element.post,)


def drop_repeats(findings: Sequence[Finding], reader: Reader) -> list[Finding]:
    """Keep what a member has pasted into several threads only in the likeliest of them."""
    said: dict[tuple[object, ...], list[Finding]] = defaultdict(list)
    dropped, spell = set(), cache(lambda quotes: fold(" ".join(quotes)))
    for finding in sorted(findings, key=lambda finding: (-finding.hit.chance, finding.hit.row)):
        earlier = said[name_voter(finding, reader), finding.fix]
        elsewhere = (other.quotes for other in earlier if other.hit.row != finding.hit.row)
        if any(fuzz.ratio(spell(finding.quotes), spell(quotes)) >= REPEAT_SCORE for quotes in elsewhere):
            dropped.add(id(finding))
        else:
            earlier.append(finding)
    return [finding for finding in findings if id(finding) not in dropped]


def weigh_post(post: Reply) -> float:
    """Give a post more for being accepted and up-voted, and less for being voted down."""
    score = post.score or 0
    standing = DOWN_VOTED if score < 0 else 1 + SCORE_GAIN * math.log(max(score, 1))
    return standing * (ACCEPTED if post.accepted else 1)


def _is_guess(finding: Finding) -> bool:
    return finding.element.stance not in ("confirmed", "failed")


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


def _repeats(finding: Finding, other: Finding) -> bool:
    """Tell whether a sentence with no value says again what another of its thread does."""
    own, theirs = set(finding.element.keywords), set(other.element.keywords)
    return not finding.value and 2 * len(own & theirs) >= min(len(own), len(theirs))


def _weigh_answer(finding: Finding) -> float:
    return (1 if finding.element.is_outcome else finding.quality) * (VALUE if finding.value else 1)


def choose_answers(findings: Iterable[Finding]) -> list[Finding]:
    """Vote for the best sentence of each of one thread's best posts, in its own words or by the value that it gives."""
    voted = [replace(f, vote=_weigh_answer(f), fix=None) for f in findings if f.is_answer]
    by_post = {finding.element.post: finding for finding in sorted(voted, key=lambda finding: finding.vote)}
    best = sorted(by_post.values(), key=lambda finding: -finding.vote)[:MOST_ANSWERS]
    return [
        finding
        for place, finding in enumerate(best)
        if finding.vote >= SECOND_ANSWER * best[0].vote and not any(_repeats(finding, each) for each in best[:place])
    ]


class FaultVoting:
    """Casts the votes on one fault."""

    def __init__(self, query: Query, lexicon: Lexicon, learned: Collection[str]) -> None:
        self._lexicon, self._learned = lexicon, learned
        terms = [lexicon.terms[slot.key] for slot in query.slots if slot.key in lexicon.terms]
        self._named = {term.key for term in terms}
        self._subjects = {key for term in terms for key in term.lineage}
        self._systems = self._subjects | {
            kin for term in terms for key in term.neighbours for kin in lexicon.trace(key)
        }

    def cast(self, findings: Sequence[Finding]) -> list[Finding]:
        """Vote for the fixes that one thread names, and for its best sentence where that advises none of them."""
        named = list({(f.element.post, f.fix): f for f in findings[::-1] if self._is_fix(f.fix)}.values())[::-1]
        votes = _share_votes(named)
        cast = [replace(f, vote=vote * self._weigh_fix(f)) for f, vote in zip(named, votes, strict=True)]
        if settled := self._follow_outcome([f for f in findings if f.element.is_outcome], cast):
            return settled
        advised = [finding for finding in cast if finding.is_advice]
        for best in choose_answers(findings)[:1]:
            outdone = any(f.standing >= LEADING_STANDING or is_same_quote(f, best) or not _is_guess(f) for f in advised)
            # "It is the oil" says nothing to someone who asks about an oil leak.
            echoes = all(word.removeprefix("#") in self._systems for word in best.element.keywords)
            if not (outdone or echoes) and best.hit.cited:
                cast.append(replace(best, vote=UNNAMED))
        return cast

    def _follow_outcome(self, outcomes: Sequence[Finding], cast: Sequence[Finding]) -> list[Finding]:
        """Put what solved a thread before its guesses, also where the lexicon has no name for it."""
        fixes = {finding.fix for finding in cast if finding.element.is_outcome}
        told = [replace(f, fix=None, vote=STANCE_VOTES["confirmed"]) for f in outcomes if f.element.names_fix]
        unnamed = [] if fixes else [finding for finding in told[-1:] if finding.hit.cited]
        if not (fixes or unnamed):
            return []
        return [*unnamed, *(f if f.fix in fixes or f.vote < 0 else replace(f, vote=OVERRULED * f.vote) for f in cast)]

    def _is_fix(self, fix: str | None) -> bool:
        """Tell whether a name can be the fix here, and is not only the question's subject."""
        if not (term := self._lexicon.terms.get(fix or "")):
            return fix == NORMAL or fix in self._learned
        # Every reply on an oil leak names the oil.
        return not (term.catch_all and fix in self._systems) and not (term.broad and fix in self._subjects)

    def _weigh_fix(self, finding: Finding) -> float:
        clarity = math.sqrt(finding.quality) if _is_guess(finding) else 1
        if finding.fix == NORMAL or not (term := self._lexicon.terms.get(finding.fix or "")):
            return clarity
        factors = (
            (BROAD, term.broad),
            (CATCH_ALL, term.catch_all),
            (ASKED_ALREADY, term.key in self._named),
            (SAME_SYSTEM, not self._systems.isdisjoint(term.lineage[1:])),
        )
        return clarity * math.prod(factor for factor, applies in factors if applies)


def _count_thread(findings: Sequence[Finding]) -> float:
    """Give one thread's vote: a failure outweighs the guesses, and each author counts once."""
    stances = {finding.element.stance for finding in findings}
    if "failed" in stances and "confirmed" not in stances:
        return min(finding.vote for finding in findings)
    by_author = {f.post.member or f.element.post: f.vote for f in sorted(findings, key=lambda finding: finding.vote)}
    best, *others = sorted(by_author.values(), reverse=True)
    return best + min(SECONDING * sum(others), max(best, 1))


def count_votes(findings: Iterable[Finding]) -> float:
    """Sum the votes of distinct threads, each weighted by the probability that it answers."""
    threads: dict[ThreadKey, list[Finding]] = defaultdict(list)
    for finding in findings:
        threads[finding.hit.thread.key].append(finding)
    return sum(theirs[0].hit.chance * _count_thread(theirs) for theirs in threads.values())
