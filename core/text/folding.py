"""One spelling for text that people write in many ways."""

import re
import unicodedata
from functools import cache
from typing import Literal, get_args

from opencc import OpenCC

Language = Literal["zh", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

HAN = re.compile(r"[\u3400-\u9fff]")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
_SURROGATES_AND_NUL = re.compile(r"[\x00\ud800-\udfff]")


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


def fold(text: str) -> str:
    """Lower the case, narrow full-width forms and simplify traditional characters. The length may change."""
    text = unicodedata.normalize("NFKC", _SURROGATES_AND_NUL.sub(" ", text)).lower()
    return _simplifier().convert(text) if HAN.search(text) else text


def detect_language(text: str) -> Language:
    """Call a text Chinese when it has Chinese characters, and no fewer of them than Latin words."""
    characters = len(HAN.findall(text))
    return "zh" if characters and characters >= len(_LATIN_WORD.findall(text)) else "en"
