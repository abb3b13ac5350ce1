"""The posts of a thread that can answer something or name a price, without adverts, robots and quotations."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from core.parsing.claims import read_claims
from core.parsing.reader import Clause, Reader, Sentence, fold_sentences
from core.text.words import Span, fold
from core.threads import Reply, Thread, make_id

SHORTEST_QUOTE = 3  # letters
LONGEST_QUOTE_BYTES = 700  # only text with no punctuation at all gets this long
SHORTEST_QUOTATION_BYTES = 30  # two members may well write the same shorter sentence
BURIED_SCORE = -3  # where Stack Exchange greys a post out; a vote or two down may be one reader's grudge
MOST_PRICES = 5  # that are shown of one fix

_LINK = re.compile(
    r"(?:https?://|\bwww\.)([\w.-]{1,100})|(?<![\w.@-])((?:[a-z\d-]{2,63}\.){1,3}(?:com|net|org|cn|co\.uk|shop|store))\b",
    re.ASCII | re.IGNORECASE,
)


def is_quotable(sentence: Sentence, body: str) -> bool:
    """Tell whether a sentence is of a readable length."""
    raw = body[sentence.start : sentence.end]
    return len(raw.encode()) <= LONGEST_QUOTE_BYTES and sum(map(str.isalnum, sentence.text)) >= SHORTEST_QUOTE


@dataclass(frozen=True, slots=True)
class Screening:
    """What the classifiers found in one thread, by the ids of its posts."""

    dangerous: frozenset[str] = frozenset()
    mocking: frozenset[str] = frozenset()  # folded sentences
    outcomes: Mapping[str, Span] = field(default_factory=dict)  # where the asker tells what solved it


UNSCREENED = Screening()


@dataclass(frozen=True, slots=True)
class Post:
    """A post's own sentences."""

    id: str
    title: str  # the thread's, folded
    reply: Reply
    by_asker: bool
    is_opening: bool
    sentences: tuple[Sentence, ...]
    outcome: Span | None = None


def blank_quotations(body: str, reader: Reader) -> str:
    """Overwrite the lines that are marked as quoted with spaces, so that offsets hold."""
    lines, after_heading = [], False
    for line in re.split(r"(?<=\n)", body):
        heading = reader.says("quote_heading", line.lower())
        quoted = heading or after_heading or reader.says("quoted_line", line)
        lines.append(re.sub(r"[^\n]", " ", line) if quoted else line)
        after_heading = heading or (after_heading and not line.strip())
    return "".join(lines)


def identify_member(post: Reply, reader: Reader) -> str | None:
    """Tell who wrote a post, or give None for a placeholder that many people share."""
    return None if not post.author_id and reader.says("no_author", (post.author or "").lower()) else post.member


def is_by_asker(post: Reply, thread: Thread, reader: Reader) -> bool:
    """Tell whether the member who opened a thread wrote one of its replies."""
    return post.shares_author(thread.opening) and identify_member(post, reader) is not None


def number_member(source: str, post: Reply, reader: Reader) -> int:
    """Hash who wrote a post, so that the index need not hold it. Nobody, a placeholder and a robot are 0."""
    member = identify_member(post, reader)
    is_person = member and not reader.says("robot_author", (post.author or "").lower())
    return int(make_id(source, member), 16) if is_person else 0


def is_worthless_text(text: str, reader: Reader) -> bool:
    """Tell whether a text is an advert or a notice of removal.

    Members speak of discounts and swap contacts too. So such talk is no advert where the writer tells of a repair of
    their own, nor where one phrase of it stands beside advice on a part.
    """
    folded = fold(text)
    if reader.says("worthless_post", folded):
        return True
    if not (pitches := {found[0] for found in reader.cues["sales_talk"].finditer(folded)}):
        return False
    sentences = reader.read(text)
    claims = [claim for claim in read_claims(sentences, reader, by_asker=False) if claim.fix]
    # "New brake pads" is a repair that was done in a story, and a thing for sale in an advert.
    told = any(reader.says("first_person", sentence.text) for sentence in sentences)
    if any(claim.stance in ("found", "confirmed", "failed") or (claim.stance == "done" and told) for claim in claims):
        return False
    clauses = (clause for claim in claims if claim.stance == "suggested" for clause in sentences[claim.first].clauses)
    return len(pitches) > 1 or not any(_advises(clause, reader) for clause in clauses)


def _advises(clause: Clause, reader: Reader) -> bool:
    if reader.says("sales_talk", clause.text) or not any(mention.term.is_fix for mention in clause.mentions):
        return False
    acts = any(mention.term.kind == "action" for mention in clause.mentions)
    return (acts or reader.says("blame", clause.text)) and not reader.says("question", clause.text)


def _is_worthless(post: Reply, reader: Reader) -> bool:
    if reader.says("robot_author", (post.author or "").lower()):
        return True
    return bool(post.body) and is_worthless_text(post.body, reader)


def describe_posts(
    thread: Thread, useful: Collection[str], reader: Reader
) -> list[tuple[int, int, datetime | None, int, bool, bool, bool]]:
    """Give each post's fields of the index's `POST`. `useful` holds the ids of the posts that have elements."""
    posts = thread.posts
    members = [number_member(thread.source, post, reader) for post in posts]
    writers = {post.id: member for post, member in zip(posts, members, strict=True) if post.id}
    return [
        (
            member,
            writers.get(post.reply_to or "", members[0]) if position else 0,
            post.created_at,
            post.score or 0,
            post.accepted,
            bool(useful) and thread.identify_post(post) in useful,
            _is_worthless(post, reader) or (not position and is_worthless_text(thread.title, reader)),
        )
        for position, (post, member) in enumerate(zip(posts, members, strict=True))
    ]


def is_presentable(text: str, reader: Reader) -> bool:
    """Tell whether a sentence may be quoted: it does not swear, and has no link that may be a shop's."""
    folded = fold(text)
    hosts = (link[1] or link[2] for link in _LINK.finditer(folded)) if "." in folded else ()
    return not reader.says("coarse", folded) and all(reader.says("harmless_link", host.rstrip(".")) for host in hosts)


def _is_rebuke(sentence: Sentence, reader: Reader) -> bool:
    """Tell whether a sentence only says no, which answers nothing without the post that it says no to."""
    return reader.says("unreal", sentence.text) and not _name_fixes(sentence)


def read_posts(thread: Thread, reader: Reader, screening: Screening = UNSCREENED) -> Iterator[Post]:
    """Read the posts that may answer, without the sentences that cannot be shown or that another member wrote first."""
    title = fold(thread.title)
    first_writer: dict[str, str | None] = {}
    barred: set[str | int] = set()  # the ids and numbers of the dangerous and the buried posts
    for number, reply in enumerate(thread.posts):
        post_id = thread.identify_post(reply)
        if post_id in screening.dangerous or (reply.score or 0) <= BURIED_SCORE:
            barred |= {number, reply.id or number} if number else set()
            continue
        if _is_worthless(reply, reader):
            continue
        answers_barred = (reply.reply_to or number - 1) in barred
        own = [
            sentence
            for sentence in reader.read(blank_quotations(reply.body, reader))
            if len(sentence.text.encode()) < SHORTEST_QUOTATION_BYTES
            or first_writer.setdefault(sentence.text, reply.member) == reply.member
        ]
        sentences = tuple(
            sentence
            for sentence in own
            if sentence.text not in screening.mocking
            and is_presentable(reply.body[sentence.start : sentence.end], reader)
            and not (answers_barred and _is_rebuke(sentence, reader))
        )
        if sentences:
            by_asker = number == 0 or is_by_asker(reply, thread, reader)
            yield Post(post_id, title, reply, by_asker, number == 0, sentences, screening.outcomes.get(post_id))


def read_priced_posts(thread: Thread, reader: Reader) -> Iterator[Post]:
    """Read the posts that may name a price, and spend nothing more on the other replies."""
    priced = (r for r in thread.replies if any(reader.says("price", text) for _, _, text in fold_sentences(r.body)))
    return read_posts(replace(thread, replies=tuple(priced)), reader)


def _name_fixes(sentence: Sentence) -> set[str]:
    mentions = (mention for clause in sentence.clauses for mention in clause.mentions)
    return {mention.term.key for mention in mentions if mention.term.is_fix and not mention.term.broad}


def read_prices(post: Post, reader: Reader) -> Iterator[tuple[str, set[str]]]:
    """Give each sentence with a price, and the fixes that it names, or else those that its post named last."""
    subject = set[str]()
    for sentence in post.sentences:
        subject = _name_fixes(sentence) or subject
        if reader.says("price", sentence.text) and is_quotable(sentence, post.reply.body):
            yield post.reply.body[sentence.start : sentence.end], subject
