"""Evaluation: questions whose answering threads are known, and how often the first screen quotes one of those."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError

from core.answering.candidates import score_words, take_best
from core.answering.findings import Hit, list_findings
from core.answering.method import answer_query
from core.answering.snapshot import Snapshot
from core.answers import Fallback, Reading
from core.errors import CarloreError
from core.files import read_text
from core.index.notes import state_question
from core.index.postings import RowMask, Rows
from core.language import LANGUAGES
from core.progress import show_step
from core.query import MAX_QUESTION_LENGTH, Query
from core.text.lexicon import Lexicon
from core.text.words import fold, stem
from core.threads import make_id

SEED = 0
BATCH_SIZE = 256
REPOST_COSINE = 0.99  # from here up, two questions are one that was posted twice
UNGRADED, UNRELATED, RELATED, ANSWERS = -1, 0, 1, 2

FIRST_SCREEN = 3  # threads
SHARES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0)
QUOTED_SHARE, QUOTED_BYTES = 0.6, 33  # of a marked sentence: a quote that holds either in one stretch holds it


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

    def mark_forum(self, snapshot: Snapshot) -> RowMask:
        """Mark the rows that may answer."""
        marks = snapshot.stored.copy()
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


def _pose(hit: Hit, snapshot: Snapshot) -> Query:
    """Ask a thread's question as its author would ask the bot, with the car that it was filed under."""
    question = " ".join(state_question(hit.thread).split())[: MAX_QUESTION_LENGTH // 2]
    query = snapshot.parser.parse(question)
    return query if query.cars or not hit.car else snapshot.parser.parse(f"{hit.car} {question}")


def _merge(lines: Sequence[_Graded]) -> list[_Graded]:
    """Join the lines of one question, where the earlier one's grades stand."""
    merged: dict[str | None, _Graded] = {}
    for line in lines:
        first = merged.setdefault(line.text or line.own_thread, line)
        first.grades, first.answers = line.grades | first.grades, line.answers | first.answers
    return list(merged.values())


def read_cases(snapshot: Snapshot, paths: Sequence[Path]) -> list[Case]:
    """Read files of graded questions, whose threads are named by their ids."""
    rows_of: dict[str | None, list[int]] = defaultdict(list)
    for row, thread_id in enumerate(snapshot.index.table["id"].to_pylist()):
        rows_of[thread_id].append(row)
    cases = []
    for line in _merge([line for path in paths for line in _read_graded(path)]):
        own = rows_of[line.own_thread]
        if line.text.strip():
            query = snapshot.parser.parse(" ".join(line.text.split()))
        elif hits := snapshot.read_rows(own, "zh" if snapshot.index.rows["chinese"][own].any() else "en"):
            query = _pose(hits[0], snapshot)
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


def _make_case(hit: Hit, snapshot: Snapshot) -> Case | None:
    """Take a thread to answer if it has the same topic and names the fix that solved this one."""
    index, lexicon = snapshot.index, snapshot.lexicon
    fixes = {
        finding.fix
        for finding in list_findings(hit, snapshot.curation.hidden)
        if is_definite(finding.fix, lexicon)
        if finding.element.stance == "confirmed" or (finding.post.accepted and finding.is_statement)
    } - {mention.term.key for mention in lexicon.find(fold(state_question(hit.thread)))}
    if not fixes or not (query := _pose(hit, snapshot)).topic or query.kind == "howto":
        return None
    subset, questions = index.answered, index.vectors[:, 0]
    reposts = questions @ questions[subset.ids.searchsorted(hit.row)] >= REPOST_COSINE
    topic = subset.questions.mark(query.topic.token) & (subset.rows["chinese"] == (query.language == "zh")) & ~reposts
    fixing = np.any([subset.answers.mark(f"#{fix}") for fix in fixes], axis=0) & snapshot.stored[subset.ids]
    return Case(query, query.kind, subset.ids[reposts], subset.ids[topic & fixing], subset.ids[topic])


def find_cases(snapshot: Snapshot, most: int) -> list[Case]:
    """Draw threads whose fix was confirmed or stands in the accepted reply, and each question once."""
    rows = np.random.default_rng(SEED).permutation(np.flatnonzero(snapshot.index.rows["names_fix"]))
    cases: dict[str, Case] = {}
    for start in range(0, len(rows), BATCH_SIZE):
        for hit in snapshot.read_rows(rows[start : start + BATCH_SIZE], "en"):
            if case := _make_case(hit, snapshot):
                cases.setdefault(case.query.rest, case)
            if len(cases) == most:
                return list(cases.values())
    return list(cases.values())


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one case got. `grades` are of the first threads shown, and `quoted` is None where no sentence is marked."""

    case: Case
    answered: bool
    confidence: float
    grades: tuple[int, ...]
    quoted: bool | None = None
    reading: Reading | None = None

    @property
    def leads_well(self) -> bool:
        """Whether the first thread shown answers, be it shown as a solution or not."""
        return self.grades[:1] == (ANSWERS,)


@dataclass(frozen=True, slots=True)
class Figures:
    """Some outcomes, summed up. A share of no cases is None."""

    questions: int
    answered: int
    precision: float | None
    recall: float | None
    f1: float | None
    unrelated: float | None
    reach: float | None
    quote: float | None


def _divide(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def sum_up(outcomes: Sequence[Outcome]) -> Figures:
    """Compute the figures. Recall and reach are shares of the questions that some thread answers."""
    answered = [outcome for outcome in outcomes if outcome.answered]
    answerable = [outcome for outcome in outcomes if len(outcome.case.answering)]
    right = sum(outcome.leads_well for outcome in answered)
    quoted = [outcome.quoted for outcome in answered if outcome.quoted is not None]
    return Figures(
        questions=len(outcomes),
        answered=len(answered),
        precision=_divide(right, len(answered)),
        recall=_divide(right, len(answerable)),
        f1=_divide(2 * right, len(answered) + len(answerable)),
        unrelated=_divide(sum(outcome.grades[0] <= UNRELATED for outcome in answered), len(answered)),
        reach=_divide(sum(ANSWERS in outcome.grades for outcome in answerable), len(answerable)),
        quote=_divide(sum(quoted), len(quoted)),
    )


def trace_precision(outcomes: Sequence[Outcome]) -> dict[str, dict[str, float]]:
    """Give the precision, were some share of the questions answered, the surest first, and the confidence it claims."""
    surest, curve = sorted(outcomes, key=lambda outcome: -outcome.confidence), {}
    for share in SHARES:
        if taken := surest[: round(share * len(surest))]:
            curve[f"{share:.0%}"] = {
                "threshold": taken[-1].confidence,
                "confidence": sum(outcome.confidence for outcome in taken) / len(taken),
                "precision": sum(outcome.leads_well for outcome in taken) / len(taken),
            }
    return curve


def _sum_up_reader(built_in: Sequence[Outcome], read: Sequence[Outcome]) -> dict[str, Any]:
    """Give the figures with the reader, how often it fell back, and how many right answers it won and lost."""
    readings = Counter(outcome.reading for outcome in read if outcome.reading)
    before, after = ([outcome.answered and outcome.leads_well for outcome in run] for run in (built_in, read))
    changes = [new - old for old, new in zip(before, after, strict=True)]
    return {
        "reader": asdict(sum_up(read)),
        "reader_by_share": trace_precision(read),
        "readings": {
            "asked": readings.total(),
            "fell_back": sum(readings[name] for name in get_args(Fallback)),
            **{name: readings[name] for name in get_args(Fallback)},
            "won": changes.count(1),
            "lost": changes.count(-1),
        },
    }


def write_report(ours: Sequence[Outcome], searched: Sequence[Outcome], read: Sequence[Outcome] = ()) -> dict[str, Any]:
    """Sum up for each language, as JSON values, the engine's outcomes, BM25's, and any that were `read` by a model."""
    report = {}
    for language in LANGUAGES:
        own, theirs, helped = ([o for o in run if o.case.query.language == language] for run in (ours, searched, read))
        if kinds := sorted({outcome.case.kind for outcome in own}):
            report[str(language)] = {
                "carlore": asdict(sum_up(own)),
                "bm25": asdict(sum_up(theirs)),
                "by_kind": {kind: asdict(sum_up([o for o in own if o.case.kind == kind])) for kind in kinds},
                "by_share": trace_precision(own),
                **(_sum_up_reader(own, helped) if helped else {}),
            }
    return report


def holds_answer(quote: str, sentences: Sequence[str]) -> bool:
    """Tell whether a quote holds most of a marked sentence, or a long stretch of one."""
    own, *marked = ("".join(filter(str.isalnum, fold(text))).encode() for text in (quote, *sentences))
    return any(
        SequenceMatcher(None, own, each, autojunk=False).find_longest_match().size
        >= min(QUOTED_SHARE * len(each), QUOTED_BYTES)
        for each in marked
    )


def ask_cases(snapshot: Snapshot, cases: Sequence[Case], use_reader: bool = False) -> list[Outcome]:
    """Let the engine answer each case, as it would answer a user, but by default without the optional reader."""
    rows = {key: row for row, key in enumerate(snapshot.index.name_threads(range(len(snapshot.index))))}
    outcomes = []
    with show_step("With reader" if use_reader else "Answers", len(cases)) as advance:
        for case in cases:
            answer = answer_query(snapshot, case.query, among=case.mark_forum(snapshot), use_reader=use_reader)
            sources = [solution.elements[0].source for solution in answer.solutions[:FIRST_SCREEN]]
            sources += [similar.source for similar in answer.similar]
            shown = list(dict.fromkeys(rows[source.key] for source in sources))[:FIRST_SCREEN]
            marked = case.sentences.get(shown[0]) if answer.solutions else None
            quoted = holds_answer(answer.solutions[0].conclusion.sentences[0], marked) if marked else None
            grades = tuple(map(case.grade, shown))
            outcomes.append(Outcome(case, bool(answer.solutions), answer.confidence, grades, quoted, answer.reading))
            advance(1)
    return outcomes


def search_cases(snapshot: Snapshot, cases: Sequence[Case]) -> list[Outcome]:
    """Answer each case with BM25's best answered thread of its language."""
    subset, reader, outcomes = snapshot.index.answered, snapshot.parser.reader, []
    for case in cases:
        among = case.mark_forum(snapshot)[subset.ids] & (subset.rows["chinese"] == (case.query.language == "zh"))
        scores = score_words(
            list(map(stem, reader.list_words(fold(case.query.text)))), (subset.questions, subset.answers), among
        )
        grades = tuple(map(case.grade, subset.ids[take_best(scores, among, FIRST_SCREEN)].tolist()))
        outcomes.append(Outcome(case, bool(grades), 0, grades))
    return outcomes
