"""Measure "check this too" and the separating question on threads that the graph has not seen.

    python benchmarks/related.py HOME [--tasks recall separating] [--folds 1 2 3 4]

HOME is a built home. A fold is a fifth of its threads, by the hash of their ids. The settings were chosen on fold 0.
"""

import argparse
import hashlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from members_splits import keep_rows

from core.answering.evaluation import is_definite
from core.answering.snapshot import Snapshot
from core.answers import Answer
from core.engine import ask_question, open_engine
from core.index.postings import RowMask, Scores
from core.insights.related import find_separating_question
from core.insights.related.checks import MOST_SLOTS, name_fix
from core.insights.related.graph import (
    draw_graph,
    embed_nodes,
    mark_discussions,
    measure_cosines,
    score_guesses,
    score_neighbours,
)
from core.settings import Settings

FOLDS, TOP = 5, 10
MOST_CASES = 500  # a fold, of any entity; those that never occur with the slots are few, and all are taken
FIRST_SCREEN = 3

Outcome = tuple[str, str, bool]  # the cases, the method, and whether it was right


def is_recalled(scores: Scores, hidden: int, candidates: RowMask) -> bool:
    """Tell whether the hidden entity is among the best candidates. A tie goes against it."""
    return bool(np.count_nonzero(candidates & (scores >= scores[hidden])) <= TOP)


def measure_recall(snapshot: Snapshot, unseen: RowMask) -> Iterator[Outcome]:
    """Hide each entity of an unseen thread in turn, and rank all entities by the rest of its question."""
    index, lexicon = snapshot.index, snapshot.lexicon
    graph, seen = draw_graph(index, lexicon), mark_discussions(index) & ~unseen
    sizes, edges, terms = graph.count_threads(seen), graph.edges.tocsr(), index.table["terms"].to_pylist()
    study = {"keys": np.array(graph.keys), "vectors": embed_nodes(graph.compare_entities(seen))}
    definite, no_car = np.array([not lexicon.terms[key].broad for key in graph.keys]), np.zeros(len(index), bool)
    mark_threads = cache(lambda key: seen & index.questions.mark(f"#{key}"))
    mark_met = cache(lambda key: graph.count_threads(mark_threads(key)) > 0)
    mark_kin = cache(lambda key: np.array([lexicon.are_kin(key, other) for other in graph.keys]))

    rows, entities = edges.nonzero()
    eligible = np.flatnonzero((mark_discussions(index) & unseen)[rows] & definite[entities])
    count = 0
    for place in np.random.default_rng(0).permutation(eligible):
        row, hidden = rows[place], entities[place]
        if not (slots := [key for key in terms[row] if not mark_kin(key)[hidden]][:MOST_SLOTS]):
            continue
        candidates = definite & ~np.any([mark_kin(key) for key in slots], axis=0)
        strangers = candidates & ~np.any([mark_met(key) for key in slots], axis=0)
        count += 1
        groups = {"any": candidates} if count <= MOST_CASES else {}
        groups |= {"never with the slots": strangers} if strangers[hidden] else {}
        for group, among in groups.items():
            if group == "any":
                threads, car = list(map(mark_threads, slots)), index.rows["car"][row]
                ours = score_neighbours(graph, sizes, threads, index.rows["car"] == car if car >= 0 else no_car)
            else:
                ours = score_guesses(measure_cosines(graph, study, slots), sizes)
            methods = {"Carlore": ours, "popularity": sizes}
            yield from ((group, name, is_recalled(scores, hidden, among)) for name, scores in methods.items())


def measure_separating(snapshot: Snapshot, unseen: RowMask) -> Iterator[Outcome]:
    """Ask an unseen thread's symptom and part alone, and reply to the bot's question as the thread would."""
    index, lexicon = snapshot.index, snapshot.lexicon
    rows = np.flatnonzero(unseen & index.rows["names_fix"])
    without = keep_rows(snapshot, ~unseen)
    ask = cache(lambda text: ask_question(without, text))

    def finds(answer: Answer, fixes: set[str], first: int) -> bool:
        return any(name_fix(solution, lexicon) in fixes for solution in answer.solutions[:first])

    for row in index.table.select(["terms", "fixes", "chinese"]).take(rows).to_pylist():
        terms = [lexicon.terms[key] for key in row["terms"]]
        fixes = {fix for fix in row["fixes"] if is_definite(fix, lexicon)}.difference(row["terms"])
        symptoms = [term.lineage[-1] for term in terms if term.kind == "symptom"]
        if not fixes or not symptoms:
            continue
        keys = [*[term.key for term in terms if term.kind == "part" and term.broad][:1], symptoms[0]]
        text = " ".join(lexicon.label(key, "zh" if row["chinese"] else "en") for key in keys)
        question = find_separating_question(without, ask(text))
        yield "faults", "a question is asked", question is not None
        held = {kin for term in terms for kin in term.lineage}
        if question and (reply := next((option for option in question.options if option.key in held), None)):
            for name, answer in (("before", ask(text)), ("after", ask(f"{text} {reply.words}"))):
                yield "replied", f"first {name}", finds(answer, fixes, 1)
                yield "replied", f"first three {name}", finds(answer, fixes, FIRST_SCREEN)


def main() -> None:
    """Print each method's share of right cases, over all folds."""
    tasks = {"recall": measure_recall, "separating": measure_separating}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("home", type=Path)
    parser.add_argument("--tasks", nargs="+", choices=list(tasks), default=list(tasks))
    parser.add_argument("--folds", nargs="+", type=int, choices=range(FOLDS), default=range(1, FOLDS))
    arguments = parser.parse_args()
    snapshot = open_engine(Settings(home=arguments.home)).knowledge
    ids = snapshot.index.table["id"].to_pylist()
    folds = np.array([int(hashlib.sha256(f"fold:{key}".encode()).hexdigest(), 16) % FOLDS for key in ids])
    outcomes = defaultdict(list)
    for task in arguments.tasks:
        for fold in arguments.folds:
            for group, method, right in tasks[task](snapshot, folds == fold):
                outcomes[group, method].append(right)
    for (group, method), rights in sorted(outcomes.items()):
        print(f"{group:<22}{method:<24}{np.mean(rights):.3f} of {len(rights)}")


if __name__ == "__main__":
    main()
