"""Words for how many threads and owners stand behind a solution."""

from functools import partial

from actions.wording import Wording
from core.answers import Solution
from core.query import Query


def word_counts(wording: Wording, query: Query, solution: Solution) -> list[str]:
    """Word a solution's threads, and how it went for its owners, of whom one thread may hold several."""
    say, threads = partial(wording.say, query.language), solution.thread_count
    outcomes = {"confirmed": solution.confirmed, "failed": solution.failed}
    sources = say("threads" if query.kind == "fault" else "answers", count=threads)
    if threads == 1 and sum(outcomes.values()) <= 1:
        return [sources, *(say(f"outcome_{outcome}") for outcome, owners in outcomes.items() if owners)]
    reports = (say(outcome, count=owners) for outcome, owners in outcomes.items() if owners)
    return [say("one_thread") if threads == 1 else sources, *reports]
