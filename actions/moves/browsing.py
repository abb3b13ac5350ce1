"""Moves among the screens of a question."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from actions.entities import Heard
from actions.moves.asking import ask, find_question, find_solution, list_problems
from actions.moves.chatting import complain
from actions.moves.context import Context
from actions.questions import add_detail
from actions.screens import Screen, ask_again
from actions.views import Prompt, Supply, View

PRICE_KEYS = {"price", "labor_cost"}  # the lexicon's aspects that asking for a price names by itself
_ITEMS = ("demand", "solution", "thread", "check", "topic", "aspect", "choice")


def press(context: Context, heard: Heard) -> Screen:
    """Show what a button stands for."""
    return context.show(context.pressed) if context.pressed else ask(context, heard)


def choose(context: Context, heard: Heard) -> Screen:
    """Open an item by its number on the screen or, below the list of solutions, another solution."""
    view = context.view
    if context.examples:
        return _open_item(context, heard, [View("answer", context.language, text) for text in context.examples])
    if view is None:
        return context.remark("ask_first")
    if view.screen == "ask_car":
        return _open_item(context, heard, [view.name_car(car) for car in view.listing.cars])
    if view.owner.screen not in get_args(Supply):
        return _open_item(context, heard, _list_targets(context, view.owner, *_ITEMS))
    if view.screen in ("answer", "demands"):
        demands = [replace(view, car=context.car or "").open_demand(step) for step in view.listing.demands]
        others = _list_solutions(view) if view.screen == "answer" else _list_targets(context, view, "check")
        leads = [view.rise().descend("solution", solution=lead) for lead in view.listing.leads]
        return _open_item(context, heard, [*demands, *others, *_list_threads(view), *leads])
    return _open_item(context, heard, _list_solutions(view) or _list_threads(view))


def choose_solution(context: Context, heard: Heard) -> Screen:
    """Open a solution by its place among the solutions."""
    view = context.answered_view
    return _open_item(context, heard, _list_solutions(view)) if view else context.remark("ask_first")


def show_source(context: Context, heard: Heard) -> Screen:
    """Open a thread on the screen or, if it lists none, the thread that a solution is quoted from."""
    listed = context.view.owner if context.view else None
    if listed and listed.screen not in (*get_args(Prompt), *get_args(Supply)):
        cited = dict.fromkeys(source.thread for source in context.show(listed).reply.list_citations())
        if cited or not listed.is_of_question:
            return _open_item(context, heard, [listed.open_thread(thread) for thread in cited])
    view = context.answered_view
    if view is None:
        return context.remark("ask_first")
    if view.listing.threads or not (view.listing.solutions or view.solution):
        return _open_item(context, heard, _list_threads(view))
    if view.solution:
        solution = context.show(view.rise().descend("solution", solution=view.solution))
    else:
        solution = choose_solution(context, heard)
    return _open_item(context, Heard(""), _list_threads(solution.view)) if solution.view else solution


def list_related(context: Context, heard: Heard) -> Screen:
    """Show the question's demands, or else the car's."""
    view = context.answered_view
    if view and view.question and ask_again(context.desk, view).demands:
        return context.show(view.rise().descend("demands"))
    return list_problems(context, heard)


def ask_price(context: Context, heard: Heard) -> Screen:
    """Quote what members paid for the solution that is open or named, or else for those that are listed."""
    view = find_question(context) or context.answered_view
    if subjects := heard.list_keys("part", "repair", "aspect") - PRICE_KEYS:
        solution = find_solution(context, view, subjects) if view else None
        if view is None or solution is None:
            return ask(context, heard)
        return context.show(view.rise().descend("prices", solution=solution))
    if view is None or not (view.solution or view.listing.solutions):
        return context.remark("no_car_prices" if context.view and context.view.wish else "price_needs_solution")
    if heard.ordinal:
        return _open_item(context, heard, [solution.descend("prices") for solution in _list_solutions(view)])
    if view.screen == "solution":
        return context.show(view.descend("prices"))
    return context.show(view.rise().descend("prices", solution=view.solution))


def more(context: Context, heard: Heard) -> Screen:
    """Do what the screen's More button does."""
    view = context.view
    if view is None or view.screen in get_args(Prompt):
        return context.remark("ask_first")
    screen = context.show(view)
    if screen.view is None:
        return screen
    following = next((button for button in screen.reply.buttons if button.role == "more"), None)
    if following:
        return context.show(screen.targets[following.id])
    return context.remark("no_more" if view.screen in ("answer", "demands") else "no_more_here")


def rule_out(context: Context, heard: Heard) -> Screen:
    """Count the open solution as tried and list the others or, with none open, turn the page."""
    desk, view = context.desk, context.answered_view
    if view is None or view.solution is None:
        is_vote = heard.text == desk.wording.say(context.language, "unhelpful")  # the button's own title
        return complain(context, heard) if is_vote else more(context, heard)
    answer = ask_again(desk, view)
    label = next((each.label for each in (*answer.solutions, *answer.leads) if each.id == view.solution), "")
    report = desk.wording.say(context.language, "tried_report", label=label)
    if not desk.engine.parse(report).tried:
        return context.show(view.rise())
    return context.show(add_detail(desk, view, context.car, report))


def back(context: Context, heard: Heard) -> Screen:
    """Go up one screen or, from a question's first screen, to the question before."""
    view = (context.view and context.view.go_back()) or context.earlier
    return context.show(replace(view, language=context.language)) if view else context.remark("no_way_back")


def _list_targets(context: Context, view: View, *roles: str) -> list[View]:
    screen = context.show(view)
    return [screen.targets[button.id] for button in screen.reply.buttons if button.role in roles]


def _list_solutions(view: View) -> list[View]:
    return [view.rise().descend("solution", solution=solution) for solution in view.listing.solutions]


def _list_threads(view: View) -> list[View]:
    if view.screen == "thread":
        return [replace(view, thread=thread, page=0) for thread in view.listing.threads]
    return [view.descend("thread", thread=thread) for thread in view.listing.threads]


def _open_item(context: Context, heard: Heard, items: Sequence[View]) -> Screen:
    place = heard.ordinal or 1
    if not items or place > len(items):
        return context.remark("no_such_item")
    return context.show(items[place - 1 if place > 0 else place])
