"""A group's talk, written as Telegram Desktop exports it, so that one importer makes threads of both."""

from dataclasses import dataclass
from typing import Any

from telegram import Chat, Message, MessageEntity, MessageOriginUser
from telegram.constants import ZERO_DATE

from bot.channels.telegram.rich_text import is_rich, read_words

# The Bot API takes a supergroup's own id, which exports and links give, from this.
_SUPERGROUP_BASE = -(10**12)
_QUOTATIONS = (MessageEntity.BLOCKQUOTE, MessageEntity.EXPANDABLE_BLOCKQUOTE)


@dataclass(frozen=True, slots=True)
class Remark:
    """A message in a group. `exported` has no text unless the words are a member's own, said to other members."""

    chat: Chat
    id: int
    parent: int | None
    root: int | None  # of its chain of replies, which Telegram names only in a supergroup without topics
    topic: int | None
    is_edit: bool
    exported: dict[str, Any]


def read_remark(message: Message, *, is_edit: bool, is_for_bot: bool) -> Remark:
    """Read a message. Of the one that it replies to, only the id is taken: that may be old, or forgotten."""
    replied = message.reply_to_message
    parent = replied if replied and not _is_event(replied) else None
    is_for_bot |= any(each.type == MessageEntity.BOT_COMMAND and not each.offset for each in message.entities)
    is_talk = not (is_for_bot or _is_bots(message) or (parent and _is_bots(parent)) or message.has_protected_content)
    writer = message.sender_chat or message.from_user
    exported = {
        "id": message.message_id,
        "date_unixtime": int(message.date.timestamp()),
        "edited_unixtime": message.edit_date and int(message.edit_date.timestamp()),
        "from": writer and (writer.title if isinstance(writer, Chat) else writer.full_name),
        "from_id": writer and f"{'user' if writer.id > 0 else 'channel'}{find_own_id(writer.id)}",
        "reply_to_message_id": parent and parent.message_id,
        "forwarded_from": message.forward_origin is not None,
        "text": _split_quotations(message) if is_talk else "",
    }
    topic, root = (message.message_thread_id, None) if message.is_topic_message else (None, message.message_thread_id)
    return Remark(
        message.chat, message.message_id, parent.message_id if parent else None, root, topic, is_edit, exported
    )


def _is_event(message: Message) -> bool:
    """Tell a topic's start or a member's joining from a post."""
    return message.date != ZERO_DATE and not (read_words(message) or message.effective_attachment or is_rich(message))


def _is_bots(message: Message) -> bool:
    """Tell whether the words are a bot's. Telegram also names a bot as the sender of an anonymous admin's."""
    origin, user = message.forward_origin, None if message.sender_chat else message.from_user
    is_forwarded = isinstance(origin, MessageOriginUser) and origin.sender_user.is_bot
    return bool(message.via_bot or is_forwarded or (user and user.is_bot))


def _split_quotations(message: Message) -> str | list[Any]:
    words, entities = read_words(message), (*message.entities, *message.caption_entities)
    if not (quotations := [entity for entity in entities if entity.type in _QUOTATIONS]):
        return words
    units, parts, done = words.encode("utf-16-le", "replace"), list[Any](), 0  # which offsets count in

    def cut(start: int, end: int) -> str:
        return units[2 * start : 2 * end].decode("utf-16-le", "replace")

    for entity in sorted(quotations, key=lambda entity: entity.offset):
        end = entity.offset + entity.length
        parts += [cut(done, entity.offset), {"type": "blockquote", "text": cut(entity.offset, end)}]
        done = end
    return [*parts, cut(done, len(units))]


def is_supergroup(chat: int) -> bool:
    """Tell a supergroup's id from a basic group's."""
    return chat < _SUPERGROUP_BASE


def find_own_id(chat: int) -> int:
    """Give the id that a user, a group or a channel has in an export."""
    return _SUPERGROUP_BASE - chat if is_supergroup(chat) else abs(chat)


def name_source(chat: int) -> str:
    """Name a group's source as its export's, unless it is a basic one, whose messages each account numbers anew."""
    return f"telegram-{find_own_id(chat)}{'' if is_supergroup(chat) else '-live'}"


def find_site(chat: Chat) -> str | None:
    """Give the start of links to a supergroup's messages. A private one's open only for its members."""
    return f"https://t.me/{chat.username or f'c/{find_own_id(chat.id)}'}" if is_supergroup(chat.id) else None
