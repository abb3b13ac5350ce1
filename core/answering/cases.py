"""Cases: questions whose answering threads are known, from a file of grades or from a forum's own solved threads."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError

from core.answering.findings import Hit, list_findings
from core.answering.knowledge import Knowledge
from core.errors import CarloreError
from core.files import read_text
from core.index.postings import Marks, Rows
from core.lexicon import Lexicon
from core.mining.notes import state_question
from core.parsing.query import MAX_QUESTION_LENGTH, Query
from core.text.folding import fold
from core.threads import make_id

SEED = 0
BATCH_SIZE = 256
REPOST_COSINE = 0.99  # from here up, two questions are one that was posted twice
UNGRADED, UNRELATED, RELATED, ANSWERS = -1, 0, 1, 2


@dataclass(frozen=True, slots=True)
class Case:
    """A question, and the rows of each grade. Without `unrelated`, every other row is. It is asked `without` some."""

    query: Query
    kind: str
    without: Rows
    answering: Rows
    related: Rows
    unrelated: Rows | None = None
    sentences: Mapping[int, Sequence[str]] = field(default_factory=dict)  # by row, those that answer

    def grade(self, row: int) -> int:
        """Give a row's grade."""
        if row in self.answering or row in self.related:
            return ANSWERS if row in self.answering else RELATED
        return UNRELATED if self.unrelated is None or row in self.unrelated else UNGRADED

    def choose_fold(self, count: int) -> int:
        """Put the case in one of some folds. Its words decide, so that it is in the same one in every run."""
        return int(make_id(self.query.text), 16) % count

    def mark_forum(self, knowledge: Knowledge) -> Marks:
        """Mark the rows that may answer."""
        marks = knowledge.stored.copy()
        marks[self.without] = False
        return marks


class _Graded(BaseModel):
    """A line of a file of graded questions. With no `text`, its own thread's question is asked."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str = ""
    kind: str | None = None
    own_thread: str | None = None
    grades: dict[str, Literal[0, 1, 2]]
    answers: dict[str, list[str]] = {}


def _read_graded(path: Path) -> Iterator[_Graded]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                yield _Graded.model_validate_json(line)
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"]))
            raise CarloreError(f"{path}, line {number}: {place or 'the line'}: {problem['msg']}.") from error


def _pose(hit: Hit, knowledge: Knowledge) -> Query:
    """Ask a thread's question as its author would ask the bot, with the car that it was filed under."""
    question = " ".join(state_question(hit.thread).split())[: MAX_QUESTION_LENGTH // 2]
    query = knowledge.parser.parse(question)
    return query if query.cars or not hit.car else knowledge.parser.parse(f"{hit.car} {question}")


def _merge(lines: Sequence[_Graded]) -> list[_Graded]:
    """Join the lines of one question, where the earlier one's grades stand."""
    merged: dict[str | None, _Graded] = {}
    for line in lines:
        first = merged.setdefault(line.text or line.own_thread, line)
        first.grades, first.answers = line.grades | first.grades, line.answers | first.answers
    return list(merged.values())


def read_cases(knowledge: Knowledge, paths: Sequence[Path]) -> list[Case]:
    """Read files of graded questions, whose threads are named by their ids."""
    rows_of: dict[str | None, list[int]] = defaultdict(list)
    for row, thread_id in enumerate(knowledge.index.table["id"].to_pylist()):
        rows_of[thread_id].append(row)
    cases = []
    for line in _merge([line for path in paths for line in _read_graded(path)]):
        own = rows_of[line.own_thread]
        if line.text.strip():
            query = knowledge.parser.parse(" ".join(line.text.split()))
        elif hits := knowledge.read_rows(own, "zh" if knowledge.index.rows["chinese"][own].any() else "en"):
            query = _pose(hits[0], knowledge)
        else:
            raise CarloreError(f"A graded question has no text, and its own thread {line.own_thread!r} is not built.")
        graded = (
            np.array([row for thread, given in line.grades.items() if given == grade for row in rows_of[thread]], int)
            for grade in (ANSWERS, RELATED, UNRELATED)
        )
        sentences = {row: marked for thread, marked in line.answers.items() for row in rows_of[thread]}
        cases.append(
            Case(
                query, line.kind or query.kind, np.array(own, int), next(graded), next(graded), next(graded), sentences
            )
        )
    if not any(len(case.answering) for case in cases):
        raise CarloreError("No thread that is graded 2 is in this forum: check that the grades use its threads' ids.")
    return cases


def is_definite(fix: str | None, lexicon: Lexicon) -> bool:
    """Tell whether a fix is a term that says what to do, unlike "the engine" or "the wiring"."""
    term = lexicon.terms.get(fix or "")
    return term is not None and not term.broad and not term.catch_all


def _make_case(hit: Hit, knowledge: Knowledge, hidden: Collection[str]) -> Case | None:
    """Take a thread to answer if it has the same topic and names the fix that solved this one."""
    index, lexicon = knowledge.index, knowledge.parser.reader.lexicon
    fixes = {
        finding.fix
        for finding in list_findings(hit, hidden)
        if is_definite(finding.fix, lexicon)
        if finding.element.stance == "confirmed" or (finding.post.accepted and finding.is_statement)
    } - {mention.term.key for mention in lexicon.find(fold(state_question(hit.thread)))}
    if not fixes or not (query := _pose(hit, knowledge)).topic or query.kind == "howto":
        return None
    shelf, questions = index.answered, index.vectors[:, 0]
    reposts = questions @ questions[shelf.ids.searchsorted(hit.row)] >= REPOST_COSINE
    topic = shelf.questions.mark(query.topic.token) & (shelf.rows["chinese"] == (query.language == "zh")) & ~reposts
    fixing = np.any([shelf.answers.mark(f"#{fix}") for fix in fixes], axis=0) & knowledge.stored[shelf.ids]
    return Case(query, query.kind, shelf.ids[reposts], shelf.ids[topic & fixing], shelf.ids[topic])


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
