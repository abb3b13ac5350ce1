"""What a turn reads from the database before it and writes after it, in one trip each. Every function blocks."""

from dataclasses import dataclass, replace
from datetime import UTC
from typing import Any

from actions.outbox import Asked, Outgoing
from actions.replies import Notice
from bot.conversations.messages import Turn, make_turn, pack_reply, pack_said
from core.storage import feedback
from core.storage.conversations import Conversation, ConversationStore, write_turn
from core.storage.receipts import RetryKey, select_receipt, write_receipt
from core.storage.tickets import OpenState, select_open_ticket

# Rasa stores a turn's metadata and sends it along with the next turn's action, so it must stay small.
HISTORY_LENGTH = 5
KEYS_A_QUESTION = 6


@dataclass(frozen=True, slots=True)
class Standing:
    """A conversation, the state of its open ticket, and its last questions as JSON values, oldest first.

    `earlier` is the turn that the message in hand has had already, less any message that was deleted since.
    """

    conversation: Conversation
    handover: OpenState | None
    history: list[dict[str, Any]]
    earlier: Turn | None


def read_standing(store: ConversationStore, channel: str, key: str, retry_key: RetryKey | None = None) -> Standing:
    """Find or start a conversation, and read how it stands."""
    conversation = store.open(channel, key)
    with store.database.connect() as connection:
        receipt = select_receipt(connection, conversation.id, retry_key)
        ticket = select_open_ticket(connection, conversation.id)
        asked = feedback.list_latest_questions(connection, conversation.id, HISTORY_LENGTH)
    state = ticket.open_state if ticket else None
    earlier = make_turn(conversation, receipt.records, request=receipt.request, handover=state) if receipt else None
    return Standing(conversation, state, [_dump_entry(entry) for entry in asked], earlier)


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
        elif asked and asked.fresh:
            feedback.note_question(connection, conversation.id, records[-1], _describe(asked))
    return make_turn(conversation, records, request=request)


def _describe(asked: Asked) -> feedback.Question:
    return feedback.Question(asked.text, asked.car, asked.topic, asked.keys, asked.status, asked.language)


def _dump_entry(entry: feedback.Entry) -> dict[str, Any]:
    time = entry.time.replace(tzinfo=UTC).isoformat(timespec="seconds")
    return {"keys": list(entry.question.terms[:KEYS_A_QUESTION]), "car": entry.question.car, "at": time}
