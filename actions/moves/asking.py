"""Moves that make or change the question."""

from dataclasses import replace

from actions.entities import Heard
from actions.moves.context import Context
from actions.screens import Screen
from actions.views import Listing, View
from core.parsing.query import MAX_QUESTION_LENGTH


def ask(context: Context, heard: Heard) -> Screen:
    """Answer a new question, about the car under discussion unless it names another."""
    query = context.desk.engine.parse(heard.text)
    if not (query.words or query.codes or query.denied):
        if heard.cars:
            return name_car(context, heard)
        return narrow(context, heard) if heard.terms else report_trouble(context, heard)
    given = context.view.text if context.view and context.view.screen == "ask_symptom" else ""
    return _show_question(context, heard, _join(context, given, heard.text))


def name_car(context: Context, heard: Heard) -> Screen:
    """Show a car's most asked problems, unless the question on screen was waiting for a car."""
    waiting = context.car is None or (context.view is not None and context.view.screen == "ask_car")
    return change_car(context, heard) if waiting else list_problems(context, heard)


def change_car(context: Context, heard: Heard) -> Screen:
    """Ask the same question of another car."""
    view = _find_question(context)
    if view is None or not heard.cars:
        return list_problems(context, heard)
    build = context.desk.engine.parse(heard.text).rest if heard.list_keys("build") else ""
    asked = View("answer", context.language, _join(context, build, view.question), safety=view.safety)
    return _settle_car(context, heard, replace(asked, car=heard.cars[0]))


def clear_car(context: Context, heard: Heard) -> Screen:
    """Drop the car, and ask the same question of all cars."""
    if view := _find_question(context):
        return context.show(View("answer", context.language, view.question, car="", safety=view.safety))
    return replace(context.remark("car_cleared"), view=View("ask_symptom", context.language))


def list_problems(context: Context, heard: Heard) -> Screen:
    """Show what owners of a car ask most."""
    car = heard.cars[0] if heard.cars else context.car
    return _settle_car(context, heard, View("answer" if car else "ask_car", context.language, car=car))


def report_trouble(context: Context, heard: Heard) -> Screen:
    """Ask for the symptom of a user who has only said that something is wrong."""
    car = heard.cars[0] if heard.cars else context.car
    if _find_question(context) and car == context.car:
        return context.remark("ask_symptom")
    return _settle_car(context, heard, View("ask_symptom", context.language, car=car))


def narrow(context: Context, heard: Heard) -> Screen:
    """Add a condition, a place or a repair that was tried to the question. A new symptom is a new question."""
    engine, view = context.desk.engine, _find_question(context)
    if view is None:
        if heard.list_keys("symptom", "part", "repair", "aspect", "code"):
            return _show_question(context, heard, heard.text)
        return context.show(View("ask_symptom", context.language, heard.text, context.car))
    asked = engine.parse(view.question)
    new_symptoms = heard.list_keys("symptom") - {slot.key for slot in asked.slots}
    # Only a fault has a place: after a question of fact, a part is another subject.
    if new_symptoms or (asked.kind != "fault" and heard.list_keys("part", "code")):
        return _show_question(context, heard, heard.text)
    text = _join(context, view.question, heard.text)
    return context.show(View("answer", context.language, text, context.car or "", safety=view.safety))


def _show_question(context: Context, heard: Heard, text: str) -> Screen:
    return _settle_car(context, heard, View("answer", context.language, text, None if heard.cars else context.car))


def _settle_car(context: Context, heard: Heard, view: View) -> Screen:
    """Show a view, but first ask which car is meant if the name fits several and the context does not tell."""
    if len(heard.cars) < 2:
        return context.show(view)
    if context.car in heard.cars and not (context.view and context.view.screen == "ask_car"):
        return context.show(replace(view, car=context.car))
    return context.show(replace(view, screen="ask_car", listing=Listing(cars=heard.cars)))


def _find_question(context: Context) -> View | None:
    """Give the view if it holds a question worth carrying on, which a car alone or a recipe is not."""
    view = context.view
    if view is None or not view.question or view.screen == "ask_symptom":
        return None
    return view if view.listing.solutions or context.desk.engine.parse(view.question).topic else None


def _join(context: Context, first: str, second: str) -> str:
    if not first:
        return second
    joint = context.desk.wording.say(context.language, "sentence_joint")
    room = MAX_QUESTION_LENGTH - len(joint) - len(second)
    return f"{first[:room]}{joint}{second}" if room > 0 else second[:MAX_QUESTION_LENGTH]
