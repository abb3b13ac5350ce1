"""The meanings of fault codes, from `data/fault_codes.yml` and the operator's overlay of it."""

from pathlib import Path

from core.answers import CodeMeaning
from core.errors import CarloreError
from core.files import load_mapping
from core.language import Language, Name

CODE_LENGTH = 5  # two more characters only say how the circuit failed


def load_glossary(home: Path) -> dict[str, Name]:
    """Load the codes and the systems' prefixes, in lower case."""
    glossary = {}
    for code, meaning in load_mapping("fault_codes.yml", home).items():
        if not (isinstance(meaning, dict) and all(isinstance(meaning.get(each), str) for each in ("en", "zh"))):
            raise CarloreError(f"fault_codes.yml: {code!r} needs an `en` and a `zh` text.")
        glossary[str(code).lower()] = Name(meaning["zh"], meaning["en"])
    return glossary


def explain_code(code: str, language: Language, glossary: dict[str, Name]) -> CodeMeaning:
    """Look a code up by the most of its first characters that the glossary has."""
    key = next(code[:length] for length in range(len(code), 0, -1) if code[:length] in glossary)
    return CodeMeaning(code.upper(), glossary[key].say(language), known=len(key) >= CODE_LENGTH)
