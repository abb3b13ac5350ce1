"""Tuning: fit the weights to half of the solved threads, and try them on the other half."""

from collections.abc import Collection
from dataclasses import dataclass

from core.answering.knowledge import Knowledge
from core.answering.weights import Tuned, apply_tuned
from core.errors import CarloreError
from core.progress import show_step
from core.tuning.cases import Case, find_cases
from core.tuning.replay import record_cases
from core.tuning.search import search_by_bats
from core.tuning.trial import Verdict, judge_ratings, rate_weights

FEWEST_CASES = 100  # with fewer, ten weights fit noise, and only a very large gain could be told from luck


@dataclass(frozen=True, slots=True)
class Tuning:
    """New weights, the numbers of threads that they were fitted to and tried on, and how they did."""

    weights: Tuned
    fitted: int
    held_back: int
    verdict: Verdict


def split_cases(cases: list[Case]) -> tuple[list[Case], list[Case]]:
    """Part the cases to fit to from those to hold back."""
    if len(cases) < FEWEST_CASES:
        raise CarloreError(
            f"Tuning needs {FEWEST_CASES} solved threads, and this forum has {len(cases)}. A thread counts if its"
            " accepted reply, or a member's report of success, names a fix that its question does not."
        )
    return [case for case in cases if not case.is_held_back], [case for case in cases if case.is_held_back]


def tune_weights(knowledge: Knowledge, most: int, hidden: Collection[str] = ()) -> Tuning:
    """Fit weights to at most some solved threads, and try them against those in use. Nothing is saved."""
    with show_step("Solved threads"):
        cases = find_cases(knowledge, most, hidden)
    fitting, held_back = split_cases(cases)
    with show_step("Signals", len(fitting)) as advance:
        replay = record_cases(knowledge, fitting, advance)
    with show_step("Search"):
        tuned = search_by_bats(lambda weights: float(replay.rate(apply_tuned(weights).match).mean()))
    with show_step("Trial", 2 * len(held_back)) as advance:
        before, after = (
            rate_weights(knowledge, held_back, w, advance) for w in (knowledge.weights, apply_tuned(tuned))
        )
    return Tuning(tuned, len(fitting), len(held_back), judge_ratings(before, after))
