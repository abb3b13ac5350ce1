"""Hiding a quote and pinning an answer, and the page that lists and undoes both."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Query, Response

from actions.replies import clean_text
from bot.console import Entry, Visit, Visiting
from bot.console.pages.lookup.search import Search, Searching
from bot.console.visit import link
from core.engine import list_pin_needs, make_pin, name_need, recall_quote
from core.errors import CarloreError
from core.language import Language
from core.storage import curation
from core.threads import ThreadKey

ROWS_A_PAGE = 50

router = APIRouter()
navigation = (Entry("/curation", "title", order=90, icon="pin"),)

Id = Annotated[str, Form(pattern=r"^[0-9a-f]{1,32}$")]
Name = Annotated[str, Form(pattern=r"^[^\x00]*$")]
Text = Annotated[str, Form()]


@dataclass(frozen=True, slots=True)
class HiddenRow:
    """A hidden quote with what is still stored of it. Its `title` and `text` are None once they are gone."""

    hidden: curation.HiddenQuote
    title: str | None
    text: str | None


@router.get("/curation")
def show_curation(visit: Visiting, tab: str = "", page: Annotated[int, Query(ge=1)] = 1) -> Response:
    """List the pinned answers or the hidden quotes, newest first."""
    pins, hidden = curation.read_curation(visit.database).pins, curation.list_hidden_quotes(visit.database)
    pages = max(len(hidden if tab == "hidden" else pins) - 1, 0) // ROWS_A_PAGE + 1
    page, lexicon = min(page, pages), visit.snapshot.lexicon
    part = slice((page - 1) * ROWS_A_PAGE, page * ROWS_A_PAGE)
    return visit.render(
        "curation.html",
        tab=tab,
        page=page,
        pages=pages,
        counts=(len(pins), len(hidden)),
        pins=[(pin, [name_need(need, lexicon, visit.language) for need in sorted(pin.needs)]) for pin in pins[part]],
        hidden=_read_hidden(visit, hidden[part]) if tab == "hidden" else [],
    )


@router.post("/curation/hide")
def hide(visit: Visiting, search: Searching, quote: Id, source: Name, thread: Name, back: Text = "") -> Response:
    """Hide every quote of a post: its sentence may stand under several solutions, and in a how-to's passage."""
    key = ThreadKey(source, thread)
    if not (quoted := recall_quote(visit.snapshot, key, quote)):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    curation.hide_quote(visit.database, quoted.id, key, visit.agent)
    return visit.redirect(_link_back(search) or back or link("/curation", tab="hidden"), "was_hidden")


@router.post("/curation/restore")
def restore(visit: Visiting, quote: Id, back: Text = "") -> Response:
    """Let a hidden post be quoted again."""
    curation.restore_quote(visit.database, quote)
    return visit.redirect(back or link("/curation", tab="hidden"), "was_restored")


@router.post("/curation/pin")
def pin(
    visit: Visiting,
    search: Searching,
    question: Text,
    text: Text = "",
    need: Annotated[tuple[str, ...], Form()] = (),
    car: Text = "",
    language: Annotated[Language | None, Form()] = None,
) -> Response:
    """Pin an answer for the questions that hold some of this one's terms, on a model, a brand or every car."""
    parser = visit.snapshot.parser
    query, lexicon = parser.parse(clean_text(question), language), parser.reader.lexicon
    if car and not visit.snapshot.find_car(car):
        raise CarloreError(visit.say("unknown_car", name=car[:60]))
    if list_pin_needs(query, lexicon).isdisjoint(need) or not clean_text(text):
        raise CarloreError(visit.say("pin_incomplete"))
    pinned = make_pin(query, parser.reader, need, car or None, clean_text(text), visit.agent)
    curation.add_pin(visit.database, pinned)
    return visit.redirect(_link_back(search) or link("/curation"), "was_pinned")


@router.post("/curation/unpin")
def unpin(visit: Visiting, search: Searching, pin: Id, back: Text = "") -> Response:
    """Take a pinned answer down."""
    curation.remove_pin(visit.database, pin)
    return visit.redirect(_link_back(search) or back or link("/curation"), "was_unpinned")


def _link_back(search: Search) -> str | None:
    """Give the lookup that a form came from. It travels in the address, as a long one would overfill the body."""
    return search.link() if search != Search() else None


def _read_hidden(visit: Visit, hidden: list[curation.HiddenQuote]) -> list[HiddenRow]:
    rows = []
    for each in hidden:
        thread = visit.snapshot.read_thread(each.thread, numbers=())
        quoted = recall_quote(visit.snapshot, each.thread, each.id) if thread else None
        text = (" … ".join(quoted.sentences) or quoted.post.body) if quoted else None
        rows.append(HiddenRow(each, thread.title if thread else None, text))
    return rows
