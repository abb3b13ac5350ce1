"""Knowledge elements: one for each fix that a useful post names, or one for the post if it names none."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from core.mining.posts import Post, read_posts
from core.mining.stances import list_stances
from core.mining.textrank import find_key_sentences, find_keywords
from core.parsing.claims import Claim, Stance
from core.parsing.reader import Reader, Sentence
from core.text.privacy import has_personal_details
from core.text.sentences import Span
from core.threads import Thread

KEYWORD_COUNT = 5
KEY_SENTENCE_COUNT = 2
SHORTEST_QUOTE = 3  # letters
LONGEST_QUOTE_BYTES = 700  # only text with no punctuation at all gets this long
NEUTRAL = 1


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
    readable = len(raw.encode()) <= LONGEST_QUOTE_BYTES and sum(map(str.isalnum, sentence.text)) >= SHORTEST_QUOTE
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


@dataclass
class _Discussion:
    """What a thread has said so far, for the posts that refer back to it."""

    elements: dict[tuple[str, str | None], Element] = field(default_factory=dict)
    named: set[str] = field(default_factory=set)
    offered: dict[str | None, set[str]] = field(default_factory=lambda: defaultdict(set))  # by reply id; None for all
    confirmed: dict[str | None, list[Element]] = field(default_factory=lambda: defaultdict(list))  # by author

    def add(self, post: Post, element: Element) -> None:
        """Record an element."""
        self.elements[element.post, element.fix] = element
        if element.fix:
            self.named.add(element.fix)
            for scope in () if element.stance == "failed" else (None, post.reply.id):
                self.offered[scope].add(element.fix)
        if element.stance == "confirmed":
            self.confirmed[post.reply.author].append(element)

    def name_meant_fix(self, post: Post) -> str | None:
        """Find the fix that a bare "that fixed it" means, if the post it answers, or else the thread, offers one."""
        offered = self.offered[post.reply.reply_to] or self.offered[None]
        return next(iter(offered)) if len(offered) == 1 else None


def _mine_post(post: Post, so_far: _Discussion, reader: Reader, asked: Collection[str]) -> Iterator[Element]:
    quotable = {n: sentence for n, sentence in enumerate(post.sentences) if is_quotable(sentence, post.reply.body)}
    named = False
    for claim in list_stances(post, reader, asked, so_far.named):
        if claim.stance == "denied" or claim.first not in quotable or claim.last not in quotable:
            continue
        told = [quotable[number] for number in sorted({claim.first, claim.last})]
        if claim.fix:
            named = named or claim.fix in reader.lexicon.terms
            yield _make_element(post, claim, told, reader)
        elif post.by_asker and (fix := so_far.name_meant_fix(post)):
            yield replace(_make_element(post, replace(claim, fix=fix), told, reader), names_fix=False)
    if not named and not post.by_asker and (answers := [s for s in quotable.values() if is_answer(s, reader)]):
        key = find_key_sentences([reader.list_words(sentence.text) for sentence in answers], KEY_SENTENCE_COUNT)
        yield _make_element(post, Claim(None, "suggested", 0, 0), [answers[number] for number in key], reader)


def _note_relapse(post: Post, so_far: _Discussion, reader: Reader) -> Iterator[Element]:
    """Turn an author's earlier confirmations into failures when this post says that the problem is back."""
    for sentence in post.sentences:
        confirmed = so_far.confirmed[post.reply.author]
        if confirmed and reader.says("relapse", sentence.text) and not reader.says("supposing", sentence.text):
            for element in so_far.confirmed.pop(post.reply.author):
                so_far.elements.pop((element.post, element.fix), None)
                if is_quotable(sentence, post.reply.body):
                    failure = _make_element(post, Claim(element.fix, "failed", 0, 0), [sentence], reader)
                    yield replace(failure, names_fix=False)


def extract_elements(thread: Thread, reader: Reader, asked: Collection[str]) -> tuple[Element, ...]:
    """Mine a thread, whose question holds the terms `asked`."""
    so_far = _Discussion()
    for post in read_posts(thread, reader):
        for element in [*_note_relapse(post, so_far, reader), *_mine_post(post, so_far, reader, asked)]:
            so_far.add(post, element)
    return tuple(so_far.elements.values())
