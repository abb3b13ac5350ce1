"""Carlore's side of Rasa: a parsed message as entities, and the actions that read the slots, route, and set them."""

import asyncio
import re
from concurrent.futures import Executor
from dataclasses import replace
from datetime import datetime
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from actions.context import Context
from actions.outbox import Outbox, Outgoing, PendingTurn
from actions.replies import Slots
from actions.router import ROUTES, State, route
from actions.screens import Screen, list_examples
from actions.views import View, dump_view, load_view
from actions.wording import Phrases
from core.insights.members import Asked
from core.language import HAN, Language
from core.query import Build, Query

_LATIN_WORD = re.compile(r"(?<![a-z\d.-])[a-z]{2,}(?![a-z\d])")


def describe_findings(query: Query, phrases: Phrases) -> dict[str, Any]:
    """Give what Rasa's pipeline reads of a parsed message."""
    return {"rest": query.rest, "plain_words": query.plain_words, "entities": _list_entities(query, phrases)}


def _list_entities(query: Query, phrases: Phrases) -> list[dict[str, Any]]:
    entities: list[dict[str, Any]] = [
        {"entity": slot.kind, "value": slot.label, "key": slot.key} for slot in query.slots
    ]
    # What is ruled out ("fine when warm", "not the battery") narrows a question just as a condition does.
    entities += [{"entity": "condition", "value": key, "key": key} for key in sorted(query.denied | query.ruled_out)]
    entities += [{"entity": "code", "value": code.upper(), "key": code} for code in query.codes]
    if query.cars:
        entities.append({"entity": "car", "value": query.cars[0].say(query.language)})
    if query.topic:
        entities.append({"entity": "topic", "value": query.topic.label})
    if query.build != Build():
        entities.append({"entity": "build", "value": " ".join(query.build.labels), "key": "build"})
    if place := next((place for place, pattern in phrases.ordinals.items() if pattern.search(query.rest)), None):
        entities.append({"entity": "ordinal", "value": place})
    return entities


class RouteAction(Action):  # type: ignore[misc]
    """The action `action_NAME`, which takes the route NAME in a worker thread."""

    def __init__(self, name: str, outbox: Outbox, workers: Executor) -> None:
        self._name, self._outbox, self._workers = name, outbox, workers

    def name(self) -> str:
        """Give the name that the domain and the rules use."""
        return f"action_{self._name}"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        """Leave the reply in the outbox and utter its id. A turn that was given up on changes nothing."""
        turn_id = tracker.latest_message["metadata"]["turn"]
        slots = await asyncio.get_running_loop().run_in_executor(self._workers, self._act, turn_id, tracker)
        if not self._outbox.find(turn_id):
            return []
        dispatcher.utter_message(json_message={"reply": turn_id})
        return [SlotSet(name, value) for name, value in slots.items() if tracker.get_slot(name) != value]

    def _act(self, turn_id: str, tracker: Tracker) -> dict[str, Any]:
        if not (turn := self._outbox.find(turn_id)):
            return {}
        state = _read_state(turn, tracker)
        screen = route(self._name, state, turn.said)
        slots = _write_slots(state, screen, tracker.get_slot("topic"))
        named = Slots(car=slots["car"], topic=slots["topic"])
        turn.outgoing = Outgoing(screen.reply, screen.targets, named, screen.asked, screen.request)
        return slots


def list_actions(outbox: Outbox, workers: Executor) -> list[Action]:
    """Make an action of each route."""
    return [RouteAction(name, outbox, workers) for name in ROUTES]


def _read_state(turn: PendingTurn, tracker: Tracker) -> State:
    context, metadata = turn.context, tracker.latest_message["metadata"]
    view, earlier, pressed = (
        load_view(values) if values else None
        for values in (tracker.get_slot("view"), tracker.get_slot("earlier_view"), metadata.get("pressed"))
    )
    spoken: Language | None = metadata["language"]
    language = pressed.language if pressed else _find_own_language(turn.said, context) or spoken or turn.said.language
    examples = tracker.get_slot("examples")
    car, page_car = tracker.get_slot("car_key"), tracker.get_slot("page_car")
    if metadata["page_car"] is not None:
        named = next((each.key for each in context.snapshot.resolve_cars(metadata["page_car"])), None)
        # The page's car counts when the user arrives there, and after that their own choice does.
        car, page_car = named if named and named != page_car else car, named
        if examples is None:  # a page greets its visitor before there is a conversation
            examples = list_examples(context.snapshot, spoken or language, named)
    return State(
        context=context,
        language=language,
        car=car,
        page_car=page_car,
        view=view and replace(view, language=language),
        earlier=earlier,
        pressed=pressed,
        examples=tuple(examples or ()),
        history=tuple(
            Asked(tuple(each["keys"]), each["car"], datetime.fromisoformat(each["at"]).replace(tzinfo=None))
            for each in metadata.get("history") or ()
        ),
        ordinal=next(tracker.get_latest_entity_values("ordinal"), None),
        must_stop=turn.said.urgency == "stop",
    )


def _find_own_language(said: Query, context: Context) -> Language | None:
    """Give a message's language, or None for one such as `f150`, `P0420` or `ok`, which anyone might type."""
    has_words = HAN.search(said.text) or set(_LATIN_WORD.findall(said.rest)) - context.phrases.neutral_words
    return said.language if has_words else None


def _name_subject(view: View, car: str | None) -> tuple[str, str | None, str | None]:
    """Give what stays the same on all the screens of one question or list."""
    return view.text, view.car or car, None if view.is_of_question or view.screen == "ask_car" else view.owner.screen


def _write_slots(state: State, screen: Screen, topic: str | None) -> dict[str, Any]:
    view, earlier, key = state.view, state.earlier, state.car
    if screen.view:
        if screen.view.screen == "welcome":
            earlier = None
        elif view and _name_subject(view, key) != _name_subject(screen.view, screen.car):
            earlier = view
        view, key, topic = screen.view, screen.car, screen.topic
    elif view and state.must_stop:  # said in passing, it is about the question that stays open
        view = view.warn("stop")
    car = state.context.snapshot.find_car(key)
    buttons = screen.reply.buttons
    examples = [screen.targets[button.id].text for button in buttons if button.role == "question"]
    return {
        "examples": examples if buttons or screen.view else list(state.examples),
        "car": car and car.say(screen.reply.language),
        "topic": topic,
        "car_key": car and car.key,
        "page_car": state.page_car,
        "view": view and dump_view(view),
        "earlier_view": earlier and dump_view(earlier),
    }
