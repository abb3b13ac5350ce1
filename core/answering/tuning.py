"""Tuning: fits the models of relevance, quotes and confidence to some cases, and tries them on others."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import permutation_test

from core.answering.evaluation import ANSWERS, RELATED, UNGRADED, UNRELATED, Case, Outcome, ask_cases, holds_answer
from core.answering.method import gather_field, read_question
from core.answering.relevance import Field
from core.answering.snapshot import Snapshot
from core.answering.weights import Fit, Linear, Signals
from core.errors import CarloreError
from core.progress import show_step

FEWEST_CASES = 100  # with fewer, the weights fit noise, and only a very large gain could be told from luck
PAPER_SIGNAL = "matching_degree"
# Too few graded questions have these for a fit to find their weights, so they stay near ones set by reason.
RARE_SIGNALS = {"same_code": 1.0, "ruled_out": -2.5, "opposite": -1.0, "same_build": 0.25, "same_title": 3.0}
PENALTY = 30.0  # on the square of each standardised weight's distance from where it started
GUESSED_PENALTY = 3000.0  # the same for solved threads, whose grades are guessed from their fixes
TARGETS = {ANSWERS: 1.0, RELATED: 0.15, UNRELATED: 0.0, UNGRADED: 0.0}  # a related thread is the lesser mistake
UNGRADED_WEIGHT = 0.3  # most such threads are unrelated, but not all
RECALL_WEIGHT = 0.75  # the β of the F-score that sets the threshold: a wrong answer costs more than none
THRESHOLDS, THRESHOLD_BLUR = np.arange(0.1, 0.8, 0.01), 0.04  # blurred, since the score jumps with each question
WRONG_COST = 0.5  # of a right answer's gain, in the trial
MOST_CHANCE, SHUFFLES, SEED = 0.05, 9999, 0

Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Lesson:
    """A case's candidates with their grades, and the sentences of its answering threads with which are marked."""

    case: Case
    field: Field
    grades: list[int]
    sentences: Signals
    marked: list[bool]


@dataclass(frozen=True, slots=True)
class Trial:
    """A new fit, how the held-back cases did before and with it, and the chance that a fit no better gains as much."""

    fit: Fit
    before: list[Outcome]
    after: list[Outcome]
    chance: float

    @property
    def is_win(self) -> bool:
        """Whether the new fit is better beyond chance."""
        return self.chance < MOST_CHANCE


def record_lessons(snapshot: Snapshot, cases: Sequence[Case]) -> list[Lesson]:
    """Measure each case's signals, which no fit changes."""
    lessons = []
    with show_step("Signals", len(cases)) as advance:
        for case in cases:
            quoter = read_question(snapshot, case.query)
            field = gather_field(snapshot, quoter.query, quoter.meaning, case.mark_forum(snapshot), case.query.language)
            quotes = [q for hit in snapshot.read_rows(case.sentences, "en") for q in quoter.list_quotes(hit)]
            marked = [holds_answer(quote.quotes[0], case.sentences[quote.hit.row]) for quote in quotes]
            grades = [case.grade(hit.row) for hit in field.hits]
            lessons.append(Lesson(case, field, grades, quoter.measure(quotes) if quotes else {}, marked))
            advance(1)
    return lessons


def fit_linear(
    batches: Sequence[Mapping[str, Any]], targets: Floats, start: Linear, penalty: float, weights: Floats | float = 1
) -> Linear:
    """Fit a logistic model of the signals that `start` names, drawing each weight towards its value there."""
    names = list(start.weights)
    raw = np.column_stack([np.hstack([batch[name] for batch in batches if batch]) for name in names])
    centre = raw.mean(axis=0)
    scale = np.where([name in RARE_SIGNALS for name in names] | (raw.std(axis=0) < 1e-6), 1, raw.std(axis=0))
    inputs = np.column_stack([(raw - centre) / scale, np.ones(len(raw))])
    origin = np.append(np.array(list(start.weights.values())) * scale, 0)
    pull = np.append(np.full(len(names), penalty), 0.01)

    def lose(point: Floats) -> tuple[float, Floats]:
        odds, moved = inputs @ point, point - origin
        loss = (weights * (np.logaddexp(0, odds) - targets * odds)).sum() + pull @ moved**2 / 2
        return loss, inputs.T @ (weights * (expit(odds) - targets)) + pull * moved

    point = minimize(lose, origin, jac=True, method="L-BFGS-B").x
    slopes = point[:-1] / scale
    return Linear(bias=round(point[-1] - slopes @ centre, 4), weights=dict(zip(names, slopes.round(4), strict=True)))


def choose_threshold(confidences: Floats, right: NDArray[np.bool_], answerable: int) -> float:
    """Find the least confidence at which answering scores best."""
    answered = expit((confidences - THRESHOLDS[:, None]) / THRESHOLD_BLUR)
    scores = answered @ right / (answered.sum(axis=1) + RECALL_WEIGHT**2 * answerable)
    return round(float(THRESHOLDS[scores.argmax()]), 2)


def _start(names: Collection[str], former: Linear | None) -> Linear:
    weights = former.weights if former else RARE_SIGNALS
    return Linear(bias=0, weights={name: weights.get(name, 0) for name in names})


def fit_lessons(
    snapshot: Snapshot, lessons: Sequence[Lesson], former: Fit | None = None, penalty: float = PENALTY
) -> Fit:
    """Fit the three models and the threshold, from nothing or from a `former` fit."""
    setting, met = snapshot.weights, [lesson for lesson in lessons if lesson.field.hits]
    grades = np.hstack([lesson.grades for lesson in met] or [[]])
    if ANSWERS not in grades:
        raise CarloreError("No question has an answering thread among its candidates, so there is nothing to fit to.")
    names = [name for name in met[0].field.signals if (name == PAPER_SIGNAL) == setting.one_topic]
    relevance = fit_linear(
        [lesson.field.signals for lesson in met],
        np.array([TARGETS[grade] for grade in grades]),
        _start(names, former.relevance if former else None),
        penalty,
        np.where(grades == UNGRADED, UNGRADED_WEIGHT, 1),
    )
    quote = setting.fit.quote
    if quoted := [lesson for lesson in lessons if any(lesson.marked)]:
        start = _start(quoted[0].sentences, former.quote if former else None)
        marked = np.hstack([lesson.marked for lesson in quoted])
        quote = fit_linear([lesson.sentences for lesson in quoted], marked.astype(float), start, penalty)
    encoder = tuple(snapshot.index.heads.fingerprint.astype(float).round(4)) if setting.embeds else ()
    fit = setting.fit.model_copy(update={"encoder": encoder, "relevance": relevance, "quote": quote})

    led = [(lesson, row) for lesson in met for row in [hit.row for hit in lesson.field.rank(fit) if hit.cited][:1]]
    leads = [lesson.field.describe_lead(fit, row) for lesson, row in led]
    right = np.array([lesson.case.grade(row) == ANSWERS for lesson, row in led])
    start = former.confidence if former else Linear(bias=0, weights=dict.fromkeys(leads[0], 0) | {"odds": 1})
    confidence = fit_linear(leads, right.astype(float), start, penalty)
    confidences = np.array([expit(confidence.rate(lead)) for lead in leads])
    threshold = choose_threshold(confidences, right, sum(len(lesson.case.answering) > 0 for lesson in lessons))
    return fit.model_copy(update={"confidence": confidence, "threshold": 0 if setting.one_topic else threshold})


def adjust_fit(fit: Fit, former: Fit, lessons: Sequence[Lesson]) -> Fit:
    """Take only the order of threads from a fit to guessed grades, and answer as many questions as `former` does.

    Such grades call many a stranger an answer, so a confidence fitted to them would be far too high.
    """
    fields = [lesson.field for lesson in lessons if lesson.field.hits]
    old, new = (np.array([each.relevance.rate(field.signals).max() for field in fields]) for each in (former, fit))
    declined = np.mean([field.rate_lead(former, field.rank(former)[0].row) < former.threshold for field in fields])
    bias = fit.relevance.bias + float(np.quantile(old, declined) - np.quantile(new, declined))
    relevance = fit.relevance.model_copy(update={"bias": round(bias, 4)})
    return former.model_copy(update={"encoder": fit.encoder, "relevance": relevance})


def _refit(snapshot: Snapshot, fit: Fit) -> Snapshot:
    return replace(snapshot, weights=replace(snapshot.weights, fit=fit))


def cross_validate(
    snapshot: Snapshot, cases: Sequence[Case], also: Sequence[Case], folds: int, use_reader: bool = False
) -> list[Outcome]:
    """Answer each case with models and a threshold that were fitted from nothing to the other folds, of `also` too."""
    lessons, outcomes = record_lessons(snapshot, [*cases, *also]), []
    for fold in range(folds):
        fit = fit_lessons(snapshot, [lesson for lesson in lessons if lesson.case.choose_fold(folds) != fold])
        outcomes += ask_cases(_refit(snapshot, fit), [c for c in cases if c.choose_fold(folds) == fold], use_reader)
    return outcomes


def measure_chance(before: Sequence[Outcome], after: Sequence[Outcome]) -> float:
    """Compare two runs of the same cases by a one-sided, paired permutation test of right less wrong answers."""
    old, new = (np.array([o.answered * (1 if o.leads_well else -WRONG_COST) for o in run]) for run in (before, after))
    test = permutation_test(
        (new - old,),
        np.mean,
        permutation_type="samples",
        alternative="greater",
        n_resamples=SHUFFLES,
        batch=SHUFFLES // 10,
        rng=SEED,
    )
    return float(test.pvalue)


def try_tuning(snapshot: Snapshot, cases: Sequence[Case], graded: bool) -> Trial:
    """Fit to half of the cases, and let the engine answer the others with that fit and with the one in use."""
    fitting, held_back = ([case for case in cases if case.choose_fold(2) == half] for half in range(2))
    lessons, former = record_lessons(snapshot, fitting), snapshot.weights.fit
    fit = fit_lessons(snapshot, lessons, former, PENALTY if graded else GUESSED_PENALTY)
    fit = fit if graded else adjust_fit(fit, former, lessons)
    before, after = (ask_cases(each, held_back) for each in (snapshot, _refit(snapshot, fit)))
    return Trial(fit, before, after, measure_chance(before, after))
