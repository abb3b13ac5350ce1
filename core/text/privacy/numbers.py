"""Details that are numbers: telephone numbers, QQ numbers and ID card numbers."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, takewhile

import phonenumbers
from phonenumbers import NumberParseException, PhoneMetadata, PhoneNumberFormat, ValidationResult

from core.errors import CarloreError
from core.text.privacy.context import DIGITS, END, START, Context
from core.text.words import Span

SHORTEST, LONGEST = 9, 15  # digits of a number with its area code; a shorter one is known only by a cue word
MOST_ODD_GROUPS = 3  # of a mobile number that is grouped to its writer's taste

SHORTEST_CALLED = 7  # digits of a local number, after a word such as "call"
QQ_LENGTHS, USUAL_QQ_LENGTHS = range(5, 13), range(8, 12)
FEWEST_DISTINCT = 4  # digits: 666666666 and 2333333333 are cheers
LONGEST_WRITTEN = 2 * LONGEST  # characters, with a hyphen after each digit
MOST_GROUPS = 6  # of a number that is not spelled digit by digit

_DIGIT = rf"[\d{''.join(map(chr, DIGITS))}]"
_SPELLED = re.compile(rf"{_DIGIT}(?:[ .()-]{{0,3}}{_DIGIT}){{4}}")
_RUN = re.compile(r"\d(?:[ .()-]{0,3}\d){4,}+", re.ASCII)
_CHUNK = re.compile(r"\d(?:[.)-]{0,2}\d)*", re.ASCII)
_ID_CARD = re.compile(rf"{START}[1-8]\d{{5}}(?:19|20)\d\d[01]\d[0-3]\d{{4}}[\dx]{END}")
_DATE = re.compile(r"\d{4}[-.]\d\d?[-.]|(?:19|20)\d\d ?- ?(?:19|20)\d\d(?!\d)")
_NO_QQ = re.compile(r"(?:19|20)\d\d[01]\d[0-3]\d\d?|\d{11}")  # without a cue: a date, or longer than most
_COUNTING = "12345678910"  # cylinders, or a title that is only filler
_MOBILE = re.compile(r"1[3-9]\d{9}")  # Chinese: so many of these are in use that the rest are taken to be too
# BMW's 11 digits start with the group of the part. These groups are also how Chinese mobile numbers start.
_BMW_PART = re.compile(r"(?:13[3-7]|161|17[1-5]|18[1-4])\d{8}")

_CONTACT = "<phone>|<chat>|<offers>|<invitations>|<people>"


class Likeness(IntEnum):
    """How much some digits look like a telephone number."""

    NONE = 0
    POSSIBLE = 1  # unbroken, and of the right length
    VALID = 2  # in a range that is in use, as many a part number also happens to be
    WRITTEN = 3  # with a + code, or grouped as only telephone numbers are


def _list_breaks(written: str) -> set[int]:
    """Tell where a number is broken into groups, counting digits from its end."""
    return set(accumulate(map(len, re.findall(r"\d+", written)[:0:-1])))


def _rate_in(written: str, region: str | None) -> Likeness:
    try:
        number = phonenumbers.parse(written, region)
    except NumberParseException:
        return Likeness.NONE
    if phonenumbers.is_possible_number_with_reason(number) != ValidationResult.IS_POSSIBLE:
        return Likeness.NONE
    if not region:
        return Likeness.WRITTEN
    own, national = re.sub(r"\D", "", written), phonenumbers.national_significant_number(number)
    usual = phonenumbers.format_number(number, PhoneNumberFormat.NATIONAL)
    spelled, code = re.sub(r"\D", "", usual), str(number.country_code)
    # The library also takes a number without its trunk prefix, as nearly any digits would pass for.
    if own not in (spelled, code + national, f"00{code}{national}"):
        return Likeness.NONE
    valid, breaks = phonenumbers.is_valid_number(number), _list_breaks(written) - {len(national)}
    if not breaks:
        return Likeness.VALID if valid else Likeness.POSSIBLE
    if breaks == _list_breaks(usual) - {len(national)}:
        return Likeness.WRITTEN
    is_mobile = valid and phonenumbers.number_type(number) == phonenumbers.PhoneNumberType.MOBILE
    spelled_out = len(breaks) >= len(national) - 1
    if (valid and spelled_out) or (is_mobile and len(breaks) < MOST_ODD_GROUPS):
        return Likeness.VALID
    # Its area code is set apart, and the rest is in one piece or two.
    area = max(_list_breaks(usual) - {len(national)}, default=0)
    has_area = max(breaks) == area and len(breaks) < MOST_ODD_GROUPS and min(breaks) > 2
    return Likeness.VALID if has_area and (valid or own[0] == "0") else Likeness.NONE


def check_regions(regions: list[str]) -> tuple[str, ...]:
    """Give the regions' codes as the library has them, or fail on one that it lacks."""
    codes = tuple(region.upper() for region in regions)
    for code in codes:
        if not PhoneMetadata.metadata_for_region(code):
            raise CarloreError(f'importing/privacy.yml: {code!r} in `regions` is no country code, as "DE" is.')
    return codes


@lru_cache(maxsize=1024)
def rate_phone(written: str, regions: tuple[str, ...]) -> Likeness:
    """Rate a number as it is written, in the region where it fits best. One with a + code needs no region."""
    if "+" in written:
        return _rate_in(written, None)
    return max((_rate_in(written, region) for region in regions), default=Likeness.NONE)


def _is_called(context: Context, start: int, end: int, written: str) -> bool:
    """Tell whether a cue word says that a number reaches someone, whatever its form."""
    size = sum(map(str.isdigit, written))
    if _DATE.match(written) or context.precedes(" ?<units>", end) or context.follows("<decoys><gap>", start):
        return False
    if SHORTEST_CALLED <= size <= LONGEST and not re.search(r"^\d\.|\.\d\b", written):
        cued = context.follows(r"(?:<phone>|<chat>|<invitations>)<gap>[(+]{0,2}", start)
        if cued or (written.isdigit() and context.precedes("[ (+]?<chat>", end)):
            return True
    is_qq = size in QQ_LENGTHS and written.isdigit() and context.precedes(END, end)
    return is_qq and context.follows(f"(?:<chat>|{START}q)<gap>", start)


def _is_inside_code(context: Context, start: int, end: int) -> bool:
    """Tell whether digits are only a piece of something, such as 1K0411315R, 3.1415926535 or a page's address."""
    return (
        context.follows(rf"[a-z0-9]-|\d\.|{START}[a-pr-uwyz]|[$£€¥]", start)
        or context.precedes(r"[-_]?\d|-[a-z]{0,3}\d|[a-z]{1,2}(?![a-z])(?<!qq|vx|wx|.[qv])|\.(?:jpe?g|png)", end)
        or context.is_in_link(start)
    )


def _is_personal(context: Context, start: int, end: int, written: str) -> bool:
    """Judge a number that no cue word names, by its form and by the company that it keeps."""
    digits = "".join(filter(str.isdigit, written))
    size, chinese = len(digits), context.is_chinese(start, end)
    may_be_qq = chinese and written.isdigit() and size in USUAL_QQ_LENGTHS and not written.startswith("0")
    may_be_qq = may_be_qq and len(set(written)) >= FEWEST_DISTINCT and written not in _COUNTING
    if not (may_be_qq or SHORTEST <= size <= LONGEST) or context.precedes(" ?<units>", end):
        return False
    likeness = rate_phone(written, check_regions(context.words.lists["regions"]))
    if not (likeness or may_be_qq) or context.is_labelled(start):
        return False
    if likeness == Likeness.WRITTEN:
        return not context.precedes(r"-?\d", end) and not context.follows(r"\d[-.]", start)
    is_mobile = bool(likeness and _MOBILE.fullmatch(digits))
    if _is_inside_code(context, start, end) and not (is_mobile and chinese and not context.is_in_link(start)):
        return False
    invited = context.is_near(_CONTACT, start, end) or context.follows("<reached> ", start)
    beside_part = context.is_beside_part(start, end)
    if _BMW_PART.fullmatch(digits):
        return invited or not (beside_part or (not chinese and context.is_near_part(start, end)))
    if is_mobile:
        return True
    if beside_part:
        return chinese and context.is_near("<offers>|<chat>|<invitations>", start, end)
    return likeness == Likeness.VALID or invited or (may_be_qq and not _NO_QQ.fullmatch(digits))


def _list_ends(chunks: list[Span], first: int) -> list[int]:
    """List the chunks with which a number from the `first` may end, the furthest first."""
    sizes = [end - start for start, end in chunks[first : first + LONGEST + 1]]
    singles = len(list(takewhile(lambda size: size == 1, sizes)))
    if singles >= SHORTEST:
        is_first = not first or chunks[first - 1][1] - chunks[first - 1][0] > 1
        return [first + singles - 1] if is_first else []
    if len(sizes) > MOST_GROUPS and len(set(sizes[: MOST_GROUPS + 1])) == 1:
        return [first]  # a table of readings, or a list of whole numbers
    totals = enumerate(accumulate(sizes[:MOST_GROUPS]), first)
    return [last for last, total in totals if total <= LONGEST_WRITTEN][::-1]


def _search_run(context: Context, text: str, run: re.Match[str]) -> Iterator[Span]:
    """Find the numbers in a run of digits, which spaces may join to a year, a price or another number."""
    chunks, first = [chunk.span() for chunk in _CHUNK.finditer(text, *run.span())], 0
    while first < len(chunks):
        for last in _list_ends(chunks, first):
            start, end = chunks[first][0], chunks[last][1]
            start -= text[start - 1 : start] == "+" and not context.follows(r"[a-z0-9]\+", start)
            start -= text[start - 1 : start] == "(" and ")" in text[start:end]
            written = text[start:end]
            if text[start] == "+" and rate_phone(written, ()) == Likeness.NONE:
                start, written = start + 1, written[1:]  # a Chinese writer's "add me"
            if _is_called(context, start, end, written) or _is_personal(context, start, end, written):
                yield start, end
                first = last
                break
        first += 1


def _search(context: Context, text: str) -> Iterator[Span]:
    for run in _RUN.finditer(text):
        yield from (card.span() for card in _ID_CARD.finditer(text, run.start(), run.end() + 2))
        yield from _search_run(context, text, run)


def find_numbers(context: Context) -> Iterator[Span]:
    """Find the numbers that reach or identify a person, in Chinese digits too."""
    yield from (plain := list(_search(context, context.lower)))
    if not context.lower.isascii() and any(not run.isascii() for run in _SPELLED.findall(context.lower)):
        # A Chinese digit beside a number that is whole without it starts the next word, as in 一起.
        whole = {place for start, end in plain if end - start >= SHORTEST for place in (start, end)}
        yield from (span for span in _search(context, context.lower.translate(DIGITS)) if whole.isdisjoint(span))
