"""Cases: solved threads as questions whose answer is known, and a forum in which they cannot answer themselves."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from core.answering.findings import Hit, list_findings
from core.answering.knowledge import Knowledge
from core.index.postings import Rows
from core.lexicon import Lexicon
from core.mining.notes import state_question
from core.parsing.query import MAX_QUESTION_LENGTH, Query
from core.text.folding import fold
from core.threads import make_id

SEED = 0
BATCH_SIZE = 256
GROUPS = 5  # of cases that are taken out together: more would each cost a copy of the answered threads' postings
REPOST_COSINE = 0.98  # from here up, two questions are one that was posted twice


@dataclass(frozen=True, slots=True)
class Case:
    """A thread's question, the terms that it names, and the other fixes that solved it."""

    row: int
    query: Query
    named: frozenset[str]
    fixes: frozenset[str]

    @property
    def is_held_back(self) -> bool:
        """Whether the case is for checking. Its words decide, so that no earlier run has been fitted to it."""
        return int(make_id(self.query.rest), 16) % 2 == 1

    def is_solved_by(self, fix: str, lexicon: Lexicon) -> bool:
        """Tell whether a fix is one of the thread's, or a wider or narrower name for one."""
        return is_definite(fix, lexicon) and any(lexicon.are_kin(fix, own) for own in self.fixes)


def is_definite(fix: str | None, lexicon: Lexicon) -> bool:
    """Tell whether a fix is a term that says what to do, unlike "the engine" or "the wiring"."""
    term = lexicon.terms.get(fix or "")
    return term is not None and not term.broad and not term.catch_all


def _make_case(hit: Hit, knowledge: Knowledge, hidden: Collection[str]) -> Case | None:
    lexicon = knowledge.parser.reader.lexicon
    solving = {
        finding.fix
        for finding in list_findings(hit, hidden)
        if finding.fix and is_definite(finding.fix, lexicon)
        if finding.element.stance == "confirmed" or (finding.post.accepted and finding.is_statement)
    }
    if not solving:
        return None
    question = " ".join(state_question(hit.thread).split())[:MAX_QUESTION_LENGTH]
    named = frozenset(mention.term.key for mention in lexicon.find(fold(question)))
    if not (fixes := frozenset(solving - named)):
        return None
    query = knowledge.parser.parse(question)
    # A how-to is answered with passages, which name no fix.
    return Case(hit.voter.row, query, named, fixes) if query.words and query.kind != "howto" else None


def find_cases(knowledge: Knowledge, most: int, hidden: Collection[str] = ()) -> list[Case]:
    """Draw threads whose fix was confirmed or stands in the accepted reply, and each question once."""
    rows = np.random.default_rng(SEED).permutation(np.flatnonzero(knowledge.index.rows["names_fix"]))
    cases: dict[str, Case] = {}
    for start in range(0, len(rows), BATCH_SIZE):
        for hit in knowledge.read_rows(rows[start : start + BATCH_SIZE], "en"):
            if case := _make_case(hit, knowledge, hidden):
                cases.setdefault(case.query.rest, case)
            if len(cases) == most:
                return list(cases.values())
    return list(cases.values())


def withhold(knowledge: Knowledge, rows: Rows) -> Knowledge:
    """Give a copy in which some answered threads, and their reposts, have no replies.

    Barring them from the vote would not do: scores are scaled by the best match, which is the thread itself.
    """
    index = knowledge.index
    answered = np.flatnonzero(index.rows["answered"])
    places = np.searchsorted(answered, rows)
    gone = np.zeros(len(answered), bool)
    gone[places] = True
    for start in range(0, len(places), BATCH_SIZE):
        gone |= (index.vectors @ index.vectors[places[start : start + BATCH_SIZE]].T >= REPOST_COSINE).any(axis=1)
    kept = np.zeros(len(index), bool)
    kept[answered[~gone]] = True
    table = index.table.set_column(index.table.column_names.index("answered"), "answered", pa.array(kept))
    return replace(knowledge, index=replace(index, table=table, vectors=index.vectors[~gone]))


def pose_cases(knowledge: Knowledge, cases: Sequence[Case]) -> Iterator[tuple[Case, Knowledge]]:
    """Pair each case, in order, with a forum that lacks its replies."""
    for group in np.array_split(np.arange(len(cases)), min(GROUPS, len(cases))):
        without = withhold(knowledge, np.array([cases[place].row for place in group]))
        yield from ((cases[place], without) for place in group)
