"""Things to check too: what the forum names along with a question's slots, and the answer does not."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import pdtrc

from core.answering.knowledge import Knowledge
from core.answers import Answer, Source
from core.index.index import Index
from core.index.postings import Marks, Rows, Scores
from core.lexicon import Lexicon
from core.parsing.query import Query, Slot
from core.related.fixes import name_fix
from core.related.graph import Graph, draw_graph, mark_discussions
from core.related.novelty import is_news, list_vague
from core.related.ranking import measure_cosines, score_guesses, score_neighbours

MOST_FOUND, MOST_GUESSES = 4, 1
MOST_SOURCES = 3
MOST_SLOTS = 6  # a long story names more, and each costs two passes over the graph
FEWEST_THREADS = 2  # one thread is no pattern
ENOUGH_THREADS = 5  # for a further slot to narrow the problem
MOST_CHANCE = 0.01  # that an entity is named with the problem this often only because it is common
LEAST_COSINE = 0.6  # for a guess to be worth a button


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


def _mark_slots(query: Query, index: Index, among: Marks) -> dict[Slot, Marks]:
    """Mark the threads of the question's topic and then of its other slots, in its own language if that has enough."""
    slots = dict.fromkeys([*filter(None, [query.topic]), *(s for s in query.slots if s.key not in query.tried)])
    marks = {s: among & index.questions.mark(("@" if s.kind == "code" else "#") + s.key) for s in slots}
    held = [slot for slot in marks if marks[slot].any()][:MOST_SLOTS]
    if query.topic not in held:
        return {}
    own = index.rows["chinese"] == (query.language == "zh")
    enough = np.count_nonzero(marks[held[0]] & own) >= ENOUGH_THREADS
    return {slot: marks[slot] & own if enough else marks[slot] for slot in held}


def _narrow_problem(slots: Mapping[Slot, Marks]) -> tuple[list[Slot], Marks]:
    """Narrow the topic by each further slot that leaves it enough threads."""
    (topic, threads), *others = slots.items()
    kept = [topic]
    for slot, theirs in others:
        if np.count_nonzero(threads & theirs) >= ENOUGH_THREADS:
            kept, threads = [*kept, slot], threads & theirs
    return kept, threads


def _pick_news(
    graph: Graph, scores: Scores, fit: Marks, known: list[str], lexicon: Lexicon, most: int
) -> Iterator[int]:
    """Yield the best fit entities that are news, and add each to the `known`."""
    for entity in np.flatnonzero(fit)[np.argsort(-scores[fit], kind="stable")].tolist():
        key = graph.keys[entity]
        if most and key not in list_vague(lexicon) and is_news(key, known, lexicon):
            known.append(key)
            most -= 1
            yield entity


def _word_question(knowledge: Knowledge, query: Query, key: str, problem: list[Slot]) -> str:
    """Name a symptom with the asked part, or a part with the asked symptom, if the forum has answered that."""
    term, index = knowledge.parser.reader.lexicon.terms[key], knowledge.index
    label, rows = term.name.say(query.language), index.questions.look_up(f"#{key}")[0]
    rows = rows[index.rows["answered"][rows] & knowledge.stored[rows]]
    for slot in problem:
        if slot.kind == ("part" if term.kind == "symptom" else "symptom"):
            both = np.count_nonzero(index.questions.mark(f"#{slot.key}")[rows])
            if both >= FEWEST_THREADS or not len(rows):
                return f"{slot.label} {label}" if term.kind == "symptom" else f"{label} {slot.label}"
    return label


def _order_evidence(rows: Rows, index: Index, own_car: Marks) -> Rows:
    """Put the threads with replies first, and among them those on the asked car."""
    return rows[np.lexsort((~own_car[rows], ~index.rows["answered"][rows]))]


def find_related(knowledge: Knowledge, answer: Answer) -> tuple[Related, ...]:
    """Find what else to check, best first and guesses last."""
    query, index, lexicon = answer.query, knowledge.index, knowledge.parser.reader.lexicon
    among = mark_discussions(index) & knowledge.stored
    if answer.status == "nothing" or not (slots := _mark_slots(query, index, among)):
        return ()
    graph, own_car = draw_graph(index, lexicon), knowledge.mark_cars(query.cars)[0]
    sizes, (problem, threads) = graph.count_threads(among), _narrow_problem(slots)
    scores, shared = score_neighbours(graph, sizes, list(slots.values()), own_car), graph.count_threads(threads)
    chances = pdtrc(np.maximum(shared - 1, 0), sizes * np.count_nonzero(threads) / np.count_nonzero(among))
    fixes = filter(None, (name_fix(solution, lexicon) for solution in answer.solutions))
    known = [*(slot.key for slot in query.slots), *query.denied, *query.tried, *fixes]

    def describe(entity: int) -> Related:
        term, rows = lexicon.terms[graph.keys[entity]], graph.list_threads(entity)
        rows = _order_evidence(rows[threads[rows]], index, own_car)
        hits = knowledge.read_rows(rows[:MOST_SOURCES], query.language) if len(rows) else []
        return Related(
            key=term.key,
            kind=term.kind,
            label=term.name.say(query.language),
            words=_word_question(knowledge, query, term.key, problem if len(rows) else []),
            is_guess=not len(rows),
            thread_count=len(rows),
            shared_with=tuple(slot.label for slot in problem),
            sources=tuple(hit.source for hit in hits),
        )

    attested = (shared >= FEWEST_THREADS) & (chances <= MOST_CHANCE)
    picked = list(_pick_news(graph, scores, attested, known, lexicon, MOST_FOUND))
    if study := index.studies.get("related"):
        cosines = measure_cosines(graph, study, [slot.key for slot in slots])
        likely = (scores == 0) & (sizes >= ENOUGH_THREADS) & (cosines >= LEAST_COSINE)
        picked += _pick_news(graph, score_guesses(cosines, sizes), likely, known, lexicon, MOST_GUESSES)
    return tuple(map(describe, picked))
