"""Reliability: how far a thread's answers can be trusted, from 0 to 1."""

import numpy as np

from core.index.index import Index
from core.index.postings import Marks
from core.members.answers import Answers, Ids, Values, find_askers

# Each is the trust that one sign gives alone. A repair that worked is worth more than any standing.
SOLVED = 0.7
ACCEPTED = 0.4
NAMES_FIX = 0.25
INFLUENCE = 0.3  # of the most influential member, had they answered
EACH_ANSWER = 0.05
MOST_ANSWERS = 4  # more are a chat, and no more proof


def combine_signs(signs: Values) -> Values:
    """Give the chance that at least one of some independent signs, a row each, is right."""
    chances: Values = 1 - np.prod(1 - signs, axis=0)
    return chances


def measure_reliability(index: Index, solved: Marks, answers: Answers, influence: Values, advertisers: Ids) -> Values:
    """Rate each answered row, given each answer's influence. An advert, or what asks nothing, gets 0."""
    posts, rows = index.posts, np.flatnonzero(index.rows["answered"])
    accepted, best = np.zeros((2, len(index)))
    accepted[posts["row"][posts["accepted"] & ~posts["worthless"]]] = 1
    np.maximum.at(best, answers.row, influence)
    counts = np.clip(np.bincount(answers.row, minlength=len(index)), 1, MOST_ANSWERS)
    signs = SOLVED * solved, ACCEPTED * accepted, NAMES_FIX * index.rows["names_fix"], INFLUENCE * best
    advert = posts["worthless"][posts["position"] == 0] | np.isin(find_askers(posts), advertisers)
    worthy = (index.rows["is_question"] | solved) & ~advert
    rated: Values = combine_signs(np.array([*signs, EACH_ANSWER * counts])[:, rows]) * worthy[rows]
    return rated
