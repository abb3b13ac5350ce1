"""Rasa's custom actions: slots and entities in, one move, a reply and slots out."""

import asyncio
from concurrent.futures import Executor
from dataclasses import replace
from datetime import datetime
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from actions.cars import resolve_car, resolve_cars
from actions.desk import Desk
from actions.entities import Heard, find_own_language, read_entities
from actions.moves import MOVES, Context
from actions.outbox import Outbox, Outgoing
from actions.replies import Slots
from actions.screens import Screen, list_examples
from actions.views import View, dump_view, load_view
from core.insights.members import Asked
from core.language import HAN, Language


class MoveAction(Action):  # type: ignore[misc]
    """The action `action_NAME`, which makes the move NAME in a worker thread."""

    def __init__(self, move: str, desk: Desk, outbox: Outbox, workers: Executor) -> None:
        self._move, self._desk, self._outbox, self._workers = move, desk, outbox, workers

    def name(self) -> str:
        """Give the name that the domain and the rules use."""
        return f"action_{self._move}"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        """Leave the reply in the outbox and utter its id. A turn that was given up on changes nothing."""
        turn = tracker.latest_message["metadata"]["turn"]
        done = await asyncio.get_running_loop().run_in_executor(self._workers, self._act, turn, tracker)
        if done is None or not self._outbox.is_expected(turn):
            return []
        outgoing, slots = done
        self._outbox.put(turn, outgoing)
        dispatcher.utter_message(json_message={"reply": turn})
        return [SlotSet(name, value) for name, value in slots.items() if tracker.get_slot(name) != value]

    def _act(self, turn: str, tracker: Tracker) -> tuple[Outgoing, dict[str, Any]] | None:
        if not self._outbox.is_expected(turn):
            return None
        context = _read_context(self._desk, tracker)
        screen = MOVES[self._move](context, _read_message(self._desk, tracker))
        slots = _write_slots(context, screen, tracker.get_slot("topic"))
        named = Slots(car=slots["car"], topic=slots["topic"])
        return Outgoing(screen.reply, screen.targets, named, screen.asked, screen.request), slots


def list_actions(desk: Desk, outbox: Outbox, workers: Executor) -> list[Action]:
    """Make an action of each move."""
    return [MoveAction(move, desk, outbox, workers) for move in MOVES]


def _read_message(desk: Desk, tracker: Tracker) -> Heard:
    message = tracker.latest_message
    if car := message["metadata"].get("car"):
        return Heard(car, cars=resolve_cars(desk.engine, car))
    return read_entities(message["text"], message["entities"])


def _read_context(desk: Desk, tracker: Tracker) -> Context:
    metadata = tracker.latest_message["metadata"]
    view, earlier, pressed = (
        load_view(values) if values else None
        for values in (tracker.get_slot("view"), tracker.get_slot("earlier_view"), metadata.get("pressed"))
    )
    spoken: Language | None = "zh" if HAN.search(metadata.get("car", "")) else metadata["language"]
    language = pressed.language if pressed else _choose_language(desk, tracker.latest_message["text"], spoken)
    examples = tracker.get_slot("examples")
    car, page_car = tracker.get_slot("car_key"), tracker.get_slot("page_car")
    if metadata["page_car"] is not None:
        named = resolve_car(desk.engine, metadata["page_car"])
        # The page's car counts when the user arrives there, and after that their own choice does.
        car, page_car = named if named and named != page_car else car, named
        if examples is None:  # a page greets its visitor before there is a conversation
            examples = list_examples(desk.engine, spoken or language, named)
    view = view and replace(view, language=language)
    history = tuple(
        Asked(tuple(each["keys"]), each["car"], datetime.fromisoformat(each["at"]).replace(tzinfo=None))
        for each in metadata.get("history") or ()
    )
    must_stop = bool(metadata.get("must_stop"))
    return Context(desk, language, car, page_car, view, earlier, pressed, tuple(examples or ()), history, must_stop)


def _choose_language(desk: Desk, text: str, spoken: Language | None) -> Language:
    # A leading slash marks a channel's command, whose English name is not the user's word.
    query = desk.engine.parse("" if text.startswith("/") else text)
    return find_own_language(query, desk.phrases) or spoken or query.language


def _name_subject(view: View, car: str | None) -> tuple[str, str | None, str | None]:
    """Give what stays the same on all the screens of one question or list."""
    return view.text, view.car or car, None if view.is_of_question or view.screen == "ask_car" else view.owner.screen


def _write_slots(context: Context, screen: Screen, topic: str | None) -> dict[str, Any]:
    view, earlier, key = context.view, context.earlier, context.car
    if screen.view:
        if screen.view.screen == "welcome":
            earlier = None
        elif view and _name_subject(view, key) != _name_subject(screen.view, screen.car):
            earlier = view
        view, key, topic = screen.view, screen.car, screen.topic
    elif view and context.must_stop:  # said in passing, it is about the question that stays open
        view = view.warn("stop")
    car = context.desk.engine.find_car(key) if key else None
    buttons = screen.reply.buttons
    examples = [screen.targets[button.id].text for button in buttons if button.role == "question"]
    return {
        "examples": examples if buttons or screen.view else list(context.examples),
        "car": car and car.say(screen.reply.language),
        "topic": topic,
        "car_key": car and car.key,
        "page_car": context.page_car,
        "view": view and dump_view(view),
        "earlier_view": earlier and dump_view(earlier),
    }
