"""The work on one thread: a pure function, so that a later build can reuse its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

from pydantic import TypeAdapter

from core.lexicon import Lexicon
from core.mining.elements import Element, extract_elements, extract_statements
from core.mining.posts import UNSCREENED, Screening, blank_quotations, read_posts
from core.parsing.problem import Problem, describe_problem
from core.parsing.query import Build
from core.parsing.reader import Reader
from core.text.folding import Language, detect_language, fold
from core.text.privacy import mask_personal_details
from core.text.privacy.threads import MaskedThread, mask_thread
from core.text.words import stem
from core.threads import Thread, make_id

OPENING_LENGTH = 600  # characters of the body that state the problem; the rest is history and detail
SHORTEST_TITLE_BYTES = 12
GIST_QUESTION_BYTES, GIST_REPLY_BYTES, GIST_REPLIES = 480, 360, 3  # what is embedded: a post makes its point early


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


class Gist(NamedTuple):
    """The start of a thread's question and of its best replies, which is what a question is compared with."""

    question: str
    replies: str


@dataclass(frozen=True, slots=True)
class Tokens:
    """What else a thread is found by.

    A token is a word's stem, `=key` for a term as named, `#key` for it and each more general term,
    or `@code` for a fault code.
    """

    body: tuple[str, ...]
    answers: tuple[str, ...]


_ELEMENTS = TypeAdapter(tuple[Element, ...])


def dump_elements(elements: tuple[Element, ...]) -> bytes:
    """Write elements as JSON."""
    return _ELEMENTS.dump_json(elements)


def load_elements(dumped: bytes) -> tuple[Element, ...]:
    """Read elements from JSON."""
    return _ELEMENTS.validate_json(dumped)


def tokenize_term(key: str, lexicon: Lexicon) -> list[str]:
    """Give the tokens of a term and of the more general ones, so that a clunk is found as a noise."""
    return [f"={key}", *(f"#{kin}" for kin in lexicon.trace(key))]


def _tokenize_problem(problem: Problem, reader: Reader) -> list[str]:
    words = [stem(word) for clause in problem.clauses for word in reader.list_words(clause.text)]
    terms = [token for key in problem.terms for token in tokenize_term(key, reader.lexicon)]
    return [*words, *terms, *(f"@{code}" for code in problem.codes)]


def state_question(thread: Thread) -> str:
    """Give the text that stands for a thread's question."""
    return f"{thread.title} {thread.body[:OPENING_LENGTH]}".strip()


def hash_title(text: str) -> int:
    """Hash a text's letters, or give 0 for one so short, such as "hello", that a message may be the same by chance."""
    letters = "".join(filter(str.isalnum, fold(mask_personal_details(text))))
    return int(make_id(letters), 16) if len(letters.encode()) >= SHORTEST_TITLE_BYTES else 0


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


def take_notes(thread: Thread, reader: Reader, screening: Screening = UNSCREENED) -> tuple[Notes, Tokens]:
    """Mine one thread, with its personal details masked."""
    thread = mask_thread(thread)
    title, body = reader.read(thread.title), reader.read(blank_quotations(thread.body[:OPENING_LENGTH], reader))
    heading = describe_problem(title, reader)
    whole = describe_problem([*title, *body], reader) if body else heading
    posts = list(read_posts(thread, reader, screening)) if thread.body or thread.replies else []
    elements = extract_elements(posts, whole.terms, reader)
    bodies = {thread.identify_post(post): post.body for post in thread.posts} if elements else {}
    quotes = dict.fromkeys(bodies[element.post][start:end] for element in elements for start, end in element.spans)
    fixes = [f"#{element.fix}" for element in elements if element.fix]
    body_tokens = _tokenize_problem(describe_problem(body, reader), reader) if body else []
    notes = Notes(
        language=detect_language(state_question(thread)),
        title_tokens=tuple(_tokenize_problem(heading, reader)),
        terms=tuple(key for key in whole.terms if reader.lexicon.terms[key].kind != "action"),
        denied=whole.denied,
        build=whole.build,
        elements=elements,
        statements=extract_statements(posts, elements, reader),
        withheld=tuple(sorted(screening.dangerous)),
    )
    answer_words = (stem(word) for quote in quotes for word in reader.list_words(fold(quote)))
    return notes, Tokens(tuple(body_tokens), (*answer_words, *fixes))
