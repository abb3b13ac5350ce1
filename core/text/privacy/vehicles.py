"""Details that identify a vehicle: number plates and VINs."""

import re
from collections.abc import Iterator

from core.text.privacy.context import END, START, Context
from core.text.words import Span

_DIGIT = re.compile("[0-9]")
_VIN = re.compile(rf"{START}(?=\d{{0,10}}[a-z])[a-hj-npr-z0-9]{{14}}\d{{3}}{END}", re.ASCII)
_CUED_VIN = rf"<vin><gap>((?=[a-z]{{0,12}}\d)[a-z0-9]{{6,18}}|(?=[a-z -]{{0,6}}\d)(?:[a-z0-9][ -]?){{13}}\d{{4}}){END}"
_CHINESE_PLATE = re.compile(
    r"(?:[京津沪渝冀豫云辽黑湘皖鲁苏浙赣鄂桂甘晋蒙陕吉闽粤青藏川宁琼滬遼魯蘇贛晉陝閩粵寧瓊雲] ?[a-z][ ·•.-]?"
    r"(?=[a-z]{0,3}\d)(?:[a-z0-9]{5,6}|[a-z0-9]{4}[挂学警港澳])"
    # 新 and 贵 are also "new" and "dear", as in 新GLC260 and 新A4L2019.
    rf"|[新贵貴][a-z](?:[·•][a-z0-9]{{5,6}}|[ -]?(?:[a-z]\d{{4,5}}|\d{{5}}|\d{{4}}[a-z]))){END}"
)
_NOT_YEAR = r"(?!(?:19|20)\d\d)"
# These are plates unless the words around them say otherwise: California, France, Britain, most American states.
_PLATE = re.compile(
    r"[1-9][a-z]{3}\d{3}|[a-z]{2}-\d{3}-[a-z]{2}|[a-hk-pr-wy][a-hj-pr-y][0-25-7]\d ?[a-hj-pr-z]{3}"
    rf"|[a-z]{{3}}-{_NOT_YEAR}\d{{4}}"
)
_NO_WORD = re.compile(r" [^aeiouy]{3}$")  # in lower case, "ab12 and" is prose
# These need a word for a vehicle before them.
_LOOSE_PLATE = re.compile(
    rf"[a-z]{{2}}\d\d ?[a-z]{{3}}|[a-z]{{3}}[ -]?{_NOT_YEAR}\d{{3,4}}|\d{{3}}[ -]?[a-z]{{3}}|[a-z]\d{{3}} ?[a-z]{{3}}"
)
_ANY_PLATE = re.compile(
    rf"{START}(?<![a-z0-9]-)(?<!\d\.)(?=({_PLATE.pattern}|{_LOOSE_PLATE.pattern}){END}(?!-[a-z0-9]))"
)
_CUED_PLATE = re.compile(
    rf"{_NOT_YEAR}(?=[\w -]{{5}})(?:(?:[A-Z]{{1,3}}[ -]){{1,2}}|[A-Za-z]{{1,4}}-?)?\d[A-Za-z0-9]{{1,7}}"
    r"(?:[ -][A-Z0-9]{2,4})?(?![A-Za-z0-9])",
    re.ASCII,
)


def _is_plate(context: Context, start: int, end: int) -> bool:
    """Tell a plate from an engine with its valve (EJ25 PCV), a model with its trim, or a part's number."""
    written = context.lower[start:end]
    is_sure = _PLATE.fullmatch(written) and (context.cased[start:end].isupper() or _NO_WORD.search(written))
    if not is_sure and context.follows("<plate><gap>", start):
        return True
    if not (is_sure or context.follows("<vehicles>(?: is|,)? ?[(:]? ?", start)) or context.is_in_link(start):
        return False
    letters = max(re.findall("[a-z]+", written), key=len)
    is_amount = context.precedes(" ?<units>", end) or (written[0].isdigit() and context.cased[start:end].islower())
    is_word = not is_sure and (letters in context.words.everyday or is_amount)
    if is_word or context.words.compile("<trims>|<units>|<reference>|<makers>").fullmatch(letters):
        return False
    if context.precedes(r"<codes>(?!\d)", start) or context.is_term(letters) or context.is_labelled(start):
        return False
    return context.follows("<vehicles>,? ?", start) or not context.is_beside_part(start, end)


def _find_plates(context: Context) -> Iterator[Span]:
    text = context.lower
    yield from (plate.span(1) for plate in _ANY_PLATE.finditer(text) if _is_plate(context, *plate.span(1)))
    for cue in context.find("<plate><gap>"):
        if plate := _CUED_PLATE.match(context.cased, cue.end()):
            yield plate.span()
    if not text.isascii():
        yield from (plate.span() for plate in _CHINESE_PLATE.finditer(text))


def find_vehicle_marks(context: Context) -> Iterator[Span]:
    """Find the number plates and VINs."""
    if _DIGIT.search(context.lower):
        yield from _find_plates(context)
        yield from (vin.span() for vin in _VIN.finditer(context.lower))
        yield from (vin.span(1) for vin in context.find(_CUED_VIN))
