"""Routes among the screens of a question."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from actions.router.follow_ups import Problem, dismiss, find_solution
from actions.router.questions import ask, find_question, list_problems
from actions.router.state import State
from actions.screens import Screen
from actions.views import Prompt, Supply, View
from core.query import Query

PRICE_KEYS = {"price", "labor_cost"}  # the lexicon's aspects that asking for a price names by itself
_ITEMS = ("demand", "solution", "thread", "check", "topic", "aspect", "choice")


def press(state: State, said: Query) -> Screen:
    """Show what a button stands for."""
    return state.show(state.pressed) if state.pressed else ask(state, said)


def choose(state: State, said: Query) -> Screen:
    """Open an item by its number on the screen or, below the list of solutions, another solution."""
    view = state.view
    if state.examples:
        return _open_item(state, [View("answer", state.language, text) for text in state.examples])
    if view is None:
        return state.remark("ask_first")
    if view.screen == "ask_car":
        return _open_item(state, [view.name_car(car) for car in view.listing.cars])
    if view.owner.screen not in get_args(Supply):
        return _open_item(state, _list_targets(state, view.owner, *_ITEMS))
    if view.screen in ("answer", "demands"):
        demands = [replace(view, car=state.car or "").open_demand(step) for step in view.listing.demands]
        others = _list_solutions(view) if view.screen == "answer" else _list_targets(state, view, "check")
        leads = [view.rise().descend("solution", solution=lead) for lead in view.listing.leads]
        return _open_item(state, [*demands, *others, *_list_threads(view), *leads])
    return _open_item(state, _list_solutions(view) or _list_threads(view))


def choose_solution(state: State, said: Query) -> Screen:
    """Open a solution by its place among the solutions."""
    view = state.answered_view
    return _open_item(state, _list_solutions(view)) if view else state.remark("ask_first")


def show_source(state: State, said: Query) -> Screen:
    """Open a thread on the screen or, if it lists none, the thread that a solution is quoted from."""
    listed = state.view.owner if state.view else None
    if listed and listed.screen not in (*get_args(Prompt), *get_args(Supply)):
        cited = dict.fromkeys(source.thread for source in state.show(listed).reply.list_citations())
        if cited or not listed.is_of_question:
            return _open_item(state, [listed.open_thread(thread) for thread in cited])
    view = state.answered_view
    if view is None:
        return state.remark("ask_first")
    if view.listing.threads or not (view.listing.solutions or view.solution):
        return _open_item(state, _list_threads(view))
    if view.solution:
        solution = state.show(view.rise().descend("solution", solution=view.solution))
    else:
        solution = choose_solution(state, said)
    return _open_item(replace(state, ordinal=None), _list_threads(solution.view)) if solution.view else solution


def list_related(state: State, said: Query) -> Screen:
    """Show the question's demands, or else the car's."""
    view = state.answered_view
    if view and view.question and state.context.answer(view).demands:
        return state.show(view.rise().descend("demands"))
    return list_problems(state, said)


def ask_price(state: State, said: Query) -> Screen:
    """Quote what members paid for the solution that is open or named, or else for those that are listed."""
    view = find_question(state) or state.answered_view
    if subjects := said.list_keys("part", "repair", "aspect") - PRICE_KEYS:
        solution = find_solution(state.context, state.context.answer(view), subjects) if view else None
        if view is None or solution is None:
            return ask(state, said)
        return state.show(view.rise().descend("prices", solution=solution.id))
    if view is None or not (view.solution or view.listing.solutions):
        return state.remark("no_car_prices" if state.view and state.view.buyer else "price_needs_solution")
    if state.ordinal:
        return _open_item(state, [solution.descend("prices") for solution in _list_solutions(view)])
    if view.screen == "solution":
        return state.show(view.descend("prices"))
    return state.show(view.rise().descend("prices", solution=view.solution))


def more(state: State, said: Query) -> Screen:
    """Do what the screen's More button does."""
    view = state.view
    if view is None or view.screen in get_args(Prompt):
        return state.remark("ask_first")
    screen = state.show(view)
    if screen.view is None:
        return screen
    following = next((button for button in screen.reply.buttons if button.role == "more"), None)
    if following:
        return state.show(screen.targets[following.id])
    return state.remark("no_more" if view.screen in ("answer", "demands") else "no_more_here")


def rule_out(state: State, said: Query) -> Screen:
    """Count the solution in hand as tried, and list the others."""
    context, view = state.context, state.answered_view
    is_vote = said.text == context.wording.say(state.language, "unhelpful")  # the button's own title
    if view is None or (is_vote and view.solution is None):
        return complain(state, said)
    return dismiss(state, Problem(view, context.read_question(view), context.answer(view)), said, tried=True)


def complain(state: State, said: Query) -> Screen:
    """Count a complaint as a vote against the open answer."""
    view = state.judged_view
    return state.show(replace(view, request="unhelpful")) if view else state.remark("ask_first")


def back(state: State, said: Query) -> Screen:
    """Go up one screen or, from a question's first screen, to the question before."""
    view = (state.view and state.view.go_back()) or state.earlier
    return state.show(replace(view, language=state.language)) if view else state.remark("no_way_back")


def _list_targets(state: State, view: View, *roles: str) -> list[View]:
    screen = state.show(view)
    return [screen.targets[button.id] for button in screen.reply.buttons if button.role in roles]


def _list_solutions(view: View) -> list[View]:
    return [view.rise().descend("solution", solution=solution) for solution in view.listing.solutions]


def _list_threads(view: View) -> list[View]:
    if view.screen == "thread":
        return [replace(view, thread=thread, page=0) for thread in view.listing.threads]
    return [view.descend("thread", thread=thread) for thread in view.listing.threads]


def _open_item(state: State, items: Sequence[View]) -> Screen:
    place = state.ordinal or 1
    if not items or place > len(items):
        return state.remark("no_such_item")
    return state.show(items[place - 1 if place > 0 else place])
