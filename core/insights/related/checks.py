"""Things to check too: what the forum names along with a question's slots, and the answer does not."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import pdtrc

from core.answering.prices import PRICE_FIGURES
from core.answering.snapshot import Snapshot
from core.answers import Answer, Solution, Source
from core.index.index import Index
from core.index.postings import RowMask, Rows, Scores
from core.insights.related.graph import (
    TermGraph,
    draw_graph,
    mark_discussions,
    measure_cosines,
    score_guesses,
    score_neighbours,
)
from core.query import Query, Slot
from core.text.lexicon import Lexicon, Term

MOST_SLOTS = 6  # a long story names more, and each costs two passes over the graph
ENOUGH_THREADS = 3  # for a language or a further slot to narrow a problem
MOST_KINDS = 4  # a term with more, such as "noise" or "not working", is a heading and nothing to check

MOST_FOUND, MOST_GUESSES = 4, 1
MOST_SOURCES = 3
FEWEST_THREADS = 2  # one thread is no pattern
FEWEST_ELSEWHERE = 3  # the same, for an entity outside the systems that the question and its answer are about
MOST_CHANCE = 0.001  # that such an entity is named with the problem this often by luck; hundreds are tried
LEADING_SOLUTIONS = 3  # those that say which systems an answer is about
LEAST_COSINE = 0.5  # for a guess to be worth a button


@dataclass(frozen=True, slots=True)
class ProblemThreads:
    """Some slots, the topic first, and the threads whose questions hold them all. If `is_wide`, a part is left out."""

    slots: tuple[Slot, ...]
    threads: RowMask
    is_wide: bool


def _mark_slot(slot: Slot, index: Index, lexicon: Lexicon) -> RowMask:
    """Mark the questions that hold a slot. One on a noise when braking is also one on the brakes."""
    marks = index.questions.mark(slot.token)
    if slot.kind == "part" and (term := lexicon.terms.get(slot.key)):
        for key in term.neighbours:
            if key in lexicon.terms and lexicon.terms[key].kind == "condition":
                marks |= index.questions.mark(f"#{key}")
    return marks


def mark_slots(query: Query, index: Index, lexicon: Lexicon, among: RowMask) -> dict[Slot, RowMask]:
    """Mark the threads of the topic and then of the other slots, or none at all if the topic has none."""
    slots = dict.fromkeys([*filter(None, [query.topic]), *(s for s in query.slots if s.key not in query.tried)])
    marks = {slot: among & _mark_slot(slot, index, lexicon) for slot in list(slots)[:MOST_SLOTS]}
    return marks if query.topic and marks[query.topic].any() else {}


def prefer_language(query: Query, index: Index, lexicon: Lexicon, among: RowMask) -> RowMask:
    """Keep the threads in the question's language, if enough of them are on its topic."""
    own: RowMask = among & (index.rows["chinese"] == (query.language == "zh"))
    enough = query.topic and np.count_nonzero(own & _mark_slot(query.topic, index, lexicon)) >= ENOUGH_THREADS
    return own if enough else among


def narrow_problem(slots: Mapping[Slot, RowMask]) -> ProblemThreads:
    """Narrow the topic by each further slot that leaves it enough threads."""
    (topic, threads), *others = slots.items()
    kept = [topic]
    for slot, theirs in others:
        if np.count_nonzero(threads & theirs) >= ENOUGH_THREADS:
            kept, threads = [*kept, slot], threads & theirs
    return ProblemThreads(tuple(kept), threads, any(slot.kind == "part" and slot not in kept for slot in slots))


def name_fix(solution: Solution, lexicon: Lexicon) -> str | None:
    """Give the key of a solution's fix, if the lexicon has it."""
    return solution.fix if solution.fix in lexicon.terms else None


@lru_cache(maxsize=2)
def list_vague(lexicon: Lexicon) -> frozenset[str]:
    """List the terms that say too little to be checked."""
    terms = lexicon.terms.values()
    kinds = Counter(term.lineage[1] for term in terms if len(term.lineage) > 1)
    headings = (t.key for t in terms if kinds[t.key] > (0 if t.compound else MOST_KINDS))
    loose = (term.key for term in terms if term.broad or term.catch_all)
    return frozenset([PRICE_FIGURES, *headings, *loose])


def is_news(key: str, known: Iterable[str], lexicon: Lexicon) -> bool:
    """Tell whether a term is neither a known one nor a wider, narrower or other name for one.

    The parts of a whole system are news: whoever says "brakes" has not yet thought of the calipers.
    """
    term = lexicon.terms[key]
    for other in (lexicon.terms[key] for key in known if key in lexicon.terms):
        narrower = other.key in term.lineage and not other.broad
        same_symptom = term.kind == other.kind == "symptom" and term.lineage[-1] == other.lineage[-1]
        if key in other.lineage or key in other.neighbours or narrower or same_symptom:
            return False
    return True


def name_system(key: str, lexicon: Lexicon) -> str | None:
    """Name the nearest whole system, such as the brakes, that a term is or belongs to."""
    return next((kin for kin in lexicon.trace(key) if kin in lexicon.terms and lexicon.terms[kin].broad), None)


@dataclass(frozen=True, slots=True)
class Related:
    """A part, symptom or repair to check too.

    `thread_count` threads name it along with all of `shared_with`, and `sources` are a few of them. A guess has none.
    """

    key: str
    kind: str
    label: str
    words: str  # a whole question about it, less the car
    is_guess: bool
    thread_count: int
    shared_with: tuple[str, ...]  # labels of the question's slots
    sources: tuple[Source, ...]


def measure_luck(shared: Scores, sizes: Scores, share: float) -> Scores:
    """Give the chance that `shared` or more of each entity's threads fall in a `share` of the forum, by Poisson."""
    chances: Scores = np.where(shared > 0, pdtrc(np.maximum(shared - 1, 0), sizes * share), 1)
    return chances


def _mark_systems(graph: TermGraph, answer: Answer, lexicon: Lexicon) -> RowMask:
    """Mark the entities in the systems that the question names, and in those of its leading solutions."""
    query = answer.query
    keys = [slot.key for slot in query.slots if slot.kind == "part" and slot.key not in query.tried]
    agreed = (solution for solution in answer.solutions[:LEADING_SOLUTIONS] if solution.thread_count >= FEWEST_THREADS)
    keys += filter(None, (name_fix(solution, lexicon) for solution in agreed))
    systems = {name_system(key, lexicon) for key in keys} - {None}
    return np.array([name_system(key, lexicon) in systems for key in graph.keys])


def _pick(
    graph: TermGraph, scores: Scores, fit: RowMask, known: list[str], lexicon: Lexicon, most: int
) -> Iterator[int]:
    """Yield the best fit entities that are news, and add each to the `known`."""
    for entity in np.flatnonzero(fit)[np.argsort(-scores[fit], kind="stable")].tolist():
        key = graph.keys[entity]
        if most and key not in list_vague(lexicon) and is_news(key, known, lexicon):
            known.append(key)
            most -= 1
            yield entity


def _word_question(snapshot: Snapshot, query: Query, term: Term, problem: ProblemThreads) -> str:
    """Name a symptom with the asked part, or a part with the asked symptom, if the forum has answered that."""
    index, label = snapshot.index, term.name.say(query.language)
    rows = index.questions.look_up(f"#{term.key}")[0]
    rows = rows[index.rows["answered"][rows] & snapshot.stored[rows]]
    for slot in problem.slots:
        fits = slot.kind == ("part" if term.kind == "symptom" else "symptom")
        if fits and np.count_nonzero(index.questions.mark(f"#{slot.key}")[rows]) >= FEWEST_THREADS:
            return f"{slot.label} {label}" if term.kind == "symptom" else f"{label} {slot.label}"
    return label


def _describe(snapshot: Snapshot, query: Query, term: Term, problem: ProblemThreads, rows: Rows) -> Related:
    hits = snapshot.read_rows(rows[:MOST_SOURCES], query.language) if len(rows) else []
    return Related(
        key=term.key,
        kind=term.kind,
        label=term.name.say(query.language),
        words=_word_question(snapshot, query, term, problem),
        is_guess=not len(rows),
        thread_count=len(rows),
        shared_with=tuple(slot.label for slot in problem.slots),
        sources=tuple(hit.source for hit in hits),
    )


def find_related(snapshot: Snapshot, answer: Answer) -> tuple[Related, ...]:
    """Find what else to check, best first and guesses last."""
    query, index, lexicon = answer.query, snapshot.index, snapshot.lexicon
    among = prefer_language(query, index, lexicon, mark_discussions(index) & snapshot.stored)
    if answer.status == "nothing" or not (slots := mark_slots(query, index, lexicon, among)):
        return ()
    graph, problem, own_car = draw_graph(index, lexicon), narrow_problem(slots), snapshot.mark_models(query.cars)
    sizes, shared = graph.count_threads(among), graph.count_threads(problem.threads)
    fixes = filter(None, (name_fix(solution, lexicon) for solution in answer.solutions))
    known = [*(slot.key for slot in query.slots), *query.denied, *query.set_aside, *fixes]

    nearby = _mark_systems(graph, answer, lexicon)
    luck = measure_luck(shared, sizes, problem.threads.sum() / among.sum())
    # What goes with any shaking says nothing of a shaking steering wheel.
    beyond_luck = (luck <= MOST_CHANCE) & (not problem.is_wide)
    attested = np.where(nearby, shared >= FEWEST_THREADS, (shared >= FEWEST_ELSEWHERE) & beyond_luck)
    scores = score_neighbours(graph, sizes, list(slots.values()), own_car)
    picked = list(_pick(graph, scores, attested, known, lexicon, MOST_FOUND))
    if study := index.studies.get("related"):
        cosines = measure_cosines(graph, study, [slot.key for slot in slots])
        likely = nearby & (shared == 0) & (sizes >= FEWEST_ELSEWHERE) & (cosines >= LEAST_COSINE)
        picked += _pick(graph, score_guesses(cosines, sizes), likely, known, lexicon, MOST_GUESSES)

    related = []
    for entity in picked:
        rows = graph.list_threads(entity)
        rows = rows[problem.threads[rows]]
        rows = rows[np.lexsort((~own_car[rows], ~index.rows["answered"][rows]))]
        related.append(_describe(snapshot, query, lexicon.terms[graph.keys[entity]], problem, rows))
    return tuple(related)
