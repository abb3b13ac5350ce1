"""Evaluation: how often the first screen quotes a thread that answers, beside a search box."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from difflib import SequenceMatcher
from typing import Any

from core.answering.candidates import score_words, take_best
from core.answering.cases import ANSWERS, UNRELATED, Case
from core.answering.knowledge import UNCURATED, Knowledge
from core.progress import show_step
from core.storage.curation import Curation
from core.text.folding import LANGUAGES, fold
from core.text.words import stem

FIRST_SCREEN = 3  # threads
SHARES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0)
QUOTED_SHARE, QUOTED_BYTES = 0.6, 33  # of a marked sentence: a quote that holds either in one stretch holds it


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one case got. `grades` are of the first threads shown, and `quoted` is None where no sentence is marked."""

    case: Case
    answered: bool
    confidence: float
    grades: tuple[int, ...]
    quoted: bool | None = None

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


def write_report(ours: Sequence[Outcome], searched: Sequence[Outcome]) -> dict[str, Any]:
    """Sum up the engine's outcomes and BM25's for each language, as JSON values."""
    report = {}
    for language in LANGUAGES:
        own, theirs = ([each for each in run if each.case.query.language == language] for run in (ours, searched))
        if kinds := sorted({outcome.case.kind for outcome in own}):
            report[str(language)] = {
                "carlore": asdict(sum_up(own)),
                "bm25": asdict(sum_up(theirs)),
                "by_kind": {kind: asdict(sum_up([o for o in own if o.case.kind == kind])) for kind in kinds},
                "by_share": trace_precision(own),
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


def ask_cases(knowledge: Knowledge, cases: Sequence[Case], curation: Curation = UNCURATED) -> list[Outcome]:
    """Let the engine answer each case, as it would answer a user."""
    rows = {key: row for row, key in enumerate(knowledge.index.name_threads(range(len(knowledge.index))))}
    outcomes = []
    with show_step("Answers", len(cases)) as advance:
        for case in cases:
            answer = knowledge.answer(case.query, curation=curation, among=case.mark_forum(knowledge))
            sources = [s.elements[0].source for s in answer.solutions[:FIRST_SCREEN]] + [
                s.source for s in answer.similar
            ]
            shown = list(dict.fromkeys(rows[source.key] for source in sources))[:FIRST_SCREEN]
            marked = case.sentences.get(shown[0]) if answer.solutions else None
            quoted = holds_answer(answer.solutions[0].conclusion.sentences[0], marked) if marked else None
            outcomes.append(
                Outcome(case, bool(answer.solutions), answer.confidence, tuple(map(case.grade, shown)), quoted)
            )
            advance(1)
    return outcomes


def search_cases(knowledge: Knowledge, cases: Sequence[Case]) -> list[Outcome]:
    """Answer each case with BM25's best answered thread of its language."""
    shelf, reader, outcomes = knowledge.index.answered, knowledge.parser.reader, []
    for case in cases:
        among = case.mark_forum(knowledge)[shelf.ids] & (shelf.rows["chinese"] == (case.query.language == "zh"))
        scores = score_words(
            list(map(stem, reader.list_words(fold(case.query.text)))), (shelf.questions, shelf.answers), among
        )
        grades = tuple(map(case.grade, shelf.ids[take_best(scores, among, FIRST_SCREEN)].tolist()))
        outcomes.append(Outcome(case, bool(grades), 0, grades))
    return outcomes
