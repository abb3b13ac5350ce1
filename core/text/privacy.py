"""Personal details in posts: telephone numbers, e-mail addresses, chat ids, number plates, VINs and ID card numbers.

Every repetition in these patterns is bounded, so the time is linear in the text's length.
"""

import re
from collections.abc import Iterator
from functools import cache

from core.errors import CarloreError
from core.files import load_mapping
from core.settings import Settings

MASK = "***"

# People dodge a forum's own filters with full-width, circled or Chinese digits. One character maps to one,
# so that a match in the plain text is a span of the original.
_DIGIT_SPELLINGS = ("〇一二三四五六七八九", "零壹贰叁肆伍陆柒捌玖", "⓪①②③④⑤⑥⑦⑧⑨", "零幺")
_PLAIN = (
    {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "\u3000\u00a0\u2009\u202f\u200b"), " ")
    | dict.fromkeys(map(ord, "‐‑‒–—−"), "-")
)
_DIGITS = {ord(digit): str(value) for spelling in _DIGIT_SPELLINGS for value, digit in enumerate(spelling)}

# Most sentences have neither of these, and need no search.
_NUMBER_SIGN = re.compile(r"\d(?:[ .()-]{0,3}\d){4}")
_OTHER_SIGN = re.compile(r"[a-zA-Z0-9][a-zA-Z0-9_ .@#-]{2}")

_START = r"(?<![a-z0-9])"
_END = r"(?![a-z0-9])"

_DOT = r"(?:\.| ?[(\[]dot[)\]] ?| dot |点)"
_EMAIL = (
    r"(?<![a-z0-9._%+])[a-z0-9][\w.%+-]{0,63}"
    r"(?:@(?:[a-z0-9-]{1,63}\.){1,5}(?!rpm|min\b)[a-z]{2,24}"
    rf"|(?: ?[@#] ?| ?[(\[]at[)\]] ?|艾特)[a-z0-9-]{{2,30}} ?{_DOT} ?(?:com|net|org|edu|cn){_END}(?:\.[a-z]{{2}}\b)?"
    r"| at [a-z0-9-]{2,30} dot [a-z]{2,4}\b)"
)
_PHONE_FORMS = (
    r"(?:\(?\+?(?:00)?86\)?[ -]?)?1[3-9]\d(?:\d{8}|[ .-]{0,3}\d{4}[ .-]{0,3}\d{4}|[ -]\d{3}[ -]\d{5})",  # Chinese
    r"1[3-9]\d\d[ -](?:\d{4}[ -]?\d{3}|\d{3}[ -]\d{4})|1 [3-9](?: \d){9}|1-[3-9](?:-\d){9}",  # oddly grouped
    r"\(?0[1-9]\d{1,3}(?:\) ?|[ -])?[2-9]\d{7}|\(?0[1-9]\d{2,3}(?:\) ?|[ -])\d{7}|0[1-9]\d{9}",  # with an area code
    r"\(?0[1-9]\d{1,2}(?:\) ?|[ -])\d{3,4}[ -]\d{4}|0[127]\d{3} \d{3} ?\d{3}|0[1-9](?:[ .]\d\d){4}",  # grouped
    r"(?:\+?1[ .-]?)?(?:\([2-9]\d\d\) ?\d{3}[ .-]?|[2-9]\d\d[ .-]\d{3}[ .-])\d{4}",  # North America
    r"400[ -]?\d{3}[ -]?\d{4}|400\d[ -]\d{3}[ -]\d{3}|400[ -]\d{4}[ -]\d{3}",  # Chinese service lines
    r"\+[1-9](?:[ .()-]{0,2}\d){9,13}",  # international
)
_ID_CARD = r"[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx]"
_VIN = r"(?=\d{0,10}[a-z])[a-hj-npr-z0-9]{14}\d{3}"
_PLATE_FORMS = (
    r"[京津沪渝冀豫云辽黑湘皖鲁苏浙赣鄂桂甘晋蒙陕吉闽粤青藏川宁琼滬遼魯蘇贛晉陝閩粵寧瓊雲] ?[a-z][ ·•.-]?"
    r"(?=[a-z]{0,3}\d)(?:[a-z0-9]{5,6}|[a-z0-9]{4}[挂学警港澳])",
    # 新 and 贵 are also "new" and "dear", as in 新GLC260 and 新A4L2019.
    r"[新贵貴][a-z](?:[·•][a-z0-9]{5,6}|[ -]?(?:[a-z]\d{4,5}|\d{5}|\d{4}[a-z]))",
    rf"{_START}(?<!\d\.)(?-i:[1-9][A-Z]{{3}}\d{{3}}|[A-Z]{{2}}-\d{{3}}-[A-Z]{{2}})",  # California, France
)


def has_personal_details(text: str) -> bool:
    """Tell whether a text holds something that identifies or reaches a person."""
    return any(_find_details(text))


def mask_personal_details(text: str) -> str:
    """Replace each personal detail with a mask, and leave every other character as it is."""
    pieces, position = [], 0
    for start, end in sorted(_find_details(text)):
        if start >= position:
            pieces += [text[position:start], MASK]
        position = max(position, end)
    return "".join(pieces) + text[position:]


def _find_details(text: str) -> Iterator[tuple[int, int]]:
    plain = text.translate(_PLAIN)
    numbers, others = compile_patterns()
    # Chinese digits next to a number may be part of it, or the next word.
    searches = [(numbers, spelling) for spelling in {plain, plain.translate(_DIGITS)} if _NUMBER_SIGN.search(spelling)]
    if _OTHER_SIGN.search(plain):
        searches.append((others, plain))
    for pattern, spelling in searches:
        # Each alternative has one group, the detail, except the one that steps over a part number.
        yield from (match.span(match.lastindex) for match in pattern.finditer(spelling) if match.lastindex)


@cache
def compile_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Compile the patterns of numbers and of other details, with the home's own words."""
    home = Settings().home
    lists = load_mapping("importing/privacy.yml", home)
    if not all(isinstance(entries, list) for entries in lists.values()):
        raise CarloreError(f"Each key in {home}/importing/privacy.yml must have a list of words.")
    words = {name: _join_words(entries) for name, entries in lists.items()}
    gap = rf"(?:[ \t\n:：#=.,(【\[~-]|{words['fillers']}){{0,8}}"
    not_amount = rf"(?! ?{words['units']})"
    numbers = (
        rf"{words['part']}{gap}\d[\d -]{{5,16}}",
        rf"(?:{_START}(?<![a-z0-9]-)(?<!\d\.)|(?<=[a-z]{{2}})|(?<=[qv]))({'|'.join(_PHONE_FORMS)})(?!-?\d)",
        r"(?<=[a-z])(1[3-9]\d{9})(?![a-z0-9])",
        rf"{_START}({_ID_CARD}){_END}",
        rf"(?:{words['phone']}|{words['chat']}){gap}"
        rf"(?!\d{{4}}[-.]\d\d?[-.]|20\d\d-20)(\(?\d(?:[ ()-]{{0,2}}\d){{6,14}})(?!\d){not_amount}",
        rf"(?:{words['chat']}|{_START}q){gap}([1-9]\d{{4,11}}|\d{{3,4}}(?:[ -]\d{{3,4}}){{2}}){_END}{not_amount}",
        rf"{words['offers']}(?:(?!{words['part']})\D){{0,20}}{_START}([1-9]\d{{8,9}}){_END}{not_amount}",
        rf"{_START}([1-9]\d{{6,11}})(?=[ (+]?{words['chat']})",
    )
    chat_name = rf"@?[a-z][\w-]{{4,27}}{_END}"
    others = (
        f"({_EMAIL})",
        rf"{_START}(wxid_\w{{4,30}})",
        # In an English sentence, "WeChat support" names nobody: there an id has a digit, or follows a colon or "is".
        rf"{words['chat']}{gap}(?=[a-z-]{{0,27}}[\d_@])({chat_name})",
        rf"{words['chat']}(?:(?<![a-z])|(?= ?(?:[:=号是]|id\b|is [a-z]{{5,28}}(?:[.,]|$)))){gap}({chat_name})",
        rf"[\u3400-\u9fff]{words['chat']}{gap}({chat_name})",
        rf"{words['chat']}[\u3400-\u9fff?! ]{{1,4}}(?-i:(?=[a-z][a-z-]{{0,27}}[\d_])(?=[\w-]{{6}}))({chat_name})",
        rf"{_START}({_VIN}){_END}",
        rf"{words['vin']}{gap}((?=[a-z]{{0,12}}\d)[a-z0-9]{{6,18}}|(?=[a-z -]{{0,6}}\d)(?:[a-z0-9][ -]?){{13}}\d{{4}})"
        rf"{_END}",
        rf"({'|'.join(_PLATE_FORMS)}){_END}",
        rf"{_START}((?-i:[A-HK-PR-WY][A-HJ-PR-Y][0-25-7]\d ?(?!{words['trims']})[A-HJ-PR-Z]{{3}})){_END}",  # Britain
        rf"{words['plate']}{gap}((?!(?:19|20)\d\d\b)(?=[\w -]{{5}})"
        rf"(?:(?-i:[A-Z]{{1,3}}[ -]){{1,2}}|[a-z]{{1,4}}-?)?\d[a-z0-9]{{1,7}}(?:[ -](?-i:[A-Z0-9]{{2,4}}))?){_END}",
    )
    flags = re.IGNORECASE | re.ASCII
    return re.compile("|".join(numbers), flags), re.compile("|".join(others), flags)


def _join_words(entries: list[str]) -> str:
    """Match any of some words, the longest first, and a Latin one only as a whole word."""
    words = sorted(map(str, entries), key=len, reverse=True)
    spelled = (
        ("(?<![a-z])" if word[:1].isascii() else "")
        + re.escape(word)
        + ("(?![a-z])" if word.isascii() and word[-1:].isalpha() else "")
        for word in words
    )
    initials = re.escape("".join({word[:1] for word in words}))
    return f"(?:(?=[{initials}])(?:{'|'.join(spelled)}))" if initials else "(?!)"
