"""Whether some digits are a telephone number, by the numbering plans that `phonenumbers` holds."""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate

import phonenumbers
from phonenumbers import NumberParseException, PhoneMetadata, PhoneNumberFormat, ValidationResult

from core.errors import CarloreError

SHORTEST, LONGEST = 9, 15  # digits of a number with its area code; a shorter one is known only by a cue word
MOST_ODD_GROUPS = 3  # of a mobile number that is grouped to its writer's taste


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
