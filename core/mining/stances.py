"""A post's one stance on each fix, in the light of its thread."""

from collections.abc import Collection
from dataclasses import replace

from core.mining.new_fixes import find_new_fixes
from core.mining.posts import Post
from core.parsing.claims import Claim, Stance, read_claims
from core.parsing.reader import Reader

# Of two stances in one post on one fix, the later in this list stands.
PRECEDENCE: tuple[Stance, ...] = ("mentioned", "asked", "done", "suggested", "found", "denied", "confirmed", "failed")
REPORTS: tuple[Stance, ...] = ("found", "confirmed", "failed")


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


def list_stances(post: Post, reader: Reader, offered: Collection[str]) -> list[Claim]:
    """List a post's one stance on each fix, leaving out an asker's mere description of the problem."""
    claims = read_claims(post.sentences, reader, post.by_asker)
    named = {*offered, *(claim.fix for claim in claims if claim.fix)}
    claims = [_sharpen(_heed(claim, post), named, reader) for claim in claims]
    if post.by_asker:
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
