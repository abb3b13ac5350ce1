"""What a channel gets from the conversation service. `model_dump(mode="json")` gives the public JSON."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Literal

from actions.plain_text import write_reply
from actions.replies import Frozen, Reply, Slots
from actions.views import Request, View, dump_view
from core.storage.conversations import ButtonRecord, Conversation, MessageRecord, NewMessage, Sender
from core.storage.tickets import OpenState
from core.text.folding import Language
from core.threads import ThreadKey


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
