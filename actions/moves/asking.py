"""Moves that make or change the question."""

from dataclasses import replace
from itertools import chain
from typing import get_args

from actions.cars import resolve_cars
from actions.entities import Heard, list_build
from actions.moves.context import Context
from actions.moves.details import (
    find_reply,
    guesses_a_cause,
    is_detail,
    names_one_fix,
    reports_a_repair,
    word_detail,
)
from actions.questions import add_detail, add_reply, join_texts, restate_question
from actions.screens import Page, Screen, ask_again
from actions.views import Listing, Outlook, ScreenName, View
from core.parsing.problem import strip_build
from core.query import Query


def ask(context: Context, heard: Heard) -> Screen:
    """Answer a new question, about the car under discussion unless it names another."""
    query = context.desk.engine.parse(heard.text)
    if replied := _take_reply(context, query):
        return replied
    # Where a car is awaited, a lone "Focus" or "308" is one.
    is_lone_word = len(heard.text.split()) == 1 and heard.text.isascii() and not (heard.cars or heard.terms)
    if is_lone_word and _awaits_car(context) and (cars := resolve_cars(context.desk.engine, heard.text)):
        return name_car(context, replace(heard, cars=cars))
    if not (query.words or query.codes or query.denied or query.ruled_out):
        if heard.cars:
            return name_car(context, heard)
        return narrow(context, heard) if heard.terms else report_trouble(context, heard)
    if fault := _find_fault(context):
        if guesses_a_cause(context.desk, query) or reports_a_repair(context.desk, query):
            return narrow(context, heard)
        is_choice = names_one_fix(query) and not context.desk.phrases.own_question.search(query.rest)
        if is_choice and (solution := find_solution(context, fault, {query.slots[0].key}, exactly=True)):
            return context.show(fault.rise().descend("solution", solution=solution))
    given = context.view.text if context.view and context.view.screen == "ask_symptom" else ""
    return _show_question(context, heard, join_texts(context.desk, context.language, given, heard.text))


def name_car(context: Context, heard: Heard) -> Screen:
    """Show a car's most asked problems, unless the question on screen was waiting for a car."""
    return change_car(context, heard) if _awaits_car(context) else list_problems(context, heard)


def change_car(context: Context, heard: Heard) -> Screen:
    """Ask the same question of another car."""
    if heard.cars and _is_on(context, "rising"):
        return settle_car(context, heard, View("rising", context.language, car=heard.cars[0]))
    view = find_question(context)
    if view is None or not heard.cars:
        return list_problems(context, heard)
    build = context.desk.engine.parse(heard.text).rest if heard.list_keys("build") else ""
    question = restate_question(context.desk, view)
    asked = context.desk.engine.parse(question)
    if context.car and context.car not in heard.cars and list_build(asked.build):
        question = strip_build(asked.rest).strip()  # the year and engine were the other car's
    text = join_texts(context.desk, context.language, build, question)
    return settle_car(context, heard, View("answer", context.language, text, heard.cars[0], urgency=view.urgency))


def clear_car(context: Context, heard: Heard) -> Screen:
    """Drop the car, and ask the same question of all cars."""
    if _is_on(context, "rising"):
        return context.show(View("rising", context.language))
    if view := find_question(context):
        text = restate_question(context.desk, view)
        return context.show(View("answer", context.language, text, car="", urgency=view.urgency))
    return replace(context.remark("car_cleared"), view=View("ask_symptom", context.language))


def list_problems(context: Context, heard: Heard) -> Screen:
    """Show what owners of a car ask most."""
    car = heard.cars[0] if heard.cars else context.car
    return settle_car(context, heard, View("answer" if car else "ask_car", context.language, car=car))


def report_trouble(context: Context, heard: Heard) -> Screen:
    """Ask for the symptom of a user who has only said that something is wrong."""
    if context.must_stop:
        return _show_question(context, heard, heard.text)
    car = heard.cars[0] if heard.cars else context.car
    if find_question(context) and car == context.car:
        return context.remark("ask_symptom")
    return settle_car(context, heard, View("ask_symptom", context.language, car=car))


def narrow(context: Context, heard: Heard) -> Screen:
    """Add a condition, a place or a repair that was tried to the question. Anything else is a new question."""
    engine, view = context.desk.engine, find_question(context)
    said = engine.parse(heard.text)
    if replied := _take_reply(context, said):
        return replied
    if view is None:
        has_subject = context.must_stop or heard.list_keys("symptom", "part", "repair", "aspect", "code")
        if has_subject or not is_detail(context.desk, said, said):
            return _show_question(context, heard, heard.text)
        return context.show(View("ask_symptom", context.language, heard.text, context.car))
    if _find_fault(context) and guesses_a_cause(context.desk, said):
        if solution := find_solution(context, view, {slot.key for slot in said.slots}):
            return context.show(view.rise().descend("solution", solution=solution))
        page = Page(context.desk, context.language)
        page.add_text("not_named", label=said.slots[0].label)
        return page.finish()
    if not is_detail(context.desk, engine.parse(restate_question(context.desk, view)), said):
        return _show_question(context, heard, heard.text)
    detail = word_detail(context.desk, said, context.language)
    return context.show(add_detail(context.desk, replace(view, language=context.language), context.car, detail))


def _take_reply(context: Context, said: Query) -> Screen | None:
    """Narrow the question, if the message replies to the one that the bot asked."""
    view = context.view
    words = find_reply(context.desk, view.listing.replies, said) if view else None
    return context.show(add_reply(context.desk, view, context.car, words)) if view and words else None


def find_solution(context: Context, view: View, keys: set[str], *, exactly: bool = False) -> str | None:
    """Find the solution of a view's question that names some terms or, unless `exactly`, kinds of them."""
    engine = context.desk.engine
    trace = engine.knowledge.parser.reader.lexicon.trace
    solutions = {
        solution.id: {slot.key for slot in engine.parse(solution.label).slots}
        for solution in ask_again(context.desk, view).solutions
    }
    exact = (solution for solution, named in solutions.items() if keys <= named)
    general = (solution for solution, named in solutions.items() if keys <= set().union(*map(trace, named)))
    return next(exact if exactly else chain(exact, general), None)


def _is_on(context: Context, screen: ScreenName) -> bool:
    view = context.view
    return view is not None and screen == (view.then if view.screen == "ask_car" else view.screen)


def _awaits_car(context: Context) -> bool:
    return context.car is None or (context.view is not None and context.view.screen == "ask_car")


def _show_question(context: Context, heard: Heard, text: str) -> Screen:
    return settle_car(context, heard, View("answer", context.language, text, None if heard.cars else context.car))


def settle_car(context: Context, heard: Heard, view: View) -> Screen:
    """Show a view, but first ask which car is meant if the name fits several and the context does not tell."""
    if len(heard.cars) < 2:
        return context.show(view)
    if context.car in heard.cars and not (context.view and context.view.screen == "ask_car"):
        return context.show(replace(view, car=context.car))
    return context.show(
        replace(
            view,
            screen="ask_car",
            then=view.screen if view.screen in get_args(Outlook) else "answer",
            listing=Listing(cars=heard.cars),
        )
    )


def find_question(context: Context) -> View | None:
    """Give the view of the open question. A car alone ends a question, and a message that meant nothing does not."""
    for view in (context.view, context.earlier):
        if view is None or view.wish or not view.question or not (view.is_of_question or view.screen == "ask_car"):
            return None
        if view.listing.solutions or view.urgency == "stop" or context.desk.engine.parse(view.question).topic:
            return view
    return None


def _find_fault(context: Context) -> View | None:
    """Give the view of the open question, if that is a fault with solutions."""
    view = find_question(context)
    is_fault = view and view.listing.solutions and context.desk.engine.parse(view.question).kind == "fault"
    return view if is_fault else None
