"""Details that are names: e-mail addresses, chat ids, and links that open a chat or a profile."""

import re
from collections.abc import Iterator

from core.text.privacy.context import END, START, Context
from core.text.words import Span

LONGEST_MAILBOX = 64  # characters before the @

_DOT = r"(?: ?\. ?| ?[(\[{]dot[)\]}] ?| dot |点)"
_ENDING = rf"{_DOT}(?:com|net|org|edu|cn|co|io|de|fr|ca){END}(?:{_DOT}(?:uk|cn|au|nz|tw|hk){END})?"
_AT_SIGN = re.compile(r"@|#|艾特|[(\[{]at[)\]}]| at ")
_PLAIN_HOST = re.compile(r"(?:[a-z0-9-]{1,63}\.){1,5}(?!rpm|min\b)[a-z]{2,24}", re.ASCII)
_SPELLED_HOST = rf" ?(?:(<mail_hosts>)(?:{_ENDING}|(?<=[a-z]{{4}})(?![a-z0-9]))|[a-z0-9-]{{2,30}}{_ENDING})"
_MAILBOX = re.compile(r"(?<![a-z0-9._%+])([a-z0-9](?:[\w.%+-]| dot | ?[(\[]dot[)\]] ?){0,63}) ?\Z", re.ASCII)

_NAME = rf"((?:[a-z](?=[\w.-]{{3}}\w)[\w-]{{2,27}}|@\w{{2,30}})(?:(?:\.\w{{1,20}}){{1,2}}|#\d{{4}})?){END}"
_MARKED = r"(?=[a-z.-]{0,27}[\d_@#])"
# In an English sentence, "WeChat support" names nobody: there an id has a digit, or follows a colon or "is".
_AFTER_CHAT = (
    rf"<gap>{_MARKED}{_NAME}"
    rf"|(?:(?<![a-z])|(?= ?(?:[:=号是]|id\b|is [a-z.]{{5,28}}(?:[.,]|$))))<gap>{_NAME}"
    rf"|[\u3400-\u9fff?! ]{{1,4}}{_MARKED}(?=[\w-]{{6}}){_NAME}"
)
_AFTER_INVITATION = rf"<gap>(?:(?<=on )[a-z]{{2,12}}<gap>(?<![a-z]))?{_MARKED}{_NAME}"  # "add me on APP"
# In Chinese text, a Latin name with a _ is an id wherever it stands, and one with digits is after an app's initial.
_HANDLE = re.compile(r"(?<![\w./=-])[a-z](?=[a-z0-9]{0,20}_|[a-z]{2,20}\d\d)\w{5,27}(?![\w/=-]|\.[a-z])", re.ASCII)
_CAR_CODE = re.compile(r"[A-Z]{1,3}-?\d{1,4}[A-Za-z]{0,2}")  # P0171, EA888, RX350h
_NO_NAME = r"https?:|www\.|<chat>(?![\w-])"
_LINK = r"<links>[!#-&*-;=?-~]{2,200}(?<![.,;:!?*\]])"
_LINK_START = re.compile(r"(?:https?://)?(?:[a-z0-9]{1,10}\.)?\Z")
_LINK_START_LENGTH = 20


def _is_mailbox(context: Context, name: re.Match[str], host: re.Match[str]) -> bool:
    """Tell "dave.smith at gmail.com" from "bought it at rockauto.com"."""
    if name[1] in context.words.everyday and not name[1].isdigit():
        return False
    is_dotted = re.fullmatch(r"[a-z0-9]+(?:(?:[._]| dot )[a-z0-9]+){1,2}", name[1]) and name[1][0].isalpha()
    is_cued = context.follows("<mail><gap>", name.start())
    if host[1]:
        return bool(host[0].strip() != host[1] or is_dotted or is_cued or re.search(r"\d", name[1]))
    return bool("dot" in host[0] or is_cued or (is_dotted and context.cased[name.start() : name.end()].islower()))


def _find_addresses(context: Context) -> Iterator[Span]:
    text = context.lower
    for sign in _AT_SIGN.finditer(text):
        plain = _PLAIN_HOST.match(text, sign.end()) if sign[0] == "@" else None
        host = plain or context.words.compile(_SPELLED_HOST).match(text, sign.end())
        name = host and _MAILBOX.search(text, max(sign.start() - LONGEST_MAILBOX, 0), sign.start())
        if not host or not name or (plain and name[0].endswith(" ") and not plain[0].endswith(".com")):
            continue
        if sign[0] != " at " or _is_mailbox(context, name, host):
            yield name.start(), host.end()


def _read_name(context: Context, cue: re.Match[str]) -> re.Match[str] | None:
    """Read the id after a cue. Any Latin word is one in Chinese text."""
    patterns = [_AFTER_CHAT if context.precedes("<chat>", cue.start()) else _AFTER_INVITATION]
    if not context.lower[max(cue.start() - 1, 0) : cue.end()].isascii():
        patterns.append(f"<gap>{_NAME}")
    return next(filter(None, (context.words.compile(each).match(context.lower, cue.end()) for each in patterns)), None)


def _find_chat_names(context: Context) -> Iterator[Span]:
    for cue in (*context.find("<chat>"), *context.find("<invitations>")):
        if name := _read_name(context, cue):
            start, end = name.span(name.lastindex or 0)
            is_code = _CAR_CODE.fullmatch(context.cased, start, end) and start > cue.end() + 1
            if not is_code and not context.precedes(_NO_NAME, start):
                yield start, end
    for name in () if context.lower.isascii() else _HANDLE.finditer(context.lower):
        is_marked = "_" in name[0].strip("_") and context.cased[slice(*name.span())].islower()
        if (is_marked and context.is_chinese(*name.span())) or context.follows("<apps><gap>", name.start()):
            yield name.span()
    if "wxid_" in context.lower:
        yield from (found.span() for found in context.find(rf"{START}wxid_\w{{4,30}}"))


def _find_links(context: Context) -> Iterator[Span]:
    for link in context.find(_LINK):
        opening = _LINK_START.search(context.lower, max(link.start() - _LINK_START_LENGTH, 0), link.start())
        yield (opening or link).start(), link.end()


def find_contacts(context: Context) -> Iterator[Span]:
    """Find the addresses, ids and links that reach a person."""
    yield from _find_addresses(context)
    yield from _find_chat_names(context)
    if "/" in context.lower:
        yield from _find_links(context)
