"""The queue of users who asked for a person, and the chat with one of them."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from http import HTTPStatus
from pathlib import Path as FilePath
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Path, Response

from actions.replies import SolutionCard
from actions.wording import Wording, load_wording
from bot.console import Entry, Visit, Visiting
from bot.console.pages.lookup.asking import SearchError, look_up, write_reply
from bot.console.pages.lookup.search import Search
from bot.console.visit import link
from bot.conversations import Message, tickets
from bot.conversations.deliveries import Progress, read_progress
from bot.conversations.handover import MAX_REPLY_LENGTH, Handover, TicketError
from bot.conversations.store import ConversationStore
from bot.conversations.tickets import CLAIM_WITHIN, Ticket
from bot.conversations.transcript import unpack_message
from core.query import MAX_QUESTION_LENGTH
from core.storage.tables import read_clock

CLOSED_SHOWN = 30
MESSAGES_SHOWN = 200
SOLUTIONS_SHOWN = 12
MESSAGES_READ = 10  # the last of the user's since the ticket opened, each of which is embedded while the agent waits

TicketId = Annotated[int, Path(ge=1, lt=2**31)]  # the database's integer


@dataclass(frozen=True, slots=True)
class Line:
    """A message of the transcript, with who on the staff wrote it and whether it is known to have arrived."""

    message: Message
    agent: str | None
    progress: Progress | None


def count_calling(visit: Visit) -> int:
    """Count the tickets that wait for anyone, or for this agent's reply."""
    found = tickets.list_open_tickets(visit.database)
    return sum(ticket.owed and ticket.agent in (None, visit.agent) for ticket in found)


router = APIRouter(prefix="/tickets")
navigation = (Entry("/tickets", "title", order=10, icon="ticket", badge=count_calling),)


@router.get("")
def show_queue(visit: Visiting) -> Response:
    """List the agent's own tickets, the waiting ones, the colleagues', and those that closed last."""
    found = tickets.list_open_tickets(visit.database)
    groups = {
        "mine": [ticket for ticket in found if ticket.agent == visit.agent],
        "queue": [ticket for ticket in found if ticket.agent is None],
        "theirs": [ticket for ticket in found if ticket.agent not in (None, visit.agent)],
        "closed_lately": tickets.list_closed_tickets(visit.database, CLOSED_SHOWN),
    }
    minutes = round(CLAIM_WITHIN.total_seconds() / 60)
    cars = visit.snapshot.parser.cars
    return visit.render("tickets.html", groups=groups, now=read_clock(), minutes=minutes, cars=cars)


@router.get("/{ticket_id}")
def show_ticket(visit: Visiting, ticket_id: TicketId) -> Response:
    """Show a ticket's chat, with what the bot has said."""
    return _render_ticket(visit, ticket_id)


@router.get("/{ticket_id}/lookup")
def open_lookup(visit: Visiting, ticket_id: TicketId) -> Response:
    """Look up what the user is asking by now."""
    return visit.redirect(_make_search(visit, _find_ticket(visit, ticket_id)).link())


@router.get("/{ticket_id}/suggestion")
def suggest_reply(visit: Visiting, ticket_id: TicketId) -> dict[str, str]:
    """Give the `text` of Look up's ready reply, less the solutions that would overfill a message, or a `problem`."""
    search, looking = _make_search(visit, _find_ticket(visit, ticket_id)), replace(visit, page="lookup")
    try:
        lookup = look_up(looking, search)
    except SearchError as error:
        return {"problem": str(error)}
    if lookup and lookup.buying and not lookup.answer.pinned:
        return {"problem": visit.say("suggest_buying")}
    if not (ready := write_reply(looking, lookup) if lookup else None):
        return {"problem": visit.say("suggest_nothing")}
    while len(ready.text) > MAX_REPLY_LENGTH and len(ready.chosen) > 1:
        ready = replace(ready, chosen=ready.chosen[:-1])
    return {"text": ready.text}


@router.post("/{ticket_id}/claim")
def claim(visit: Visiting, ticket_id: TicketId) -> Response:
    """Take a waiting ticket."""
    return _take_step(visit, ticket_id, Handover.claim) or visit.redirect(link(f"/tickets/{ticket_id}"))


@router.post("/{ticket_id}/reply")
def reply(
    visit: Visiting, ticket_id: TicketId, text: Annotated[str, Form()] = "", key: Annotated[str, Form()] = ""
) -> Response:
    """Write to the user. A form that is submitted again with its `key` and text sends nothing more."""
    refusal = _take_step(visit, ticket_id, lambda handover, *whose: handover.reply(*whose, text, key), draft=text)
    return refusal or visit.redirect(link(f"/tickets/{ticket_id}"))


@router.post("/{ticket_id}/release")
def release(visit: Visiting, ticket_id: TicketId) -> Response:
    """Put a ticket back in the queue."""
    return _take_step(visit, ticket_id, Handover.release) or visit.redirect(link("/tickets"), "released")


@router.post("/{ticket_id}/hand-back")
def hand_back(visit: Visiting, ticket_id: TicketId) -> Response:
    """Close a ticket."""
    return _take_step(visit, ticket_id, Handover.hand_back) or visit.redirect(link("/tickets"), "handed_back")


def _find_ticket(visit: Visit, ticket_id: int) -> Ticket:
    if (ticket := tickets.find_ticket(visit.database, ticket_id)) is None:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return ticket


def _make_search(visit: Visit, ticket: Ticket) -> Search:
    """Join a ticket's question to the details that the user has written since. A problem on another car starts anew."""
    messages = (line.message for line in _read_transcript(visit, ticket))
    since = [each.text for each in messages if each.sender == "user" and each.id > ticket.message_id]
    texts, car = [ticket.question] if ticket.question else [], ticket.car or ""
    for said in map(visit.snapshot.parse, since[-MESSAGES_READ:]):
        named = said.cars[0].key if said.cars else ""
        if named and car and named != car and said.topic:
            texts = []
        if named or said.has_terms or said.urgency:
            texts, car = [*texts, said.text], named or car
    return Search("\n".join(texts)[-MAX_QUESTION_LENGTH:], car)


def _take_step(
    visit: Visit, ticket_id: int, step: Callable[[Handover, int, str], None], draft: str = ""
) -> Response | None:
    """Change a ticket, or give the page that says why not."""
    try:
        step(Handover(visit.database, _load_wording(visit.engine.settings.home)), ticket_id, visit.agent)
    except TicketError as error:
        status = HTTPStatus.UNPROCESSABLE_ENTITY if error.hindrance in ("blank", "too_long") else HTTPStatus.CONFLICT
        problem = visit.say(f"refused_{error.hindrance}", count=MAX_REPLY_LENGTH)
        return _render_ticket(visit, ticket_id, status, problem, draft)
    return None


def _render_ticket(
    visit: Visit, ticket_id: int, status: int = HTTPStatus.OK, problem: str = "", draft: str = ""
) -> Response:
    ticket = _find_ticket(visit, ticket_id)
    lines = _read_transcript(visit, ticket)
    return visit.render(
        "ticket.html",
        status=status,
        ticket=ticket,
        is_mine=ticket.state == "claimed" and ticket.agent == visit.agent,
        car=visit.snapshot.find_car(ticket.car) if ticket.car else None,
        lines=lines,
        solutions=_list_solutions(lines),
        problem=problem,
        draft=draft,
        retry_key=secrets.token_hex(16),
    )


def _read_transcript(visit: Visit, ticket: Ticket) -> list[Line]:
    """Read the chat up to the ticket's end. What the user asked the bot after that is none of the staff's business."""
    store, progress = ConversationStore(visit.database), read_progress(visit.database, ticket.conversation_id)
    records = store.list_last_messages(ticket.conversation_id, ticket.last_message_id, MESSAGES_SHOWN)
    return [Line(unpack_message(each), each.content.get("agent"), progress.get(each.id)) for each in records]


def _list_solutions(lines: Sequence[Line]) -> list[SolutionCard]:
    """List the solutions that the user has seen, those of the last answer first."""
    cards: dict[str, SolutionCard] = {}
    for block in (block for line in reversed(lines) for block in line.message.blocks):
        if isinstance(block, SolutionCard):
            cards.setdefault(block.label, block)
    return list(cards.values())[:SOLUTIONS_SHOWN]


@cache
def _load_wording(home: FilePath) -> Wording:
    return load_wording(home, "handover")
