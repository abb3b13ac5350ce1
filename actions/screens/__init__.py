"""Draws a view as a reply. Nothing here needs Rasa."""

import shlex
from dataclasses import replace
from typing import TYPE_CHECKING

from actions.desk import Desk, make_desk
from actions.plain_text import write_reply
from actions.replies import DemandList, clean_text
from actions.screens.answer import draw_answer, draw_demands
from actions.screens.page import AnswerPage, Page, Screen, ask_again
from actions.screens.prompts import add_examples, draw_car_prompt, draw_symptom_prompt, draw_welcome, list_examples
from actions.screens.requests import draw_request
from actions.screens.solution import draw_prices, draw_solution
from actions.screens.thread import draw_thread
from actions.views import View
from core.answers import Answer
from core.parsing.query import Build
from core.settings import Settings

if TYPE_CHECKING:
    from core.engine import Engine

__all__ = ["Page", "Screen", "add_examples", "ask_again", "draw_view", "list_examples", "render_answer"]

_PROMPTS = {"welcome": draw_welcome, "ask_symptom": draw_symptom_prompt, "ask_car": draw_car_prompt}
_ANSWER_SCREENS = {
    "answer": draw_answer,
    "demands": draw_demands,
    "solution": draw_solution,
    "prices": draw_prices,
    "thread": draw_thread,
}


def draw_view(desk: Desk, view: View) -> Screen:
    """Draw a view from what the forum holds now, or say that it has expired."""
    if view.request:
        return draw_request(Page(desk, view.language), view, draw_view(desk, replace(view, request=None)))
    if view.car and desk.engine.find_car(view.car) is None:
        return Page(desk, view.language).expire()
    if view.screen in _PROMPTS:
        return _PROMPTS[view.screen](Page(desk, view.language), view)
    return _ANSWER_SCREENS[view.screen](AnswerPage(desk, view, ask_again(desk, view)))


def render_answer(answer: Answer, engine: "Engine", settings: Settings) -> str:
    """Write an answer's first screen as plain text, with the ids of its demands and the links of its quotes."""
    query = answer.query
    page = AnswerPage(make_desk(engine, settings), View("answer", query.language, query.text), answer, chatting=False)
    reply = draw_answer(page).reply
    lines = [write_reply(reply)]
    chips = [chip for block in reply.blocks if isinstance(block, DemandList) for chip in block.chips]
    if chips:
        # An id holds the car and the terms. The rest of the context comes from the question.
        has_context = query.tried or query.denied or query.build != Build()
        command = ["carlore", "ask", "--demand", chips[0].id, *(["--", query.text] if has_context else [])]
        lines.append(page.say("open_demand", label=chips[0].label, command=clean_text(shlex.join(command))))
    links = dict.fromkeys(source.url for source in reply.list_citations() if source.url and not source.button)
    if links:
        lines.append("\n".join([page.say("sources"), *links]))
    return "\n\n".join(lines)
