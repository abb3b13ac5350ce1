"""Draws a view as a reply. Nothing here needs Rasa."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace

from actions.answer_view import lead_with_stop
from actions.context import Context
from actions.plain_text import write_reply
from actions.replies import DemandList, clean_text
from actions.screens.answer import draw_answer
from actions.screens.buying import BuyerPage, draw_buying, keep_frame
from actions.screens.demands import draw_demands, draw_separating_question
from actions.screens.members import draw_experts, draw_for_you
from actions.screens.page import AnswerPage, Page, Screen, ViewPage
from actions.screens.prompts import add_examples, draw_car_prompt, draw_symptom_prompt, draw_welcome, list_examples
from actions.screens.related import draw_check, draw_checks
from actions.screens.requests import draw_request
from actions.screens.solution import draw_prices, draw_remarks, draw_solution
from actions.screens.thread import draw_thread
from actions.screens.trends import draw_rising
from actions.views import BuyerQuestion, View
from core.answers import Answer
from core.insights.buyers import FEWEST_THREADS, read_frame
from core.insights.members import Asked
from core.query import Build

__all__ = ["Page", "Screen", "add_examples", "draw_view", "list_examples", "render_answer"]

_PROMPTS = {"ask_symptom": draw_symptom_prompt, "ask_car": draw_car_prompt}
_OTHER_SCREENS = {"rising": draw_rising, "thread": draw_thread}
_ANSWER_SCREENS: dict[str, Callable[[AnswerPage], Screen]] = {
    "answer": draw_answer,
    "demands": draw_demands,
    "solution": draw_solution,
    "prices": draw_prices,
    "remarks": draw_remarks,
    "thread": draw_thread,
    "checks": draw_checks,
    "check": draw_check,
    "separate": draw_separating_question,
    "experts": draw_experts,
}


def draw_view(context: Context, view: View, history: Sequence[Asked] = ()) -> Screen:
    """Draw a view from what the forum holds now, or say that it has expired. A warning to stop comes first."""
    if view.text:
        view = replace(view, query=context.read_query(view))
    shown = _draw_screen(context, replace(view, request=None), history)
    screen = draw_request(Page(context, view.language), view, shown) if view.request else shown
    must_stop = (shown.view or view).urgency == "stop"
    return replace(screen, reply=lead_with_stop(context.wording, screen.reply)) if must_stop else screen


def _draw_screen(context: Context, view: View, history: Sequence[Asked]) -> Screen:
    if view.car and context.snapshot.find_car(view.car) is None:
        return Page(context, view.language).expire()
    if view.screen == "welcome":
        return draw_welcome(Page(context, view.language), view, has_asked=bool(history))
    if view.screen == "for_you":
        return draw_for_you(ViewPage(context, view), history)
    if view.screen in _PROMPTS:
        return _PROMPTS[view.screen](Page(context, view.language), view)
    if view.screen == "buying" and view.buyer:
        return _draw_for_buyer(context, view, view.buyer)
    if not view.is_of_question:
        return _OTHER_SCREENS[view.screen](ViewPage(context, view))
    return _ANSWER_SCREENS[view.screen](AnswerPage(context, view, context.answer(view)))


def _draw_for_buyer(context: Context, view: View, buyer: BuyerQuestion, *, chatting: bool = True) -> Screen:
    """Draw a buyer's reply. An aspect of one car with too few verdicts may still have members' answers."""
    screen = draw_buying(BuyerPage(context, view, buyer, chatting=chatting))
    if buyer.intent == "opinion" and buyer.aspects and screen.asked and screen.asked.status == "nothing":
        plain = View.ask(context.read_query(view), view.car, urgency=view.urgency, seen=view.seen, parent=view.parent)
        answer = context.answer(plain)
        if _is_well_founded(answer):
            return draw_answer(AnswerPage(context, plain, answer, chatting=chatting))
    return screen


def _is_well_founded(answer: Answer) -> bool:
    """Tell whether enough of the model's own threads, in the asker's language, answer this very question."""
    sources = {evidence.source for solution in answer.solutions for evidence in solution.elements}
    own = [source for source in sources if source.language == answer.query.language]
    return len(own) >= FEWEST_THREADS and answer.scope == "model"


def render_answer(context: Context, answer: Answer) -> str:
    """Write an answer's first screen as plain text, with the ids of its demands and the links of its quotes."""
    query = answer.query
    page = AnswerPage(context, View.ask(query), answer, chatting=False)
    if frame := read_frame(context.snapshot, query):
        view = View.ask(query, screen="buying", buyer=keep_frame(frame))
        reply = _draw_for_buyer(context, view, keep_frame(frame), chatting=False).reply
    else:
        reply = draw_answer(page).reply
    lines = [write_reply(lead_with_stop(context.wording, reply) if query.urgency == "stop" else reply)]
    chips = [chip for block in reply.blocks if isinstance(block, DemandList) for chip in block.chips]
    if chips:
        # An id holds the car and the terms. The rest of the context comes from the question.
        has_context = query.set_aside or query.denied or query.build != Build()
        command = ["carlore", "ask", "--demand", chips[0].id, *(["--", query.text] if has_context else [])]
        lines.append(page.say("open_demand", label=chips[0].label, command=clean_text(shlex.join(command))))
    links = dict.fromkeys(source.url for source in reply.list_citations() if source.url and not source.button)
    if links:
        lines.append("\n".join([page.say("sources"), *links]))
    return "\n\n".join(lines)
