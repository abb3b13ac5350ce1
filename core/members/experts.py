"""Whom to ask: the members who have answered most, best and latest on a question's topic and car."""

from dataclasses import dataclass

import numpy as np

from core.answering.coverage import list_needs, mark_same_trouble, measure_held
from core.answering.knowledge import Knowledge
from core.answers import Source
from core.index.postings import Marks
from core.members.answers import Answers, Ids, Values
from core.members.graph import weigh_answers
from core.members.roster import Member, introduce
from core.members.study import Study, read_study
from core.parsing.query import Query

FEWEST_ANSWERS = 2  # in the whole forum: one answer is a passer-by's
ON_TOPIC = 0.6  # of what the best thread holds of the question
LEAST_HELD = 0.6  # of a question that has no lexicon term, whose words may be about anything
SAME_MODEL, SAME_BRAND = 2.0, 0.5  # added to a thread's weight of 1
THREADS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Expert:
    """A member to ask, and why. `answered` counts their threads on the topic, and the other counts are among those."""

    member: Member
    answered: int
    on_car: int  # on the asked model, or on the brand when only that was named
    accepted: int
    confirmed: int
    threads: tuple[Source, ...]


@dataclass(frozen=True, slots=True)
class Bearing:
    """How each of the study's answers bears on a question. Off the topic, its weight is 0."""

    weights: Values
    on_car: Marks


def _measure_topic(knowledge: Knowledge, query: Query) -> Values:
    """Give each answered row its share of what the best one holds of a question, or 0 if it is on something else."""
    questions = knowledge.index.answered.questions
    needs = list_needs(query, knowledge.index, knowledge.parser.reader.lexicon)
    if not needs:
        return np.ones(len(questions.lengths))
    terms = [need for need in needs if not need.is_word]
    held = (measure_held(terms or needs, questions) * mark_same_trouble(needs, questions)).astype(float)
    best = held.max(initial=0)
    least = ON_TOPIC * best if terms else LEAST_HELD * sum(need.weight for need in needs)
    return np.where(held >= least, held / (best or 1), 0)


def measure_bearing(knowledge: Knowledge, answers: Answers, query: Query) -> Bearing:
    """Weigh the answers by their threads' topic and car. Those in the asker's language count alone, if any do."""
    shelf = knowledge.index.answered
    model, brand = knowledge.mark_cars(query.cars, shelf.ids)
    on_car = model if any(car.model for car in query.cars) else brand
    weights = _measure_topic(knowledge, query) * (1 + SAME_MODEL * model + SAME_BRAND * brand)
    if query.cars and not query.words:
        weights *= model | brand
    by_row, cars = np.zeros(len(knowledge.index)), np.zeros(len(knowledge.index), bool)
    by_row[shelf.ids], cars[shelf.ids] = weights * knowledge.stored[shelf.ids], on_car
    weights = by_row[answers.row]
    readable = weights * (knowledge.index.rows["chinese"][answers.row] == (query.language == "zh"))
    return Bearing(readable if readable.any() else weights, cars[answers.row])


def rank_experts(knowledge: Knowledge, study: Study, bearing: Bearing) -> Ids:
    """Rank the members who have answered on the topic."""
    places, size = study.members.searchsorted(study.answers.member), len(study.members)
    scores = np.bincount(places, bearing.weights * weigh_answers(study.answers), size) * study.influence
    regular = np.bincount(places, knowledge.stored[study.answers.row], size) >= FEWEST_ANSWERS
    found = np.flatnonzero(regular & (scores > 0))
    return study.members[found[np.argsort(-scores[found], kind="stable")]]


def find_experts(knowledge: Knowledge, query: Query, most: int = 3) -> tuple[Expert, ...]:
    """Find whom to ask about a question, which may name only a car, or nothing. A forum without authors has nobody."""
    study = read_study(knowledge.index)
    if not study or not len(study.members):
        return ()
    answers, experts = study.answers, []
    bearing = measure_bearing(knowledge, answers, query)
    ranked, merits = rank_experts(knowledge, study, bearing), bearing.weights * weigh_answers(answers)
    for place, member in introduce(knowledge, study, ranked, most):
        own = np.flatnonzero((answers.member == ranked[place]) & (merits > 0))
        best = answers.row[own[np.argsort(-merits[own], kind="stable")[:THREADS_SHOWN]]]
        threads = tuple(hit.source for hit in knowledge.read_rows(best, query.language))
        on_car, accepted, confirmed = (int(m[own].sum()) for m in (bearing.on_car, answers.accepted, answers.confirmed))
        experts.append(Expert(member, len(own), on_car, accepted, confirmed, threads))
    return tuple(experts)
