"""The operator's rules for which symptoms and parts are counted."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import ConfigDict

from core.files import load_checked
from core.text.lexicon import Lexicon


@dataclass(frozen=True, slots=True)
class SymptomRules:
    """The symptoms that are also counted by part, those counted only so, and the terms not counted."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    placed: frozenset[str]
    vague: frozenset[str]
    ignored: frozenset[str]

    def list_counted(self, lexicon: Lexicon, kind: str) -> list[str]:
        """List the keys of the symptoms, or of the parts, that are counted."""
        return [term.key for term in lexicon.terms.values() if term.kind == kind and term.key not in self.ignored]


def read_rules(home: Path | None) -> SymptomRules:
    """Read data/trends/symptoms.yml, where a list of the operator's replaces ours."""
    return load_checked("trends/symptoms.yml", SymptomRules, home)
