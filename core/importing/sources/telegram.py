"""Telegram Desktop's `result.json`, where a chain of replies is a thread."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from core.importing.markup import tidy_text
from core.importing.records import Extent, ImportReport, Keying, Place, Record, find_roots

_COMMAND = re.compile(r"/[a-z]\w{0,63}(?:@\w+)?(?![\w/])", re.ASCII | re.IGNORECASE)


def read_export(place: Place, export: dict[str, Any], site: str | None, report: ImportReport) -> Iterator[Record]:
    """Read one chat's export, or the groups in a whole account's."""
    if "messages" in export:
        yield from _read_chat(place.file, export, site, report)
        return
    for number, chat in enumerate(export["chats"]["list"], 1):
        if chat["type"].endswith("group"):
            yield from _read_chat(place.file, chat, None, report)
        else:
            report.skip(Place(place.file, number, "chat"), "not a group")


def _read_chat(file: str, chat: dict[str, Any], site: str | None, report: ImportReport) -> Iterator[Record]:
    # In a group with topics, every message replies to the notice that opened its topic.
    notices = {str(message["id"]) for message in chat["messages"] if message.get("type") == "service"}
    messages = {str(message["id"]): message for message in chat["messages"] if message.get("type") != "service"}
    parents = {key: _find_parent(message, notices) for key, message in messages.items()}
    # A message that is not in the export may be a question, or the notice of a topic with many questions.
    roots = find_roots({key: parent if parent in messages else None for key, parent in parents.items()})
    # An export marks no bot, but only a bot can put buttons under its own message.
    bots = {each.get("from_id") for each in messages.values() if _has_own_buttons(each)} - {None}
    chains = defaultdict(list)
    for key, message in messages.items():
        text = message.get("text", "")
        replied = messages.get(parents[key] or "", {})
        if message.get("via_bot") or {message.get("from_id"), replied.get("from_id")} & bots or _is_command(text):
            text = ""
        elif parents[key] and message.get("forwarded_from"):
            text = [{"type": "blockquote", "text": _join_text(text)}]
        fields = {
            "id": key,
            "body": tidy_text(_join_text(text)),
            "verbatim": True,
            "author": message.get("from") or message.get("from_id"),
            "created_at": message.get("date_unixtime") or message.get("date"),
            "author_id": message.get("from_id"),
            "edited_at": message.get("edited_unixtime") or message.get("edited"),
            "reply_to": parents[key],
        }
        chains[roots[key]].append(Record(Place(file, int(key), "message"), fields))
    source = f"telegram-{chat['id']}" if "id" in chat else "telegram"
    for root, posts in chains.items():
        posts.sort(key=lambda post: post.place.number)
        first, thread = posts[0], {"id": root, "url": site and f"{site}/{root}"}
        if first.fields["id"] == root and first.fields["body"] and not parents[root]:
            fields = {**first.fields, **thread, "post_id": root}
            yield Record(first.place, fields, posts[1:], Extent.OPENING, source, Keying.CHAINED)
        elif any(post.fields["body"] for post in posts):
            # The chain starts with a bare photo, or before the export does.
            yield Record(first.place, thread, posts, Extent.LATER_POSTS, source, Keying.CHAINED)
        else:
            report.skip(first.place, "no title or text")


def _has_own_buttons(message: dict[str, Any]) -> bool:
    is_users = str(message.get("from_id")).startswith("user")
    return is_users and "inline_bot_buttons" in message and not message.keys() & {"via_bot", "forwarded_from"}


def _is_command(text: str | list[Any]) -> bool:
    """Tell whether a message is a command to some bot."""
    return _COMMAND.match(_join_text(text)) is not None


def _find_parent(message: dict[str, Any], notices: set[str]) -> str | None:
    parent = str(message.get("reply_to_message_id") or "")
    return None if not parent or parent in notices or "reply_to_peer_id" in message else parent


def _join_text(text: str | list[Any]) -> str:
    def spell(part: str | dict[str, str]) -> str:
        if isinstance(part, str):
            return part
        if part.get("type") == "blockquote":
            return "".join(f"\n> {line}" for line in part["text"].splitlines()) + "\n"
        return part["text"]

    return text if isinstance(text, str) else "".join(map(spell, text))
