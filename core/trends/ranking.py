"""The problems that lead a list, each with the narrower ones that it holds."""

import numpy as np

from core.answering.demands import MOST_OVERLAP
from core.lexicon import Lexicon
from core.trends.counting import Shares
from core.trends.problems import Mentions

MOST_PROBLEMS = 12
MOST_CANDIDATES = 200  # the commonest problems, of which the leading ones are the first few that differ


def rank_problems(mentions: Mentions, weights: Shares, lexicon: Lexicon) -> dict[int, list[int]]:
    """Give the columns of the weightiest problems, in order, each with the columns of its kinds and places.

    A problem with most of its questions in a weightier one is that one, narrowed or reworded.
    """
    problems = mentions.problems

    def rank(column: int) -> tuple[float, bool, int]:
        return -weights[column], problems[column].part is not None, len(lexicon.trace(problems[column].symptom))

    columns = sorted(np.flatnonzero(weights).tolist(), key=rank)[:MOST_CANDIDATES]
    marks = mentions.marks[:, columns]
    shared = (marks.T @ marks).toarray()
    leaders: dict[int, list[int]] = {}
    for place, column in enumerate(columns):
        holders = [leader for leader in leaders if shared[place, leader] > MOST_OVERLAP * shared[place, place]]
        if not holders:
            leaders[place] = []
        for holder in holders:
            if problems[columns[holder]].symptom in lexicon.trace(problems[column].symptom):
                leaders[holder].append(column)
    return {columns[leader]: leaders[leader] for leader in list(leaders)[:MOST_PROBLEMS]}
