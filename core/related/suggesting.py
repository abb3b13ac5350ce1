"""Things to check too: what the forum names along with a question's slots, and the answer does not."""

from dataclasses import dataclass

import numpy as np

from core.answering.knowledge import Knowledge
from core.answers import Answer, Source
from core.related.fixes import name_fix
from core.related.graph import draw_graph, mark_discussions, measure_jaccard

MOST_RELATED = 5
MOST_SOURCES = 3
FEWEST_THREADS = 2  # one thread is no pattern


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


def find_related(knowledge: Knowledge, answer: Answer) -> tuple[Related, ...]:
    """Find what else to check, best first and guesses last."""
    query, index, lexicon = answer.query, knowledge.index, knowledge.parser.reader.lexicon
    if not query.topic:
        return ()
    graph, among = draw_graph(index, lexicon), mark_discussions(index) & knowledge.stored
    asked = among & index.questions.mark(f"#{query.topic.key}")
    shared = graph.count_threads(asked)
    scores = measure_jaccard(shared, graph.count_threads(among), asked.sum())
    known = [*(slot.key for slot in query.slots), *filter(None, (name_fix(s, lexicon) for s in answer.solutions))]
    found = []
    for entity in np.argsort(-scores):
        term, rows = lexicon.terms[graph.keys[entity]], graph.list_threads(entity)
        if shared[entity] < FEWEST_THREADS or term.broad or any(lexicon.are_kin(term.key, key) for key in known):
            continue
        label = term.name.say(query.language)
        sources = tuple(hit.source for hit in knowledge.read_rows(rows[asked[rows]][:MOST_SOURCES], query.language))
        count = int(shared[entity])
        found.append(Related(term.key, term.kind, label, label, False, count, (query.topic.label,), sources))
        if len(found) == MOST_RELATED:
            break
    return tuple(found)
