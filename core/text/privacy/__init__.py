"""Personal details in posts: telephone numbers, e-mail addresses, chat ids, number plates, VINs and ID card numbers.

No pattern backtracks far, and only the words close to a candidate are read, so the time is linear in the text.
"""

import re

from core.text.privacy.contacts import find_contacts
from core.text.privacy.context import Context, PrivacyWords
from core.text.privacy.numbers import find_numbers
from core.text.privacy.vehicles import find_vehicle_marks
from core.text.words import Span

MASK = "***"

# Each detail has three of these in a row, and most Chinese titles have none.
_SIGN = re.compile(r"[!-~！-～〇零一二三四五六七八九幺壹贰叁肆伍陆柒捌玖⓪①-⑨]{3}|\d\d?\W\d")


def find_details(text: str, words: PrivacyWords) -> list[Span]:
    """Find where a text identifies or reaches a person, in order and with no overlap."""
    if not _SIGN.search(text):
        return []
    context, spans = Context(text, words), list[Span]()
    for start, end in sorted((*find_numbers(context), *find_contacts(context), *find_vehicle_marks(context))):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(spans[-1][1], end)
        else:
            spans.append((start, end))
    return spans


def mask_personal_details(text: str, words: PrivacyWords, mask: str = MASK) -> str:
    """Replace each personal detail with a mask, and leave every other character as it is."""
    pieces, position = [], 0
    for start, end in find_details(text, words):
        pieces += [text[position:start], mask]
        position = end
    return "".join(pieces) + text[position:]
