"""What the bot does for each intent. A move reads the context and the message, and gives the next screen."""

from functools import partial

from actions.moves import asking, browsing, chatting, exploring
from actions.moves.buying import serve_buyers
from actions.moves.context import Context, Move

__all__ = ["MOVES", "Context"]

MOVES: dict[str, Move] = {
    "ask": serve_buyers(asking.ask, borrows_car=True),
    "name_car": serve_buyers(asking.name_car),
    "change_car": serve_buyers(asking.change_car),
    "clear_car": serve_buyers(asking.clear_car),
    "list_problems": serve_buyers(asking.list_problems),
    "report_trouble": asking.report_trouble,
    "narrow": serve_buyers(asking.narrow),
    "press": browsing.press,
    "choose": browsing.choose,
    "choose_solution": browsing.choose_solution,
    "show_source": browsing.show_source,
    "list_related": browsing.list_related,
    "ask_price": serve_buyers(browsing.ask_price),
    "rule_out": browsing.rule_out,
    "more": browsing.more,
    "back": browsing.back,
    "list_checks": exploring.list_checks,
    "list_experts": exploring.list_experts,
    "list_rising": exploring.list_rising,
    "recommend_threads": exploring.recommend_threads,
    "cannot_tell": exploring.cannot_tell,
    "ask_if_safe": serve_buyers(chatting.ask_if_safe),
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
