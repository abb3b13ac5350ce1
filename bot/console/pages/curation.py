"""Hiding a quote and pinning an answer, and the page that lists and undoes both."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Response

from actions.replies import clean_text
from bot.console import Entry, Visit, Visiting
from bot.console.pages.lookup.search import Search, Searching
from bot.console.visit import link
from core.answers import Pin
from core.engine import focus_query, list_pin_needs, make_pin, name_need, recall_quote
from core.errors import CarloreError
from core.language import Language
from core.query import MAX_QUESTION_LENGTH
from core.storage import curation
from core.threads import ThreadKey

ROWS_A_PAGE = 50
MOST_TRIALS = 20  # questions at a time, each of which is embedded while the agent waits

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


@dataclass(frozen=True, slots=True)
class Draft:
    """What the pin dialog says of the questions that a pin is for."""

    question: Text
    need: Annotated[tuple[str, ...], Form()] = ()
    car: Text = ""
    language: Annotated[Language | None, Form()] = None

    def make_pin(self, visit: Visit, text: str) -> Pin:
        """Make the pin, or say in the agent's language what is wrong with it."""
        parser = visit.snapshot.parser
        query = parser.parse(clean_text(self.question), self.language)
        if self.car and not visit.snapshot.find_car(self.car):
            raise CarloreError(visit.say("unknown_car", name=self.car[:60]))
        if list_pin_needs(query, parser.reader.lexicon).isdisjoint(self.need) or not text:
            raise CarloreError(visit.say("pin_incomplete"))
        return make_pin(query, parser.reader, self.need, self.car or None, text, visit.agent)


Drafting = Annotated[Draft, Depends()]


@router.post("/curation/pin")
def pin(visit: Visiting, search: Searching, draft: Drafting, text: Text = "") -> Response:
    """Pin an answer for the questions that mean the same as this one, on a model, a brand or every car."""
    curation.add_pin(visit.database, draft.make_pin(visit, clean_text(text)))
    return visit.redirect(_link_back(search) or link("/curation"), "was_pinned")


@router.post("/curation/try")
def try_pin(visit: Visiting, draft: Drafting, trials: Text = "") -> list[dict[str, str | bool]]:
    """Tell for each line whether it would get a pin that is not saved. One that names no car is on the pin's."""
    snapshot, drafted = visit.snapshot, draft.make_pin(visit, "…")
    lines = [line[:MAX_QUESTION_LENGTH] for line in map(str.strip, clean_text(trials).splitlines()) if line]
    queries = map(snapshot.parser.parse, lines[:MOST_TRIALS])
    verdicts = snapshot.try_pin(drafted, (q if q.cars else focus_query(snapshot, q, drafted.car) for q in queries))
    notes = [visit.say(f"trial_{verdict}") for verdict in verdicts]
    notes += [visit.say("trial_skipped", limit=MOST_TRIALS)] * len(lines[MOST_TRIALS : MOST_TRIALS + 1])
    return [
        {"question": line, "matches": verdict == "match", "note": note}
        for line, note, verdict in zip(lines, notes, (*verdicts, None), strict=False)
    ]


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
        text = None
        if thread and quoted:
            title = "" if quoted.post.number else thread.title  # Buyers quotes it, and many a thread has no other words
            text = " … ".join(filter(None, (title, *(quoted.sentences or (quoted.post.body,)))))
        rows.append(HiddenRow(each, thread.title if thread else None, text))
    return rows
