"""A reply as plain text, for a terminal and for clients that draw nothing else."""

from textwrap import indent

from actions.replies import Block, Citation, DemandList, Notice, Paragraph, Post, Quote, Reply, SolutionCard

_INDENT = "   "
_NOTICE_MARKS = {"safety": "⚠ ", "demo": "※ ", "widened": "※ ", "other_language": "※ ", "more_on_forum": "※ "}


def write_reply(reply: Reply) -> str:
    """Write a reply's blocks. A number beside an item is the number of its button."""
    return "".join(gap + text for gap, _, text in lay_out(reply))


def lay_out(reply: Reply) -> list[tuple[str, Block, str]]:
    """Give each block with the line breaks before it and its text."""
    laid = []
    for before, block in zip((None, *reply.blocks), reply.blocks, strict=False):
        close = isinstance(block, Notice) and (isinstance(before, Notice) or (before and before.type == "heading"))
        close = close or (before and before.type == "text" and isinstance(block, DemandList | SolutionCard))
        laid.append(("" if before is None else "\n" if close else "\n\n", block, _write_block(block)))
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
            return f"{head}\n{_write_sentences(block.quote, block.quote.source.caption)}" if block.quote else head
        case Quote():
            return f"{_write_title(block.source)}\n{_write_sentences(block, block.source.caption)}"
        case Citation():
            details = "\n".join(filter(None, (block.caption, block.url)))
            return f"{_write_title(block)}\n{indent(details, _INDENT if block.button else '')}".rstrip()
        case Post():
            return f"{block.caption}\n{indent(block.text, _INDENT)}"


def _write_title(source: Citation) -> str:
    return f"{source.button}. {source.title}" if source.button else source.title


def _write_sentences(quote: Quote, caption: str) -> str:
    lines = [f"• {sentence}" if quote.steps else f"“{sentence}”" for sentence in quote.sentences]
    return indent("\n".join([*lines, f"— {caption}"] if caption else lines), _INDENT)
