"""Compare the Bat algorithm with random search on the same budget, and both with the default weights.

    python benchmarks/tuning.py HOME [--splits 20]

HOME is a built home. Each split fits to a random half of its solved threads and scores the other, on the replayed vote.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np

from core.answering.weights import Tuned, apply_tuned
from core.engine import open_engine
from core.progress import show_step
from core.settings import Settings
from core.tuning.cases import find_cases
from core.tuning.replay import Floats, Replay, record_cases
from core.tuning.search import BUDGET, NAMES, decode_position, search_by_bats
from core.tuning.trial import Score

MOST_CASES = 2000

Search = Callable[[Callable[[Tuned], float], int], Tuned]


def search_at_random(rate: Callable[[Tuned], float], seed: int) -> Tuned:
    """Take the best of some uniform draws from the space that the bats search."""
    return max(map(decode_position, np.random.default_rng(seed).random((BUDGET, len(NAMES)))), key=rate)


def measure_split(replay: Replay, search: Search, seed: int) -> Floats:
    """Give the reciprocal rank on the fitted half, and on the other, and that one's share in the first three."""
    fitting = np.random.default_rng(seed).permutation(len(replay.told)) % 2 == 0
    tuned = search(lambda weights: float(replay.rate(apply_tuned(weights).match)[fitting].mean()), seed)
    ratings = replay.rate(apply_tuned(tuned).match)
    held_back = Score.sum_up(ratings[~fitting])
    return np.array([ratings[fitting].mean(), held_back.reciprocal_rank, held_back.first_three])


def main() -> None:
    """Print each search's mean scores, and how often the bats beat it on the threads held back."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("home", type=Path)
    parser.add_argument("--splits", type=int, default=20)
    arguments = parser.parse_args()
    knowledge = open_engine(Settings(home=arguments.home)).knowledge
    cases = find_cases(knowledge, MOST_CASES)
    with show_step("Signals", len(cases)) as advance:
        replay = record_cases(knowledge, cases, advance)
    searches: dict[str, Search] = {"defaults": lambda *_: {}, "random": search_at_random, "bats": search_by_bats}
    scores = {
        name: np.array([measure_split(replay, search, seed) for seed in range(arguments.splits)])
        for name, search in searches.items()
    }
    print(f"{len(cases)} threads; MRR fitted, MRR held back, first three held back, splits that the bats win")
    for name, own in scores.items():
        print(name, *(f"{mean:.4f}" for mean in own.mean(axis=0)), (scores["bats"][:, 1] > own[:, 1]).sum())


if __name__ == "__main__":
    main()
