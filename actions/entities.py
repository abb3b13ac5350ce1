"""The parser's findings as Rasa's entities, and back as what an action has heard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from actions.wording import Phrases
from core.language import HAN, Language
from core.query import Build, Query

_LATIN_WORD = re.compile(r"(?<![a-z\d.-])[a-z]{2,}(?![a-z\d])")


@dataclass(frozen=True, slots=True)
class Heard:
    """A message and its entities. `cars` holds the candidates for the first car that it names, likeliest first."""

    text: str
    cars: tuple[str, ...] = ()
    terms: tuple[tuple[str, str], ...] = ()  # kind and key
    ordinal: int | None = None

    def list_keys(self, *kinds: str) -> set[str]:
        """Give the keys of the terms of some kinds."""
        return {key for kind, key in self.terms if kind in kinds}


def list_entities(query: Query, phrases: Phrases) -> list[dict[str, Any]]:
    """Turn a parsed message into entities."""
    entities: list[dict[str, Any]] = [
        {"entity": slot.kind, "value": slot.label, "key": slot.key} for slot in query.slots
    ]
    # What is ruled out ("fine when warm", "not the battery") narrows a question just as a condition does.
    entities += [{"entity": "condition", "value": key, "key": key} for key in sorted(query.denied | query.ruled_out)]
    entities += [{"entity": "code", "value": code.upper(), "key": code} for code in query.codes]
    if query.cars:
        candidates = [car.key for car in query.ambiguous or query.cars[:1]]
        entities.append({"entity": "car", "value": query.cars[0].say(query.language), "candidates": candidates})
    if query.topic:
        entities.append({"entity": "topic", "value": query.topic.label})
    if query.build != Build():
        entities.append({"entity": "build", "value": " ".join(list_build(query.build)), "key": "build"})
    if place := next((place for place, pattern in phrases.ordinals.items() if pattern.search(query.rest)), None):
        entities.append({"entity": "ordinal", "value": place})
    return entities


def list_build(build: Build) -> list[str]:
    """Give the year and the engine as they are written in both languages."""
    return [str(value).upper() for value in (build.year, build.engine) if value]


def read_entities(text: str, entities: Sequence[dict[str, Any]]) -> Heard:
    """Gather the entities of Rasa's latest message."""
    last = {entity["entity"]: entity for entity in entities}
    return Heard(
        text=text,
        cars=tuple(last.get("car", {}).get("candidates", ())),
        terms=tuple((entity["entity"], entity["key"]) for entity in entities if "key" in entity),
        ordinal=last.get("ordinal", {}).get("value"),
    )


def find_own_language(query: Query, phrases: Phrases) -> Language | None:
    """Give a message's language, or None for one such as `f150`, `P0420` or `ok`, which anyone might type."""
    has_words = HAN.search(query.text) or set(_LATIN_WORD.findall(query.rest)) - phrases.neutral_words
    return query.language if has_words else None
