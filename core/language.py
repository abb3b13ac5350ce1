"""The two languages, and names in both."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

Language = Literal["zh", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

HAN = re.compile(r"[\u3400-\u9fff]")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")


def detect_language(text: str) -> Language:
    """Call a text Chinese when it has Chinese characters, and no fewer of them than Latin words."""
    characters = len(HAN.findall(text))
    return "zh" if characters and characters >= len(_LATIN_WORD.findall(text)) else "en"


@dataclass(frozen=True, slots=True)
class Name:
    """What something is called in each language."""

    zh: str
    en: str

    def say(self, language: Language) -> str:
        """Give the name in one language."""
        return self.zh if language == "zh" else self.en
