"""The router: Rasa's intent, the conversation's state and the parsed message give the next screen.

Rasa's rules (`data/rasa/rules.yml`) turn each intent into the action `action_NAME`, which takes the route NAME.
"""

from collections.abc import Callable
from functools import partial
from typing import get_args

from actions.router import asides, browsing, questions
from actions.router.buyers import answer_buyer
from actions.router.follow_ups import follow_up
from actions.router.state import State
from actions.screens import Screen
from core.engine import FollowUp
from core.query import Query

__all__ = ["ROUTES", "State", "route"]

ROUTES: dict[str, Callable[[State, Query], Screen]] = {
    "ask": questions.ask,
    "name_car": questions.name_car,
    "change_car": questions.change_car,
    "clear_car": questions.clear_car,
    "list_problems": questions.list_problems,
    "report_trouble": questions.report_trouble,
    "narrow": questions.narrow,
    "press": browsing.press,
    "choose": browsing.choose,
    "choose_solution": browsing.choose_solution,
    "show_source": browsing.show_source,
    "list_related": browsing.list_related,
    "ask_price": browsing.ask_price,
    "rule_out": browsing.rule_out,
    "more": browsing.more,
    "back": browsing.back,
    "list_checks": asides.list_checks,
    "list_experts": asides.list_experts,
    "list_rising": asides.list_rising,
    "recommend_threads": asides.recommend_threads,
    "cannot_tell": asides.cannot_tell,
    "ask_if_safe": asides.ask_if_safe,
    "help": asides.explain,
    "greet": asides.greet,
    "thank": asides.thank,
    "complain": browsing.complain,
    "ask_for_person": asides.ask_for_person,
    "acknowledge": asides.acknowledge,
    "start_over": asides.start_over,
    "speak_chinese": partial(asides.switch_language, "zh"),
    "speak_english": partial(asides.switch_language, "en"),
}
# What Rasa may take a buyer's question for.
_BUYERS_ROUTES = {"ask", "name_car", "change_car", "clear_car", "list_problems", "narrow", "ask_price", "ask_if_safe"}
# Rasa sees a message without its problem. With one open, these of its intents may be these follow-ups.
_FOLLOW_UPS: dict[str, tuple[FollowUp, ...]] = {
    **dict.fromkeys(("ask", "narrow", "change_car"), get_args(FollowUp)),
    **dict.fromkeys(("thank", "acknowledge"), ("fixed",)),
    "rule_out": ("rejected", "fixed"),
    "ask_if_safe": ("severity", "diy"),
}


def route(name: str, state: State, said: Query) -> Screen:
    """Give the screen that answers a message."""
    kinds = _FOLLOW_UPS.get(name, ())
    screen = answer_buyer(state, said, borrows_car=name == "ask") if name in _BUYERS_ROUTES else None
    if screen is None and kinds:
        screen = follow_up(state, said, kinds)
    return screen or ROUTES[name](state, said)
