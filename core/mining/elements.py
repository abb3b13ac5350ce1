"""Knowledge elements: one for each fix that a useful post names, or one for the post if it names none."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from core.index.notes import Element
from core.mining.posts import Post, is_quotable
from core.mining.stances import list_stances
from core.mining.textrank import find_key_sentences, find_keywords
from core.parsing.claims import Claim
from core.parsing.reader import Reader, Sentence
from core.text.words import Span, fold

KEYWORD_COUNT = 5
KEY_SENTENCE_COUNT = 2
FEWEST_TELLING_WORDS = 3  # for an outcome with no known fix to say more than "sorted, thanks"
BEST_POSTS = 5  # of a thread, whose sentences are kept as statements
MOST_STATEMENTS = 12  # of a post


def _is_answer(sentence: Sentence, post: Post, reader: Reader) -> bool:
    """Tell whether a sentence that names no fix tells the reader something. An accepted reply needs less to."""
    doubts = () if post.reply.accepted else ("small_talk", "referral", "question_opening")
    if any(reader.says(cue, sentence.text) for cue in doubts) or reader.says("question", sentence.clauses[-1].text):
        return False
    return len(reader.list_words(sentence.text)) > (not post.reply.accepted) or any(map(str.isdigit, sentence.text))


def _make_element(post: Post, claim: Claim, sentences: Sequence[Sentence], reader: Reader) -> Element:
    concepts = reader.list_concepts(clause for sentence in sentences for clause in sentence.clauses)
    keywords = find_keywords([concept for concept in concepts if len(concept) > 1], KEYWORD_COUNT)
    spans: list[Span] = []
    for sentence in sentences:
        # Neighbours are quoted as one, so that a repair is not shown without its result.
        joins = bool(spans and (claim.fix or claim.stance == "confirmed")) and not post.reply.body[
            spans[-1][1] : sentence.start
        ].strip(" ，,")
        spans.append((spans.pop()[0] if joins else sentence.start, sentence.end))
    place = post.sentences.index(sentences[0])
    return Element(
        post.id,
        claim.fix,
        claim.stance,
        tuple(spans),
        keywords,
        place=place,
        by_asker=post.by_asker,
        length=len(post.reply.body),
    )


@dataclass
class _Discussion:
    """What a thread has said so far, for the posts that refer back to it."""

    problem: Collection[str]  # the keys of the question's terms
    elements: dict[tuple[str, str | None], Element] = field(default_factory=dict)
    named: set[str] = field(default_factory=set)
    offered: dict[str | None, set[str]] = field(default_factory=lambda: defaultdict(set))  # by reply id; None for all
    by_name: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # what each member has offered
    confirmed: dict[str | None, list[Element]] = field(default_factory=lambda: defaultdict(list))  # by author

    def add(self, post: Post, element: Element) -> None:
        """Record an element."""
        self.elements[element.post, element.fix] = element
        if element.fix:
            self.named.add(element.fix)
            for scope in () if element.stance == "failed" else (None, post.reply.id):
                self.offered[scope].add(element.fix)
            if element.stance != "failed" and post.reply.author and not post.by_asker:
                self.by_name[fold(post.reply.author)].add(element.fix)
        if element.stance == "confirmed":
            self.confirmed[post.reply.member].append(element)

    def name_meant_fix(self, post: Post) -> str | None:
        """Find the fix that a bare "that fixed it" means: the one of the post, member or thread that it answers."""
        text = " ".join(sentence.text for sentence in post.sentences)
        thanked = (own for name, own in self.by_name.items() if name in text and _is_named(name, text))
        answered = self.offered[post.reply.reply_to] if post.reply.reply_to else None
        offered = set[str]().union(*thanked) or answered or self.offered[None]
        return next(iter(offered)) if len(offered) == 1 else None


def _is_named(name: str, text: str) -> bool:
    return len(name) > 1 and re.search(rf"(?<![a-z\d]){re.escape(name)}(?![a-z\d])", text) is not None


def _reveals_cause(told: Sequence[Sentence], reader: Reader) -> bool:
    """Tell "turned out to be an acorn", whose cause the lexicon lacks, from "turned out you were right"."""
    return any(reader.says("revealing", each.text) and not reader.says("agreeing", each.text) for each in told)


def _mine_post(post: Post, so_far: _Discussion, reader: Reader) -> Iterator[Element]:
    quotable = {n: sentence for n, sentence in enumerate(post.sentences) if is_quotable(sentence, post.reply.body)}
    named = False
    for claim in list_stances(post, reader, so_far.named, so_far.problem):
        if claim.stance == "denied" or claim.first not in quotable or claim.last not in quotable:
            continue
        told = [quotable[number] for number in sorted({claim.first, claim.last})]
        if claim.fix:
            named = named or claim.fix in reader.lexicon.terms
            yield _make_element(post, claim, told, reader)
        elif post.by_asker and not _reveals_cause(told, reader) and (fix := so_far.name_meant_fix(post)):
            yield replace(_make_element(post, replace(claim, fix=fix), told, reader), names_fix=False)
        elif claim.stance == "confirmed" and post.outcome:
            # The lexicon lacks what it was, or the asker does not say.
            tells = any(len(reader.list_words(sentence.text)) >= FEWEST_TELLING_WORDS for sentence in told)
            yield replace(_make_element(post, claim, told, reader), names_fix=tells)
    if not named and not post.by_asker and (answers := [s for s in quotable.values() if _is_answer(s, post, reader)]):
        key = find_key_sentences([reader.list_words(sentence.text) for sentence in answers], KEY_SENTENCE_COUNT)
        yield _make_element(post, Claim(None, "suggested", 0, 0), [answers[number] for number in key], reader)


def _note_relapse(post: Post, so_far: _Discussion, reader: Reader) -> Iterator[Element]:
    """Turn an author's earlier confirmations into failures when this post says that the problem is back."""
    for sentence in post.sentences:
        confirmed = so_far.confirmed[post.reply.member]
        if confirmed and reader.says("relapse", sentence.text) and not reader.says("supposing", sentence.text):
            for element in so_far.confirmed.pop(post.reply.member):
                so_far.elements.pop((element.post, element.fix), None)
                if is_quotable(sentence, post.reply.body):
                    failure = _make_element(post, Claim(element.fix, "failed", 0, 0), [sentence], reader)
                    yield replace(failure, names_fix=False)


def extract_elements(posts: Iterable[Post], problem: Collection[str], reader: Reader) -> tuple[Element, ...]:
    """Mine a thread's posts."""
    so_far = _Discussion(problem)
    for post in posts:
        for element in [*_note_relapse(post, so_far, reader), *_mine_post(post, so_far, reader)]:
            so_far.add(post, element)
    return tuple(so_far.elements.values())


def _only_asks(sentence: Sentence) -> bool:
    return len(sentence.clauses) == 1 and sentence.text.endswith(("?", "吗", "么"))


def extract_statements(posts: Iterable[Post], elements: Sequence[Element], reader: Reader) -> tuple[Element, ...]:
    """Make an element with no fix of each sentence of a thread's best replies, the best reply first.

    Which of them answers depends on the question, so the choice is left until one is asked.
    """
    useful = {element.post for element in elements if element.stance != "failed"}
    solving = {element.post for element in elements if element.is_outcome and element.names_fix}
    reporting = {element.post for element in elements if element.stance in ("confirmed", "found")}
    naming = {element.post for element in elements if element.fix and element.stance != "asked"}
    ranked = sorted(
        {post.id: post for post in posts if post.id in useful and not post.is_opening}.values(),
        key=lambda p: (
            p.id not in solving,
            not p.reply.accepted,
            p.id not in reporting,
            p.by_asker,
            -(p.reply.score or 0),
            p.id not in naming,
        ),
    )
    return tuple(
        _make_element(post, Claim(None, "suggested", 0, 0), [sentence], reader)
        for post in ranked[:BEST_POSTS]
        for sentence in post.sentences[:MOST_STATEMENTS]
        if is_quotable(sentence, post.reply.body) and not _only_asks(sentence)
    )
