"""Where a stored post marks words as someone else's, in whichever markup its forum or an older Carlore left."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from core.storage.fingerprints import spell
from core.text.words import Span

_TAG = re.compile(
    r"(?P<open><QUOTE\b[^<>]{0,300}>(?:<s>[^<>]{0,300}</s>)?|<blockquote\b[^<>]{0,300}>|\[quote\b[^\]\n]{0,300}\])"
    r"|(?:<e>[^<>]{0,40}</e>)?</(?:block)?quote>|\[/quote\b[^\]\n]{0,20}\]",
    re.IGNORECASE,
)
_TAG_NAME = re.compile(r"""(?:quote(?::\w+)?|author|name)=(?:"|'|&quot;)?(.+?)(?:&quot;|["';,\]>]| \w+=)""", re.I)
_PREFIXED_LINES = re.compile(r"(?:^[ \t]*(?:>|&gt;|＞).*\n?)+", re.MULTILINE)
_HEADING = re.compile(
    r"""^[ \t>]*(?:
        (?:quote:\s*)?originally\ posted\ by\ (?P<poster>.{1,40}?)(?:\ view\ post)?:?[ \t]*$
      | (?:on\ .{6,60}[,m\d]\ )?(?P<writer>\S{1,40}(?:\ \S{1,20}){0,2}?)\ (?:wrote|said|writes):(?:[ \t]*↑)?
      | (?:引用[:：]?\s*)?(?:原帖由\ ?)?(?P<posted>\S{1,40}?)\ ?(?:发表于|發表於|于(?=\ ?\d{4}))
        \ ?[-\d/:\ 年月日]{3,24}(?:发表|發表)?[:：]?
      | 引用\ ?(?:\d+\ ?[楼樓]\ ?)?(?P<cited>\S{1,40}?)?\ ?(?:[-\d/:\ ]{8,24})?
        (?:的?(?:回复|回覆|发言|话)|发表于.{0,12}?的内容|发表的?)?(?:[:：]|[ \t]*$)
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_LABEL = re.compile(r"^(\S{1,40}):[ \t]*$", re.MULTILINE)  # how Discourse's heading reads as text
_PARAGRAPH = re.compile(r"\s*(?:.+\n?)*")
_INVERTED_COMMAS = re.compile(r'“[^“”\n]{1,1000}”|「[^「」\n]{1,1000}」|"[^"\n]{1,1000}"')
_HINTS = (">", "＞", "&gt;", "[quote", " wrote:", " said:", " writes:", "posted by", "发表", "發表", "引用")


@dataclass(frozen=True, slots=True)
class Mark:
    """Words that are set apart. A `block` holds nothing else, while after a `heading` own words may follow."""

    kind: Literal["block", "heading"]
    words: Span
    frame: tuple[Span, ...]  # the tags or the heading, which say nothing once the words are gone
    name: str | None = None


def may_quote(text: str) -> bool:
    """Tell quickly whether a text can have a mark."""
    return any(map(text.lower().__contains__, _HINTS))


def find_marks(text: str, is_name: Callable[[str], bool] = lambda _: False) -> list[Mark]:
    """Find a post's marks, each before those within it. A line such as "bob:" is a heading if `is_name` says so."""
    labels = [_head(text, label) for label in _LABEL.finditer(text) if is_name(label[1])] if ":\n" in text else []
    if not may_quote(text):
        return labels
    blocks = [*_find_tagged(text), *(Mark("block", found.span(), ()) for found in _PREFIXED_LINES.finditer(text))]
    return sorted(
        [*blocks, *labels, *(_head(text, heading) for heading in _HEADING.finditer(text))],
        key=lambda mark: (mark.words[0], -mark.words[1], mark.kind == "block"),
    )


def find_inverted_commas(text: str) -> list[Span]:
    """Find what stands in quotation marks, which is as often a dashboard's message as a member's words."""
    return [found.span() for found in _INVERTED_COMMAS.finditer(text)]


def list_own_parts(text: str) -> list[str]:
    """Give what a post says outside its blocks."""
    parts, at = [], 0
    for mark in find_marks(text):
        if mark.kind == "block":
            parts.append(text[at : max(at, mark.words[0])])
            at = max(at, mark.words[1])
    return [*parts, text[at:]]


def is_heading(line: str) -> bool:
    """Tell whether a line says no more than who is quoted."""
    return bool(_LABEL.fullmatch(line) or _HEADING.fullmatch(line))


def _find_tagged(text: str) -> Iterator[Mark]:
    opened: list[re.Match[str]] = []
    for tag in _TAG.finditer(text):
        if tag["open"]:
            opened.append(tag)
        elif opened:
            start = opened.pop()
            named = _TAG_NAME.search(start[0])
            yield Mark("block", (start.end(), tag.start()), (start.span(), tag.span()), named[1] if named else None)


def _head(text: str, heading: re.Match[str]) -> Mark:
    rest, name = _PARAGRAPH.match(text, heading.end()), next(filter(None, heading.groups()), None)
    return Mark("heading", (heading.end(), rest.end() if rest else len(text)), (heading.span(),), name)


def remove_spans(text: str, spans: Sequence[Span], marks: Sequence[Mark]) -> str:
    """Take spans out of a post, with the tags, headings and `>` that framed them."""
    gone = bytearray(len(text))

    def remove(start: int, end: int) -> None:
        gone[start:end] = b"\1" * (end - start)

    def keep(start: int, end: int) -> str:
        return "".join(text[at] for at in range(start, end) if not gone[at])

    for span in spans:
        remove(*span)
    for mark in reversed(marks):
        start, end = mark.words
        if (first := gone.find(1, start, end)) >= 0 and not spell(keep(start, end if mark.kind == "block" else first)):
            for span in (*mark.frame, (start, end if mark.kind == "block" else start)):
                remove(*span)
    for seam in re.finditer(b"\1+", bytes(gone)):
        if text[seam.start() - 1 : seam.start()] == text[seam.end() : seam.end() + 1] == " ":
            remove(seam.end(), seam.end() + 1)
    lines = []
    for line in re.finditer(r".*\n?", text):
        if not any(gone[line.start() : line.end()]):
            lines.append(line[0])
        elif spell(kept := keep(*line.span())) or _TAG.search(kept):
            lines.append(kept.strip() + "\n")
    return re.sub(r"\n{3,}", "\n\n", "".join(lines)).strip()
