"""What the Bot API accepts in a message, and what it makes of the text. None of this is shared with the channel."""

import html
import re
from dataclasses import dataclass

TAGS = {"a", "b", "blockquote", "code", "del", "em", "i", "ins", "pre", "s", "strike", "strong", "tg-spoiler", "u"}
ENTITY = r"&(?:lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);"
TOKEN = re.compile(rf'<(/?)([a-z-]+)(?: href="((?:[^"<>&]|{ENTITY})*)")?>|({ENTITY}|[^<>&]+)')
# What Telegram makes tappable in any text outside `pre` and `code`. Each pattern errs towards finding more.
LIVE = re.compile(
    r"(?<!\w)@[A-Za-z0-9_]{2,}"
    r"|(?<![\w/])/[A-Za-z0-9_]+"
    r"|(?<!\w)#\w+"
    r"|(?<!\w)\$[A-Z]+"
    r"|[a-z]+://\w"
    r"|[\w-]+\.[^\W\d_]{2,}"
    r"|\d+\.\d+\.\d+\.\d+"
)
DROPPED_MARKS = re.compile("[\u030a\u0333\u033f]")  # the server removes these before it looks


class ApiError(Exception):
    def __init__(self, description, status=400, **parameters):
        super().__init__(description)
        self.status, self.parameters = status, parameters


@dataclass(frozen=True)
class Parsed:
    text: str
    links: list[str]
    live: list[str]
    tags: list[str]

    @property
    def visible(self):
        return self.text.replace("\u2060", "")


def parse_html(source):
    if len(source.encode()) > 2**15:
        raise ApiError("Bad Request: text is too long")
    text, searched, links, tags, unclosed, place = "", "", [], [], [], 0
    while place < len(source):
        token = TOKEN.match(source, place)
        if token is None or (token[2] and token[2] not in TAGS):
            raise ApiError(f"Bad Request: can't parse entities: unsupported markup at offset {place}")
        closes, tag, href, piece = token.groups()
        place = token.end()
        if piece:
            piece = html.unescape(piece) if piece.startswith("&") else piece
            text += piece
            searched += " " if {"pre", "code"} & set(unclosed) else piece
        elif not closes:
            if tag == "blockquote" and tag in unclosed:
                raise ApiError("Bad Request: can't parse entities: quotations cannot be nested")
            unclosed.append(tag)
            tags.append(tag)
            links += [html.unescape(href)] if href else []
        elif not unclosed or unclosed.pop() != tag:
            raise ApiError(f"Bad Request: can't parse entities: unmatched end tag at offset {place}")
    if unclosed:
        raise ApiError("Bad Request: can't parse entities: can't find end tag")
    if not text.strip():
        raise ApiError("Bad Request: message text is empty")
    if len(text.encode("utf-16-le")) // 2 > 4096:
        raise ApiError("Bad Request: message is too long")
    return Parsed(text, links, LIVE.findall(DROPPED_MARKS.sub("", searched)), tags)


def check_keyboard(markup):
    rows = markup.get("inline_keyboard", [])
    buttons = [button for row in rows for button in row]
    if len(buttons) > 100 or any(len(row) > 8 for row in rows) or not all(button["text"] for button in buttons):
        raise ApiError("Bad Request: REPLY_MARKUP_INVALID")
    if not all(1 <= len(button.get("callback_data", "").encode()) <= 64 for button in buttons):
        raise ApiError("Bad Request: BUTTON_DATA_INVALID")


def check_commands(commands):
    for each in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", each["command"]) or not 1 <= len(each["description"]) <= 256:
            raise ApiError("Bad Request: BOT_COMMAND_INVALID")
