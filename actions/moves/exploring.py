"""Moves beyond a question's solutions: what else to check, whom to ask, what is rising, and what to read."""

from dataclasses import replace

from actions.entities import Heard
from actions.moves.asking import ask, find_question, settle_car
from actions.moves.context import Context
from actions.screens import Screen
from actions.views import View


def list_checks(context: Context, heard: Heard) -> Screen:
    """Show what else to check for the open question."""
    view = find_question(context)
    return context.show(view.rise().descend("checks")) if view else context.remark("ask_first")


def list_experts(context: Context, heard: Heard) -> Screen:
    """Name whom to ask about what the message names, or else about the open question or the car."""
    said = context.desk.engine.parse(heard.text)
    if (heard.terms or heard.cars) and not context.desk.phrases.experts.search(said.rest):
        return ask(context, heard)
    words = " ".join([*(slot.label for slot in said.slots if slot.key in heard.list_keys(slot.kind)), *said.codes])
    if not (words or heard.cars) and (view := find_question(context)):
        return context.show(view.rise().descend("experts"))
    car = heard.cars[0] if heard.cars else context.car
    view = View("answer", context.language, words, car, seen=not words)
    return context.show(view.descend("experts") if words else replace(view, screen="experts"))


def list_rising(context: Context, heard: Heard) -> Screen:
    """Show the problems that are rising on a car, or on all."""
    return settle_car(
        context, heard, View("rising", context.language, car=heard.cars[0] if heard.cars else context.car)
    )


def recommend_threads(context: Context, heard: Heard) -> Screen:
    """Offer threads on what the user has been asking."""
    return context.show(View("for_you", context.language, car=context.car))


def cannot_tell(context: Context, heard: Heard) -> Screen:
    """Take "both" or "not sure", which narrow nothing."""
    return context.remark("cannot_separate" if context.view and context.view.listing.replies else "acknowledged")
