"""Look up: a customer's words in, and on one screen all that the forum has on them."""

import secrets
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, HTTPException, Response

from bot.console import Entry, Visit, Visiting
from bot.console.pages.lookup.asking import (
    Lookup,
    SearchError,
    leave_demand,
    list_chips,
    look_up,
    rate_search,
    write_reply,
)
from bot.console.pages.lookup.drawing import draw_graph
from bot.console.pages.lookup.export import send_lookup
from bot.console.pages.lookup.labels import grade_confidence, list_caveats, word_cars, word_tone
from bot.console.pages.lookup.search import Searching
from bot.console.pages.lookup.thread import show_thread
from bot.console.visit import link
from bot.conversations.feedback import count_fixes
from core.answers import Answer
from core.engine import MAX_PIN_LENGTH, MOST_A_SOLUTION, graph_elements, name_need, suggest_pin_needs
from core.insights.buyers import read_frame
from core.insights.members import find_experts
from core.insights.related import find_related, find_separating_question
from core.query import MAX_QUESTION_LENGTH
from core.threads import DEFAULT_SOURCE, ThreadKey

CASE_BYTES = 4  # only the cases of one browser tab need to differ

router = APIRouter()
navigation = (Entry("/lookup", "title", order=0, icon="search"),)


@router.get("/lookup")
def show_lookup(
    visit: Visiting, search: Searching, source: str = DEFAULT_SOURCE, thread: str = "", quote: str = ""
) -> Response:
    """Show all that the forum has on a customer's words, with one of its threads beside it if that is open."""
    search = replace(search, case=search.case or secrets.token_hex(CASE_BYTES))
    render = partial(
        visit.render,
        "lookup.html",
        search=search,
        max_length=MAX_QUESTION_LENGTH,
        lookup=None,
        problem="",
        urgency=None,
    )
    try:
        lookup = look_up(visit, search)
    except SearchError as error:
        return render(status=HTTPStatus.BAD_REQUEST, problem=str(error), urgency=rate_search(visit, search))
    if lookup is None:
        return render(examples=visit.snapshot.suggest_questions(visit.language))
    if lookup.buying and not lookup.answer.pinned:
        return visit.redirect(link("/buyers", q=search.q, sent="lookup"))
    opened = show_thread(visit, ThreadKey(source, thread), quote) if thread else None
    return render(lookup=lookup, urgency=lookup.urgency, thread=opened, **_gather(visit, lookup))


def _list_reported(visit: Visit, answer: Answer) -> list[tuple[str, int]]:
    """Label and count what users have told the bot fixed this problem. No forum count includes them."""
    query, terms = answer.query, visit.snapshot.lexicon.terms
    if not query.topic:
        return []
    labels = {each.key: each.label for each in (*answer.leads, *answer.solutions)}
    counts = count_fixes(visit.database, query.topic.key, next(iter(query.candidates), None))
    return [
        (labels.get(key) or terms[key].name.say(query.language), count)
        for key, count in counts
        if key in labels or key in terms
    ]


def _gather(visit: Visit, lookup: Lookup) -> dict[str, Any]:
    """Gather what the screen shows around an answer."""
    snapshot, answer, query = visit.snapshot, lookup.answer, lookup.answer.query
    lexicon = snapshot.lexicon
    graph = graph_elements(snapshot, answer) if lookup.search.tab == "graph" else None
    return {
        "answer": answer,
        "chips": list_chips(lookup, snapshot.parser.reader),
        "sureness": grade_confidence(answer),
        "thread_cars": word_cars(visit, answer),
        "word_tone": partial(word_tone, visit),
        "growing": leave_demand(lookup),
        "caveats": list_caveats(visit, lookup),
        "reply": write_reply(visit, lookup),
        "drawing": graph and draw_graph(graph, [solution.label for solution in answer.solutions]),
        "most_dots": MOST_A_SOLUTION,
        "separating": find_separating_question(snapshot, answer),
        "related": find_related(snapshot, answer),
        "experts": [expert for expert in find_experts(snapshot, query) if expert.answered],
        "buying": read_frame(snapshot, query),
        "needs": [
            (need, name_need(need, lexicon, query.language), ticked)
            for need, ticked in suggest_pin_needs(query, snapshot.parser.reader).items()
        ],
        "reported": _list_reported(visit, answer),
        "max_pin_length": MAX_PIN_LENGTH,
    }


@router.get("/lookup.csv")
def export_lookup(visit: Visiting, search: Searching) -> Response:
    """Give a lookup's results as a file."""
    return send_lookup(visit, look_up(visit, search))


@router.get("/thread")
def read_thread(visit: Visiting, thread: str, source: str = DEFAULT_SOURCE, quote: str = "", page: int = 0) -> Response:
    """Show a stored thread on a page of its own."""
    if not (shown := show_thread(visit, ThreadKey(source, thread), quote, page)):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return visit.render("thread.html", thread=shown)
