"""Moves that need nothing from the forum's solutions."""

from dataclasses import replace
from typing import get_args

from actions.entities import Heard
from actions.moves.asking import ask, find_question
from actions.moves.context import Context
from actions.replies import Paragraph
from actions.screens import Page, Screen, add_examples
from actions.stopping import word_stop
from actions.views import Prompt, View
from core.language import Language


def ask_if_safe(context: Context, heard: Heard) -> Screen:
    """Say that a forum cannot tell whether a car is safe, after answering any fault that the message describes."""
    view = find_question(context) or context.answered_view
    known = {slot.key for slot in context.desk.engine.parse(view.question).slots} if view else set()
    page = Page(context.desk, context.language)
    if heard.list_keys("symptom", "part", "code") - known or (view is None and heard.terms):
        screen = ask(context, heard)
        caution = Paragraph(type="text", text=page.say("cannot_judge"))
        return replace(screen, reply=screen.reply.model_copy(update={"blocks": (*screen.reply.blocks, caution)}))
    if context.must_stop or (view and view.urgency == "stop"):
        page.blocks.append(word_stop(context.desk.wording, context.language))
        return page.finish()
    if view and view.urgency:
        page.add_notice("safety")
    page.add_text("cannot_judge")
    page.add_text("stop_signs")
    return page.finish()


def explain(context: Context, heard: Heard) -> Screen:
    """Say what the bot can do. Examples would take the numbers of a list that is open."""
    page = Page(context.desk, context.language)
    page.add_text("help")
    if context.examples or context.view is None or context.view.screen in get_args(Prompt):
        add_examples(page, context.car)
    return page.finish()


def greet(context: Context, heard: Heard) -> Screen:
    """Welcome the user, and keep any question that is open."""
    return replace(context.show(View("welcome", context.language, car=context.car)), view=None)


def thank(context: Context, heard: Heard) -> Screen:
    """Take thanks or a goodbye. To call an answer helpful is a vote."""
    if (view := context.judged_view) and context.desk.phrases.helpful.search(heard.text.lower()):
        return context.show(replace(view, request="helpful"))
    return context.remark("thanked")


def complain(context: Context, heard: Heard) -> Screen:
    """Count a complaint as a vote against the open answer."""
    view = context.judged_view
    return context.show(replace(view, request="unhelpful")) if view else context.remark("ask_first")


def ask_for_person(context: Context, heard: Heard) -> Screen:
    """Pass on the wish for a person, with the open question, or with the message itself if that tells of a danger."""
    if context.must_stop:
        car = None if heard.cars else context.car
        return context.show(View("answer", context.language, heard.text, car, request="person"))
    view = find_question(context) or context.judged_view or View("ask_symptom", context.language)
    return context.show(replace(view, language=context.language, request="person"))


def acknowledge(context: Context, heard: Heard) -> Screen:
    """Wait for the next question."""
    return context.remark("acknowledged")


def start_over(context: Context, heard: Heard) -> Screen:
    """Forget the question, and the car unless it is the page's."""
    return context.show(View("welcome", context.language, car=context.page_car))


def switch_language(language: Language, context: Context, heard: Heard) -> Screen:
    """Show the present screen in a language."""
    return context.show(replace(context.view or View("welcome", language, car=context.car), language=language))
