"""The bot's replies to new topics of a Discourse forum: drafts to approve, and what became of earlier ones."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Query, Response

from bot.channels.discourse import Replier
from bot.console import Entry, Visit, Visiting
from bot.console.visit import link
from bot.conversations.forum_replies import State
from core.threads import ThreadKey

DRAFTS_A_PAGE, ROWS_A_PAGE = 5, 50  # each draft is answered anew while the agent waits
WAITING: tuple[State, ...] = ("draft",)
SETTLED: tuple[State, ...] = ("posted", "queued", "unsure", "discarded", "lapsed")

Topic = Annotated[str, Form(pattern=r"^[0-9]{1,19}$")]


def _is_on(visit: Visit) -> bool:
    return visit.site.replier is not None


def _get_replier(visit: Visit) -> Replier:
    if visit.site.replier is None:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return visit.site.replier


def _count_drafts(visit: Visit) -> int:
    return _get_replier(visit).ledger.count(WAITING)


router = APIRouter()
navigation = (Entry("/replies", "title", order=20, icon="chat", badge=_count_drafts, shown=_is_on),)


@router.get("/replies")
def show_replies(visit: Visiting, tab: str = "", page: Annotated[int, Query(ge=1)] = 1) -> Response:
    """List the drafts or the settled replies, newest first."""
    replier = _get_replier(visit)
    ledger, writer = replier.ledger, replier.make_writer()
    states, size = (SETTLED, ROWS_A_PAGE) if tab == "settled" else (WAITING, DRAFTS_A_PAGE)
    pages = max(ledger.count(states) - 1, 0) // size + 1
    entries = ledger.list_entries(states, size, (min(page, pages) - 1) * size)
    drafts = {entry.topic_id: writer.write(entry.topic_id) for entry in entries if entry.state == "draft"}
    if lapsed := [topic_id for topic_id, draft in drafts.items() if not draft]:
        for topic_id in lapsed:
            ledger.move(topic_id, "draft", "lapsed")
        return show_replies(visit, tab, page)
    threads = visit.snapshot.read_threads((ThreadKey(ledger.source, entry.topic_id) for entry in entries), ())
    return visit.render(
        "replies.html",
        tab=tab,
        page=min(page, pages),
        pages=pages,
        counts=(ledger.count(WAITING), ledger.count(SETTLED)),
        entries=entries,
        drafts=drafts,
        threads={key.id: thread for key, thread in threads.items()},
    )


@router.post("/replies/approve")
def approve(visit: Visiting, topic: Topic, digest: Annotated[str, Form()]) -> Response:
    """Post a draft on the forum."""
    return visit.redirect(link("/replies"), f"was_{_get_replier(visit).approve(topic, digest, visit.agent)}")


@router.post("/replies/discard")
def discard(visit: Visiting, topic: Topic) -> Response:
    """Leave a topic without the bot's reply, for good."""
    is_first = _get_replier(visit).ledger.move(topic, "draft", "discarded", visit.agent)
    return visit.redirect(link("/replies"), "was_discarded" if is_first else "was_taken")
