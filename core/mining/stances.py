"""A post's one stance on each fix, in the light of its thread, and the fixes that the lexicon lacks."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from core.language import HAN
from core.mining.posts import Post
from core.parsing.claims import Claim, Stance, read_claims
from core.parsing.reader import Clause, Reader
from core.text.lexicon import Term
from core.text.words import cut_words

LEARNED = "+"  # starts the key of a learned fix
FEWEST_THREADS = 2  # one may be a slip of the pen
SHORTEST_NAME_BYTES = 9  # three characters: shorter ones are mostly bare words such as 盖板

# Of two stances in one post on one fix, the later in this list stands.
PRECEDENCE: tuple[Stance, ...] = ("mentioned", "asked", "done", "suggested", "found", "denied", "confirmed", "failed")
REPORTS: tuple[Stance, ...] = ("found", "confirmed", "failed")
# How surely each way of naming a part, in an outcome, makes it the fix.
_OUTCOME_STANCES: dict[Stance, int] = {"mentioned": 0, "suggested": 1, "done": 2, "found": 2}


def _trim_name(phrase: str, ends_at_cue: bool, reader: Reader) -> str:
    """Keep the words next to the cue, as far as the last that is the noun of a part."""
    step = -1 if ends_at_cue else 1
    words = list(takewhile(lambda word: word not in reader.stop_words, cut_words(phrase)[::step]))[::step]
    chinese = HAN.search(phrase)
    names = (("" if chinese else " ").join(words[:end]) for end in range(len(words), 0 if chinese else 1, -1))
    return next((name for name in names if reader.says("part_noun", name)), "")


def find_new_fixes(clause: Clause, reader: Reader) -> Iterator[str]:
    """Find the keys of the part names in a clause of which the lexicon knows no more than a word like "sensor"."""
    for found in reader.cues["new_fix"].finditer(clause.text):
        group = found.lastindex or 0
        name = _trim_name(found[group], found.start(group) == found.start(), reader)
        known = reader.lexicon.find(name)
        if len(name.encode()) >= SHORTEST_NAME_BYTES and all(m.term.broad and m.start for m in known):
            yield LEARNED + name.removesuffix("s")


def learn_fixes(threads: Iterable[Collection[str]]) -> frozenset[str]:
    """Keep the new fixes that several threads name."""
    counts = Counter(key for keys in threads for key in set(keys) if key.startswith(LEARNED))
    return frozenset(key for key, count in counts.items() if count >= FEWEST_THREADS)


def _sharpen(claim: Claim, named: Collection[str], reader: Reader) -> Claim:
    """Read "the bushings" as the control arm bushings, where the thread has named only those."""
    term = reader.lexicon.terms.get(claim.fix or "")
    closer = {key for key in named if term and term.compound and term.key in reader.lexicon.trace(key)[1:]}
    return replace(claim, fix=closer.pop()) if len(closer) == 1 else claim


def _heed(claim: Claim, post: Post) -> Claim:
    """Read "the caliper is gone, replace it" as advice, where the sentence names no other part."""
    terms = [mention.term for clause in post.sentences[claim.first].clauses for mention in clause.mentions]
    alone = len({term.key for term in terms if term.is_fix}) == 1
    advises = claim.stance == "mentioned" and alone and any(term.kind == "action" for term in terms)
    return replace(claim, stance="suggested") if advises else claim


def _doubt(claim: Claim, post: Post, problem: Collection[str], reader: Reader) -> Claim:
    """Keep another member's confirmation only if it is of their own car, and of no other symptom than the thread's."""
    if claim.stance != "confirmed":
        return claim
    told = post.sentences[max(claim.first - 1, 0) : claim.last + 1]
    if any(reader.says("other_owner", sentence.text) for sentence in told):
        return replace(claim, stance="suggested")
    terms = reader.lexicon.terms
    theirs = {
        m.term.lineage[-1] for sentence in told for c in sentence.clauses for m in c.mentions if _is_symptom(m.term)
    }
    asked = {terms[key].lineage[-1] for key in problem if _is_symptom(terms[key])}
    return replace(claim, stance="mentioned") if theirs and asked and not theirs & asked else claim


def _is_symptom(term: Term) -> bool:
    return term.kind == "symptom"


def _settle_outcome(claims: list[Claim], post: Post, reader: Reader) -> list[Claim]:
    """Find the fix that an asker's outcome confirms, where its wording has not already tied the two."""
    if not post.outcome:
        return claims
    start, end = post.outcome
    told = [number for number, each in enumerate(post.sentences) if start <= each.start < end]
    if not told or any(claim.fix and claim.stance == "confirmed" for claim in claims):
        return claims
    terms = reader.lexicon.terms
    named = [c for c in claims if c.fix in terms and c.stance in _OUTCOME_STANCES and c.first <= told[-1] + 1]
    near = [claim for claim in named if claim.first in told or claim.stance in ("found", "done")]
    # The last repair of a story is the one that worked.
    best = max(
        near[::-1],
        key=lambda claim: (not terms[claim.fix or ""].broad, _OUTCOME_STANCES[claim.stance], claim.first in told),
        default=None,
    )
    others = [claim for claim in claims if claim.stance != "confirmed"]
    if not best or terms[best.fix or ""].broad:
        return [*others, Claim(None, "confirmed", told[0], told[-1])]
    return [*others, Claim(best.fix, "confirmed", best.first, max(best.first, told[-1]))]


def list_stances(post: Post, reader: Reader, offered: Collection[str], problem: Collection[str]) -> list[Claim]:
    """List a post's one stance on each fix, leaving out an asker's mere description of the problem."""
    claims = read_claims(post.sentences, reader, post.by_asker)
    named = {*offered, *(claim.fix for claim in claims if claim.fix)}
    claims = [_sharpen(_heed(claim, post), named, reader) for claim in claims]
    if not post.by_asker:
        claims = [_doubt(claim, post, problem, reader) for claim in claims]
    else:
        claims = _settle_outcome(claims, post, reader)
        claims = [claim for claim in claims if claim.stance in REPORTS and not _is_history(claim, post, reader)]
    for number, sentence in enumerate(() if post.is_opening else post.sentences):
        if reader.says("question", sentence.text):
            continue
        for clause in () if post.by_asker else sentence.clauses:
            claims += [Claim(key, "suggested", number, number) for key in find_new_fixes(clause, reader)]
    strongest: dict[str | None, Claim] = {}
    for claim in claims:
        held = strongest.get(claim.fix)
        if not held or PRECEDENCE.index(claim.stance) > PRECEDENCE.index(held.stance):
            strongest[claim.fix] = claim
    return [claim for claim in strongest.values() if _is_specific(claim, strongest, reader)]


def _is_history(claim: Claim, post: Post, reader: Reader) -> bool:
    """Tell whether an opening post's finding or success came before the problem that it asks about."""
    if not post.is_opening or claim.stance == "failed":
        return False
    added = any(reader.says("addition", sentence.text) for sentence in post.sentences[: claim.last + 1])
    solved = reader.says("solved_title", post.title) and not reader.says("question", post.title)
    return not (added or solved)


def _is_specific(claim: Claim, named: Collection[str | None], reader: Reader) -> bool:
    """A system such as the engine is a fix only when it is repaired, and any part yields to a closer name for it."""
    term = reader.lexicon.terms.get(claim.fix or "")
    if not term:
        return True
    if any(other and term.key in reader.lexicon.trace(other)[1:] for other in named):
        return False
    closer = (reader.lexicon.terms.get(other or "") for other in named)
    return not term.broad or (claim.stance == "suggested" and not any(other and not other.broad for other in closer))
