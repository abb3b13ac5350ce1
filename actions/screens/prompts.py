"""Screens that ask the user for something."""

from dataclasses import replace

from actions.screens.page import Page, Screen
from actions.screens.trends import offer_rising
from actions.views import Listing, View
from core.engine import Snapshot
from core.language import Language

MAX_CANDIDATES = 6


def list_examples(snapshot: Snapshot, language: Language, car: str | None) -> tuple[str, ...]:
    """Word questions that this forum answers, about a car if it has any."""
    return snapshot.suggest_questions(language, car) or snapshot.suggest_questions(language)


def add_examples(page: Page, car: str | None) -> None:
    """Offer questions that this forum answers."""
    questions = list_examples(page.snapshot, page.language, car)
    if page.snapshot.is_demo and not any(block.type == "notice" and block.kind == "demo" for block in page.blocks):
        page.add_notice("demo")
    if questions:
        page.add_text("examples", "hint")
    for question in questions:
        page.add_button("question", question, View("answer", page.language, question))


def draw_welcome(page: Page, view: View, *, has_asked: bool) -> Screen:
    """Say what to ask."""
    page.add_text("welcome")
    add_examples(page, view.car)
    offer_rising(page, view.car)
    if has_asked:
        page.add_button("related", page.say("for_you"), View("for_you", page.language, car=view.car))
    return page.finish(view, view.car)


def draw_symptom_prompt(page: Page, view: View) -> Screen:
    """Ask what the car does."""
    page.add_text("ask_symptom")
    if car := page.snapshot.find_car(view.car):
        title = page.say("common_problems", car=car.say(page.language))
        page.add_button("related", title, View("answer", page.language, car=view.car))
    return page.finish(view, view.car)


def draw_car_prompt(page: Page, view: View) -> Screen:
    """Ask for the car, with a button for each that an ambiguous name could mean."""
    language = page.language
    cars = [car for key in view.listing.cars[:MAX_CANDIDATES] if (car := page.snapshot.find_car(key))]
    query = page.context.read_query(view)
    if view.urgency or query.safety:
        page.add_notice("safety")
    page.add_text("which_car" if cars else "ask_car")
    for car in cars:
        name, brand = car.say(language), car.brand.say(language) if car.brand else ""
        title = name if brand.lower() in name.lower() else f"{brand} {name}"
        page.add_button("car", title, view.name_car(car.key))
    shown = replace(view, listing=Listing(cars=tuple(car.key for car in cars)))
    return page.finish(shown, cars[0].key if cars else None, query.topic.label if query.topic else None)
