"""A reply as plain text, for a terminal and for clients that draw nothing else."""

import re
from textwrap import indent

from actions.replies import Block, Citation, DemandList, Notice, Paragraph, Post, Quote, Reply, SolutionCard

_INDENT = "   "
_CLOSE_PAIRS = {("heading", "notice"), ("notice", "notice"), ("text", "demands"), ("text", "solution")}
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
            gap = "" if before is None else "\n" if (before.type, block.type) in _CLOSE_PAIRS else "\n\n"
            laid.append((gap, block, _write_block(block)))
    return laid


def _write_block(block: Block) -> str:
    match block:
        case Paragraph():
            return indent(block.text, _INDENT) if block.type == "draft" else block.text
        case Notice():
            return _NOTICE_MARKS.get(block.kind, "") + block.text
        case DemandList():
            return "\n".join(f"{chip.button}. {chip.label} · {chip.summary}" for chip in block.chips)
        case SolutionCard():
            head = f"{block.button}. {block.label} · {block.summary}"
            return f"{head}\n{_write_sentences(block.quote)}" if block.quote else head
        case Quote():
            return f"{_write_title(block.source)}\n{_write_sentences(block)}"
        case Citation():
            details = "\n".join(filter(None, (block.caption, block.url)))
            return f"{_write_title(block)}\n{indent(details, _INDENT if block.button else '')}".rstrip()
        case Post():
            return f"{block.caption}\n{indent(block.text, _INDENT)}"


def _write_title(source: Citation) -> str:
    return f"{source.button}. {source.title}" if source.button else source.title


def _write_sentences(quote: Quote) -> str:
    text = "\n".join(_mark_step(sentence) if quote.steps else f"“{sentence}”" for sentence in quote.sentences)
    if caption := quote.source.caption:
        text += f"\n— {caption}" if quote.steps else f" — {caption}"
    return indent(text, _INDENT)


def _mark_step(sentence: str) -> str:
    """Give a step a bullet, unless its author numbered it."""
    return sentence if re.match(r"\d{1,2}[.)、](?!\d)", sentence) else f"• {sentence}"
