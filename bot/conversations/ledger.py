"""What a turn reads from the database before it and writes after it, in one trip each. Every function blocks."""

from dataclasses import dataclass, replace
from datetime import UTC
from typing import Any

from actions.outbox import Asked, Outgoing
from bot.conversations.messages import Turn, make_turn, pack_reply, pack_said
from core.storage import feedback
from core.storage.conversations import Conversation, ConversationStore, write_turn
from core.storage.tickets import OpenState, select_open_ticket

# Rasa stores a turn's metadata and sends it along with the next turn's action, so it must stay small.
HISTORY_LENGTH = 5
KEYS_A_QUESTION = 6


@dataclass(frozen=True, slots=True)
class Standing:
    """A conversation, the state of its open ticket, and its last questions as JSON values, oldest first."""

    conversation: Conversation
    handover: OpenState | None
    history: list[dict[str, Any]]


def read_standing(store: ConversationStore, channel: str, key: str) -> Standing:
    """Find or start a conversation, and read how it stands."""
    conversation = store.open(channel, key)
    if not conversation.turns:
        return Standing(conversation, None, [])
    with store.database.connect() as connection:
        ticket = select_open_ticket(connection, conversation.id)
        asked = feedback.list_latest_questions(connection, conversation.id, HISTORY_LENGTH)
    return Standing(conversation, ticket.open_state if ticket else None, [_dump_entry(entry) for entry in asked])


def read_handover(store: ConversationStore, conversation_id: str) -> OpenState | None:
    """Give the state of a conversation's open ticket."""
    with store.database.connect() as connection:
        ticket = select_open_ticket(connection, conversation_id)
    return ticket.open_state if ticket else None


def record_turn(
    store: ConversationStore, conversation: Conversation, said: str | None, outgoing: Outgoing, *, pressed: bool = False
) -> Turn:
    """Store a turn's messages with its question or its vote, all or none."""
    reply, asked, request = pack_reply(outgoing.reply, outgoing.targets), outgoing.asked, outgoing.request
    if asked and any(block.type == "pinned" for block in outgoing.reply.blocks):
        asked = replace(asked, status="answered")
    # A button's title may be a thread's, and must be forgotten with it.
    new = [*pack_said(said, outgoing.reply.language, reply.cited if pressed else ()), reply]
    with store.database.begin() as connection:
        records = write_turn(connection, conversation, new)
        if asked and request in ("helpful", "unhelpful"):
            feedback.cast_vote(connection, conversation.id, records[-1], _describe(asked), helpful=request == "helpful")
        elif asked and asked.fresh:
            feedback.note_question(connection, conversation.id, records[-1], _describe(asked))
    return make_turn(conversation, records, request=request)


def _describe(asked: Asked) -> feedback.Question:
    return feedback.Question(asked.text, asked.car, asked.topic, asked.keys, asked.status, asked.language)


def _dump_entry(entry: feedback.Entry) -> dict[str, Any]:
    time = entry.time.replace(tzinfo=UTC).isoformat(timespec="seconds")
    return {"keys": list(entry.question.terms[:KEYS_A_QUESTION]), "car": entry.question.car, "at": time}
