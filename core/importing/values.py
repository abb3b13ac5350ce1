"""Times and numbers as exports spell them. A bad one raises ValueError, worded for the operator."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime, timedelta

from dateutil import parser

# Five times the longest post that Reddit, Stack Exchange or Discourse takes by default.
MAX_POST_LENGTH = 200_000

# Spreadsheets keep this many digits of a number, and write zeros for the rest.
SPREADSHEET_DIGITS = 15

_MAX_TIME_LENGTH = 64
_MAX_COUNT = 10**15
_UNIX_EPOCH, _SPREADSHEET_EPOCH = datetime(1970, 1, 1), datetime(1899, 12, 30)
# As spreadsheet days these are 1982 to 2064. As Unix seconds they would all fall on 1 January 1970.
_SPREADSHEET_DAYS = range(30_000, 60_000)
# As Unix seconds this would be the year 5138.
_FIRST_MILLISECOND_TIME = 10**11

_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[eE]\+?\d+)?")
_PACKED_DATE = re.compile(r"(?:19|20)\d\d(?:\d{4}|\d{10})?")
_YEAR_AND_MONTH = re.compile(r"((?:19|20)\d\d)(?:[-/.]| ?年 ?|(?=\d\d$))(0?[1-9]|1[0-2]) ?月?")
_EXPONENT = re.compile(r"(\d)(?:[.,](\d+))?[eE]\+(\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_CHINESE_DATE = re.compile(r"(\d{4}) ?年 ?(\d\d?) ?月 ?(\d\d?) ?[日号]?")
_CHINESE_CLOCK = re.compile(r"(\d\d?)[时点](\d\d?)分?(?:(\d\d?)秒)?")
_CHINESE_HALF_DAY = re.compile(r"([上下])午 ?([\d:]+)")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:[,. ']\d{3})+")


def check_length(text: str, limit: int = MAX_POST_LENGTH) -> str:
    """Refuse a text that is longer than a limit."""
    if len(text) > limit:
        raise ValueError(f"{len(text):,} characters is past the limit of {limit:,}")
    return text


def parse_id(text: str) -> str:
    """Read an id that a spreadsheet may have turned from 201 into 201.0 or 2.01E+02, unless it has lost digits."""
    if (digits := text.removesuffix(".0")).isdecimal():
        return unicodedata.normalize("NFKC", digits)
    if not (number := _EXPONENT.fullmatch(text)):
        return text
    digits, length = number[1] + (number[2] or ""), int(number[3]) + 1
    if length > min(len(digits), SPREADSHEET_DIGITS):
        raise ValueError(explain_rounding(text))
    return text if digits[length:].strip("0") else digits[:length]


def explain_rounding(text: str) -> str:
    """Word the fault of an id that has lost its last digits."""
    return f"a spreadsheet has rounded the id {text}. Import the original file, or open it with that column as text"


def parse_count(text: str, multiples: Mapping[str, int]) -> int:
    """Read a whole number, such as `1,200`, `1200.0`, `1.2e3` or `1.2k`."""
    plain = unicodedata.normalize("NFKC", text)
    multiple = multiples.get(plain[-1:].lower())
    digits = re.sub(r"[,. ']", "", plain) if _THOUSANDS.fullmatch(plain) else plain.replace(",", ".")
    try:
        if abs(number := float(digits[:-1]) * multiple if multiple else float(digits)) < _MAX_COUNT:
            return round(number)
    except ValueError:
        pass
    raise ValueError(f"{text[:40]!r} is not a usable number")


def parse_time(text: str, is_day_first: Callable[[], bool | None]) -> datetime:
    """Read a time as naive UTC. `is_day_first` is asked only about a date such as 01/02/2024."""
    plain = unicodedata.normalize("NFKC", text)
    day_first: bool | None = False
    if date := _YEAR_LAST.search(plain) if not plain[:4].isdigit() else None:
        first, second = int(date[1]), int(date[3])
        if date[2] == "-" and len(date[4]) == 2:
            raise ValueError(f"{text[:40]!r} can be read two ways: write the year in full")
        # Only Europe writes dates with points, and it puts the day first.
        day_first = first > 12 or date[2] == "." or (second <= 12 and first != second and is_day_first())
        if day_first is None:
            raise ValueError(f"{text[:40]!r} can be read two ways: add --day-first or --month-first")
    try:
        time = _parse_any_time(check_length(plain, _MAX_TIME_LENGTH), bool(day_first))
        return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
    except (ValueError, ArithmeticError) as error:
        raise ValueError(f"{text[:40]!r} is not a date, such as 2024-01-31 09:30") from error


def infer_day_first(times: Iterable[str]) -> bool | None:
    """Tell from a file's dates whether the day comes first, or None if they do not show it."""
    dates = filter(None, map(_YEAR_LAST.match, times))
    shown = {int(date[1]) > 12 for date in dates if max(int(date[1]), int(date[3])) > 12}
    return shown.pop() if len(shown) == 1 else None


def _parse_any_time(text: str, day_first: bool) -> datetime:
    if _ISO_TIME.fullmatch(text):
        return datetime.fromisoformat(text)
    if month := _YEAR_AND_MONTH.fullmatch(text):
        return datetime(int(month[1]), int(month[2]), 1)
    if _NUMBER.fullmatch(text) and not _PACKED_DATE.fullmatch(text):
        number = float(text.replace(",", "."))
        if int(number) in _SPREADSHEET_DAYS:
            return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
        return _UNIX_EPOCH + timedelta(seconds=number / 1000 if number >= _FIRST_MILLISECOND_TIME else number)
    text = _CHINESE_DATE.sub(r"\1-\2-\3 ", text)
    text = _CHINESE_CLOCK.sub(lambda clock: f"{clock[1]}:{clock[2]}:{clock[3] or 0}", text)
    text = _CHINESE_HALF_DAY.sub(lambda half: f"{half[2]} {'AM' if half[1] == '上' else 'PM'}", text)
    # dateutil reads GMT+8 as POSIX does, eight hours west.
    text = re.sub(r"(?:GMT|UTC)(?=[+-])", "", text)
    # Two defaults give two results when the text leaves out the year or the month. A month alone is its first day.
    one, other = (
        parser.parse(text, default=default, dayfirst=day_first, tzinfos=lambda _name, offset: offset)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 1))
    )
    if one != other:
        raise ValueError(text)
    return one
