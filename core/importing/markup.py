"""Posts in HTML, BBCode or phpBB's XML as plain text."""

import html
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from html.entities import html5
from itertools import accumulate
from xml.etree import ElementTree

import bbcode
from selectolax.lexbor import LexborHTMLParser

from core.importing.values import check_length

# The parser's time grows with the square of the depth. Browsers stop nesting at 512.
MAX_HTML_DEPTH = 1000

# Quoted posts, link previews and picture captions are not the author's words.
_DROPPED = "script, style, aside.quote, aside.onebox, div.quote, .bbCodeBlock--quote, .lightbox-wrapper"
_QUOTATIONS = "blockquote, .bbcode_quote, .quotecontent, .quotemain, .quote-container, .ipsQuote"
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

# A BBCode tag is known by its closing tag, which leaves `[solved]` alone and finds a forum's own tags too.
_CLOSING_TAG = re.compile(r"\[/([a-z][a-z\d_]{0,20})(?::[a-z\d:]{1,12})?\]|\[(quote)[]=: ]", re.IGNORECASE)
_TAG = re.compile(r"\[(/?)([a-z*][a-z\d_]{0,20})(?=[]=: ])([^\n]{0,1000}?)\]", re.IGNORECASE)
# phpBB 3.0 ends each tag with the post's own code.
_TAG_CODE = re.compile(r"(?::[a-z])?:[a-z\d]{5,10}$")
_MEDIA_TAGS = frozenset({"img", "attach", "attachimg", "attachment", "audio", "flash", "media", "video", "youtube"})
_BLOCK_TAGS = frozenset({"*", "hr", "code", "list", "li", "tr", "p"})
_DISCUZ_EXTRAS = re.compile(r"\{:\w{1,20}:\}|\[i=s\][^\n\[]{0,200}\[/i\]")  # a smiley, or who edited the post
# Text for those who reply, thank or pay: Discuz!'s `[hide]`, and add-ons' `[hidden]`, `[HIDEREPLY]` and the like.
_HIDING = r"(?:g?hide[\w-]{0,20}|hidden(?!\s)|showtogroups)(?::\w{1,12})?"
_HIDING_TAG = re.compile(rf"\[(?:/({_HIDING})\]|({_HIDING})(?=[]=\s]|$))", re.IGNORECASE)
_PASSWORD = re.compile(r"\[/?password\]", re.IGNORECASE)  # Discuz! shows nothing of such a post without it
_OPENER = re.compile(r"[<&\[{]")  # no markup starts otherwise
_PHPBB_XML = re.compile(r"<([rt])(?: [^<>]*)?>.*</\1>", re.DOTALL)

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
    """Tell whether `convert_to_text` could change a text."""
    if not _OPENER.search(text):
        return False
    signs = (_HTML, _ENTITY, _CLOSING_TAG, _DISCUZ_EXTRAS)
    return any(sign.search(text) for sign in signs) or text.startswith("<") or holds_hidden(text)


def convert_to_text(text: str, *, is_bbcode: bool = False) -> str:
    """Convert a tidy post, whichever markup it has. In what `is_bbcode`, even a hiding tag that is left open hides."""
    written = text
    if (typed := _unwrap_phpbb(text)) is not None:
        text = typed
    elif "<" in text and _HTML.search(text):
        text = convert_html(text if _HTML_BREAK.search(text) else text.replace("\n", "<br>"))
    elif "&" in text:
        text = decode_entities(text)
    if "[" in text or "{:" in text:
        text = _convert_bbcode(_DISCUZ_EXTRAS.sub("", drop_hidden(text) if is_bbcode or holds_hidden(text) else text))
    return text if text == written else tidy_text(text)


def holds_hidden(text: str) -> bool:
    """Tell whether a post keeps some of its text from guests."""
    return "[/" in text and (any(closes for closes, _ in _HIDING_TAG.findall(text)) or "[/password]" in text.lower())


def drop_hidden(text: str) -> str:
    """Cut from the first hiding tag to the last, or to the end if one is left open, before any other tag is read.

    What stands between two hidden parts goes too, since a closing tag inside `[code]` closes nothing on the forum.
    """
    if _PASSWORD.search(text):
        return ""
    start, end, unclosed = None, 0, Counter[str]()
    for tag in _HIDING_TAG.finditer(text):
        if tag[2]:
            unclosed[tag[2].lower()] += 1
            start = tag.start() if start is None else start
        else:
            unclosed[tag[1].lower()] = max(unclosed[tag[1].lower()] - 1, 0)
            end = tag.end()
    return (
        text if start is None else f"{text[:start].rstrip()}\n{'' if unclosed.total() else text[end:].lstrip()}".strip()
    )


def _unwrap_phpbb(text: str) -> str | None:
    """Give the BBCode that a member typed, which phpBB stores as the text of an XML tree."""
    if _PHPBB_XML.fullmatch(text):
        with suppress(ElementTree.ParseError):
            return "".join(ElementTree.fromstring(text).itertext())
    return None


def _convert_bbcode(text: str) -> str:
    """Convert BBCode as `convert_html` does HTML."""
    if not (names := {(closed or opened).lower() for closed, opened in _CLOSING_TAG.findall(text)}):
        return text
    parser = bbcode.Parser(install_defaults=False)
    for name in (names := names | {"*", "hr"}):
        parser.add_simple_formatter(name, "")

    def simplify(tag: re.Match[str]) -> str:
        """Keep of a tag's options only that it has some, as the parser takes the ' of O'Neil to open a string."""
        return f"[{tag[1]}{tag[2]}{'=x' * bool(_TAG_CODE.sub('', tag[3]))}]" if tag[2].lower() in names else tag[0]

    # What each open quotation or medium holds, and whether it is dropped when it closes.
    stack: list[tuple[str, bool, list[str]]] = [("", False, [])]
    for kind, name, options, piece in parser.tokenize(_TAG.sub(simplify, tidy_text(text))):
        if kind == parser.TOKEN_TAG_START and (name == "quote" or name in _MEDIA_TAGS):
            stack.append((name, name != "quote" or bool(options), []))
            if len(stack) > MAX_HTML_DEPTH:
                raise ValueError(f"the BBCode is nested past the limit of {MAX_HTML_DEPTH:,} levels")
        elif kind == parser.TOKEN_TAG_END and name == stack[-1][0]:
            _, is_dropped, pieces = stack.pop()
            stack[-1][2].append(_enclose(name, [] if is_dropped else pieces))
        elif kind == parser.TOKEN_NEWLINE or name in _BLOCK_TAGS:
            stack[-1][2].append(_BREAK)
        else:
            stack[-1][2].append(piece if kind == parser.TOKEN_DATA else " " * (name in ("td", "th")))
    while len(stack) > 1:
        name, _, pieces = stack.pop()
        stack[-1][2].append(_enclose(name, pieces))
    return _lay_out("".join(stack[0][2]))


def _enclose(name: str, pieces: list[str]) -> str:
    return "".join([_OPEN_QUOTE, *pieces, _CLOSE_QUOTE] if name == "quote" else pieces)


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
        (_QUOTATIONS, _OPEN_QUOTE, _CLOSE_QUOTE),
        (_BLOCKS, _BREAK, _BREAK),
        ("td, th", " ", " "),
    ):
        for node in tree.css(selector):
            node.insert_before(before)
            node.insert_after(after)
    for node in reversed(tree.css("pre")):
        node.replace_with(node.text().replace("\n", _BREAK))
    return _lay_out(tree.body.text() if tree.body else "")


def _lay_out(marked: str) -> str:
    lines, depth = [], 0
    for piece in re.split("([\x01-\x03])", marked):
        if piece in (_BREAK, _OPEN_QUOTE, _CLOSE_QUOTE):
            depth += (piece == _OPEN_QUOTE) - (piece == _CLOSE_QUOTE)
        elif line := " ".join(piece.split()):
            lines.append(f"> {line}" if depth > 0 else line)
    return "\n".join(lines)


def append_tags(body: str, tags: list[str]) -> str:
    """Add a thread's tags as a last line, since they often name the car where the text does not."""
    return f"{body}\n{' '.join(f'[{tag}]' for tag in tags)}".strip()
