"""The work on threads, a pure function that any process or machine can do: threads in, rows of the index out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyarrow as pa

from core.cars import CarFinder, load_car_finder
from core.classifying import Classifier, predict_together
from core.errors import CarloreError
from core.files import hash_mining_data
from core.index.index import SCHEMA
from core.index.notes import (
    DIGEST,
    OPENING_LENGTH,
    Element,
    Notes,
    dump_elements,
    hash_title,
    state_gist,
    state_question,
    tokenize_term,
)
from core.language import detect_language
from core.mining.digest import MOST_POSTS, make_digest
from core.mining.elements import extract_elements, extract_statements
from core.mining.posts import UNSCREENED, Screening, blank_quotations, describe_posts, read_posts
from core.parsing.problem import Problem, describe_problem
from core.parsing.reader import Reader, load_reader
from core.storage.rows import hash_thread
from core.text.privacy.threads import MaskedThread, mask_car, mask_thread, seal_thread
from core.text.words import fold, stem
from core.threads import Thread, make_id

SENTIMENTS = ("negative", "neutral", "positive")  # in the order of eq. 15


@dataclass(frozen=True, slots=True)
class Tokens:
    """What else a thread is found by.

    A token is a word's stem, `=key` for a term as named, `#key` for it and each more general term,
    or `@code` for a fault code.
    """

    body: tuple[str, ...]
    answers: tuple[str, ...]


def _tokenize_problem(problem: Problem, reader: Reader) -> list[str]:
    words = [stem(word) for clause in problem.clauses for word in reader.list_words(clause.text)]
    terms = [token for key in problem.terms for token in tokenize_term(key, reader.lexicon)]
    return [*words, *terms, *(f"@{code}" for code in problem.codes)]


def take_notes(thread: Thread, reader: Reader, screening: Screening = UNSCREENED) -> tuple[Notes, Tokens]:
    """Mine one thread, with its personal details masked."""
    thread = mask_thread(thread, reader.privacy)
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


@dataclass(frozen=True, slots=True)
class WordSources:
    """Where a worker finds the word lists and cars to read with."""

    home: Path
    mining_data: str
    catalogue: tuple[tuple[str, str, str], ...]
    car_values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Classifiers:
    """The classifiers that every thread passes."""

    question: Classifier
    sentiment: Classifier
    sentence: Classifier


@lru_cache(maxsize=1)
def open_sources(sources: WordSources) -> tuple[Reader, CarFinder]:
    """Load the word lists and the catalogue, once a build in each process."""
    if hash_mining_data(sources.home) != sources.mining_data:
        raise CarloreError(f"A worker has other word lists: give it this version of Carlore, and share {sources.home}.")
    reader = load_reader(sources.home)
    values = (mask_car(value, reader.privacy) for value in sources.car_values)
    return reader, load_car_finder(sources.home, sources.catalogue, values)


def find_cars(threads: Sequence[Thread], finder: CarFinder) -> list[str | None]:
    """Take the model of each `car` field, else the first in the text that fits it, else a brand."""
    resolved = {value: finder.resolve(value) for value in {thread.car for thread in threads} if value}
    keys = []
    for thread in threads:
        filed = resolved.get(thread.car or "")
        cars = [filed] if filed else []
        if not filed or not filed.model:
            named = (mention.candidates[0] for mention in finder.find(fold(state_question(thread)), typos=False))
            cars = [car for car in named if not filed or car.brand_key == filed.brand_key] + cars
        keys.append(min(cars, key=lambda car: car.model is None).key if cars else None)
    return keys


def mark_questions(threads: Sequence[Thread], verdicts: Sequence[str]) -> list[bool]:
    """Take the screen's verdicts, except that a thread which the forum calls a question is one."""
    return [thread.is_question or verdict == "question" for thread, verdict in zip(threads, verdicts, strict=True)]


def _judge_elements(threads: Sequence[Thread], notes: Sequence[Notes], classifiers: Classifiers) -> list[Notes]:
    """Give each element and statement its sentiment and its worth as an answer."""
    quotes = [
        " ".join(bodies[element.post][start:end] for start, end in element.spans)
        for thread, own in zip(threads, notes, strict=True)
        if own.elements and (bodies := {thread.identify_post(post): post.body for post in thread.posts})
        for element in (*own.elements, *own.statements)
    ]
    distinct = list(dict.fromkeys(quotes))
    both = zip(classifiers.sentiment.predict(distinct, quick=True), classifiers.sentence.weigh(distinct), strict=True)
    verdicts = map(dict(zip(distinct, both, strict=True)).__getitem__, quotes)

    def judge(element: Element) -> Element:
        felt, chances = next(verdicts)
        worth, normal = round(1 - chances["chatter"], 3), round(chances["normal"], 3)
        return replace(element, sentiment=SENTIMENTS.index(felt), worth=worth, normal=normal)

    return [
        replace(own, elements=tuple(map(judge, own.elements)), statements=tuple(map(judge, own.statements)))
        if own.elements
        else own
        for own in notes
    ]


def _digest(thread: MaskedThread, notes: Notes, reader: Reader) -> bytes | None:
    if len(thread.replies) <= MOST_POSTS:
        return None
    return DIGEST.dump_json(make_digest(thread, notes.elements, notes.statements, reader))


def mine_batch(
    stored: Sequence[Thread], screenings: Sequence[Screening], sources: WordSources, classifiers: Classifiers
) -> pa.Table:
    """Mine some threads. A row depends on its own thread alone."""
    reader, finder = open_sources(sources)
    threads = [mask_thread(thread, reader.privacy) for thread in stored]
    taken = [take_notes(thread, reader, own) for thread, own in zip(threads, screenings, strict=True)]
    notes = _judge_elements(threads, [own for own, _ in taken], classifiers)
    titles = [thread.title for thread in threads]
    kinds, sentiments = predict_together([classifiers.question, classifiers.sentiment], titles)
    columns: dict[str, list[Any]] = {
        "source": [thread.source for thread in threads],
        "id": [thread.id for thread in threads],
        "content": [hash_thread(thread) for thread in stored],
        "gist": [
            make_id(*state_gist(t, n.statements)) if n.elements else None for t, n in zip(threads, notes, strict=True)
        ],
        "title": [hash_title(thread.title, reader.privacy) for thread in threads],
        "plain": [seal_thread(*pair, reader.privacy) for pair in zip(stored, threads, strict=True)],
        "filed": [thread.car for thread in threads],
        "car": find_cars(threads, finder),
        "year": [own.build.year for own in notes],
        "engine": [own.build.engine for own in notes],
        "gearbox": [own.build.gearbox for own in notes],
        "time": [thread.created_at for thread in threads],
        "chinese": [own.language == "zh" for own in notes],
        "is_question": mark_questions(threads, kinds),
        "sentiment": list(map(SENTIMENTS.index, sentiments)),
        "answered": [bool(own.elements) for own in notes],
        "names_fix": [any(e.fix and e.stance != "failed" for e in own.elements) for own in notes],
        "terms": [own.terms for own in notes],
        "denied": [own.denied for own in notes],
        "fixes": [list(dict.fromkeys(e.fix for e in own.elements if e.fix)) for own in notes],
        "withheld": [own.withheld for own in notes],
        "title_tokens": [own.title_tokens for own in notes],
        "body_tokens": [tokens.body for _, tokens in taken],
        "answer_tokens": [tokens.answers for _, tokens in taken],
        "elements": [dump_elements(own.elements) for own in notes],
        "statements": [dump_elements(own.statements) for own in notes],
        "digest": [_digest(thread, own, reader) for thread, own in zip(threads, notes, strict=True)],
        "posts": [describe_posts(t, {e.post for e in n.elements}, reader) for t, n in zip(threads, notes, strict=True)],
    }
    return pa.table(columns, SCHEMA)
