"""Routes that make or change the question."""

from dataclasses import replace
from itertools import chain
from typing import get_args

from actions.router.details import find_reply, guesses_a_cause, is_detail, names_one_fix, read_detail, reports_a_repair
from actions.router.state import State
from actions.screens import Page, Screen
from actions.views import Listing, Outlook, ScreenName, View
from core.parsing.editing import drop_build, drop_cars
from core.query import Build, Query
from core.text.words import fold


def ask(state: State, said: Query) -> Screen:
    """Answer a new question, about the car under discussion unless it names another."""
    context = state.context
    if replied := _take_reply(state, said):
        return replied
    # Where a car is awaited, a lone "Focus" or "308" is one.
    is_lone_word = len(said.text.split()) == 1 and said.text.isascii() and not (said.cars or said.has_terms)
    if is_lone_word and _awaits_car(state) and (named := context.read_car(said.text, state.language)).cars:
        return name_car(state, named)
    if not (said.words or said.codes or said.denied or said.ruled_out):
        if said.cars:
            return name_car(state, said)
        return narrow(state, said) if said.has_terms else report_trouble(state, said)
    if fault := _find_fault(state):
        if guesses_a_cause(context, said) or reports_a_repair(context, said):
            return narrow(state, said)
        is_choice = names_one_fix(said) and not state.phrases.own_question.search(said.rest)
        if is_choice and (solution := find_solution(state, fault, {said.slots[0].key}, exactly=True)):
            return state.show(fault.rise().descend("solution", solution=solution))
    if state.view and state.view.screen == "ask_symptom" and state.view.text:
        joined = context.join(context.read_query(state.view), said, state.language)
        return _show_question(state, said, context.snapshot.rate_urgency(joined))
    return _show_question(state, said)


def name_car(state: State, said: Query) -> Screen:
    """Show a car's most asked problems, unless the question on screen was waiting for a car."""
    return change_car(state, said) if _awaits_car(state) else list_problems(state, said)


def change_car(state: State, said: Query) -> Screen:
    """Ask the same question of another car."""
    if said.cars and _is_on(state, "rising"):
        return settle_car(state, said, View("rising", state.language, car=said.candidates[0]))
    view = find_question(state)
    if view is None or not said.cars:
        return list_problems(state, said)
    asked = state.context.read_question(view)
    if state.car and state.car not in said.candidates and asked.build.labels:
        asked = drop_build(drop_cars(asked))  # the year and engine were the other car's
    if said.build != Build():
        asked = state.context.join(drop_cars(said), asked, state.language)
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
    """Add a condition, a place or a repair that was tried to the question. Anything else is a new question."""
    context, view = state.context, find_question(state)
    if replied := _take_reply(state, said):
        return replied
    if view is None:
        has_subject = state.must_stop or said.codes or said.list_keys("symptom", "part", "repair", "aspect")
        if has_subject or not is_detail(context, said, said):
            return _show_question(state, said)
        return state.show(state.view_question(said, state.car, screen="ask_symptom"))
    if _find_fault(state) and guesses_a_cause(context, said):
        if solution := find_solution(state, view, {slot.key for slot in said.slots}):
            return state.show(view.rise().descend("solution", solution=solution))
        page = Page(context, state.language)
        page.add_text("not_named", label=said.slots[0].label)
        return page.finish()
    if not is_detail(context, context.read_question(view), said):
        return _show_question(state, said)
    detail = read_detail(context, said, state.language)
    narrowed = context.add_detail(replace(view, language=state.language), state.car, detail)
    # The detail may be what makes it a danger, as "from under the bonnet" does with smoke.
    return state.show(narrowed.warn(context.snapshot.rate_urgency(context.read_query(narrowed)).urgency))


def _take_reply(state: State, said: Query) -> Screen | None:
    """Narrow the question, if the message replies to the one that the bot asked."""
    view = state.view
    reply = find_reply(state.context, view.listing.replies, said) if view else None
    return state.show(state.context.add_reply(view, state.car, reply)) if view and reply else None


def find_solution(state: State, view: View, keys: set[str], *, exactly: bool = False) -> str | None:
    """Find the solution of a view's question that names some terms or, unless `exactly`, kinds of them."""
    lexicon = state.context.snapshot.lexicon
    solutions = {
        solution.id: {mention.term.key for mention in lexicon.find(label)} | {label}  # a learned fix is its own key
        for solution in state.context.answer(view).solutions
        for label in [fold(solution.label)]
    }
    exact = (solution for solution, named in solutions.items() if keys <= named)
    general = (solution for solution, named in solutions.items() if keys <= set().union(*map(lexicon.trace, named)))
    return next(exact if exactly else chain(exact, general), None)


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


def _find_fault(state: State) -> View | None:
    """Give the view of the open question, if that is a fault with solutions."""
    view = find_question(state)
    return view if view and view.listing.solutions and state.context.read_question(view).kind == "fault" else None
