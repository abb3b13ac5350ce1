"""What a build keeps of a thread, and the tokens and the gist that it is found by."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

from pydantic import TypeAdapter

from core.language import Language
from core.parsing.claims import Stance
from core.query import Build
from core.text.lexicon import Lexicon
from core.text.privacy import mask_personal_details
from core.text.privacy.context import PrivacyWords
from core.text.privacy.threads import MaskedThread
from core.text.words import Span, fold
from core.threads import Thread, make_id

NEUTRAL = 1

OPENING_LENGTH = 600  # characters of the body that state the problem; the rest is history and detail
SHORTEST_TITLE_BYTES = 12
GIST_QUESTION_BYTES, GIST_REPLY_BYTES, GIST_REPLIES = 480, 360, 3  # what is embedded: a post makes its point early

Numbers = dict[str, int]  # of posts in their thread, by their ids


@dataclass(frozen=True, slots=True)
class Element:
    """What one post says of one fix. Its title and topic are its thread's, and its text stays in the database."""

    post: str
    fix: str | None
    stance: Stance
    spans: tuple[Span, ...]  # the key sentences, in the masked post
    keywords: tuple[str, ...]
    names_fix: bool = True  # False for a bare "that fixed it"
    sentiment: int = NEUTRAL
    place: int = 0  # of its first sentence in the post
    by_asker: bool = False
    worth: float = 0.5  # the probability that its words answer anything, and are no chatter
    normal: float = 0.0  # the probability that they say that nothing is wrong
    length: int = 0  # of the masked post

    @property
    def is_outcome(self) -> bool:
        """Whether it is the asker's own word that the problem is solved."""
        return self.by_asker and self.stance == "confirmed"

    def fits(self, body: str) -> bool:
        """Tell whether the spans hold in its post, which they do not once new cue words mask more of it."""
        return len(body) == self.length


@dataclass(frozen=True, slots=True)
class Notes:
    """What a thread asks and what it answers."""

    language: Language
    title_tokens: tuple[str, ...]
    terms: tuple[str, ...]
    denied: tuple[str, ...]
    build: Build
    elements: tuple[Element, ...]
    statements: tuple[Element, ...]
    withheld: tuple[str, ...]  # the posts whose advice is dangerous


@dataclass(frozen=True, slots=True)
class Digest:
    """The elements that vote, the posts that any question reads, and by fix those that name its price."""

    elements: tuple[Element, ...]
    posts: Numbers
    prices: dict[str, Numbers]


DIGEST = TypeAdapter(Digest)
_ELEMENTS = TypeAdapter(tuple[Element, ...])


def dump_elements(elements: tuple[Element, ...]) -> bytes:
    """Write elements as JSON."""
    return _ELEMENTS.dump_json(elements, exclude_defaults=True)


def load_elements(dumped: bytes) -> tuple[Element, ...]:
    """Read elements from JSON."""
    return _ELEMENTS.validate_json(dumped)


def tokenize_term(key: str, lexicon: Lexicon) -> list[str]:
    """Give the tokens of a term and of the more general ones, so that a clunk is found as a noise."""
    return [f"={key}", *(f"#{kin}" for kin in lexicon.trace(key))]


def state_question(thread: Thread) -> str:
    """Give the text that stands for a thread's question."""
    return f"{thread.title} {thread.body[:OPENING_LENGTH]}".strip()


def hash_title(text: str, privacy: PrivacyWords) -> int:
    """Hash a text's letters, or give 0 for one so short, such as "hello", that a message may be the same by chance."""
    letters = "".join(filter(str.isalnum, fold(mask_personal_details(text, privacy))))
    return int(make_id(letters), 16) if len(letters.encode()) >= SHORTEST_TITLE_BYTES else 0


class Gist(NamedTuple):
    """The start of a thread's question and of its best replies, which is what a question is compared with."""

    question: str
    replies: str


def cut_text(text: str, size: int) -> str:
    """Keep the first bytes of a text, on one line."""
    return " ".join(text.split()).encode(errors="replace")[:size].decode(errors="ignore")


def state_gist(thread: MaskedThread, statements: Sequence[Element]) -> Gist:
    """Give a thread's gist, without the posts that it no longer holds."""
    bodies = {thread.identify_post(post): post.body for post in thread.replies}
    posts = groupby((each for each in statements if each.fits(bodies.get(each.post, ""))), key=lambda each: each.post)
    replies = (" ".join(bodies[post][slice(*each.spans[0])] for each in own) for post, own in posts)
    return Gist(
        cut_text(state_question(thread), GIST_QUESTION_BYTES),
        "\n".join(cut_text(reply, GIST_REPLY_BYTES) for reply in islice(replies, GIST_REPLIES)),
    )
