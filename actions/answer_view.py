"""An answer as people are shown it: what the chat's screens and the console both render, each in its own layout."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from actions.replies import Notice, Reply
from actions.wording import Wording
from core.answers import Answer, Evidence, Solution
from core.car import Car
from core.language import Language
from core.query import Query

MOST_CODES = 4  # a pasted scan may list dozens


@dataclass(frozen=True, slots=True)
class Widening:
    """The notice that an answer comes from other cars than the one asked about. `line` names its wording."""

    line: str
    car: Car

    def fill_blanks(self, language: Language) -> Mapping[str, str]:
        """Give what the line's blanks stand for."""
        return {"car": self.car.say(language), "brand": self.car.brand.say(language) if self.car.brand else ""}


@dataclass(frozen=True, slots=True)
class SolutionView:
    """A solution with its counts in words, and those `sentences` of one post that stand for it."""

    solution: Solution
    counts: tuple[str, ...]
    share: float | None  # of the answer's threads; a how-to's passages have none
    evidence: Evidence
    sentences: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class AnswerView:
    """An answer's solutions in their order, where they come from, and what its fault codes mean."""

    solutions: tuple[SolutionView, ...]
    widening: Widening | None
    codes: tuple[str, ...]  # a line on each fault code


def view_answer(wording: Wording, answer: Answer) -> AnswerView:
    """Count, quote and place an answer's solutions."""
    query, shown = answer.query, list[SolutionView]()
    for solution in answer.solutions:
        share = solution.thread_count / max(answer.thread_count, solution.thread_count, 1)
        quote = _choose_quote(query, solution, [each.sentences for each in shown])
        counts = word_counts(wording, query, solution)
        shown.append(SolutionView(solution, counts, None if query.kind == "howto" else share, *quote))
    codes = (
        wording.say(query.language, "code" if each.known else "unknown_code", code=each.code, meaning=each.meaning)
        for each in answer.codes[:MOST_CODES]
    )
    return AnswerView(tuple(shown), _find_widening(answer), tuple(codes))


def _choose_quote(query: Query, solution: Solution, taken: list[tuple[str, ...]]) -> tuple[Evidence, tuple[str, ...]]:
    """Take a how-to's whole passage, or the conclusion's best sentence that no earlier solution has."""
    best = () if query.kind == "howto" else solution.conclusion.sentences
    quotes = [(each, (one,)) for one in best for each in solution.elements if one in each.key_sentences]
    passages = [(each, each.key_sentences) for each in solution.elements]
    return min(quotes or passages, key=lambda quote: quote[1] in taken)


def _find_widening(answer: Answer) -> Widening | None:
    if not answer.query.cars or answer.loose:
        return None
    car = answer.query.cars[0]
    if answer.scope == "brand" and car.model and car.brand:
        return Widening("widened_to_brand", car)
    return Widening("widened_to_all", car) if answer.scope == "all" else None


def word_counts(wording: Wording, query: Query, solution: Solution) -> tuple[str, ...]:
    """Word a solution's threads, and how it went for its owners, of whom one thread may hold several."""
    say, threads = partial(wording.say, query.language), solution.thread_count
    outcomes = {"confirmed": solution.confirmed, "failed": solution.failed}
    sources = say("threads" if query.kind == "fault" else "answers", count=threads)
    if threads == 1 and sum(outcomes.values()) <= 1:
        return sources, *(say(f"outcome_{outcome}") for outcome, owners in outcomes.items() if owners)
    reports = (say(outcome, count=owners) for outcome, owners in outcomes.items() if owners)
    return say("one_thread") if threads == 1 else sources, *reports


def word_stop(wording: Wording, language: Language) -> Notice:
    """Word the warning to stop."""
    return Notice(kind="safety", stop=True, text=wording.say(language, "stop"))


def lead_with_stop(wording: Wording, reply: Reply) -> Reply:
    """Put the warning to stop first in a reply, in place of any safety line that it has."""
    rest = (block for block in reply.blocks if not (isinstance(block, Notice) and block.kind == "safety"))
    return reply.model_copy(update={"blocks": (word_stop(wording, reply.language), *rest)})
