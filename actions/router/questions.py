"""Routes that make or change the question."""

from dataclasses import replace
from typing import get_args

from actions.router.state import State
from actions.screens import Screen
from actions.views import Listing, Outlook, ScreenName, View
from core.parsing.editing import drop_build, drop_cars, drop_keys
from core.query import Build, Query


def ask(state: State, said: Query) -> Screen:
    """Answer a new question, about the car under discussion unless it names another."""
    context = state.context
    if _awaits_car(state) and (named := read_lone_car(state, said)):
        return name_car(state, named)
    if not (said.words or said.codes or said.denied or said.ruled_out):
        if said.cars:
            return name_car(state, said)
        return narrow(state, said) if said.has_terms else report_trouble(state, said)
    if state.view and state.view.screen == "ask_symptom" and state.view.text:
        joined = context.join(context.read_query(state.view), said, state.language)
        return _show_question(state, said, context.snapshot.rate_urgency(joined))
    return _show_question(state, _read_leading_car(state, said) if state.car is None else said)


def _read_leading_car(state: State, said: Query) -> Query:
    """Take "Fusion" in "Fusion stalls" for the car that the bot has asked for, though it is an everyday word."""
    snapshot, word = state.context.snapshot, said.rest.partition(" ")[0]
    if said.cars or word not in said.plain_words or not (word.isascii() and word.isalpha() and said.topic):
        return said
    cars = tuple(car for car in snapshot.resolve_cars(word) if car.model)
    if not cars or said.topic.kind not in ("symptom", "part", "code"):
        return said
    named = drop_keys(said, {word}, snapshot.parser.reader)
    return replace(named, text=said.text, cars=cars[:1], ambiguous=cars if cars[1:] else ())


def read_lone_car(state: State, said: Query) -> Query | None:
    """Read a message of one word as a car, as even "Focus" or "308" is where one is awaited."""
    is_lone_word = len(said.text.split()) == 1 and said.text.isascii() and not (said.cars or said.has_terms)
    return named if is_lone_word and (named := state.context.read_car(said.text, state.language)).cars else None


def name_car(state: State, said: Query) -> Screen:
    """Show a car's most asked problems, unless the question on screen was waiting for a car."""
    return change_car(state, said) if _awaits_car(state) else list_problems(state, said)


def change_car(state: State, said: Query) -> Screen:
    """Ask the same question of another car."""
    if said.cars and _is_on(state, "rising"):
        return settle_car(state, said, View("rising", state.language, car=said.candidates[0]))
    view = find_question(state)
    if view and said.cars:
        return move_question(state, view, said)
    return list_problems(state, said)


def move_question(state: State, view: View, said: Query) -> Screen:
    """Ask a view's question of the car that a message names, which in "a Civic, not an Accord" is the other one."""
    if said.cars[1:] and said.cars[0].key == state.car:
        said = replace(said, cars=said.cars[1:], ambiguous=())
    asked = state.context.read_question(view)
    if state.car and state.car not in said.candidates:
        # The year, the engine and the mileage were the other car's.
        asked = replace(drop_build(drop_cars(asked)) if asked.build.labels else asked, notes=())
    if said.build != Build():
        build = replace(state.context.compose(" ".join(said.build.labels), state.language), build=said.build)
        asked = state.context.join(build, asked, state.language)
    return settle_car(state, said, state.view_question(asked, said.candidates[0], urgency=view.urgency))


def clear_car(state: State, said: Query) -> Screen:
    """Drop the car, and ask the same question of all cars."""
    if _is_on(state, "rising"):
        return state.show(View("rising", state.language))
    if view := find_question(state):
        return state.show(state.view_question(state.context.read_question(view), "", urgency=view.urgency))
    return replace(state.remark("car_cleared"), view=View("ask_symptom", state.language))


def list_problems(state: State, said: Query) -> Screen:
    """Show what owners of a car ask most."""
    car = state.choose_car(said)
    return settle_car(state, said, View("answer" if car else "ask_car", state.language, car=car))


def report_trouble(state: State, said: Query) -> Screen:
    """Ask for the symptom of a user who has only said that something is wrong."""
    if state.must_stop:
        return _show_question(state, said)
    car = state.choose_car(said)
    if find_question(state) and car == state.car:
        return state.remark("ask_symptom")
    return settle_car(state, said, View("ask_symptom", state.language, car=car))


def narrow(state: State, said: Query) -> Screen:
    """Keep a detail that comes before its problem, and ask for that. One with a subject of its own is a question."""
    has_subject = state.must_stop or said.codes or said.list_keys("symptom", "part", "repair", "aspect")
    if has_subject or said.plain_words[1:] or find_question(state):
        return _show_question(state, said)
    return state.show(state.view_question(said, state.car, screen="ask_symptom"))


def _is_on(state: State, screen: ScreenName) -> bool:
    view = state.view
    return view is not None and screen == (view.then if view.screen == "ask_car" else view.screen)


def _awaits_car(state: State) -> bool:
    return state.car is None or (state.view is not None and state.view.screen == "ask_car")


def _show_question(state: State, said: Query, question: Query | None = None) -> Screen:
    return settle_car(state, said, state.view_question(question or said, None if said.cars else state.car))


def settle_car(state: State, said: Query, view: View) -> Screen:
    """Show a view, but first ask which car is meant if the name fits several and the context does not tell."""
    if len(said.candidates) < 2:
        return state.show(view)
    if state.car in said.candidates and not (state.view and state.view.screen == "ask_car"):
        return state.show(replace(view, car=state.car))
    then = view.screen if view.screen in get_args(Outlook) else "answer"
    return state.show(replace(view, screen="ask_car", then=then, listing=Listing(cars=said.candidates)))


def find_question(state: State) -> View | None:
    """Give the view of the open question. A car alone ends a question, and a message that meant nothing does not."""
    for view in (state.view, state.earlier):
        if view is None or view.buyer or not view.question or not (view.is_of_question or view.screen == "ask_car"):
            return None
        if view.listing.solutions or view.urgency == "stop" or view.steps or state.context.read_query(view).topic:
            return view
    return None
