"""Styled text as Telegram's HTML: escaped, inert, and inside the limits of one message."""

import html
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from telegram.constants import MessageLimit

from actions.screens.page import shorten

MAX_HTML_BYTES = 2**15  # the Bot API server's limit before it parses the tags
MAX_LINK_BYTES = 1000  # a longer address is left out, so that links cannot crowd out the text
MIN_SPAN = 40  # characters: below this a quote says nothing, and it is better to leave out the last ones

# Telegram makes links of @names, /commands, #tags, $TICKERS, domains and IP addresses in any text, and has no switch
# for that. A word joiner after the sign is invisible, and ends the match.
_LIVE_SIGN = re.compile(r"(?:[@#]|\$(?=\D|1INCH)|(?<![A-Za-z0-9])/)(?=\S)|\.(?=[^\s\d.”]|\d+\.\d)")
_WORD_JOINER = "\u2060"


@dataclass(frozen=True, slots=True)
class Span:
    """Text in one style. Only in a `live` span, which holds our own words, can a command be tapped."""

    text: str
    tag: Literal["b", "i", "blockquote", "code", "pre"] | None = None
    url: str | None = None
    live: bool = False


def write_html(spans: Sequence[Span]) -> str:
    """Write spans as one message. If they are too long, the longest are cut first, so that each keeps its place."""
    if not _fits(spans):
        lengths = range(MIN_SPAN, MessageLimit.MAX_TEXT_LENGTH + 1)
        too_long = bisect_left(lengths, True, key=lambda length: not _fits(_cut(spans, length)))
        cut = _cut(spans, lengths[max(too_long - 1, 0)])
        spans = cut if _fits(cut) else _drop_last(cut)
    return "".join(map(_write_span, spans))


def _cut(spans: Sequence[Span], length: int) -> list[Span]:
    return [replace(span, text=shorten(span.text, length)) for span in spans]


def _drop_last(spans: Sequence[Span]) -> list[Span]:
    kept = bisect_left(range(len(spans)), True, key=lambda last: not _fits([*spans[: last + 1], Span("…")]))
    return [*spans[:kept], Span("…")]


def _fits(spans: Sequence[Span]) -> bool:
    """Count UTF-16 units, in which an emoji is two: no way of counting characters gives more."""
    units = sum(len(_defuse(span).encode("utf-16-le")) // 2 for span in spans)
    size = sum(len(_write_span(span).encode()) for span in spans)
    return units <= MessageLimit.MAX_TEXT_LENGTH and size <= MAX_HTML_BYTES


def _defuse(span: Span) -> str:
    # Telegram looks for nothing inside `pre`, whose text is there to be copied.
    return span.text if span.live or span.tag == "pre" else _LIVE_SIGN.sub(rf"\g<0>{_WORD_JOINER}", span.text)


def _write_span(span: Span) -> str:
    text = html.escape(_defuse(span), quote=False)
    if text and span.url and len(span.url.encode()) <= MAX_LINK_BYTES:
        text = f'<a href="{html.escape(span.url)}">{text}</a>'
    return f"<{span.tag}>{text}</{span.tag}>" if text and span.tag else text
