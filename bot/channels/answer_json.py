"""Answers as the JSON of `carlore ask --json`."""

from typing import Any

from core.answers import Answer, Demand, Evidence, Similar, Solution, Source
from core.query import Query


def describe_cars(query: Query) -> list[dict[str, str | None]]:
    """Name a question's cars in its language."""
    return [
        {
            field: name.say(query.language) if name else None
            for field, name in (("brand", car.brand), ("maker", car.maker), ("model", car.model))
        }
        for car in query.cars
    ]


def _describe_source(source: Source) -> dict[str, Any]:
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


def _describe_element(element: Evidence) -> dict[str, Any]:
    return {
        "id": element.id,
        **_describe_source(element.source),
        "key_sentences": element.key_sentences,
        "outcome": element.outcome,
    }


def _describe_demand(demand: Demand) -> dict[str, Any]:
    return {
        "id": demand.id,
        "topic": demand.topic,
        "subtopics": demand.subtopics,
        "support": round(demand.support, 3),
        "question_ids": [key.id for key in demand.questions],
    }


def _describe_solution(solution: Solution) -> dict[str, Any]:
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


def _describe_lead(lead: Solution) -> dict[str, Any]:
    elements = [_describe_element(element) for element in lead.elements]
    return {"id": lead.id, "label": lead.label, "thread_count": lead.thread_count, "elements": elements}


def _describe_similar(similar: Similar) -> dict[str, Any]:
    return _describe_source(similar.source) | {"passage": similar.passage.key_sentences[0] if similar.passage else None}


def describe_answer(answer: Answer, is_demo: bool) -> dict[str, Any]:
    """Give the JSON form of an answer."""
    query = answer.query
    return {
        "status": answer.status,
        "confidence": round(answer.confidence, 3),
        "cars": describe_cars(query),
        "scope": answer.scope,
        "demo": is_demo,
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
