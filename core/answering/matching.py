"""Matching: which threads are about a question, and how closely (§2.4.1)."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.answering.coverage import FULL_MATCH, Need, list_needs, measure_coverage
from core.answering.weights import MatchWeights
from core.encoder import Vectors
from core.index.index import Index
from core.index.postings import Scores
from core.lexicon import Lexicon
from core.parsing.query import Query
from core.text.words import stem

Marks = NDArray[np.bool_]

LEAST_COVERAGE = 0.62  # more than half, so that the symptom without its part, or the reverse, is no match
PARAPHRASE_COSINE = 0.75  # from here up, a thread asks the same thing in other words
LEAST_COSINE = 0.35  # below this, shared words are chance
LEAST_COSINE_BY_WORDS = 0.6  # for a question with no term of the lexicon, whose words may be about anything
NEAR_YEARS = 3  # about half a model's generation


@dataclass(frozen=True, slots=True)
class Match:
    """For each row of the index: its score, whether it is about the question, and the pools that it is in.

    Scores are natural logarithms of relevance, up to a constant.
    """

    scores: Scores
    relevant: Marks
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


def _compare_builds(query: Query, index: Index) -> Scores:
    """Count the year, engine and gearbox that a thread shares with the question, less those that differ."""
    agreement = np.zeros(len(index.rows), np.float32)
    if year := query.build.year:
        years = index.rows["year"]
        agreement += np.where(years < 0, 0, np.clip(1 - abs(years - year) / NEAR_YEARS, -0.5, 1))
    for field in ("engine", "gearbox"):
        if value := getattr(query.build, field):
            place = index.manifest.builds.index(value) if value in index.manifest.builds else -2
            agreement += np.where(index.rows[field] < 0, 0, np.where(index.rows[field] == place, 1, -1))
    return agreement


def _find_contradictions(query: Query, index: Index, lexicon: Lexicon) -> tuple[Marks, Marks]:
    """Mark the threads that rule out the question's condition or need one that it rules out, and those that differ."""
    mark = index.questions.mark
    ruled_out, opposite = np.zeros((2, len(index.rows)), bool)
    for slot in query.slots:
        if slot.kind in ("condition", "symptom"):
            ruled_out |= mark(f"!{slot.key}")
        if (term := lexicon.terms.get(slot.key)) and term.opposite:
            opposite |= mark(f"#{term.opposite}") & ~mark(f"#{term.key}")
    for key in query.denied:
        if lexicon.terms[key].opposite:
            ruled_out |= mark(f"#{key}")
    return ruled_out, opposite


def _measure_cosines(index: Index, vector: Vectors | None) -> Scores:
    """Give each thread's cosine with the question, or NaN where there is none to take."""
    cosines = np.full(len(index.rows), np.nan, np.float32)
    if vector is not None and len(index.vectors):
        cosines[index.rows["vector"] >= 0] = index.vectors @ vector
    return cosines


def _judge_relevance(query: Query, coverage: Scores, cosines: Scores) -> Marks:
    least = LEAST_COSINE if query.topic else LEAST_COSINE_BY_WORDS
    covered = (coverage >= LEAST_COVERAGE) & ~(cosines < least)
    # An encoder takes P0301 for P0302, and one part's fault for another's.
    paraphrased = (cosines >= PARAPHRASE_COSINE) & (coverage >= LEAST_COVERAGE / 2) & (not query.codes)
    relevant: Marks = covered | paraphrased
    return relevant


def match_threads(
    query: Query,
    index: Index,
    lexicon: Lexicon,
    vector: Vectors | None,
    cars: tuple[Marks, Marks],
    weights: MatchWeights,
) -> Match:
    """Score every thread against a question, whose embedding is `vector` and whose model and brand are `cars`."""
    needs = list_needs(query, index, lexicon)
    own_language = index.rows["chinese"] == (query.language == "zh")
    coverage = measure_coverage(needs, index)
    if any(need.is_word for need in needs) and query.topic:
        # Only terms cross languages.
        translated = measure_coverage([need for need in needs if not need.is_word], index)
        coverage = np.where(own_language, coverage, translated * len(query.slots) / (len(query.slots) + 0.4))
    cosines = _measure_cosines(index, vector)
    ruled_out, opposite = _find_contradictions(query, index, lexicon)

    tokens = _weigh_tokens(query, needs)
    scores = weights.embedding * np.nan_to_num(cosines) + weights.coverage * coverage
    answered = index.rows["vector"] >= 0
    for pool in (answered & own_language, answered & ~own_language, ~answered):
        if pool.any():
            scores += weights.question * _scale(index.questions.score_bm25(tokens, pool))
            scores += weights.answers * _scale(index.answers.score_bm25(tokens, pool))
    if weights.matching_degree:
        degrees = sum(field.score_matching_degree(list(tokens)) for field in (index.questions, index.answers))
        scores += weights.matching_degree * _scale(np.asarray(degrees) * answered)
    same_model, same_brand = cars
    scores += weights.same_model * same_model + weights.same_brand * same_brand
    scores += weights.same_build * _compare_builds(query, index) - weights.opposite_condition * opposite
    # Every thread that holds the one word of a broad question is as much about it as the others.
    scores *= min(sum(need.weight for need in needs) / FULL_MATCH, 1) ** weights.flattening / weights.spread
    return Match(scores, _judge_relevance(query, coverage, cosines) & ~ruled_out, own_language, same_model, same_brand)
