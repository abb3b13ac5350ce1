"""Buyers' questions. The engine's frame tells them from others, since they look like several of Rasa's intents."""

from dataclasses import replace

from actions.entities import Heard
from actions.moves.asking import find_question, settle_car
from actions.moves.context import Context, Move
from actions.screens import Screen
from actions.views import View
from actions.wishes import follow_wish, keep_frame, view_wish
from core.insights.buyers import Frame, read_frame
from core.query import Query

MOST_BORROWING = 60  # characters; a longer message that names no car is not asking about the one under discussion


def serve_buyers(move: Move, *, borrows_car: bool = False) -> Move:
    """Make a move that first answers a buyer. With `borrows_car`, "is it any good?" is about the car in hand."""

    def serve(context: Context, heard: Heard) -> Screen:
        said = context.desk.engine.parse(heard.text)
        screen = _follow(context, heard, said) or _answer(context, heard, said, borrows_car)
        return screen or move(context, heard)

    return serve


def _follow(context: Context, heard: Heard, said: Query) -> Screen | None:
    view = context.view
    if view is None or view.wish is None:
        return None
    if view.screen == "ask_car":
        return context.show(view.name_car(heard.cars[0])) if len(heard.cars) == 1 and not said.words else None
    wish = view.wish
    if wish.intent != "recommend" and view.car:
        wish = replace(wish, cars=(view.car, *wish.cars[1:]))
    frame = read_frame(context.desk.engine.knowledge, said)
    if frame and not context.desk.phrases.against.search(said.rest):
        return None
    changed = follow_wish(context.desk, wish, said)
    if changed is None or (changed == wish and not said.words):
        return None
    return context.show(view_wish(context.desk, context.language, changed, context.car).warn(view.urgency))


def _answer(context: Context, heard: Heard, said: Query, borrows_car: bool) -> Screen | None:
    desk = context.desk
    frame = read_frame(desk.engine.knowledge, said)
    if frame is None or frame.intent == "opinion":
        if borrowed := _borrow_car(context, said, borrows_car):
            return context.show(view_wish(desk, context.language, keep_frame(borrowed)))
        # "And how is the Golf?" asks the open question of another car.
        if frame is None or (not frame.aspects and desk.phrases.and_then.search(said.rest) and find_question(context)):
            return None
    view = View("buying", context.language, heard.text, context.car, wish=keep_frame(frame))
    if frame.intent == "recommend":
        return context.show(view)
    return settle_car(context, heard, replace(view, car=frame.cars[0].key))


def _borrow_car(context: Context, said: Query, may_review: bool) -> Frame | None:
    """Read a message as if it began with the car under discussion."""
    engine = context.desk.engine
    car = engine.find_car(context.car) if context.car else None
    compares = len(said.cars) == 1 and context.desk.phrases.against.search(said.rest)
    if car is None or len(said.text) > MOST_BORROWING or not (compares or (may_review and not said.cars)):
        return None
    name = car.say(context.language)
    text = context.desk.phrases.this_car.sub(name, said.text.lower(), count=1)
    frame = read_frame(engine.knowledge, engine.parse(text if name in text else f"{name} {text}"))
    if frame is None or frame.intent != ("compare" if compares else "opinion"):
        return None
    if not (compares or frame.aspects or name in text or said.language == "zh"):
        return None  # Chinese leaves out "it", and English does not
    return replace(frame, cars=(car, *said.cars))
