"""The words of a rich message: one with headings, lists or tables, which has no `text`."""

from typing import Any

from telegram import Message

# The fields of a block or a span that hold words, in reading order. Going by them, a new type of block is read too.
_WORDED = ("summary", "text", "alternative_text", "expression", "blocks", "items", "cells", "caption", "credit")
_MAX_DEPTH = 100  # far beyond what an editor nests, and well within Python's stack


def is_rich(message: Message) -> bool:
    """Tell whether a message is a rich one, with words or without."""
    return _find_content(message) is not None


def read_words(message: Message) -> str:
    """Give a message's text, its caption or its rich content, with a line for each block, item and row."""
    if plain := message.text or message.caption:
        return plain
    lines = _flatten(_find_content(message), "", _MAX_DEPTH).splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))


def _find_content(message: Message) -> Any:
    """Look among the fields that python-telegram-bot does not know, and then among those that it does."""
    known = getattr(message, "rich_message", None)
    return message.api_kwargs.get("rich_message", known and known.to_dict())


def _flatten(node: Any, field: str, depth: int) -> str:
    if isinstance(node, str):
        return node
    if depth and isinstance(node, dict):
        return "\n".join(_flatten(node[name], name, depth - 1) for name in _WORDED if name in node)
    if depth and isinstance(node, list):
        gap = {"blocks": "\n", "items": "\n", "cells": "\n", "row": " "}.get(field, "")  # spans may part a word
        return gap.join(_flatten(each, "row" if field == "cells" else "", depth - 1) for each in node)
    return ""
