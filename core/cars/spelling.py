"""Names without the spaces and hyphens that people put in or leave out."""

import re
from functools import lru_cache
from itertools import accumulate

from core.text.folding import fold

SEPARATORS = " \t-_.·•・‐–—"
_SEPARATOR = re.compile(f"[{re.escape(SEPARATORS)}]")
_PIECE = re.compile(rf"[a-z]+|[0-9]+|[^a-z0-9{re.escape(SEPARATORS)}]+")
_BRACKETED = re.compile(r"[(（][^()（）]*[)）]")
_LONE_DIGIT = re.compile(r"(?<![a-z0-9])[2-9](?![a-z0-9])")


def squeeze(folded: str) -> str:
    """Drop the separators, so that `cr-v`, `cr v` and `crv` are one spelling."""
    return _SEPARATOR.sub("", folded)


@lru_cache(maxsize=1024)
def fold_name(name: str) -> str:
    """Fold a name. Loading meets the same few names many times in a row."""
    return fold(name)


@lru_cache(maxsize=1024)
def spell(name: str) -> str:
    """Give the folded, squeezed spelling of a name."""
    return squeeze(fold_name(name))


def list_places(folded: str) -> list[int]:
    """List where each character of the squeezed text stands in the text itself."""
    return [place for place, character in enumerate(folded) if character not in SEPARATORS]


def split_pieces(folded: str) -> list[str]:
    """Split at separators, and where letters, digits and Chinese meet."""
    return _PIECE.findall(folded)


def find_breaks(folded: str) -> set[int]:
    """Find the places in a name's spelling where a writer may put a separator."""
    return set(accumulate(map(len, split_pieces(folded))))


def drop_brackets(name: str) -> str:
    """Drop notes such as (进口), which tell where a car was built and not which car it is."""
    return " ".join(_BRACKETED.sub(" ", name).split())


def write_numerals(folded: str) -> str:
    """Write a lone digit as Chinese does: 3系 becomes 三系."""
    return _LONE_DIGIT.sub(lambda digit: "零一二三四五六七八九"[int(digit[0])], folded)


def is_latin(character: str) -> bool:
    """Tell whether a character is an ASCII letter or digit, between two of which no word ends."""
    return character.isascii() and character.isalnum()


def join_names(brand: str, model: str) -> str:
    """Put a brand before a model, with a space unless Chinese makes it needless."""
    return f"{brand} {model}" if brand[-1].isascii() else brand + model


def drop_prefix(name: str, spelling: str) -> str | None:
    """Give what follows a spelling at the start of a name, or None if the name does not start with that word."""
    for end in range(len(spelling), min(len(name), 2 * len(spelling)) + 1):
        if squeeze(name[:end].lower()) == spelling:
            splits_word = all(c.isascii() and c.isalpha() for c in name[end - 1 : end + 1]) and end < len(name)
            return None if splits_word else name[end:].lstrip(SEPARATORS)
    return None
