"""Look up: a customer's words in, and on one screen all that the forum has on them.

The routes import what needs the engine when they run, so that the gateway answers while that loads.
"""

from http import HTTPStatus

from fastapi import APIRouter, HTTPException, Response

from bot.console import Entry, Visiting
from bot.console.pages.lookup.search import Searching
from core.threads import DEFAULT_SOURCE, ThreadKey

router = APIRouter()
navigation = (Entry("/lookup", "title", order=0, icon="search"),)


@router.get("/lookup")
def show_lookup(
    visit: Visiting, search: Searching, source: str = DEFAULT_SOURCE, thread: str = "", quote: str = ""
) -> Response:
    """Show all that the forum has on a customer's words, with one of its threads beside it if that is open."""
    from bot.console.pages.lookup.screen import show_screen

    return show_screen(visit, search, ThreadKey(source, thread), quote)


@router.get("/lookup.csv")
def export_lookup(visit: Visiting, search: Searching) -> Response:
    """Give a lookup's results as a file."""
    from bot.console.pages.lookup.asking import look_up
    from bot.console.pages.lookup.export import write_csv

    lookup, headers = look_up(visit, search), {"Content-Disposition": 'attachment; filename="carlore-lookup.csv"'}
    return Response(write_csv(visit, lookup.answer if lookup else None), headers=headers, media_type="text/csv")


@router.get("/thread")
def read_thread(visit: Visiting, thread: str, source: str = DEFAULT_SOURCE, quote: str = "", page: int = 0) -> Response:
    """Show a stored thread on a page of its own."""
    from bot.console.pages.lookup.thread import show_thread

    if not (shown := show_thread(visit, ThreadKey(source, thread), quote, page)):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return visit.render("thread.html", thread=shown)
