"""Handing a conversation to a person and back: what the user, an agent and the clock can each do to a ticket.

All state is in the database, so any process can take any step. Every method blocks.
"""

import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, Engine

from actions.outbox import Asked
from actions.replies import Button, Notice, Paragraph, Reply, clean_text
from actions.wording import Wording
from bot.conversations import tickets
from bot.conversations.agents import count_online, list_agents
from bot.conversations.deliveries import queue_delivery
from bot.conversations.help_desk import queue_event, queue_messages
from bot.conversations.store import (
    ButtonRecord,
    Conversation,
    MessageRecord,
    NewMessage,
    RetryKey,
    insert_message,
    select_receipt,
    write_receipt,
    write_turn,
)
from bot.conversations.tickets import CLAIM_WITHIN, Ending, Ticket, find_lapse
from bot.conversations.transcript import Turn, make_turn, pack_reply, pack_said
from core.errors import CarloreError
from core.language import Language
from core.storage.tables import read_clock

MAX_REPLY_LENGTH = 3000  # characters: several screens of a chat
LEAVE = "leave"  # the target of the button that ends a handover

Hindrance = Literal["closed", "taken", "not_yours", "blank", "too_long"]


class TicketError(CarloreError):
    """An agent's step that the ticket does not allow, or no longer does."""

    def __init__(self, hindrance: Hindrance) -> None:
        super().__init__(f"The ticket was not changed: {hindrance.replace('_', ' ')}.")
        self.hindrance = hindrance


@dataclass(frozen=True, slots=True)
class Handover:
    """The tickets, and the words that tell a user how theirs stands."""

    database: Engine
    wording: Wording
    announces: bool = False  # whether a help desk is told of the tickets that this opens

    def ask_for_person(
        self,
        conversation: Conversation,
        said: str | None,
        asked: Asked | None,
        address: str | None,
        retry_key: RetryKey | None = None,
        warning: Reply | None = None,
    ) -> Turn:
        """Open a ticket, or say that nobody is online, after any `warning`."""
        language, staffed = conversation.language or "en", count_online(self.database) > 0
        with tickets.lock_open_ticket(self.database, conversation.id) as (connection, ticket):
            line = "waiting" if staffed or ticket else "nobody_online"
            event = self._pack_event(language, line, leavable=line == "waiting")
            records = write_turn(connection, conversation, [*pack_said(said, language), *_pack_warning(warning), event])
            write_receipt(connection, conversation.id, retry_key, records, "person")
            if ticket:
                queue_messages(connection, ticket, records)
            elif staffed:
                question, car = (asked.text, asked.car) if asked else ("", None)
                opened = tickets.insert_ticket(
                    connection, conversation.id, records[-1], question, car, address, announced=self.announces
                )
                queue_event(connection, opened, "ticket.opened", records[-1])
        state = ticket.open_state if ticket else "waiting" if staffed else None
        return make_turn(conversation, records, handover=state, request="person")

    def pass_on(
        self,
        conversation: Conversation,
        text: str,
        address: str | None,
        retry_key: RetryKey | None = None,
        warning: Reply | None = None,
    ) -> Turn | None:
        """Leave a user's message for the staff, or end the handover if it says so. Give None if none is open.

        A `warning` is the one thing that the bot says while an agent has the ticket.
        """
        with tickets.lock_open_ticket(self.database, conversation.id) as (connection, ticket):
            if ticket is None:
                return None
            if self._means_leaving(text, ticket):
                return self._leave(connection, conversation, ticket, text, retry_key)
            new = [*pack_said(text, ticket.language), *_pack_warning(warning)]
            if ticket.state == "waiting":
                new.append(self._pack_event(ticket.language, "still_waiting", leavable=True))
            records = [insert_message(connection, conversation.id, message) for message in new]
            write_receipt(connection, conversation.id, retry_key, records)
            queue_messages(connection, ticket, records)
            since = ticket.since if ticket.owed else read_clock()
            tickets.update_ticket(connection, ticket, owed=True, since=since, address=address)
        return make_turn(conversation, records, handover=ticket.open_state)

    def leave(self, conversation: Conversation, said: str | None, retry_key: RetryKey | None = None) -> Turn:
        """Take the user back to the bot, where they may be already."""
        with tickets.lock_open_ticket(self.database, conversation.id) as (connection, ticket):
            return self._leave(connection, conversation, ticket, said, retry_key)

    def word_refusal(self, language: Language, line: Literal["paused", "not_here"]) -> Reply:
        """Word why the bot does not do what was asked."""
        return Reply(language=language, blocks=(Notice(kind="refused", text=self._say(language, line)),))

    def claim(self, ticket_id: int, agent: str) -> None:
        """Give a waiting ticket to an agent. Of several who try at once, one gets it."""
        with self._lock(ticket_id) as (connection, ticket):
            if ticket.state == "waiting":
                self._move(connection, ticket, "claimed", "claimed", agent=agent)
            elif ticket.agent != agent:
                raise TicketError("taken")

    def reply(self, ticket_id: int, agent: str, text: str, key: str = "") -> None:
        """Send an agent's words to the user, who never sees the agent's name. The same key and words are sent once."""
        text = clean_text(text)
        if not text or len(text) > MAX_REPLY_LENGTH:
            raise TicketError("too_long" if text else "blank")
        retry_key = ("reply", ticket_id, agent, key, text) if key else None
        conversation_id = self._find_conversation(ticket_id)
        with tickets.lock_open_ticket(self.database, conversation_id) as (connection, found):
            # Before the ticket is checked, since a reply that was sent stays sent when its ticket closes.
            if select_receipt(connection, conversation_id, retry_key):
                return
            ticket = _check_ticket(found, ticket_id, agent)
            reply = Reply(language=ticket.language, blocks=(Paragraph(type="text", text=text),))
            record = _push(connection, ticket, pack_reply(reply, {}, "agent", agent=agent))
            write_receipt(connection, conversation_id, retry_key, [record])
            queue_messages(connection, ticket, [record])
            tickets.update_ticket(connection, ticket, owed=False, since=read_clock())

    def release(self, ticket_id: int, agent: str) -> None:
        """Put an agent's ticket back in the queue for a colleague."""
        with self._lock(ticket_id, agent) as (connection, ticket):
            self._move(connection, ticket, "waiting", "requeued", agent=None)

    def hand_back(self, ticket_id: int, agent: str) -> None:
        """Close an agent's ticket, so that the bot answers again."""
        with self._lock(ticket_id, agent) as (connection, ticket):
            self._end(connection, ticket, "returned")

    def settle_lapsed(self) -> None:
        """Queue again or close each ticket whose time is up or whose agent is gone, and tell its user."""
        found = tickets.list_open_tickets(self.database)
        online = {account.name for account in list_agents(self.database) if account.online} if found else set()
        for seen in found:
            if (state := find_lapse(seen, online, read_clock())) is None:
                continue
            with tickets.lock_open_ticket(self.database, seen.conversation_id) as (connection, ticket):
                if ticket != seen:
                    continue
                if state == "waiting":
                    self._move(connection, seen, state, "requeued", agent=None)
                else:
                    self._end(connection, seen, state)

    @contextmanager
    def _lock(self, ticket_id: int, holder: str | None = None) -> Iterator[tuple[Connection, Ticket]]:
        with tickets.lock_open_ticket(self.database, self._find_conversation(ticket_id)) as (connection, ticket):
            yield connection, _check_ticket(ticket, ticket_id, holder)

    def _find_conversation(self, ticket_id: int) -> str:
        if (ticket := tickets.find_ticket(self.database, ticket_id)) is None:
            raise TicketError("closed")
        return ticket.conversation_id

    def _move(self, connection: Connection, ticket: Ticket, state: tickets.OpenState, line: str, **more: Any) -> None:
        _push(connection, ticket, self._pack_event(ticket.language, line, leavable=True))
        tickets.update_ticket(connection, ticket, state=state, owed=True, since=read_clock(), **more)

    def _end(self, connection: Connection, ticket: Ticket, ending: Ending) -> None:
        _close(connection, ticket, ending, _push(connection, ticket, self._pack_event(ticket.language, ending)))

    def _leave(
        self,
        connection: Connection,
        conversation: Conversation,
        ticket: Ticket | None,
        said: str | None,
        retry_key: RetryKey | None,
    ) -> Turn:
        language = conversation.language or "en"
        new = [*pack_said(said, language), self._pack_event(language, "cancelled")]
        records = [insert_message(connection, conversation.id, message) for message in new]
        write_receipt(connection, conversation.id, retry_key, records, "bot")
        if ticket:
            queue_messages(connection, ticket, records)
            _close(connection, ticket, "cancelled", records[-1])
        return make_turn(conversation, records, request="bot")

    def _means_leaving(self, text: str, ticket: Ticket) -> bool:
        waiting = ticket.state == "waiting"
        names = ["leave", "leave_phrases", *(["leave_queue_phrases"] if waiting else [])]
        phrases = [each for lines in self.wording.lines.values() for name in names for each in lines[name].split("|")]
        # In the queue, each of the bot's lines has the one button.
        return _fold(text) in {*map(_fold, phrases), *(["1"] if waiting else [])}

    def _pack_event(self, language: Language, line: str, *, leavable: bool = False) -> NewMessage:
        text, title = self._say(language, line), self._say(language, "leave")
        buttons = [Button(id=secrets.token_hex(8), title=title, number=1, role="back")] if leavable else []
        reply = Reply(language=language, blocks=(Paragraph(type="text", text=text),), buttons=tuple(buttons))
        records = [ButtonRecord(each.id, each.number, each.title, LEAVE) for each in buttons]
        return NewMessage("bot", text, reply.model_dump(mode="json") | {"about_handover": True}, records)

    def _say(self, language: Language, line: str) -> str:
        minutes = round(CLAIM_WITHIN.total_seconds() / 60)
        return self.wording.say(language, line, minutes=minutes, phrase=self.wording.say(language, "leave"))


def _check_ticket(ticket: Ticket | None, ticket_id: int, holder: str | None) -> Ticket:
    """Give a conversation's open ticket, if it is the one meant and, where that matters, the agent's own."""
    if ticket is None or ticket.id != ticket_id:
        raise TicketError("closed")
    if holder is not None and ticket.agent != holder:
        raise TicketError("not_yours")
    return ticket


def _pack_warning(warning: Reply | None) -> list[NewMessage]:
    return [pack_reply(warning, {})] if warning else []


def _push(connection: Connection, ticket: Ticket, message: NewMessage) -> MessageRecord:
    """Store a message that answers no turn, and have it sent if the user's channel does not fetch."""
    record = insert_message(connection, ticket.conversation_id, message)
    if ticket.address:
        queue_delivery(connection, ticket.channel, ticket.address, record)
    return record


def _close(connection: Connection, ticket: Ticket, ending: Ending, last: MessageRecord) -> None:
    tickets.update_ticket(
        connection, ticket, state=ending, last_message_id=last.id, since=last.created_at, owed=False, address=None
    )
    queue_event(connection, ticket, "ticket.closed", last)


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip(" .!。“”\"'")
