"""Matching: which threads are about a question, and how closely (§2.4.1)."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.answering.coverage import Need, mark_same_trouble, measure_held
from core.answering.relevance import Relevance, is_precise, judge_relevance
from core.answering.weights import MatchWeights
from core.encoder import Vectors
from core.index.index import Index, Shelf
from core.index.postings import TITLE_TIMES, Marks, Scores
from core.lexicon import Lexicon
from core.parsing.query import Query
from core.text.words import stem

FULL_MATCH = 3.0  # the weight of needs from which a question counts as fully told
HEADLINE = 0.5  # for a few keywords: a thread with them in its title is about them, where a body may just mention them
NEAR_YEARS = 3  # about half a model's generation


@dataclass(frozen=True, slots=True)
class Match:
    """For each row of a shelf: its score, whether it is about the question, and the pools that it is in.

    Scores are natural logarithms of relevance, up to a constant.
    """

    shelf: Shelf
    scores: Scores
    relevance: Relevance
    own_language: Marks
    same_model: Marks
    same_brand: Marks


def _scale(scores: Scores) -> Scores:
    return scores / max(float(scores.max()), 1e-6)


def _weigh_tokens(query: Query, needs: list[Need]) -> dict[str, float]:
    tokens = {word: count**0.5 for word, count in Counter(map(stem, query.words)).items()}
    for need in needs:
        for token, credit in need.credits.items():
            tokens[token] = max(tokens.get(token, 0), credit * (1 if need.is_word else need.weight))
    return tokens


def list_tokens(query: Query, needs: list[Need], lexicon: Lexicon) -> set[str]:
    """List every token that matching looks up."""
    keys = {slot.key for slot in query.slots} | query.denied
    keys |= {opposite for key in keys if key in lexicon.terms and (opposite := lexicon.terms[key].opposite)}
    return {*_weigh_tokens(query, needs), *(sign + key for key in keys for sign in "#!")}


def _compare_builds(query: Query, index: Index, shelf: Shelf) -> Scores:
    """Count the year, engine and gearbox that a thread shares with the question, less those that differ."""
    agreement = np.zeros(len(shelf.ids), np.float32)
    if year := query.build.year:
        years = shelf.rows["year"]
        agreement += np.where(years < 0, 0, np.clip(1 - abs(years - year) / NEAR_YEARS, -0.5, 1))
    for field in ("engine", "gearbox"):
        if value := getattr(query.build, field):
            place = known.index(value) if value in (known := index.list_values(field)) else -2
            agreement += np.where(shelf.rows[field] < 0, 0, np.where(shelf.rows[field] == place, 1, -1))
    return agreement


def _find_contradictions(query: Query, shelf: Shelf, lexicon: Lexicon) -> tuple[Marks, Marks]:
    """Mark the threads that rule out the question's condition or need one that it rules out, and those that differ."""
    mark = shelf.questions.mark
    ruled_out, opposite = np.zeros((2, len(shelf.ids)), bool)
    for slot in query.slots:
        if slot.kind in ("condition", "symptom"):
            ruled_out |= mark(f"!{slot.key}")
        if (term := lexicon.terms.get(slot.key)) and term.opposite:
            opposite |= mark(f"#{term.opposite}") & ~mark(f"#{term.key}")
    for key in query.denied:
        if lexicon.terms[key].opposite:
            ruled_out |= mark(f"#{key}")
    return ruled_out, opposite


def _measure_cosines(shelf: Shelf, vector: Vectors | None) -> Scores:
    """Give each thread's cosine with the question, or NaN where there is none to take."""
    cosines = np.full(len(shelf.ids), np.nan, np.float32)
    if vector is not None and len(shelf.vectors):
        cosines[shelf.rows["answered"]] = shelf.vectors @ vector
    return cosines


def match_threads(
    query: Query,
    needs: list[Need],
    index: Index,
    shelf: Shelf,
    lexicon: Lexicon,
    vector: Vectors | None,
    cars: tuple[Marks, Marks],
    weights: MatchWeights,
) -> Match:
    """Score a shelf against a question, whose embedding is `vector` and whose model and brand are `cars`."""
    own_language = shelf.rows["chinese"] == (query.language == "zh")
    ruled_out, opposite = _find_contradictions(query, shelf, lexicon)
    held = measure_held(needs, shelf.questions) * ~ruled_out
    cosines = _measure_cosines(shelf, vector)
    told = max(min(sum(need.weight for need in needs), FULL_MATCH), 1e-6)

    tokens = _weigh_tokens(query, needs)
    terms = {token: weight for token, weight in tokens.items() if token[0] in "=#@"}
    words = {token: weight for token, weight in tokens.items() if token not in terms}
    scores = weights.embedding * np.nan_to_num(cosines) + weights.coverage * np.minimum(held / told, 1)
    answered = shelf.rows["answered"]
    for pool in (answered & own_language, answered & ~own_language, ~answered):
        if pool.any():
            for postings, weight in ((shelf.questions, weights.question), (shelf.answers, weights.answers)):
                # Scaled apart, since terms are few and common where words are many and rare.
                scores += (
                    weight * (_scale(postings.score_bm25(terms, pool)) + _scale(postings.score_bm25(words, pool))) / 2
                )
    if weights.matching_degree:
        degrees = sum(field.score_matching_degree(list(tokens)) for field in (shelf.questions, shelf.answers))
        scores += weights.matching_degree * _scale(np.asarray(degrees) * answered)
    same_model, same_brand = cars
    scores += weights.same_model * same_model + weights.same_brand * same_brand
    scores += weights.same_build * _compare_builds(query, index, shelf) - weights.opposite_condition * opposite
    # Every thread that holds the one word of a broad question is as much about it as the others.
    scores *= (told / FULL_MATCH) ** weights.flattening / weights.spread
    if is_precise(query):
        scores += HEADLINE * np.minimum(measure_held(needs, shelf.questions, TITLE_TIMES) / told, 1)
    relevance = judge_relevance(
        query, needs, held, mark_same_trouble(needs, shelf.questions), ruled_out, own_language, cosines
    )
    return Match(shelf, scores, relevance, own_language, same_model, same_brand)
