"""The work on one thread: a pure function, so that a later build can reuse its result."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from core.lexicon import Lexicon
from core.mining.elements import Element, extract_elements
from core.mining.posts import blank_quotations
from core.parsing.problem import Problem, describe_problem
from core.parsing.query import Build
from core.parsing.reader import Reader
from core.text.folding import Language, detect_language, fold
from core.text.privacy import mask_personal_details
from core.text.words import stem
from core.threads import Thread

OPENING_LENGTH = 600  # characters of the body that state the problem; the rest is history and detail


@dataclass(frozen=True, slots=True)
class Notes:
    """What a thread asks and what it answers."""

    language: Language
    title_tokens: tuple[str, ...]
    terms: tuple[str, ...]
    build: Build
    elements: tuple[Element, ...]


@dataclass(frozen=True, slots=True)
class Tokens:
    """What else a thread is found by.

    A token is a word's stem, `=key` for a term as named, `#key` for it and each more general term,
    `!key` for a term ruled out, or `@code` for a fault code.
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


def take_notes(thread: Thread, reader: Reader) -> tuple[Notes, Tokens]:
    """Mine one thread."""
    title = reader.read(mask_personal_details(thread.title))
    body = reader.read(mask_personal_details(blank_quotations(thread.body[:OPENING_LENGTH], reader)))
    heading = describe_problem(title, reader)
    whole = describe_problem([*title, *body], reader) if body else heading
    asked = {kin for key in whole.terms for kin in reader.lexicon.trace(key)}
    elements = extract_elements(thread, reader, asked) if thread.body or thread.replies else ()
    bodies = {thread.identify_post(post): post.body for post in thread.posts} if elements else {}
    quotes = dict.fromkeys(bodies[element.post][start:end] for element in elements for start, end in element.spans)
    fixes = [f"#{element.fix}" for element in elements if element.fix]
    body_tokens = _tokenize_problem(describe_problem(body, reader), reader) if body else []
    notes = Notes(
        language=detect_language(state_question(thread)),
        title_tokens=tuple(_tokenize_problem(heading, reader)),
        terms=tuple(key for key in whole.terms if reader.lexicon.terms[key].kind != "action"),
        build=whole.build,
        elements=elements,
    )
    answer_words = (stem(word) for quote in quotes for word in reader.list_words(fold(quote)))
    return notes, Tokens((*body_tokens, *(f"!{key}" for key in whole.denied)), (*answer_words, *fixes))
