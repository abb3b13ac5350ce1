"""Routes beside a question's solutions: what else to check, whom to ask, what is rising, safety and small talk."""

from dataclasses import replace
from typing import get_args

from actions.answer_view import word_stop
from actions.replies import Paragraph
from actions.router.questions import ask, find_question, settle_car
from actions.router.state import State
from actions.screens import Page, Screen, add_examples
from actions.views import Prompt, View
from core.language import Language
from core.query import Query


def list_checks(state: State, said: Query) -> Screen:
    """Show what else to check for the open question."""
    view = find_question(state)
    return state.show(view.rise().descend("checks")) if view else state.remark("ask_first")


def list_experts(state: State, said: Query) -> Screen:
    """Name whom to ask about what the message names, or else about the open question or the car."""
    if (said.has_terms or said.cars) and not state.phrases.experts.search(said.rest):
        return ask(state, said)
    words = " ".join([*(slot.label for slot in said.slots), *said.codes])
    if not (words or said.cars) and (view := find_question(state)):
        return state.show(view.rise().descend("experts"))
    view = View.ask(state.context.compose(words, state.language), state.choose_car(said), seen=not words)
    return state.show(view.descend("experts") if words else replace(view, screen="experts"))


def list_rising(state: State, said: Query) -> Screen:
    """Show the problems that are rising on a car, or on all."""
    return settle_car(state, said, View("rising", state.language, car=state.choose_car(said)))


def recommend_threads(state: State, said: Query) -> Screen:
    """Offer threads on what the user has been asking."""
    return state.show(View("for_you", state.language, car=state.car))


def cannot_tell(state: State, said: Query) -> Screen:
    """Take "both" or "not sure", which narrow nothing."""
    return state.remark("cannot_separate" if state.view and state.view.listing.replies else "acknowledged")


def ask_if_safe(state: State, said: Query) -> Screen:
    """Say that a forum cannot tell whether a car is safe, after answering any fault that the message describes."""
    view = find_question(state) or state.answered_view
    known = {slot.key for slot in state.context.read_question(view).slots} if view else set()
    page = Page(state.context, state.language)
    if said.codes or said.list_keys("symptom", "part") - known or (view is None and said.has_terms):
        screen = ask(state, said)
        caution = Paragraph(type="text", text=page.say("cannot_judge"))
        return replace(screen, reply=screen.reply.model_copy(update={"blocks": (*screen.reply.blocks, caution)}))
    if state.must_stop or (view and view.urgency == "stop"):
        page.blocks.append(word_stop(state.context.wording, state.language))
        return page.finish()
    if view and view.urgency:
        page.add_notice("safety")
    page.add_text("cannot_judge")
    page.add_text("stop_signs")
    return page.finish()


def explain(state: State, said: Query) -> Screen:
    """Say what the bot can do. Examples would take the numbers of a list that is open."""
    page = Page(state.context, state.language)
    page.add_text("help")
    if state.examples or state.view is None or state.view.screen in get_args(Prompt):
        add_examples(page, state.car)
    return page.finish()


def greet(state: State, said: Query) -> Screen:
    """Welcome the user, and keep any question that is open."""
    return replace(state.show(View("welcome", state.language, car=state.car)), view=None)


def thank(state: State, said: Query) -> Screen:
    """Take thanks or a goodbye. To call an answer helpful is a vote."""
    if (view := state.judged_view) and state.phrases.helpful.search(said.text.lower()):
        return state.show(replace(view, request="helpful"))
    return state.remark("thanked")


def ask_for_person(state: State, said: Query) -> Screen:
    """Pass on the request for a person, with the open question, or with the message if that tells of a danger."""
    if state.must_stop:
        car = None if said.cars else state.car
        return state.show(state.view_question(said, car, request="person"))
    view = find_question(state) or state.judged_view or View("ask_symptom", state.language)
    return state.show(replace(view, language=state.language, request="person"))


def acknowledge(state: State, said: Query) -> Screen:
    """Wait for the next question."""
    return state.remark("acknowledged")


def start_over(state: State, said: Query) -> Screen:
    """Forget the question, and the car unless it is the page's."""
    return state.show(View("welcome", state.language, car=state.page_car))


def switch_language(language: Language, state: State, said: Query) -> Screen:
    """Show the present screen in a language."""
    return state.show(replace(state.view or View("welcome", language, car=state.car), language=language))
