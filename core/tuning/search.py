"""The search for weights, by the Bat algorithm."""

from collections.abc import Callable
from typing import get_args

import numpy as np

from core.answering.weights import MatchWeights, Tunable, Tuned
from core.tuning.replay import Floats

NAMES: tuple[Tunable, ...] = get_args(Tunable)
REACH = 4.0  # a weight may be this many times its default, or that much less
BUDGET = 2000  # settings that are tried
BATS = 20
DIGITS = 3


def decode_position(position: Floats) -> Tuned:
    """Turn a point of the unit cube into weights. Its centre is the defaults."""
    defaults, factors = MatchWeights(), (REACH ** (2 * position - 1)).tolist()
    return {name: round(getattr(defaults, name) * factor, DIGITS) for name, factor in zip(NAMES, factors, strict=True)}


def search_by_bats(rate: Callable[[Tuned], float], seed: int = 0) -> Tuned:
    """Find the weights that rate best."""
    from niapy.algorithms.basic import BatAlgorithm  # type: ignore[import-untyped]
    from niapy.problems import Problem  # type: ignore[import-untyped]
    from niapy.task import Task  # type: ignore[import-untyped]

    class Loss(Problem):  # type: ignore[misc]
        def _evaluate(self, position: Floats) -> float:
            return -rate(decode_position(position))

    best, _ = BatAlgorithm(BATS, seed=seed).run(Task(Loss(len(NAMES), 0, 1), max_evals=BUDGET))
    return decode_position(np.asarray(best))
