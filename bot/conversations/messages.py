"""What a channel gets from the conversation service. `model_dump(mode="json")` gives the public JSON."""

from collections.abc import Mapping
from datetime import UTC, datetime

from actions.plain_text import write_reply
from actions.replies import Frozen, Reply, Slots
from actions.views import View, dump_view
from core.storage.conversations import ButtonRecord, MessageRecord, NewMessage, Sender


class Message(Reply):
    """A stored message. `text` is the plain-text form of its blocks, and a user's message has only that."""

    id: int
    sender: Sender
    text: str
    created_at: datetime


class Turn(Frozen):
    """The bot's messages in answer to one of the user's, and the slots after them."""

    messages: tuple[Message, ...]
    slots: Slots


def pack_reply(reply: Reply, targets: Mapping[str, View], sender: Sender = "bot") -> NewMessage:
    """Make a reply ready to store."""
    buttons = [ButtonRecord(each.id, each.number, each.title, dump_view(targets[each.id])) for each in reply.buttons]
    cited = [citation.thread for citation in reply.list_citations()]
    return NewMessage(sender, write_reply(reply), reply.model_dump(mode="json"), buttons, cited)


def unpack_message(record: MessageRecord) -> Message:
    """Turn a stored message into what channels get."""
    created_at = record.created_at.replace(tzinfo=UTC)
    return Message(**record.content, id=record.id, sender=record.sender, text=record.text, created_at=created_at)
