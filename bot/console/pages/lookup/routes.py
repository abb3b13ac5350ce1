"""The lookup screen, its export, and a thread on a page of its own."""

from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, HTTPException, Response

from bot.console import Visit, Visiting
from bot.console.pages.lookup.chips import list_chips
from bot.console.pages.lookup.drawing import draw_graph
from bot.console.pages.lookup.export import write_csv
from bot.console.pages.lookup.reply import choose_quote, list_caveats, write_reply
from bot.console.pages.lookup.search import Lookup, SearchError, Searching, leave_demand, look_up
from bot.console.pages.lookup.thread import show_thread
from core.answering.element_graph import graph_elements
from core.answering.pins import MAX_PIN_LENGTH, list_pin_needs, name_need
from core.buyers import read_frame
from core.members import find_experts
from core.related import find_related, find_separating_question
from core.threads import DEFAULT_SOURCE, ThreadKey

router = APIRouter()


@router.get("/lookup")
def show_lookup(
    visit: Visiting, search: Searching, source: str = DEFAULT_SOURCE, thread: str = "", quote: str = ""
) -> Response:
    """Show all that the forum has on a customer's words, with one of its threads beside it if that is open."""
    try:
        lookup = look_up(visit, search)
    except SearchError as error:
        return visit.render("lookup.html", status=HTTPStatus.BAD_REQUEST, search=search, lookup=None, problem=error)
    if lookup is None:
        examples = visit.engine.suggest_questions(visit.language)
        return visit.render("lookup.html", search=search, lookup=None, problem=None, examples=examples)
    opened = show_thread(visit, ThreadKey(source, thread), quote) if thread else None
    return visit.render(
        "lookup.html", search=search, lookup=lookup, problem=None, thread=opened, **_gather(visit, lookup)
    )


@router.get("/lookup.csv")
def export_lookup(visit: Visiting, search: Searching) -> Response:
    """Give a lookup's results as a file."""
    lookup, headers = look_up(visit, search), {"Content-Disposition": 'attachment; filename="carlore-lookup.csv"'}
    return Response(write_csv(visit, lookup.answer if lookup else None), headers=headers, media_type="text/csv")


@router.get("/thread")
def read_thread(visit: Visiting, thread: str, source: str = DEFAULT_SOURCE, quote: str = "", page: int = 0) -> Response:
    """Show a stored thread."""
    if not (shown := show_thread(visit, ThreadKey(source, thread), quote, page)):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return visit.render("thread.html", thread=shown)


def _gather(visit: Visit, lookup: Lookup) -> dict[str, Any]:
    """Gather what the screen shows around an answer."""
    knowledge, answer, query = visit.engine.knowledge, lookup.answer, lookup.answer.query
    lexicon = knowledge.parser.reader.lexicon
    graph = graph_elements(knowledge, answer) if lookup.search.tab == "graph" else None
    return {
        "answer": answer,
        "chips": list_chips(lookup, knowledge.parser),
        "growing": leave_demand(lookup),
        "caveats": list_caveats(visit, answer, visit.language),
        "leads": [choose_quote(solution, answer) for solution in answer.solutions],
        "reply": write_reply(visit, lookup),
        "drawing": graph and draw_graph(graph, [solution.label for solution in answer.solutions]),
        "separating": find_separating_question(knowledge, answer),
        "related": find_related(knowledge, answer),
        "experts": [expert for expert in find_experts(knowledge, query) if expert.answered],
        "buying": read_frame(knowledge, query),
        "needs": {need: name_need(need, lexicon, query.language) for need in sorted(list_pin_needs(query, lexicon))},
        "max_pin_length": MAX_PIN_LENGTH,
    }
