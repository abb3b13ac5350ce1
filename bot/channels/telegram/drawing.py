"""A reply as Telegram's HTML, escaped, inert and split to keep its limits, and as a keyboard that fits a phone."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import regex
from rich.cells import cell_len, set_cell_size
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.constants import MessageLimit

from actions.plain_text import caption_quote, draw_bars, lay_out
from actions.replies import (
    Block,
    Button,
    Chart,
    CheckList,
    Citation,
    Comparison,
    DemandList,
    Notice,
    Paragraph,
    Pinned,
    Post,
    Quote,
    Reply,
    SolutionCard,
)
from bot.channels.telegram.reading import ButtonData

MAX_HTML_BYTES = 2**15  # the Bot API server's limit before it parses the tags
MAX_LINK_BYTES = 1000  # a longer address is left out, so that links cannot crowd out the text
ROW_WIDTH = 36  # Latin letters across a narrow phone; a Chinese character or an emoji takes two
BUTTON_MARGIN = 3
MAX_BUTTONS_A_ROW = 3
VOTE_SIGNS = {"helpful": "👍", "unhelpful": "👎"}

# Telegram makes links of @names, /commands, #tags, $TICKERS, domains and IP addresses in any text, and has no switch
# for that. A word joiner after the sign is invisible, and ends the match.
_LIVE_SIGN = re.compile(r"(?:[@#]|\$(?=\D|1INCH)|(?<![A-Za-z0-9])/)(?=\S)|\.(?=[^\s\d.”]|\d+\.\d)")
_WORD_JOINER = "\u2060"
# Where a text is best split: after a line, a sentence, a word, or a whole emoji or letter with its marks.
_SPLIT_POINTS = [regex.compile(each) for each in (r"\n", r"[.!?]\s|[。！？]", r"\s", r"\X")]
_CHOSEN = " ✓"
_WEB_ADDRESS = re.compile(r"(https?://[!#-;=?-~]*[\w/#=])", re.ASCII)


@dataclass(frozen=True, slots=True)
class Span:
    """Text in one style. Only in a `live` span, which holds our own words, can a command be tapped."""

    text: str
    tag: Literal["b", "i", "blockquote", "code", "pre"] | None = None
    url: str | None = None
    live: bool = False


_BREAK, _GAP = Span("\n"), Span("\n\n")


def draw_text(reply: Reply, listed: Sequence[Button] = (), guide: str = "", footer: str = "") -> list[str]:
    """Write a reply's blocks, then the `listed` buttons by number. `guide` follows the first block."""
    spans: list[Span] = []
    before: Block | None = None
    for gap, block, _ in lay_out(reply):
        same_thread = isinstance(before, Quote) and isinstance(block, Quote) and gap == "\n"
        spans += [Span(gap), *_draw_block(block, titled=not same_thread)]
        if guide and before is None:
            spans += [_GAP, Span(guide, live=True)]
        before = block
    for button in listed:
        spans += [_BREAK, Span(f"{button.number}. {button.title}")]
    if footer:
        spans += [_GAP, Span(footer, "i")]
    return write_messages(spans)


def draw_staff_text(label: str, text: str, footer: str = "") -> list[str]:
    """Write an agent's reply under a label."""
    ending = [_GAP, Span(footer, "i")] if footer else []
    return write_messages([Span(label, "b"), _BREAK, *_link_addresses(text), *ending])


def _link_addresses(text: str) -> Iterator[Span]:
    """Let the web addresses in the staff's own words be opened."""
    for place, part in enumerate(_WEB_ADDRESS.split(text)):
        yield Span(part, url=part, live=True) if place % 2 else Span(part)


def _draw_block(block: Block, *, titled: bool) -> Iterator[Span]:
    match block:
        case Paragraph(type="heading"):
            yield Span(block.text, "b")
        case Paragraph(type="draft"):
            yield Span(block.text, "pre")
        case Paragraph():
            yield Span(block.text, "i" if block.type == "hint" else None)
        case Notice(kind="safety"):
            yield Span(f"⚠️ {block.text}", "b")
        case Notice():
            yield Span(block.text, None if block.kind in ("expired", "refused", "error") else "i")
        case DemandList() | CheckList():
            yield Span("\n".join(f"{chip.button}. {chip.label} · {chip.summary}" for chip in block.chips))
        case SolutionCard():
            yield from (Span(f"{block.button}. {block.label}", "b"), Span(f" · {block.summary}"))
            if block.quote:
                yield _BREAK
                yield from _draw_quote(block.quote, block.quote.source.url, titled=True)
        case Quote():
            if titled:
                yield from (_draw_title(block.source), _BREAK)
            yield from _draw_quote(block, None)
        case Citation():
            yield _draw_title(block)
            if block.caption:
                yield from (_BREAK, Span(block.caption, "i"))
        case Post(ending=True):
            yield from (Span(f"✅ {block.caption}", "b"), _BREAK, Span(block.text, "blockquote"))
        case Post():
            yield from (Span(block.caption, "i"), _BREAK, Span(block.text, "blockquote"))
        case Pinned():
            yield from (Span(f"✅ {block.label}", "b"), Span(f" · {block.caption}\n"), *_link_addresses(block.text))
        case Chart():
            yield from _draw_chart(block)
        case Comparison():
            yield from _draw_comparison(block)


def _draw_chart(chart: Chart) -> Iterator[Span]:
    for series in chart.series:
        past, coming = draw_bars(series)
        yield from (Span(f"{series.button}. {series.label}", "b"), Span(f" · {series.summary}\n"), Span(past, "code"))
        if coming:
            yield from (Span(f" {chart.forecast_label} ", "i"), Span(coming, "code"))
        yield _BREAK
    yield Span(chart.caption, "i")


def _draw_comparison(comparison: Comparison) -> Iterator[Span]:
    """Put the cars one below the other, since a phone has no room for columns."""
    for place, row in enumerate(comparison.rows):
        if place:
            yield _GAP
        yield Span(f"{row.button}. {row.label}" if row.button else row.label, "b")
        if row.summary:
            yield Span(f" · {row.summary}")
        for column, cell in zip(comparison.columns, row.cells, strict=True):
            yield Span(f"\n{column} · {cell.summary}" if len(row.cells) > 1 else f" · {cell.summary}")
            for quote in cell.quotes:
                yield from (_BREAK, *_draw_quote(quote, quote.source.url))
                if quote.source.button:
                    yield Span(f" [{quote.source.button}]")


def _draw_title(source: Citation) -> Span:
    return Span(f"{source.button}. {source.title}" if source.button else source.title, "b", source.url)


def _draw_quote(quote: Quote, url: str | None, titled: bool = False) -> Iterator[Span]:
    yield Span("\n".join(f"• {each}" if quote.steps else each for each in quote.sentences), "blockquote")
    if caption := caption_quote(quote, titled) or (quote.source.title if url else ""):
        yield from (Span("\n— "), Span(caption, "i", url))


def write_messages(spans: Sequence[Span]) -> list[str]:
    """Write spans as one message, or as several if they are too long. No text is left out."""
    messages, rest = [], list(spans)
    while rest:
        first, rest = _take_message(rest)
        if any(span.text.strip() for span in first):  # Telegram refuses a blank message
            messages.append("".join(map(_write_span, first)))
    return messages


def _count_units(text: str) -> int:
    """Count a text's length as Telegram does: in UTF-16 units, of which an emoji has two."""
    return len(text.encode("utf-16-le")) // 2


def shorten_label(text: str, limit: int) -> str:
    """Fit a text that has no second message to go on in, such as a menu's line, into some UTF-16 units."""
    if _count_units(text) <= limit:
        return text
    ends = [0, *(found.end() for found in _SPLIT_POINTS[-1].finditer(text))]
    return f"{text[: ends[bisect_left(ends, limit, key=lambda end: _count_units(text[:end])) - 1]]}…"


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
    for pattern in _SPLIT_POINTS:
        # One character more shows whether the last emoji goes on.
        ends: list[int] = [
            found.end() for found in pattern.finditer(text[: room + 1]) if room // 2 < found.end() <= room
        ]
        if ends:
            return ends[-1]
    return room


def _count_text(spans: Sequence[Span]) -> int:
    return sum(_count_units(_defuse(span)) for span in spans)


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


def list_clipped_choices(reply: Reply) -> list[Button]:
    """List the choices on offer if one is too long for its button, so that the text can spell them out."""
    choices = [button for button in reply.list_loose_buttons() if button.role in ("question", "car", "choice")]
    return choices if any(_clip(button.title) != button.title for button in choices) else []


def draw_keyboard(reply: Reply, member: int, topic: int | None) -> InlineKeyboardMarkup | None:
    """Lay out the items that the text numbers, and below them the ways to move on."""
    clipped = list_clipped_choices(reply)
    plain = [button for button in reply.list_loose_buttons() if button not in clipped]
    rows: list[list[InlineKeyboardButton]] = []
    group = None
    for button in reply.buttons:
        sign = VOTE_SIGNS.get(button.role)
        prefix = f"{sign} " if sign else "" if button in plain else f"{button.number}. "
        label = _clip(prefix + button.title) or str(button.number)
        key = InlineKeyboardButton(label, callback_data=ButtonData(member, topic, button.id).write())
        previous, group = group, "vote" if sign else "plain" if button in plain else button.role
        if group == previous and _fits_in_row([*rows[-1], key]):
            rows[-1].append(key)
        else:
            rows.append([key])
    return InlineKeyboardMarkup(rows) if rows else None


def mark_vote(keyboard: InlineKeyboardMarkup, button_id: str) -> InlineKeyboardMarkup:
    """Tick the vote that was pressed, and no other."""

    def mark(key: InlineKeyboardButton) -> InlineKeyboardButton:
        chosen = str(key.callback_data).endswith(f":{button_id}")
        return InlineKeyboardButton(key.text.removesuffix(_CHOSEN) + _CHOSEN * chosen, callback_data=key.callback_data)

    return InlineKeyboardMarkup([[mark(key) for key in row] for row in keyboard.inline_keyboard])


def _fits_in_row(row: list[InlineKeyboardButton]) -> bool:
    """Telegram gives each button of a row the same width, so the widest decides."""
    widest = max(cell_len(key.text) for key in row) + BUTTON_MARGIN
    return len(row) <= MAX_BUTTONS_A_ROW and widest * len(row) <= ROW_WIDTH


def _clip(label: str) -> str:
    room = ROW_WIDTH - BUTTON_MARGIN
    return label if cell_len(label) <= room else f"{set_cell_size(label, room - 1).rstrip()}…"
