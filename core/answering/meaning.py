"""What the encoder makes of a question: its embedding, whether it is about cars, and the kind of answer it wants."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import repeat

import numpy as np

from core.classifying.features import LABELS
from core.classifying.heads import whiten
from core.index.index import Index
from core.index.notes import GIST_QUESTION_BYTES, cut_text
from core.parsing.editing import HEADLINE_LENGTH, mend_text
from core.parsing.reader import Reader
from core.query import Kind, Query
from core.text.cues import Measure
from core.text.encoder import Vectors, load_encoder
from core.text.lexicon import Term
from core.text.words import fold

KINDS: dict[Kind, tuple[str, ...]] = {
    "fault": ("fault",),
    "howto": ("howto", "model_howto"),
    "fact": ("fact", "model_fact", "repair_price", "car_price", "opinion"),
}
BY_MODEL = ("model_fact", "model_howto", "car_price")
PRICES, MONEY = ("repair_price", "car_price"), "money"

CUE_ODDS = 1.5  # as a logarithm: what the parser's cues add to the kind that they point to
PART_ODDS = 1.1  # the same for each part named, towards being about a car
LEAST_FAULT = 0.2
MOST_WORDS = 15  # a longer question may well tell of a fault in words that the lexicon lacks
KEPT_QUESTIONS = 1024  # embeddings: those of the open conversations, since a follow-up is compared with its problem
MOST_NEW_WORDS = 8  # that the vocabulary lacks, and that are embedded for this question alone


@dataclass(frozen=True, slots=True)
class Meaning:
    """`kinds` holds the probability of each label in `data/examples/kind`. With no encoder, there are no vectors."""

    vector: Vectors | None
    new_words: Mapping[str, Vectors]
    kinds: Mapping[str, float]
    subject_odds: float  # the log odds that it is about a car
    measure: Measure | None  # the kind of value that it asks for

    def add_up(self, labels: tuple[str, ...]) -> float:
        """Give the probability of any of some labels."""
        return sum(self.kinds[label] for label in labels)

    @property
    def kind(self) -> Kind:
        """The likeliest kind."""
        return max(KINDS, key=lambda kind: self.add_up(KINDS[kind]))

    @property
    def may_be_fault(self) -> bool:
        """Whether something may be wrong with the car, as it often is behind a question that is worded otherwise."""
        return self.kinds["fault"] >= LEAST_FAULT and not self.measure

    @property
    def differs_by_model(self) -> bool:
        """Whether another model's threads cannot answer, as with capacities, intervals, equipment and cars' prices."""
        return self.add_up(BY_MODEL) > 0.5


def _list_terms(query: Query, reader: Reader) -> list[Term]:
    return [reader.lexicon.terms[slot.key] for slot in query.slots if slot.key in reader.lexicon.terms]


def _list_worded_subjects(query: Query, reader: Reader) -> list[Term]:
    """List a short question's subjects, if the lexicon says of them all that no part answers them."""
    worded = [term for term in _list_terms(query, reader) if term.in_words]
    alone = len(worded) == sum(slot.kind != "condition" for slot in query.slots)
    return worded if alone and query.kind != "fault" and len(query.words) <= MOST_WORDS else []


def _cue_kinds(query: Query, measure: str | None, reader: Reader) -> tuple[str, ...]:
    """List the labels that the written cues point to. The parser calls a question a fact only for want of a cue."""
    worded = _list_worded_subjects(query, reader)
    if query.kind != "fact":
        return KINDS[query.kind]
    if measure:
        return PRICES if measure == MONEY else ("model_fact", "fact")
    return BY_MODEL if any(term.per_model for term in worded) else KINDS["fact"] if worded else ()


def _cut_question(text: str) -> str:
    return cut_text(fold(text), GIST_QUESTION_BYTES)


@lru_cache(maxsize=KEPT_QUESTIONS)
def embed_text(folded: str, encoder: str) -> Vectors:
    """Embed a text, once for all the steps that judge it."""
    (vector,) = load_encoder(encoder).encode([folded])
    return vector  # type: ignore[no-any-return]


def embed_question(text: str, encoder: str) -> Vectors:
    """Embed the start of a question."""
    return embed_text(_cut_question(text), encoder)


def rate_subject(query: Query, index: Index, reader: Reader, embeds: bool, vector: Vectors | None = None) -> float:
    """Give the log odds that a message is about a car, and not the kitchen sink, which leaks in the same words."""
    if query.cars or query.codes or reader.says("about_a_car", query.rest):
        return math.inf
    if reader.says("other_machine", query.rest):
        return -math.inf
    if not embeds or not query.plain_words:
        return math.inf
    parts = sum(0.5 if term.broad else 1 for term in _list_terms(query, reader) if term.is_fix)
    vector = embed_question(mend_text(query), index.manifest.encoder) if vector is None else vector
    return index.heads.rate_subject(vector) + PART_ODDS * parts


def _list_new_words(query: Query, index: Index) -> tuple[str, ...]:
    return tuple(word for word in dict.fromkeys(query.words) if word not in index.vocabulary.words)[:MOST_NEW_WORDS]


@lru_cache(maxsize=KEPT_QUESTIONS)
def _embed_new_words(words: tuple[str, ...], encoder: str) -> Vectors:
    return load_encoder(encoder).encode(words)


def read_meaning(query: Query, index: Index, reader: Reader, embeds: bool) -> Meaning:
    """Read a question with the encoder if it `embeds`, and otherwise by the written cues alone."""
    encoder, vector, new_words = index.manifest.encoder, None, {}
    if embeds:
        vector = embed_question(mend_text(query), encoder)
        if new := _list_new_words(query, index):
            new_words = dict(zip(new, whiten(_embed_new_words(new, encoder), index.heads.word_spread), strict=True))
    return _judge(
        query, Meaning(vector, new_words, {}, rate_subject(query, index, reader, embeds), None), index, reader
    )


def read_meanings(queries: Sequence[Query], index: Index, reader: Reader, embeds: bool) -> list[Meaning]:
    """Read many questions that are known to be about cars, in batches, which is several times as quick."""
    if not (embeds and queries):
        return [read_meaning(query, index, reader, embeds) for query in queries]
    encoder, new = load_encoder(index.manifest.encoder), [_list_new_words(query, index) for query in queries]
    words = list(dict.fromkeys(word for own in new for word in own))
    embedded = dict(zip(words, whiten(encoder.encode(words), index.heads.word_spread), strict=True))
    vectors = encoder.encode([_cut_question(mend_text(query)) for query in queries])
    return [
        _judge(query, Meaning(vector, {word: embedded[word] for word in own}, {}, math.inf, None), index, reader)
        for query, vector, own in zip(queries, vectors, new, strict=True)
    ]


def _judge(query: Query, meaning: Meaning, index: Index, reader: Reader) -> Meaning:
    """Add the kinds of answer that a question may want, and the value that it asks for."""
    headline = query.rest[:HEADLINE_LENGTH]
    measure = next((name for name, each in reader.measures.items() if each.asked.search(headline)), None)
    cued = _cue_kinds(query, measure, reader)
    if meaning.vector is not None:
        odds = CUE_ODDS if query.plain_words else 2 * CUE_ODDS  # the cues have then read every word
        judged = index.heads.rate_labels("kind", meaning.vector, [odds * (label in cued) for label in LABELS["kind"]])
        kinds = {label: float(chance) for label, chance in judged.items()}
    else:
        surest = "model_fact" if cued == BY_MODEL or (measure and query.kind == "fact") else query.kind
        kinds = {label: float(label == surest) for label in LABELS["kind"]}
    meaning = replace(meaning, kinds=kinds)
    measure = measure or (MONEY if meaning.add_up(PRICES) > 0.5 else None)
    return replace(meaning, measure=reader.measures[measure]) if measure and meaning.kind == "fact" else meaning


def embed_words(words: list[str], meaning: Meaning, index: Index) -> Vectors:
    """Give a row for each word: its whitened embedding, or zeros for one that neither forum nor question has."""
    vocabulary = index.vocabulary
    rows = np.fromiter(map(vocabulary.words.get, words, repeat(-1)), np.intp, len(words))
    vectors = np.zeros((len(words), vocabulary.vectors.shape[1]), np.float32)
    vectors[rows >= 0] = vocabulary.vectors[rows[rows >= 0]]
    for place in np.flatnonzero(rows < 0).tolist():
        if words[place] in meaning.new_words:
            vectors[place] = meaning.new_words[words[place]]
    return vectors
