"""Posts as plain text."""

import html
import re
import unicodedata
from html.entities import html5
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser

from core.importing.values import check_length

# The parser's time grows with the square of the depth. Browsers stop nesting at 512.
MAX_HTML_DEPTH = 1000

# Quoted posts, link previews and picture captions are not the author's words.
_DROPPED = "script, style, aside.quote, aside.onebox, div.quote, .bbCodeBlock--quote, .lightbox-wrapper"
_BLOCKS = "p, div, br, hr, li, tr, pre, dt, dd, summary, h1, h2, h3, h4, h5, h6"

# Only what no one types by hand, so that `a < b` and `<grin>` are left alone.
_HTML = re.compile(
    r"</(?:p|div|span|a|b|i|u|em|strong|font|li|td|h[1-6]|pre|code|blockquote|script)>|<(?:br ?/?|p)>|<img\s+\w+=",
    re.IGNORECASE,
)
_HTML_BREAK = re.compile(r"<(?:br|p|div|li|tr)\b", re.IGNORECASE)
_NESTING_TAG = re.compile(r"<(/?)(?!(?:br|hr|img|p|li|td|th|tr|dd|dt)\b)[a-z]", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,30});")
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*[a-zA-Z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

# Control characters, which `tidy_text` has removed from the post, mark the structure while spaces are collapsed.
_BREAK, _OPEN_QUOTE, _CLOSE_QUOTE = "\x01", "\x02", "\x03"


def tidy_text(text: str) -> str:
    """Remove outer spaces and control characters, and spell line ends and accents one way."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).strip()


def decode_entities(text: str) -> str:
    """Decode `&quot;` and its like, even when escaped twice, and leave `R&D` and `?a=1&copy=2` alone."""

    def decode(match: re.Match[str]) -> str:
        name = match[1]
        return html.unescape(f"&{name};") if name[0] == "#" else html5.get(f"{name};", match[0])

    return _ENTITY.sub(decode, text)


def has_markup(text: str) -> bool:
    """Tell whether a text has HTML tags or entities."""
    return bool(_HTML.search(text) or _ENTITY.search(text))


def convert_to_text(text: str) -> str:
    """Convert a post that may be plain text or HTML."""
    if "<" in text and _HTML.search(text):
        return convert_html(text if _HTML_BREAK.search(text) else text.replace("\n", "<br>"))
    return decode_entities(text) if "&" in text else text


def convert_html(markup: str) -> str:
    """Convert HTML to a line for each block. A quoted post is dropped, and any other quotation starts with `> `."""
    markup = tidy_text(check_length(markup))
    depths = accumulate((-1 if closes else 1 for closes in _NESTING_TAG.findall(markup)), lambda a, b: max(a + b, 0))
    if max(depths, default=0) > MAX_HTML_DEPTH:
        raise ValueError(f"the HTML is nested past the limit of {MAX_HTML_DEPTH:,} levels")
    tree = LexborHTMLParser(markup)
    for node in reversed(tree.css(_DROPPED)):
        node.decompose()
    for selector, before, after in (
        ("blockquote", _OPEN_QUOTE, _CLOSE_QUOTE),
        (_BLOCKS, _BREAK, _BREAK),
        ("td, th", " ", " "),
    ):
        for node in tree.css(selector):
            node.insert_before(before)
            node.insert_after(after)
    for node in reversed(tree.css("pre")):
        node.replace_with(node.text().replace("\n", _BREAK))
    lines, depth = [], 0
    for piece in re.split("([\x01-\x03])", tree.body.text() if tree.body else ""):
        if piece in (_BREAK, _OPEN_QUOTE, _CLOSE_QUOTE):
            depth += (piece == _OPEN_QUOTE) - (piece == _CLOSE_QUOTE)
        elif line := " ".join(piece.split()):
            lines.append(f"> {line}" if depth > 0 else line)
    return "\n".join(lines)


def append_tags(body: str, tags: list[str]) -> str:
    """Add a thread's tags as a last line, since they often name the car where the text does not."""
    return f"{body}\n{' '.join(f'[{tag}]' for tag in tags)}".strip()
