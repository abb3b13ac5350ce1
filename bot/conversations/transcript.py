"""The messages that a channel gets, and what a turn reads from the database before it and writes after it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Literal

from actions.outbox import Asked, Outgoing
from actions.plain_text import write_reply
from actions.replies import Frozen, Notice, Reply, Slots
from actions.views import Request, View, dump_view
from bot.conversations import feedback
from bot.conversations.store import (
    ButtonRecord,
    Conversation,
    ConversationStore,
    MessageRecord,
    NewMessage,
    RetryKey,
    Sender,
    select_receipt,
    write_receipt,
    write_turn,
)
from bot.conversations.tickets import OpenState, select_open_ticket
from core.language import Language
from core.threads import ThreadKey

# Rasa stores a turn's metadata and sends it along with the next turn's action, so it must stay small.
HISTORY_LENGTH = 5
KEYS_A_QUESTION = 6


class Message(Reply):
    """A stored message. `text` is the plain-text form of its blocks, and a user's message has only that.

    A message `about_handover` says how a request for a person stands, and its button, if any, ends the handover.
    """

    id: int
    sender: Sender
    text: str
    created_at: datetime
    about_handover: bool = False


class Turn(Frozen):
    """The bot's messages in answer to one of the user's, and the slots after them.

    `said_id` is the id of the user's own message, and `request` is set if that was a vote or asked for a person or
    for the bot. `handover` is the state of the open ticket. Once that is `claimed`, typed text gets no message.
    """

    messages: tuple[Message, ...]
    slots: Slots
    said_id: int | None = None
    request: Request | Literal["bot"] | None = None
    handover: OpenState | None = None


def pack_reply(reply: Reply, targets: Mapping[str, View], sender: Sender = "bot", **private: str) -> NewMessage:
    """Make a reply ready to store. No channel gets what is `private`."""
    buttons = [ButtonRecord(each.id, each.number, each.title, dump_view(targets[each.id])) for each in reply.buttons]
    cited = [citation.thread for citation in reply.list_citations()]
    return NewMessage(sender, write_reply(reply), reply.model_dump(mode="json") | private, buttons, cited)


def pack_said(said: str | None, language: Language, cited: Sequence[ThreadKey] = ()) -> list[NewMessage]:
    """Make what the user said ready to store, if they said anything."""
    return [] if said is None else [NewMessage("user", said, {"language": language, "blocks": []}, cited=cited)]


def unpack_message(record: MessageRecord) -> Message:
    """Turn a stored message into what channels get."""
    created_at = record.created_at.replace(tzinfo=UTC)
    return Message(**record.content, id=record.id, sender=record.sender, text=record.text, created_at=created_at)


def make_turn(
    conversation: Conversation,
    records: Sequence[MessageRecord],
    *,
    request: Request | Literal["bot"] | None = None,
    handover: OpenState | None = None,
) -> Turn:
    """Turn the messages that a turn stored into what its channel gets."""
    return Turn(
        messages=tuple(unpack_message(record) for record in records if record.sender != "user"),
        slots=Slots(car=conversation.car, topic=conversation.topic),
        said_id=next((record.id for record in records if record.sender == "user"), None),
        request=request,
        handover=handover,
    )


@dataclass(frozen=True, slots=True)
class ConversationState:
    """A conversation, the state of its open ticket, and its last questions as JSON values, oldest first.

    `earlier` is the turn that the message in hand has had already, less any message that was deleted since.
    """

    conversation: Conversation
    handover: OpenState | None
    history: list[dict[str, Any]]
    earlier: Turn | None


def read_state(
    store: ConversationStore, channel: str, key: str, retry_key: RetryKey | None = None
) -> ConversationState:
    """Find or start a conversation, and read how it stands."""
    conversation = store.open(channel, key)
    with store.database.connect() as connection:
        receipt = select_receipt(connection, conversation.id, retry_key)
        ticket = select_open_ticket(connection, conversation.id)
        asked = feedback.list_latest_questions(connection, conversation.id, HISTORY_LENGTH)
    state = ticket.open_state if ticket else None
    earlier = make_turn(conversation, receipt.records, request=receipt.request, handover=state) if receipt else None
    return ConversationState(conversation, state, [_dump_entry(entry) for entry in asked], earlier)


def read_handover(store: ConversationStore, conversation_id: str) -> OpenState | None:
    """Give the state of a conversation's open ticket."""
    with store.database.connect() as connection:
        ticket = select_open_ticket(connection, conversation_id)
    return ticket.open_state if ticket else None


def record_turn(
    store: ConversationStore,
    conversation: Conversation,
    said: str | None,
    outgoing: Outgoing,
    retry_key: RetryKey | None,
    *,
    pressed: bool = False,
) -> Turn:
    """Store a turn's messages with its receipt and its question or vote, all or none."""
    reply, asked, request = pack_reply(outgoing.reply, outgoing.targets), outgoing.asked, outgoing.request
    if asked and any(block.type == "pinned" for block in outgoing.reply.blocks):
        asked = replace(asked, status="answered")
    # A button's title may be a thread's, and must be forgotten with it.
    new = [*pack_said(said, outgoing.reply.language, reply.cited if pressed else ()), reply]
    failed = any(isinstance(block, Notice) and block.kind == "error" for block in outgoing.reply.blocks)
    with store.database.begin() as connection:
        records = write_turn(connection, conversation, new)
        write_receipt(connection, conversation.id, retry_key, records, request, failed=failed)
        if asked and request in ("helpful", "unhelpful"):
            feedback.cast_vote(connection, conversation.id, records[-1], _describe(asked), helpful=request == "helpful")
        elif asked and asked.fixed_by:
            feedback.report_fix(connection, conversation.id, records[-1], _describe(asked), asked.fixed_by)
        elif asked and asked.fresh:
            feedback.note_question(connection, conversation.id, records[-1], _describe(asked))
    return make_turn(conversation, records, request=request)


def _describe(asked: Asked) -> feedback.Question:
    return feedback.Question(asked.text, asked.car, asked.topic, asked.keys, asked.status, asked.language)


def _dump_entry(entry: feedback.Entry) -> dict[str, Any]:
    time = entry.time.replace(tzinfo=UTC).isoformat(timespec="seconds")
    return {"keys": list(entry.question.terms[:KEYS_A_QUESTION]), "car": entry.question.car, "at": time}
