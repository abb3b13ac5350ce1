"""A thread's address without the details of its title, which many forums spell out in it."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from core.text.privacy import find_details
from core.text.privacy.context import DIGITS, PLAIN

BLANK = "x"  # forums find a thread by its number, and redirect from any words beside it
SHORTEST_PIECE = 3  # letters of a detail that a slug's cut has left

_HOST = re.compile(r"(?:[a-z][a-z0-9+.-]*:)?//[^/?#]*", re.IGNORECASE)
_CHARACTER = re.compile(r"%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}|.", re.IGNORECASE | re.DOTALL)
_BETWEEN = r"(?:[^\w/?&]|_|at|dot|plus){0,5}"  # what a slug makes of a detail's punctuation


def _spell(text: str) -> str:
    return text.translate(PLAIN).translate(DIGITS).lower()


def _find_spellings(detail: str, path: str) -> Iterator[range]:
    """Find a detail's letters in a path, whole or as far as a slug that was cut short holds them."""
    letters = [letter for letter in _spell(detail) if letter.isalnum()]
    # A slug may drop or transliterate a Chinese character, as that of a plate.
    latin = [letter for letter in letters if letter.isascii()]
    for spelling in filter(None, (letters, latin)):
        yield from (range(*found.span()) for found in re.finditer(_BETWEEN.join(spelling), path))
    for size in range(SHORTEST_PIECE, len(latin)):
        piece = rf"(?<=[^\W_][-_+ ])({_BETWEEN.join(latin[:size])})(?=[-_]?(?:$|[/?&#.]))"
        yield from (range(*found.span()) for found in re.finditer(piece, path))


def mask_url(url: str, title: str, thread_id: str) -> str | None:
    """Blank a title's details in its thread's address, or give None if no id is left there to find the thread by."""
    if not (details := [title[start:end] for start, end in find_details(title)]):
        return url
    host = found[0] if (found := _HOST.match(url)) else ""
    written = _CHARACTER.findall(url, len(host))
    path = "".join(_spell(unquote(character))[0] for character in written)
    blanked = {place for detail in dict.fromkeys(details) for span in _find_spellings(detail, path) for place in span}
    if not blanked:
        return url
    left = "".join(character for place, character in enumerate(path) if place not in blanked)
    if not re.search(rf"\d|(?<![^/=]){re.escape(thread_id.lower())}(?![^/&])", left):
        return None
    return host + "".join(
        character if place not in blanked else "" if place - 1 in blanked else BLANK
        for place, character in enumerate(written)
    )
