"""A reply as the text of one Telegram message."""

from collections.abc import Iterator, Sequence

from actions.plain_text import lay_out
from actions.replies import Block, Button, Citation, DemandList, Notice, Paragraph, Post, Quote, Reply, SolutionCard
from bot.channels.telegram.markup import Span, write_html

_BREAK, _GAP = Span("\n"), Span("\n\n")


def draw_text(reply: Reply, listed: Sequence[Button] = (), guide: str = "", footer: str = "") -> str:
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
    return write_html(spans)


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
        case DemandList():
            yield Span("\n".join(f"{chip.button}. {chip.label} · {chip.summary}" for chip in block.chips))
        case SolutionCard():
            yield from (Span(f"{block.button}. {block.label}", "b"), Span(f" · {block.summary}"))
            if block.quote:
                yield _BREAK
                yield from _draw_quote(block.quote, block.quote.source.url)
        case Quote():
            if titled:
                yield from (_draw_title(block.source), _BREAK)
            yield from _draw_quote(block, None)
        case Citation():
            yield _draw_title(block)
            if block.caption:
                yield from (_BREAK, Span(block.caption, "i"))
        case Post():
            yield from (Span(block.caption, "i"), _BREAK, Span(block.text, "blockquote"))


def _draw_title(source: Citation) -> Span:
    return Span(f"{source.button}. {source.title}" if source.button else source.title, "b", source.url)


def _draw_quote(quote: Quote, url: str | None) -> Iterator[Span]:
    yield Span("\n".join(f"• {each}" if quote.steps else each for each in quote.sentences), "blockquote")
    if caption := quote.source.caption or (quote.source.title if url else ""):
        yield from (Span("\n— "), Span(caption, "i", url))
