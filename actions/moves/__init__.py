"""What the bot does for each intent. A move reads the context and the message, and gives the next screen."""

from collections.abc import Callable
from functools import partial

from actions.entities import Heard
from actions.moves import asking, browsing, chatting
from actions.moves.context import Context
from actions.screens import Screen

__all__ = ["MOVES", "Context"]

MOVES: dict[str, Callable[[Context, Heard], Screen]] = {
    "ask": asking.ask,
    "name_car": asking.name_car,
    "change_car": asking.change_car,
    "clear_car": asking.clear_car,
    "list_problems": asking.list_problems,
    "report_trouble": asking.report_trouble,
    "narrow": asking.narrow,
    "press": browsing.press,
    "choose": browsing.choose,
    "choose_solution": browsing.choose_solution,
    "show_source": browsing.show_source,
    "list_related": browsing.list_related,
    "ask_price": browsing.ask_price,
    "rule_out": browsing.rule_out,
    "more": browsing.more,
    "back": browsing.back,
    "ask_if_safe": chatting.ask_if_safe,
    "help": chatting.explain,
    "greet": chatting.greet,
    "thank": chatting.thank,
    "complain": chatting.complain,
    "ask_for_person": chatting.ask_for_person,
    "acknowledge": chatting.acknowledge,
    "start_over": chatting.start_over,
    "speak_chinese": partial(chatting.switch_language, "zh"),
    "speak_english": partial(chatting.switch_language, "en"),
}
