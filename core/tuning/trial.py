"""The trial of new weights: the real engine answers the cases that were held back, with them and without."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.answering.knowledge import Knowledge
from core.answering.weights import Weights
from core.related.fixes import name_fix
from core.tuning.cases import Case, pose_cases
from core.tuning.replay import Floats

MOST_CHANCE = 0.05
SHUFFLES = 9999
SEED = 0
FIRST_SCREEN = 3  # solutions


@dataclass(frozen=True, slots=True)
class Score:
    """The mean reciprocal rank of the right fix, and the share of cases that have it among the first three."""

    reciprocal_rank: float
    first_three: float

    @staticmethod
    def sum_up(ratings: Floats) -> "Score":
        """Sum up the cases' reciprocal ranks."""
        return Score(float(ratings.mean()), float((ratings >= 1 / FIRST_SCREEN).mean()))


@dataclass(frozen=True, slots=True)
class Verdict:
    """Two scores, and the chance that weights which are no better would gain as much."""

    before: Score
    after: Score
    chance: float

    @property
    def is_win(self) -> bool:
        """Whether the new weights are better beyond chance."""
        return self.chance < MOST_CHANCE


def rate_answer(knowledge: Knowledge, case: Case) -> float:
    """Give the reciprocal rank of the first right solution, among those that the question does not name."""
    lexicon = knowledge.parser.reader.lexicon
    fixes = [name_fix(solution, lexicon) for solution in knowledge.answer(case.query).solutions]
    offered = (fix for fix in fixes if fix not in case.named)
    return next((1 / rank for rank, fix in enumerate(offered, 1) if fix and case.is_solved_by(fix, lexicon)), 0)


def rate_weights(
    knowledge: Knowledge, cases: Sequence[Case], weights: Weights, advance: Callable[[int], None]
) -> Floats:
    """Answer each case from a forum that lacks its replies, and rate the answer."""
    ratings = []
    for case, without in pose_cases(replace(knowledge, weights=weights), cases):
        ratings.append(rate_answer(without, case))
        advance(1)
    return np.array(ratings, float)


def judge_ratings(before: Floats, after: Floats) -> Verdict:
    """Compare two ratings of the same cases by a one-sided, paired permutation test."""
    from scipy.stats import permutation_test

    test = permutation_test(
        (after - before,),
        np.mean,
        permutation_type="samples",
        alternative="greater",
        n_resamples=SHUFFLES,
        batch=SHUFFLES // 10,
        rng=SEED,
    )
    return Verdict(Score.sum_up(before), Score.sum_up(after), float(test.pvalue))
