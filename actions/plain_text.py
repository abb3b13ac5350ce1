"""A reply as plain text, for a terminal and for clients that draw nothing else."""

import re
from textwrap import indent

from actions.replies import (
    Block,
    Cell,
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
    Row,
    Series,
    SolutionCard,
)

_INDENT = "   "
_BARS = "▁▂▃▄▅▆▇█"
_CLOSE_PAIRS = {("heading", "notice"), ("notice", "notice")} | {
    ("text", listed) for listed in ("demands", "solution", "checks", "chart")
}
_NOTICE_MARKS = {"safety": "⚠ "} | dict.fromkeys(("demo", "widened", "loose", "other_language", "more_on_forum"), "※ ")


def write_reply(reply: Reply) -> str:
    """Write a reply's blocks. A number beside an item is the number of its button."""
    return "".join(gap + text for gap, _, text in lay_out(reply))


def lay_out(reply: Reply) -> list[tuple[str, Block, str]]:
    """Give each block with the line breaks before it and its text."""
    laid: list[tuple[str, Block, str]] = []
    for before, block in zip((None, *reply.blocks), reply.blocks, strict=False):
        if isinstance(before, Quote) and isinstance(block, Quote) and before.source.thread == block.source.thread:
            laid.append(("\n", block, _write_sentences(block)))
        else:
            laid.append((_choose_gap(before, block), block, _write_block(block)))
    return laid


def _choose_gap(before: Block | None, block: Block) -> str:
    if before is None:
        return ""
    stands_apart = isinstance(before, Notice) and before.stop
    return "\n" if (before.type, block.type) in _CLOSE_PAIRS and not stands_apart else "\n\n"


def _write_block(block: Block) -> str:
    match block:
        case Paragraph():
            return indent(block.text, _INDENT) if block.type == "draft" else block.text
        case Notice():
            return _NOTICE_MARKS.get(block.kind, "") + block.text
        case DemandList() | CheckList():
            return "\n".join(f"{chip.button}. {chip.label} · {chip.summary}" for chip in block.chips)
        case SolutionCard():
            head = f"{block.button}. {block.label} · {block.summary}"
            return f"{head}\n{_write_sentences(block.quote, titled=True)}" if block.quote else head
        case Quote():
            return f"{_write_title(block.source)}\n{_write_sentences(block)}"
        case Citation():
            details = "\n".join(filter(None, (block.caption, block.url)))
            return f"{_write_title(block)}\n{indent(details, _INDENT if block.button else '')}".rstrip()
        case Post():
            return f"{'✔ ' if block.ending else ''}{block.caption}\n{indent(block.text, _INDENT)}"
        case Pinned():
            return f"✔ {block.label} · {block.caption}\n{indent(block.text, _INDENT)}"
        case Chart():
            return "\n".join([*(_write_series(series, block) for series in block.series), block.caption])
        case Comparison():
            return "\n\n".join(_write_row(row, block.columns) for row in block.rows)


def draw_bars(series: Series) -> tuple[str, str]:
    """Draw a series' values and its forecast as a bar for each week, from zero to the highest of them."""
    highest = max((*series.values, *series.forecast), default=0) or 1
    past, coming = (
        "".join(_BARS[round(max(value, 0) / highest * (len(_BARS) - 1))] for value in values)
        for values in (series.values, series.forecast)
    )
    return past, coming


def _write_series(series: Series, chart: Chart) -> str:
    past, coming = draw_bars(series)
    bars = f"{past}  {chart.forecast_label} {coming}" if coming else past
    return f"{series.button}. {series.label} · {series.summary}\n{_INDENT}{bars}"


def _write_row(row: Row, columns: tuple[str, ...]) -> str:
    head = [f"{row.button}. {row.label}" if row.button else row.label, row.summary]
    if len(columns) == 1:
        head, body = [*head, row.cells[0].summary], _write_quotes(row.cells[0])
    else:
        body = [
            line
            for column, cell in zip(columns, row.cells, strict=True)
            for line in (f"{_INDENT}{column} · {cell.summary}", *(indent(each, "  ") for each in _write_quotes(cell)))
        ]
    return "\n".join([" · ".join(filter(None, head)), *body])


def _write_quotes(cell: Cell) -> list[str]:
    return [
        _write_sentences(quote) + (f" [{quote.source.button}]" if quote.source.button else "") for quote in cell.quotes
    ]


def _write_title(source: Citation) -> str:
    return f"{source.button}. {source.title}" if source.button else source.title


def caption_quote(quote: Quote, titled: bool) -> str:
    """Word where a quote stands: under which title, if it is `titled`, and of which car."""
    return " · ".join(filter(None, (quote.source.title if titled else "", quote.source.caption)))


def _write_sentences(quote: Quote, titled: bool = False) -> str:
    text = "\n".join(_mark_step(sentence) if quote.steps else f"“{sentence}”" for sentence in quote.sentences)
    if caption := caption_quote(quote, titled):
        text += f"\n— {caption}" if quote.steps or titled else f" — {caption}"
    return indent(text, _INDENT)


def _mark_step(sentence: str) -> str:
    """Give a step a bullet, unless its author numbered it."""
    return sentence if re.match(r"\d{1,2}[.)、](?!\d)", sentence) else f"• {sentence}"
