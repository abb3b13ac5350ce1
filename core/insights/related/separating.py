"""The separating question: when no solution leads, the one thing to ask that best tells them apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc, xlogy

from core.answering.snapshot import Snapshot
from core.answers import Answer, Solution
from core.index.postings import Postings, RowMask
from core.insights.related.checks import list_vague, name_fix
from core.query import Query
from core.text.lexicon import Lexicon

Kind = Literal["either", "when", "which"]
Table = NDArray[np.float64]

MOST_RIVALS = 5
CLEAR_LEAD = 2.0  # times the threads of any other solution, where one that confirms the fix counts twice
MOST_OPTIONS = 3
FEWEST_THREADS = 2  # that join an option to the solution that it points to
MOST_CHANCE = 0.05  # that the replies part the solutions this well by luck


@dataclass(frozen=True, slots=True)
class Option:
    """One reply. Added to the user's question, `words` narrow it. `points_to` labels the solution that it favours."""

    key: str
    label: str
    words: str
    thread_count: int
    points_to: str


@dataclass(frozen=True, slots=True)
class SeparatingQuestion:
    """A choice between two opposite conditions ("either"), among occasions ("when") or kinds of a symptom ("which")."""

    kind: Kind
    about: str  # the label of the symptom
    options: tuple[Option, ...]


def has_clear_leader(solutions: Sequence[Solution]) -> bool:
    """Tell whether the first solution has far more behind it than any other."""
    first, *others = (solution.thread_count + solution.confirmed for solution in solutions)
    return first >= CLEAR_LEAD * max(others, default=0)


def measure_information(table: Table) -> float:
    """Give the mutual information, in nats, between the rows and the columns of a table of counts."""
    shares = table / table.sum()
    rows, columns = shares.sum(axis=1), shares.sum(axis=0)
    return float(xlogy(shares, shares).sum() - xlogy(rows, rows).sum() - xlogy(columns, columns).sum())


def measure_chance(table: Table) -> float:
    """Give the chance that rows and columns seem this dependent when they are not: a G-test."""
    freedom = (np.count_nonzero(table.sum(axis=1)) - 1) * (np.count_nonzero(table.sum(axis=0)) - 1)
    return float(chdtrc(freedom, 2 * table.sum() * max(measure_information(table), 0)))


@lru_cache(maxsize=2)
def _list_conditions(lexicon: Lexicon) -> list[str]:
    terms = lexicon.terms.values()
    return [term.key for term in terms if term.kind == "condition" and not term.broad and len(term.lineage) == 1]


def _list_choices(query: Query, topic: str, lexicon: Lexicon) -> Iterator[tuple[Kind, list[str]]]:
    """List the questions that the user has not answered yet, each with all its replies."""
    said = {kin for key in (*(slot.key for slot in query.slots), *query.denied) for kin in lexicon.trace(key)}
    implied = said.union(*(lexicon.terms[key].neighbours for key in said if key in lexicon.terms))
    conditions = _list_conditions(lexicon)
    unsaid = [key for key in conditions if key not in implied]
    for place, key in enumerate(unsaid):
        if (opposite := lexicon.terms[key].opposite) and opposite in unsaid[place:]:
            yield "either", [key, opposite]
    if said.isdisjoint(conditions):
        yield "when", unsaid
    kinds = [term.key for term in lexicon.terms.values() if term.lineage[1:2] == (topic,)]
    if kinds and said.isdisjoint(kinds):
        yield "which", kinds


def _mark_trouble(query: Query, topic: str, questions: Postings, lexicon: Lexicon) -> RowMask:
    """Mark the threads on the question's symptom, and on one of its parts if it names any."""
    terms = [lexicon.terms[slot.key] for slot in query.slots if slot.key in lexicon.terms]
    places = [key for t in terms if t.kind == "part" and t.key not in query.tried for key in (t.key, *t.neighbours)]
    marks = questions.mark(f"#{topic}")
    return marks & np.logical_or.reduce([questions.mark(f"#{key}") for key in places]) if places else marks


def _pick_options(table: Table) -> list[tuple[int, int]]:
    """Pick the commonest rows that each favour another column, and give each with that column."""
    held = table.sum(axis=1)
    picked: dict[int, int] = {}
    for row in np.argsort(-held, kind="stable").tolist():
        favoured = int(table[row].argmax())
        if table[row, favoured] >= FEWEST_THREADS:
            picked.setdefault(favoured, row)
    return sorted((row, column) for column, row in list(picked.items())[:MOST_OPTIONS])


def find_separating_question(snapshot: Snapshot, answer: Answer) -> SeparatingQuestion | None:
    """Find the question whose reply says most about which solution applies, unless one leads or none says anything."""
    query, lexicon, subset = answer.query, snapshot.lexicon, snapshot.index.answered
    untried = [solution for solution in answer.solutions if not solution.already_tried][:MOST_RIVALS]
    if query.kind != "fault" or not query.topic or query.topic.kind != "symptom":
        return None
    if not untried or has_clear_leader(untried):
        return None
    vague = list_vague(lexicon)
    rivals = {fix: s for s in untried if (fix := name_fix(s, lexicon)) and fix not in {*vague, *query.ruled_out}}
    if len(rivals) < 2:
        return None
    trouble = _mark_trouble(query, query.topic.key, subset.questions, lexicon) & snapshot.stored[subset.ids]
    naming = np.stack([subset.answers.mark(f"#{fix}") & trouble for fix in rivals], axis=1)
    best, least = None, MOST_CHANCE
    for kind, keys in _list_choices(query, query.topic.key, lexicon):
        holders = [naming[subset.questions.look_up(f"#{key}")[0]] for key in keys]
        table = np.array([rows.sum(axis=0) for rows in holders], float)
        picked = _pick_options(table)
        if len(picked) > 1 and (chance := measure_chance(table[[row for row, _ in picked]])) < least:
            labels, solutions = [lexicon.label(key, query.language) for key in keys], list(rivals.values())
            options = tuple(
                Option(keys[row], labels[row], labels[row], int(holders[row].any(axis=1).sum()), solutions[to].label)
                for row, to in picked
            )
            best, least = SeparatingQuestion(kind, query.topic.label, options), chance
    return best
