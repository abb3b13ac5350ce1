"""Knowledge elements: one for each fix that a useful post names, or one for the post if it names none."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from core.mining.new_fixes import find_new_fixes
from core.mining.posts import Post, read_posts
from core.mining.textrank import find_key_sentences, find_keywords
from core.parsing.claims import Claim, Stance, read_claims
from core.parsing.reader import Reader, Sentence
from core.text.privacy import has_personal_details
from core.text.sentences import Span
from core.threads import Thread

FUEL_ECONOMY = "fuel_economy"  # the aspect whose answer is owners' figures, which count as one solution
FUEL_FIGURES = "fuel_figures"
KEYWORD_COUNT = 5
KEY_SENTENCE_COUNT = 2
SHORTEST_QUOTE = 3  # letters
LONGEST_QUOTE_BYTES = 700  # only text with no punctuation at all gets this long
NEUTRAL = 1

# Of two stances in one post on one fix, the later in this list stands.
PRECEDENCE: tuple[Stance, ...] = ("mentioned", "asked", "done", "suggested", "found", "denied", "confirmed", "failed")
REPORTS: tuple[Stance, ...] = ("found", "confirmed", "failed")


@dataclass(frozen=True, slots=True)
class Element:
    """What one post says of one fix. Its title and topic are its thread's, and its text stays in the database."""

    post: str
    fix: str | None
    stance: Stance
    spans: tuple[Span, ...]  # the key sentences
    keywords: tuple[str, ...]
    names_fix: bool = True  # False for a bare "that fixed it"
    sentiment: int = NEUTRAL


def is_quotable(sentence: Sentence, body: str) -> bool:
    """Tell whether a sentence may be shown: of a readable length, and free of personal details."""
    raw = body[sentence.start : sentence.end]
    readable = sum(map(str.isalnum, sentence.text)) >= SHORTEST_QUOTE and len(raw.encode()) <= LONGEST_QUOTE_BYTES
    return readable and not has_personal_details(raw)


def is_answer(sentence: Sentence, reader: Reader) -> bool:
    """Tell whether a sentence that names no fix tells the reader something."""
    if any(reader.says(cue, sentence.text) for cue in ("small_talk", "referral", "question_opening")):
        return False
    if reader.says("question", sentence.clauses[-1].text):
        return False
    return len(reader.list_words(sentence.text)) + any(map(str.isdigit, sentence.text)) > 1


def _make_element(post: Post, claim: Claim, sentences: Sequence[Sentence], reader: Reader) -> Element:
    concepts = reader.list_concepts(clause for sentence in sentences for clause in sentence.clauses)
    keywords = find_keywords([concept for concept in concepts if len(concept) > 1], KEYWORD_COUNT)
    spans: list[Span] = []
    for sentence in sentences:
        # Neighbours are quoted as one, so that a repair is not shown without its result.
        joins = bool(claim.fix and spans) and not post.reply.body[spans[-1][1] : sentence.start].strip(" ，,")
        spans.append((spans.pop()[0] if joins else sentence.start, sentence.end))
    return Element(post.id, claim.fix, claim.stance, tuple(spans), keywords)


def _sharpen(claim: Claim, named: Collection[str], reader: Reader) -> Claim:
    """Read "the bushings" as the control arm bushings, where the thread has named only those."""
    term = reader.lexicon.terms.get(claim.fix or "")
    closer = {key for key in named if term and term.compound and term.key in reader.lexicon.trace(key)[1:]}
    return replace(claim, fix=closer.pop()) if len(closer) == 1 else claim


def _list_claims(post: Post, reader: Reader, asked: Collection[str], offered: Collection[str]) -> list[Claim]:
    """List a post's one stance on each fix, leaving out an asker's mere description of the problem."""
    claims = read_claims(post.sentences, reader, post.by_asker)
    named = {*offered, *(claim.fix for claim in claims if claim.fix)}
    claims = [_sharpen(claim, named, reader) for claim in claims]
    if post.by_asker:
        claims = [claim for claim in claims if claim.stance in REPORTS and not _is_history(claim, post, reader)]
    for number, sentence in enumerate(() if post.is_opening else post.sentences):
        if reader.says("question", sentence.text):
            continue
        if FUEL_ECONOMY in asked and not post.by_asker and reader.says("fuel_figure", sentence.text):
            claims.append(Claim(FUEL_FIGURES, "suggested", number, number))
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


def _name_meant_fix(post: Post, earlier: Sequence[tuple[Post, list[Element]]]) -> str | None:
    """Find the fix that a bare "that fixed it" means, if the post it answers, or else the thread, names only one."""
    answered = [pair for pair in earlier if post.reply.reply_to and pair[0].reply.id == post.reply.reply_to]
    offered = {e.fix for _, elements in answered or earlier for e in elements if e.fix and e.stance != "failed"}
    return offered.pop() if len(offered) == 1 else None


def _mine_post(
    post: Post, earlier: Sequence[tuple[Post, list[Element]]], reader: Reader, asked: Collection[str]
) -> Iterator[Element]:
    quotable = [sentence for sentence in post.sentences if is_quotable(sentence, post.reply.body)]
    named = False
    offered = {element.fix for _, elements in earlier for element in elements if element.fix}
    for claim in _list_claims(post, reader, asked, offered):
        told = [post.sentences[number] for number in sorted({claim.first, claim.last})]
        if claim.stance == "denied" or any(sentence not in quotable for sentence in told):
            continue
        if claim.fix:
            named = named or claim.fix in reader.lexicon.terms
            yield _make_element(post, claim, told, reader)
        elif post.by_asker and (fix := _name_meant_fix(post, earlier)):
            yield replace(_make_element(post, replace(claim, fix=fix), told, reader), names_fix=False)
    if not named and not post.by_asker and (answers := [s for s in quotable if is_answer(s, reader)]):
        key = find_key_sentences([reader.list_words(sentence.text) for sentence in answers], KEY_SENTENCE_COUNT)
        yield _make_element(post, Claim(None, "suggested", 0, 0), [answers[number] for number in key], reader)


def _note_relapse(post: Post, earlier: Sequence[tuple[Post, list[Element]]], reader: Reader) -> Iterator[Element]:
    """Turn an author's earlier confirmations into failures when this post says that the problem is back."""
    for before, elements in earlier:
        confirmed = [element for element in elements if element.stance == "confirmed"]
        if confirmed and before.reply.author == post.reply.author:
            for sentence in post.sentences:
                if reader.says("relapse", sentence.text) and not reader.says("supposing", sentence.text):
                    elements[:] = [element for element in elements if element not in confirmed]
                    for element in confirmed if is_quotable(sentence, post.reply.body) else ():
                        failure = _make_element(post, Claim(element.fix, "failed", 0, 0), [sentence], reader)
                        yield replace(failure, names_fix=False)
                    break


def extract_elements(thread: Thread, reader: Reader, asked: Collection[str]) -> tuple[Element, ...]:
    """Mine a thread, whose question holds the terms `asked`."""
    mined: list[tuple[Post, list[Element]]] = []
    for post in read_posts(thread, reader):
        if elements := [*_note_relapse(post, mined, reader), *_mine_post(post, mined, reader, asked)]:
            mined.append((post, elements))
    return tuple({(e.post, e.fix): e for _, elements in mined for e in elements}.values())
