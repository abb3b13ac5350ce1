"""Which of the staff's pinned answers a question gets: those for its car whose question means the same."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import mul
from typing import Literal, NamedTuple

import numpy as np
from pydantic import TypeAdapter
from scipy.special import expit

from core.answering.meaning import MONEY, Meaning, read_meaning, read_meanings
from core.answering.relevance import (
    TINY,
    Floats,
    compare_builds,
    compare_conditions,
    compare_kinds,
    liken_words,
    measure_overlap,
)
from core.answering.weights import Linear
from core.answers import Pin
from core.classifying.heads import whiten
from core.errors import CarloreError
from core.files import find_bundled, load_lines
from core.index.index import Index
from core.index.vocabulary import UNSEEN_THREADS, Hashes, hash_grams, hash_words
from core.language import LANGUAGES, Language
from core.parsing.editing import compose_query, drop_cars, drop_keys
from core.parsing.parser import Parser
from core.parsing.problem import strip_build
from core.parsing.reader import Reader
from core.query import Query
from core.storage.tables import read_clock
from core.text.encoder import Vectors
from core.text.lexicon import KINDS, Lexicon
from core.text.privacy import mask_personal_details
from core.text.words import fold, stem
from core.threads import make_id

MOST_PINS = 2
MAX_PIN_LENGTH = 800  # characters: two pins and an answer fit one Telegram message
KEPT_QUESTION_LENGTH = 200  # enough to recognise it by
MOST_OFFERED_NEEDS = 24  # as many as an agent will read
MOST_STORY_NEEDS = 3  # a symptom, where it is and when
PRICE = "price"  # the lexicon's key
PIN_WEIGHTS = "data/pin_weights.json"

LEAST_CHANCE = 0.75  # a wrong pin speaks for the staff, so it is taken to cost three times as much as a missed one
SHORTLIST = 6  # wordings that are compared in full, which keeps a question's cost the same however many pins there are
STORY_WORDS = 3  # outside the lexicon: a question with as many tells a story, which no other asker will repeat
NEIGHBOUR = 0.8  # what a term earns for one that owners use for nearly the same, as "braking" for "brakes"
MOST_LACKING_ACROSS = 0.25  # of any term or word, between languages, where the embeddings tell too little
MOST_COMPARED_WORDS = 40  # of a question; a pin's own has about as many at most

Verdict = Literal["match", "other_car", "contradicts", "other_meaning"]

_NUMBER = re.compile(r"(?<![a-z\d])\d+(?:[.,]\d+)*|[首一二两三四五六七八九十]+(?=[万保])")


def list_pin_needs(query: Query, lexicon: Lexicon) -> frozenset[str]:
    """List what an agent may tick as mattering in a question: its terms and codes, or else its words."""
    named = {f"#{slot.key}" for slot in query.slots if slot.key in lexicon.terms} | {f"@{code}" for code in query.codes}
    return frozenset(named or map(stem, query.words))


def suggest_pin_needs(query: Query, reader: Reader) -> dict[str, bool]:
    """Offer a question's needs, each ticked or not. Of a long story, only its main problem is ticked.

    Nobody else will name all that a story does, so a pin that needed it all would never answer again.
    """
    needs = list_pin_needs(query, reader.lexicon)
    said = [*(slot.token for slot in query.slots), *(f"@{code}" for code in query.codes), *map(stem, query.words)]
    offered = [need for need in dict.fromkeys(said) if need in needs][:MOST_OFFERED_NEEDS]
    ticked = [need for need in offered if need[1:] not in query.tried] or offered
    if len(query.text) > KEPT_QUESTION_LENGTH:
        topic = query.topic.token if query.topic else ticked[0] if ticked else ""
        read = ({f"#{m.term.key}" for c in each.clauses for m in c.mentions} for each in reader.read(query.text))
        beside = next((named for named in read if topic in named), needs)
        ticked = [topic, *(need for need in ticked if need in beside and need != topic)][:MOST_STORY_NEEDS]
        if len(ticked) == 1:  # a symptom alone, such as "won't close", would answer for every part
            ticked += [slot.token for slot in query.slots if slot.kind == "part" and slot.key not in query.tried][:1]
        offered = list(dict.fromkeys([*(need for need in ticked if need in needs), *offered]))
    return {need: need in ticked for need in offered}


def name_need(need: str, lexicon: Lexicon, language: Language) -> str:
    """Name one of a pin's needs for a user."""
    if need.startswith("#"):
        return lexicon.label(need[1:], language)
    return need[1:].upper() if need.startswith("@") else need


def _keep_question(query: Query, reader: Reader) -> str:
    return " ".join(mask_personal_details(query.text, reader.privacy).split())[:KEPT_QUESTION_LENGTH]


def make_pin(query: Query, reader: Reader, needs: Collection[str], car: str | None, text: str, agent: str) -> Pin:
    """Make a pin for the questions that mean the same as this one. The same pin always gets the same id."""
    if not (kept := list_pin_needs(query, reader.lexicon).intersection(needs)):
        raise CarloreError("A pin needs at least one of its question's terms.")
    if not 0 < len(text) <= MAX_PIN_LENGTH:
        raise CarloreError(f"A pinned answer has 1 to {MAX_PIN_LENGTH} characters.")
    question = _keep_question(query, reader)
    pin_id = make_id(car, text, question, *sorted(kept))
    return Pin(pin_id, question, car, kept, query.language, text, agent, read_clock())


@cache
def load_pin_models() -> dict[str, Linear]:
    """Load the models that `benchmarks/pins.py --fit` makes, with embeddings and without."""
    return TypeAdapter(dict[str, Linear]).validate_json(find_bundled(PIN_WEIGHTS).read_bytes())


@cache
def _load_opposites() -> list[list[re.Pattern[str]]]:
    def compile_side(side: str) -> re.Pattern[str]:
        words = (re.escape(word.strip()) for word in side.split(","))
        return re.compile("|".join(rf"(?<![a-z]){word}(?![a-z])" if word.isascii() else word for word in words))

    return [[compile_side(side) for side in line.split("|")] for line in load_lines("pin_opposites.txt", None)]


@dataclass(frozen=True, slots=True)
class Wording:
    """One way to put a question, read for comparing. `terms` holds the words by which it names each of them."""

    query: Query
    meaning: Meaning
    terms: Mapping[str, str]
    held: set[str]  # its terms, and all that are more general
    plain: list[str]  # its words outside the lexicon
    grams: Hashes
    numbers: frozenset[str]
    sides: list[int]  # for each pair of opposites: 1 for the first alone, -1 for the second alone, or else 0
    asks_price: bool


def _read_wording(query: Query, meaning: Meaning, reader: Reader) -> Wording:
    lexicon = reader.lexicon
    mentions = reader.find_terms(query.rest)
    named = {each.term.key: query.rest[each.start : each.end] for each in mentions}
    keys = [slot.key for slot in query.slots if slot.key in lexicon.terms and slot.key not in query.tried]
    keys += [each.term.key for each in mentions if each.term.kind == "action"]
    terms = {key: named.get(key) or fold(lexicon.label(key, query.language)) for key in keys}
    held = {kin for key in (*terms, *query.tried) for kin in lexicon.trace(key)}
    plain, numbers = list(query.plain_words[:MOST_COMPARED_WORDS]), frozenset(_NUMBER.findall(strip_build(query.rest)))
    sides = [bool(one.search(query.rest)) - bool(other.search(query.rest)) for one, other in _load_opposites()]
    asks_price = PRICE in held or (meaning.measure is not None and meaning.measure == reader.measures.get(MONEY))
    if asks_price:  # a question may ask for a price in any words, so the term is no evidence either way
        terms.pop(PRICE, None)
    return Wording(query, meaning, terms, held, plain, hash_grams(query.rest), numbers, sides, asks_price)


def _list_queries(pin: Pin, parser: Parser) -> list[Query]:
    """Put a pin's question as it was asked, without its unticked terms or its asides, and by its ticked terms."""
    reader, lexicon = parser.reader, parser.reader.lexicon
    asked = drop_cars(parser.parse(pin.question, pin.language))
    offered = list_pin_needs(asked, lexicon)
    queries = [asked]
    if unticked := offered - pin.needs:
        words = {word for word in asked.words if stem(word) in unticked}
        queries.append(drop_keys(asked, {need[1:] for need in unticked if need[0] in "#@"} | words, reader))
    clauses = [clause for sentence in reader.read(asked.rest) for clause in sentence.clauses]
    telling = [clause.text for clause in clauses if clause.mentions]
    if asked.kind == "fault" and len(asked.slots) > 1 and 0 < len(telling) < len(clauses) and not asked.codes:
        queries.append(parser.parse(", ".join(telling), pin.language))
    labels = ", ".join(name_need(need, lexicon, pin.language) for need in sorted(pin.needs))
    ticked = compose_query(labels, pin.language, reader)
    is_story = len(asked.plain_words) >= STORY_WORDS or len(pin.question) >= KEPT_QUESTION_LENGTH
    # A question that was cut short before a ticked term no longer says what its pin is for.
    is_cut = not pin.needs <= offered and len(pin.question) >= KEPT_QUESTION_LENGTH
    if ticked.codes or (is_story and ticked.kind == "fault" and len(pin.needs) > 1):
        queries.append(ticked)
    return [query for query in ([ticked] if is_cut else queries) if query.words]


class Cover(NamedTuple):
    """How much of one wording another holds, each from 0 to 1."""

    share: float  # of its terms and words, by their rarity
    terms: Mapping[str, float]
    worst_word: float  # what is lacking of its rarest word that is not held, as a share of the rarest possible

    @property
    def worst(self) -> float:
        """What is lacking of the term or word that is held least."""
        return max(self.worst_word, 1 - min(self.terms.values(), default=1))


def _spells(wording: Wording, piece: str) -> bool:
    """Tell whether a wording has some words, however it was cut into words and terms."""
    rest = wording.query.rest
    return bool(re.search(rf"(?<![a-z]){re.escape(piece)}(?![a-z])", rest)) if piece.isascii() else piece in rest


def _cover(own: Wording, other: Wording, held: Collection[str], index: Index, reader: Reader) -> Cover:
    """Credit each term and word for being `held`, else for its spelling, else for the nearest word in meaning."""
    rarity, terms = index.vocabulary.weigh(own.query.language), reader.lexicon.terms
    pieces = [*own.terms.values(), *own.plain]
    meaning = replace(own.meaning, new_words={**own.meaning.new_words, **other.meaning.new_words})
    others = list(dict.fromkeys((*other.plain, *other.query.words[:MOST_COMPARED_WORDS])))
    alike = liken_words(pieces, others, meaning, index)
    # Two terms of the lexicon are different things, however near their embeddings lie.
    alike[: len(own.terms), len(other.plain) :] = 0
    earned = np.maximum(alike.max(axis=1, initial=0), [_spells(other, piece) for piece in pieces])
    for place, key in enumerate(own.terms):
        # Neighbours of one kind, such as no heat and no cold air, are different problems.
        is_near = any(near in other.terms and terms[near].kind != terms[key].kind for near in terms[key].neighbours)
        earned[place] = max(earned[place], key in held, NEIGHBOUR * is_near)
    weights = rarity[hash_words(pieces)] / np.log(UNSEEN_THREADS + len(index.answered.ids))
    lacking = (weights * (1 - earned))[len(own.terms) :]
    share = float(earned @ weights / (weights.sum() + TINY))
    return Cover(share, dict(zip(own.terms, earned.tolist(), strict=False)), float(lacking.max(initial=0)))


def _whiten(vectors: Vectors, language: Language, index: Index) -> Vectors:
    return whiten(vectors, index.vocabulary.spreads[LANGUAGES.index(language)][0])


def measure_pin_signals(pinned: Wording, asked: Wording, index: Index, reader: Reader) -> dict[str, float]:
    """Compare a question with a pin's, by their names, spelling and meaning, and in both directions."""
    lexicon, language = reader.lexicon, asked.query.language
    kin = pinned.held | {key for key in asked.terms if not pinned.terms.keys().isdisjoint(lexicon.trace(key))}
    kin |= {key for key in asked.terms if lexicon.terms[key].broad and lexicon.terms[key].kind == "part"}
    of_pin, of_asked = _cover(pinned, asked, asked.held, index, reader), _cover(asked, pinned, kin, index, reader)

    def lack(cover: Cover, *kinds: str) -> float:
        return 1 - min((earned for key, earned in cover.terms.items() if lexicon.terms[key].kind in kinds), default=1)

    signals = {
        "pin_coverage": of_pin.share,
        "question_coverage": of_asked.share,
        "missing_any": of_pin.worst,
        "missing_for_other": max(lack(of_pin, kind) * lack(of_asked, kind) for kind in KINDS),
        "missing_for_nothing": of_pin.worst * (of_asked.worst == 0),
        "missing_word": of_pin.worst_word,
        "missing_part": lack(of_pin, "part", "repair"),
        "missing_symptom": lack(of_pin, "symptom"),
        "missing_condition": lack(of_pin, "condition"),
        "missing_aspect": lack(of_pin, "aspect", "action"),
        "other_part": lack(of_asked, "part", "repair"),
        "other_symptom": lack(of_asked, "symptom"),
        "other_condition": lack(of_asked, "condition"),
        "other_aspect": lack(of_asked, "aspect", "action"),
        "likeness": float(measure_overlap(asked.grams, pinned.grams, 1, index.vocabulary.weigh(language)).cosine[0]),
        "same_kind": float(compare_kinds(asked.meaning, pinned.meaning.kinds)),
        "other_value": float(asked.meaning.measure != pinned.meaning.measure),
        "across_languages": float(pinned.query.language != language),
        "same_code": float(bool(pinned.query.codes)),
    }
    if asked.meaning.vector is not None and pinned.meaning.vector is not None:
        first, second = _whiten(np.array([asked.meaning.vector, pinned.meaning.vector]), language, index)
        signals["question_meaning"] = float(first @ second)
    return signals


def contradicts(pinned: Wording, asked: Wording, lexicon: Lexicon) -> bool:
    """Tell whether a question differs from a pin's in a fault code, a denial, an opposite, a price or a number."""
    own, query = pinned.query, asked.query
    if not set(own.codes) <= set(query.codes) or not (query.denied | query.ruled_out).isdisjoint(pinned.terms):
        return True
    if any(compare_conditions(query, pinned.held, own.denied, lexicon).values()):
        return True
    if pinned.asks_price != asked.asks_price or -1 in map(mul, pinned.sides, asked.sides):
        return True
    other_number = bool(pinned.numbers and asked.numbers) and pinned.numbers.isdisjoint(asked.numbers)
    return pinned.meaning.kind != "fault" and (other_number or compare_builds(query.build, own.build) < 0)


def _list_cars(query: Query) -> set[str | None]:
    return {None, *(key for car in query.cars for key in (car.key, car.brand_key))}


def _list_tokens(query: Query, terms: Iterable[str]) -> set[str]:
    return {*(f"#{key}" for key in terms), *map(stem, query.words), *query.codes}


Readings = dict[tuple[str, bool, Pin], list[Wording]]


class PinMatcher:
    """Some pins with their questions read. It takes from `kept` what was read before, and leaves its own there."""

    def __init__(self, pins: Sequence[Pin], index: Index, parser: Parser, embeds: bool, kept: Readings) -> None:
        self._index, self._reader, self._embeds = index, parser.reader, embeds
        known = {pin: own for pin in pins if (own := kept.get((index.id, embeds, pin))) is not None}
        new = {pin: _list_queries(pin, parser) for pin in pins if pin not in known}
        meanings = iter(read_meanings([each for own in new.values() for each in own], index, self._reader, embeds))
        known |= {pin: [_read_wording(each, next(meanings), self._reader) for each in own] for pin, own in new.items()}
        kept.clear()
        kept.update({(index.id, embeds, pin): own for pin, own in known.items()})
        self.wordings = [(pin, wording) for pin in pins for wording in known[pin]]
        self._cars = np.array([pin.car or "" for pin, _ in self.wordings], str)
        self._by_question: dict[str, list[Pin]] = defaultdict(list)
        for pin in pins:
            self._by_question[pin.question].append(pin)
        self._holders: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for place, (_, wording) in enumerate(self.wordings):
            for token in (tokens := _list_tokens(wording.query, wording.terms)):
                self._holders[token].append((place, 1 / len(tokens)))
        vectors = [wording.meaning.vector for _, wording in self.wordings if wording.meaning.vector is not None]
        self._vectors = {each: _whiten(np.array(vectors), each, index) for each in LANGUAGES if vectors}

    def read(self, query: Query) -> Wording:
        """Read a question. Its embeddings are those that its answer needs anyway."""
        return _read_wording(query, read_meaning(query, self._index, self._reader, self._embeds), self._reader)

    def _share_tokens(self, query: Query) -> Floats:
        """Give the share of each wording's words and terms that a question has, or 0 if it is for another car."""
        shares = np.zeros(len(self.wordings))
        for token in _list_tokens(query, (kin for slot in query.slots for kin in self._reader.lexicon.trace(slot.key))):
            for place, share in self._holders.get(token, ()):
                shares[place] += share
        return shares * np.isin(self._cars, [car or "" for car in _list_cars(query)])

    def _rate_nearest(self, query: Query) -> list[tuple[Pin, float]]:
        """Rate the wordings that are nearest in tokens and embedding. With no token shared, nothing is embedded."""
        scores = self._share_tokens(query)
        if not len(places := np.flatnonzero(scores)):
            return []
        asked = self.read(query)
        if asked.meaning.vector is not None:
            scores += self._vectors[query.language] @ _whiten(asked.meaning.vector, query.language, self._index)
        nearest = (self.wordings[at] for at in places[np.argsort(-scores[places], kind="stable")[:SHORTLIST]])
        return [(pin, self._rate(wording, asked)) for pin, wording in nearest]

    def _rate(self, pinned: Wording, asked: Wording) -> float:
        """Give the probability that two wordings ask the same."""
        if pinned.query.rest == asked.query.rest:
            return 1
        if contradicts(pinned, asked, self._reader.lexicon):
            return 0
        model = load_pin_models()["default" if self._embeds else "no-embeddings"]
        signals = measure_pin_signals(pinned, asked, self._index, self._reader)
        if signals["across_languages"] and signals["missing_any"] > MOST_LACKING_ACROSS:
            return 0
        return float(expit(model.rate(signals)))

    def match(self, query: Query) -> tuple[Pin, ...]:
        """Find the pins for a question's car, brand or any car: those in its language first, then the likeliest."""
        same = self._by_question.get(_keep_question(query, self._reader), [])
        if same and len(query.text) > KEPT_QUESTION_LENGTH:  # two letters may open with the same form of words
            same = [pin for pin in same if pin.needs <= list_pin_needs(query, self._reader.lexicon)]
        rated = [(pin, 1.0) for pin in same if pin.car in _list_cars(query)] + self._rate_nearest(query)
        rated.sort(key=lambda pair: (pair[0].language != query.language, -pair[1], pair[0].car is None))
        return tuple(dict.fromkeys(pin for pin, chance in rated if chance >= LEAST_CHANCE))[:MOST_PINS]

    def judge(self, query: Query) -> Verdict:
        """Tell whether a question gets any of the pins, or why not."""
        if self.match(query):
            return "match"
        own = [wording for pin, wording in self.wordings if pin.car in _list_cars(query)]
        if self.wordings and not own:
            return "other_car"
        asked = self.read(query)
        differs = own and all(contradicts(wording, asked, self._reader.lexicon) for wording in own)
        return "contradicts" if differs else "other_meaning"
