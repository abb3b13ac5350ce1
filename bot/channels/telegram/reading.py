"""What a Telegram message or a press asks of the bot, if it is meant for the bot at all."""

import re
from dataclasses import dataclass, field

from telegram import Chat, InlineKeyboardMarkup, Message, User

from bot.channels import read_language_tag
from bot.channels.telegram.rich_text import is_rich, read_words
from bot.conversations.store import RetryKey
from core.language import Language

COMMANDS = ("start", "help", "ask", "car", "reset")

# Not Telegram's own entities: it marks no command or name that Chinese follows without a space.
_COMMAND = re.compile(r"/([a-z]\w*)(?:@(\w+))?", re.ASCII | re.IGNORECASE)
_AFTER_NAME = " \n,:，："
_BUTTON_DATA = re.compile(r"([0-9]{1,19}):([0-9]{0,10}):([0-9a-f]{1,32})")  # 63 bytes at most


@dataclass(frozen=True, slots=True)
class Speaker:
    """A member in a chat and topic: each has a conversation. One who writes as a group or channel has that id."""

    chat: int
    topic: int | None
    member: int
    # The start of a chain of replies, such as the post that a comment is under. It is no part of the conversation's
    # key, since a reply to a comment cannot be told from any other reply.
    thread: int | None = field(default=None, compare=False)
    former_chat: int | None = None  # the group's id when the conversation began, if it has another now

    @property
    def key(self) -> str:
        """The conversation's key."""
        return f"{self.former_chat or self.chat}:{self.topic or ''}:{self.member}"

    @property
    def in_group(self) -> bool:
        """Whether others read along. Only users have positive ids."""
        return self.chat < 0

    @property
    def is_anonymous(self) -> bool:
        """Whether the member writes as a group or a channel."""
        return self.member < 0


@dataclass(frozen=True, slots=True)
class Request:
    """A message to the bot. `text` is what is left without the command and the bot's name."""

    speaker: Speaker
    message_id: int
    retry_key: RetryKey
    language: Language | None
    command: str | None
    text: str
    is_wordless: bool = False


@dataclass(frozen=True, slots=True)
class Press:
    """A press of a button. Telegram leaves out the `keyboard` of an old message."""

    speaker: Speaker
    message_id: int
    retry_key: RetryKey
    language: Language | None
    button_id: str
    keyboard: InlineKeyboardMarkup | None


@dataclass(frozen=True, slots=True)
class ButtonData:
    """Whose button it is. It names the topic too, which Telegram leaves out of a press on an old message."""

    member: int
    topic: int | None
    button_id: str

    def write(self) -> str:
        """Give the callback data, whose length does not depend on any text."""
        return f"{self.member}:{self.topic or ''}:{self.button_id}"


def read_button_data(data: str | None) -> ButtonData | None:
    """Read callback data, which a user's app can set to anything."""
    found = _BUTTON_DATA.fullmatch(data or "")
    return ButtonData(int(found[1]), int(found[2]) if found[2] else None, found[3]) if found else None


def write_address(speaker: Speaker, message_id: int) -> str:
    """Write where an agent's reply goes: a speaker, and the message that it answers there."""
    address = f"{speaker.chat}:{speaker.topic or ''}:{speaker.member}:{message_id}"
    return f"{address}:{speaker.thread}" if speaker.thread else address


def read_address(address: str) -> tuple[Speaker, int]:
    """Read what `write_address` wrote."""
    chat, topic, member, message_id, *thread = address.split(":")
    return Speaker(int(chat), int(topic) if topic else None, int(member), *map(int, thread)), int(message_id)


def read_thread(message: Message) -> int | None:
    """Give the start of a message's chain of replies, whose id, unlike a topic's, cannot be sent to."""
    return None if message.is_topic_message else message.message_thread_id


def read_move(message: Message) -> tuple[int, int] | None:
    """Give a group's former and new id, from the notice in either chat that it has become a supergroup."""
    if message.migrate_to_chat_id:
        return message.chat.id, message.migrate_to_chat_id
    return (message.migrate_from_chat_id, message.chat.id) if message.migrate_from_chat_id else None


def read_language(user: User) -> Language | None:
    """Choose the language to speak until the user has shown theirs, by that of their app."""
    return read_language_tag(user.language_code) if user.language_code else None


def read_request(update_id: int, message: Message, me: User) -> Request | None:
    """Read a message, unless it is from a bot, an event such as a member joining, or group talk."""
    user, written = message.from_user, read_words(message)
    if user is None or message.is_automatic_forward or (user.is_bot and message.sender_chat is None):
        return None
    if not (written or message.effective_attachment or is_rich(message)):
        return None
    text, mentions = _drop_name(written, me)
    addressed = message.chat.type == Chat.PRIVATE or mentions > 0 or _is_from(_find_replied(message), me)
    command = None
    if found := _COMMAND.match(text):
        if found[2] and found[2].lower() != (me.username or "").lower():
            return None
        command, text = found[1].lower(), text[found.end() :].lstrip(_AFTER_NAME)
        addressed = addressed or bool(found[2]) or command in COMMANDS
    if not addressed:
        return None
    if written and not text and command in (None, "ask"):
        command, text = "ask", _read_replied(message, me)
    topic = message.message_thread_id if message.is_topic_message else None
    speaker = Speaker(message.chat.id, topic, (message.sender_chat or user).id, read_thread(message))
    retry_key = (update_id, message.message_id)  # update ids alone start anew after a quiet week
    return Request(speaker, message.message_id, retry_key, read_language(user), command, text, is_wordless=not written)


def _drop_name(text: str, me: User) -> tuple[str, int]:
    name = re.compile(rf"(?<![\w/])@{re.escape(me.username or '')}\b[{_AFTER_NAME}]*", re.ASCII | re.IGNORECASE)
    rest, count = name.subn(" ", text)
    return rest.strip(), count


def _find_replied(message: Message) -> Message | None:
    """Give the message that was replied to, but not a topic's start or a channel's post, which all below reply to."""
    replied = message.reply_to_message
    return None if replied is None or replied.forum_topic_created or replied.is_automatic_forward else replied


def _is_from(message: Message | None, user: User) -> bool:
    return bool(message and message.from_user and message.from_user.id == user.id)


def _read_replied(message: Message, me: User) -> str:
    """Take the question from the member's message that a bare /ask or mention replies to."""
    replied = _find_replied(message)
    if replied is None or _is_from(replied, me):
        return ""
    return _drop_name(read_words(replied), me)[0]
