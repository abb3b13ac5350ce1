"""Buyers' questions and their follow-ups. They look like several of Rasa's intents, so the router tries them first."""

from dataclasses import replace

from actions.context import Context
from actions.router.questions import find_question, settle_car
from actions.router.state import State
from actions.screens import Screen
from actions.screens.buying import keep_frame, view_buyer
from actions.views import BuyerQuestion
from core.insights.buyers import Frame, read_frame
from core.insights.buyers.frames import find_body, find_budget, find_years, is_comparing, list_aspects, mark_names
from core.insights.buyers.words import load_words
from core.query import Query
from core.text.words import fold

MOST_BORROWING = 60  # characters; a longer message that names no car is not asking about the one under discussion


def answer_buyer(state: State, said: Query, *, borrows_car: bool) -> Screen | None:
    """Answer a message if it is a buyer's. With `borrows_car`, "is it any good?" is about the car in hand."""
    if not said.rest and not said.cars:
        return None
    if _corrects_car(state, said):
        return None
    frame = read_frame(state.context.snapshot, said)
    return _follow(state, said, frame) or _answer(state, said, frame, borrows_car)


def _corrects_car(state: State, said: Query) -> bool:
    """Tell "a Corolla, not an Accord", said of an open question, from a comparison of the two."""
    snapshot = state.context.snapshot
    names_both = said.cars[1:] and any(car.key == state.car for car in said.cars)
    weighs = load_words(snapshot).says("compare", said.rest)
    return bool(names_both and not weighs and snapshot.parser.reader.says("unreal", said.rest) and find_question(state))


def _follow(state: State, said: Query, frame: Frame | None) -> Screen | None:
    view = state.view
    if view is None or view.buyer is None:
        return None
    if view.screen == "ask_car":
        return state.show(view.name_car(said.candidates[0])) if len(said.candidates) == 1 and not said.words else None
    asked = view.buyer
    if asked.intent != "recommend" and view.car:
        asked = replace(asked, cars=(view.car, *asked.cars[1:]))
    if frame and not state.phrases.against.search(said.rest):
        return None
    changed = _change_question(state.context, asked, said)
    if changed is None or (changed == asked and not said.words):
        return None
    return state.show(view_buyer(state.context, state.language, changed, state.car).warn(view.urgency))


def _answer(state: State, said: Query, frame: Frame | None, borrows_car: bool) -> Screen | None:
    if frame is None or frame.intent == "opinion":
        if borrowed := _borrow_car(state, said, borrows_car):
            return state.show(view_buyer(state.context, state.language, keep_frame(borrowed)))
        # "And how is the Golf?" asks the open question of another car.
        if frame is None or (not frame.aspects and state.phrases.and_then.search(said.rest) and find_question(state)):
            return None
    view = state.view_question(said, state.car, screen="buying", buyer=keep_frame(frame))
    if frame.intent == "recommend":
        return state.show(view)
    return settle_car(state, said, replace(view, car=frame.cars[0].key))


def _borrow_car(state: State, said: Query, may_review: bool) -> Frame | None:
    """Read a message as if it began with the car under discussion."""
    car = state.context.snapshot.find_car(state.car)
    compares = len(said.cars) == 1 and state.phrases.against.search(said.rest)
    if car is None or len(said.text) > MOST_BORROWING or not (compares or (may_review and not said.cars)):
        return None
    name, cars = car.say(state.language), tuple(dict.fromkeys((car, *said.cars)))
    text = state.phrases.this_car.sub(name, said.text.lower(), count=1)
    frame = read_frame(
        state.context.snapshot, replace(said, text=text if name in text else f"{name} {text}", cars=cars)
    )
    if frame is None or frame.intent != ("compare" if compares else "opinion"):
        return None
    if not (compares or frame.aspects or name in text or said.language == "zh"):
        return None  # Chinese leaves out "it", and English does not
    return replace(frame, cars=cars)


def _change_question(context: Context, buyer: BuyerQuestion, said: Query) -> BuyerQuestion | None:
    """Change a buyer's question by a message that names another aspect, constraint or car, and nothing else."""
    parser, words = context.snapshot.parser, load_words(context.snapshot)
    plain = mark_names(fold(said.text), parser.cars).text
    if said.codes or said.kind == "howto" or len(said.cars) > 1 or not is_comparing(plain, words, parser.reader):
        return None
    # Here a lone "8k" or "20万" is a budget.
    budget = find_budget(plain, words) or find_budget(context.wording.say(said.language, "budget", sum=plain), words)
    aspects, body, years = list_aspects(plain, words), find_body(plain, words), find_years(plain, words)
    used = words.says("used", plain)
    if not (said.cars or aspects or years or (buyer.intent == "recommend" and (budget or body or used))):
        return None
    changed = replace(buyer, aspects=tuple(aspects) or buyer.aspects, year=min(years, default=buyer.year))
    if buyer.intent == "recommend":
        changed = replace(changed, budget=budget or buyer.budget, body=body or buyer.body, used=used or buyer.used)
    return _change_car(context, changed, said) if said.cars else changed


def _change_car(context: Context, buyer: BuyerQuestion, said: Query) -> BuyerQuestion:
    """Set a newly named car against the first, or else review it."""
    car = said.cars[0]
    if buyer.intent == "recommend":
        return BuyerQuestion("opinion", (car.key,), year=buyer.year) if car.model else replace(buyer, cars=(car.key,))
    if car.key not in buyer.cars and (buyer.intent == "compare" or context.phrases.against.search(said.rest)):
        return replace(buyer, intent="compare", cars=(buyer.cars[0], car.key))
    return replace(buyer, intent="opinion", cars=(car.key,))
