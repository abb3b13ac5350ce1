"""Answers as the JSON of `carlore ask --json`."""

from collections.abc import Sequence

from typing_extensions import TypedDict  # pydantic cannot read the standard library's before Python 3.12

from core.answers import Answer, Demand, Evidence, Outcome, Scope, Similar, Solution, Source, Status
from core.language import Language
from core.query import Kind, Query, Urgency


class CarJson(TypedDict):
    """A car's names, in the question's language."""

    brand: str | None
    maker: str | None
    model: str | None


class SourceJson(TypedDict):
    """A cited thread. It is `solved` if its asker came back to say what fixed it."""

    thread_id: str
    source: str
    title: str
    url: str | None
    car: str | None
    language: Language
    unstored_replies: int
    solved: bool


class ElementJson(SourceJson):
    """The key sentences of one post, with its thread."""

    id: str
    key_sentences: Sequence[str]
    outcome: Outcome


class SimilarJson(SourceJson):
    """A near thread that leads no solution, with its best passage."""

    passage: str | None


class DemandJson(TypedDict):
    """A sub-problem, with its share of the questions. Send its `id` as `demand` for its own solutions."""

    id: str
    topic: str
    subtopics: Sequence[str]
    support: float
    question_ids: Sequence[str]


class ConclusionJson(TypedDict):
    """A solution in brief, with its best sentence first. `sentiment` runs from 0 (negative) to 2 (positive)."""

    sentiment: float
    keywords: Sequence[str]
    sentences: Sequence[str]


class LeadJson(TypedDict):
    """What members with neighbouring faults checked, which is no solution."""

    id: str
    label: str
    thread_count: int
    elements: Sequence[ElementJson]


class SolutionJson(LeadJson):
    """A cause, fix or answer. `confirmed` and `failed` count members."""

    confirmed: int
    failed: int
    already_tried: bool
    conclusion: ConclusionJson


class SlotJson(TypedDict):
    """A part, symptom, condition, repair or aspect that the question names."""

    kind: str
    value: str


class CodeJson(TypedDict):
    """What a fault code means or, if it is not `known`, the system that it names."""

    code: str
    meaning: str
    known: bool


class PinJson(TypedDict):
    """An answer that the staff have verified."""

    id: str
    text: str


class AnswerJson(TypedDict):
    """All that the forum has on a question. `confidence` is the probability that the first thread shown answers."""

    status: Status
    confidence: float
    cars: Sequence[CarJson]
    scope: Scope
    demo: bool
    early: bool
    language: Language
    kind: Kind
    topic: str | None
    slots: Sequence[SlotJson]
    codes: Sequence[CodeJson]
    loose: bool
    safety: bool
    urgency: Urgency | None
    thread_count: int
    demands: Sequence[DemandJson]
    solutions: Sequence[SolutionJson]
    pinned: Sequence[PinJson]
    leads: Sequence[LeadJson]
    similar: Sequence[SimilarJson]


def describe_cars(query: Query) -> list[CarJson]:
    """Name a question's cars in its language."""
    names = ([name.say(query.language) if name else None for name in (c.brand, c.maker, c.model)] for c in query.cars)
    return [{"brand": brand, "maker": maker, "model": model} for brand, maker, model in names]


def _describe_source(source: Source) -> SourceJson:
    return {
        "thread_id": source.key.id,
        "source": source.key.source,
        "title": source.title,
        "url": source.url,
        "car": source.car,
        "language": source.language,
        "unstored_replies": source.unstored_replies,
        "solved": source.solved,
    }


def _describe_element(element: Evidence) -> ElementJson:
    return {
        "id": element.id,
        **_describe_source(element.source),
        "key_sentences": element.key_sentences,
        "outcome": element.outcome,
    }


def _describe_demand(demand: Demand) -> DemandJson:
    return {
        "id": demand.id,
        "topic": demand.topic,
        "subtopics": demand.subtopics,
        "support": round(demand.support, 3),
        "question_ids": [key.id for key in demand.questions],
    }


def _describe_solution(solution: Solution) -> SolutionJson:
    conclusion = solution.conclusion
    return {
        "id": solution.id,
        "label": solution.label,
        "thread_count": solution.thread_count,
        "confirmed": solution.confirmed,
        "failed": solution.failed,
        "already_tried": solution.already_tried,
        "conclusion": {
            "sentiment": round(conclusion.sentiment, 2),
            "keywords": conclusion.keywords,
            "sentences": conclusion.sentences,
        },
        "elements": [_describe_element(element) for element in solution.elements],
    }


def _describe_lead(lead: Solution) -> LeadJson:
    elements = [_describe_element(element) for element in lead.elements]
    return {"id": lead.id, "label": lead.label, "thread_count": lead.thread_count, "elements": elements}


def _describe_similar(similar: Similar) -> SimilarJson:
    return {
        **_describe_source(similar.source),
        "passage": similar.passage.key_sentences[0] if similar.passage else None,
    }


def describe_answer(answer: Answer, is_demo: bool, is_early: bool = False) -> AnswerJson:
    """Give the JSON form of an answer."""
    query = answer.query
    return {
        "status": answer.status,
        "confidence": round(answer.confidence, 3),
        "cars": describe_cars(query),
        "scope": answer.scope,
        "demo": is_demo,
        "early": is_early,
        "language": query.language,
        "kind": query.kind,
        "topic": query.topic.label if query.topic else None,
        "slots": [{"kind": slot.kind, "value": slot.label} for slot in query.slots],
        "codes": [{"code": each.code, "meaning": each.meaning, "known": each.known} for each in answer.codes],
        "loose": answer.loose,
        "safety": query.safety,
        "urgency": query.urgency,
        "thread_count": answer.thread_count,
        "demands": [_describe_demand(demand) for demand in answer.demands],
        "solutions": [_describe_solution(solution) for solution in answer.solutions],
        "pinned": [{"id": pin.id, "text": pin.text} for pin in answer.pinned],
        "leads": [_describe_lead(lead) for lead in answer.leads],
        "similar": [_describe_similar(similar) for similar in answer.similar],
    }
