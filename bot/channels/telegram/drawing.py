"""A reply as the text of Telegram messages: one, unless it is too long."""

import re
from collections.abc import Iterator, Sequence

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
from bot.channels.telegram.markup import Span, write_messages

_BREAK, _GAP = Span("\n"), Span("\n\n")
_WEB_ADDRESS = re.compile(r"(https?://[!#-;=?-~]*[\w/#=])", re.ASCII)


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
