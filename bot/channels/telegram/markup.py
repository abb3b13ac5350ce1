"""Styled text as Telegram's HTML: escaped, inert, and split into messages that keep its limits."""

import html
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import regex
from telegram.constants import MessageLimit

MAX_HTML_BYTES = 2**15  # the Bot API server's limit before it parses the tags
MAX_LINK_BYTES = 1000  # a longer address is left out, so that links cannot crowd out the text

# Telegram makes links of @names, /commands, #tags, $TICKERS, domains and IP addresses in any text, and has no switch
# for that. A word joiner after the sign is invisible, and ends the match.
_LIVE_SIGN = re.compile(r"(?:[@#]|\$(?=\D|1INCH)|(?<![A-Za-z0-9])/)(?=\S)|\.(?=[^\s\d.”]|\d+\.\d)")
_WORD_JOINER = "\u2060"
# Where a text is best split: after a line, a sentence, a word, or a whole emoji or letter with its marks.
_BREAKS = [regex.compile(each) for each in (r"\n", r"[.!?]\s|[。！？]", r"\s", r"\X")]


@dataclass(frozen=True, slots=True)
class Span:
    """Text in one style. Only in a `live` span, which holds our own words, can a command be tapped."""

    text: str
    tag: Literal["b", "i", "blockquote", "code", "pre"] | None = None
    url: str | None = None
    live: bool = False


def write_messages(spans: Sequence[Span]) -> list[str]:
    """Write spans as one message, or as several if they are too long. No text is left out."""
    messages, rest = [], list(spans)
    while rest:
        first, rest = _take_message(rest)
        if any(span.text.strip() for span in first):  # Telegram refuses a blank message
            messages.append("".join(map(_write_span, first)))
    return messages


def count_units(text: str) -> int:
    """Count a text's length as Telegram does: in UTF-16 units, of which an emoji has two."""
    return len(text.encode("utf-16-le")) // 2


def shorten_label(text: str, limit: int) -> str:
    """Fit a text that has no second message to go on in, such as a menu's line, into some UTF-16 units."""
    if count_units(text) <= limit:
        return text
    ends = [0, *(found.end() for found in _BREAKS[-1].finditer(text))]
    return f"{text[: ends[bisect_left(ends, limit, key=lambda end: count_units(text[:end])) - 1]]}…"


def _take_message(spans: list[Span]) -> tuple[list[Span], list[Span]]:
    """Part spans into those of the first message and the rest."""
    if _fits(spans):
        return spans, []
    count = bisect_left(range(len(spans)), True, key=lambda last: not _fits(spans[: last + 1]))
    whole, span, rest = spans[:count], spans[count], spans[count + 1 :]
    if _fits([span]) and (span.url or _count_text(whole) > MessageLimit.MAX_TEXT_LENGTH // 2):
        return whole, [span, *rest]
    lengths = range(1, min(len(span.text), MessageLimit.MAX_TEXT_LENGTH) + 1)
    room = bisect_left(lengths, True, key=lambda length: not _fits([*whole, replace(span, text=span.text[:length])]))
    end = _find_break(span.text, room)
    return [*whole, replace(span, text=span.text[:end])], [replace(span, text=span.text[end:]), *rest]


def _find_break(text: str, room: int) -> int:
    """Give the best place to split a text that fills at least half of some room."""
    for pattern in _BREAKS:
        # One character more shows whether the last emoji goes on.
        ends: list[int] = [
            found.end() for found in pattern.finditer(text[: room + 1]) if room // 2 < found.end() <= room
        ]
        if ends:
            return ends[-1]
    return room


def _count_text(spans: Sequence[Span]) -> int:
    return sum(count_units(_defuse(span)) for span in spans)


def _fits(spans: Sequence[Span]) -> bool:
    size = sum(len(_write_span(span).encode()) for span in spans)
    return _count_text(spans) <= MessageLimit.MAX_TEXT_LENGTH and size <= MAX_HTML_BYTES


def _defuse(span: Span) -> str:
    # Telegram looks for nothing inside `pre`, whose text is there to be copied.
    return span.text if span.live or span.tag == "pre" else _LIVE_SIGN.sub(rf"\g<0>{_WORD_JOINER}", span.text)


def _write_span(span: Span) -> str:
    text = html.escape(_defuse(span), quote=False)
    if text and span.url and len(span.url.encode()) <= MAX_LINK_BYTES:
        text = f'<a href="{html.escape(span.url)}">{text}</a>'
    return f"<{span.tag}>{text}</{span.tag}>" if text and span.tag else text
