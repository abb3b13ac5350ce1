"""What an import did."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from core.importing.records import Place
from core.threads import Thread

SAMPLE_SIZE = 3

Kind = Literal["thread", "reply"]


@dataclass(slots=True)
class ImportReport:
    """Counts of threads, how each table's columns were read, the first threads, and every skip with its reason."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    replies: int = 0
    skipped: Counter[Kind] = field(default_factory=Counter)
    mappings: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    sample: list[Thread] = field(default_factory=list)
    _skips: dict[tuple[str, str, Kind, str], list[int]] = field(default_factory=lambda: defaultdict(list))

    def skip(self, place: Place, reason: str, kind: Kind = "thread") -> None:
        """Note something that was left out."""
        self.skipped[kind] += 1
        self._skips[place.file, place.unit, kind, reason].append(place.number)

    def warn(self, warning: str) -> None:
        """Note a part of a file that was not read."""
        if warning not in self.warnings:
            self.warnings.append(warning)

    def list_skips(self) -> list[str]:
        """Word all that was left out, one line for each file and reason."""
        return self.warnings + [
            f"{file}: skipped {count_nouns(len(numbers), kind)} ({reason}): "
            f"{unit}{'s' * (len(set(numbers)) > 1)} {_join_ranges(numbers)}"
            for (file, unit, kind, reason), numbers in self._skips.items()
        ]

    def summarise(self) -> str:
        """Word the counts."""
        removed = f", {self.removed} removed" if self.removed else ""
        return (
            f"Threads: {self.added} added, {self.updated} updated, {self.unchanged} unchanged, "
            f"{self.skipped['thread']} skipped{removed}. Replies: {self.replies} kept, {self.skipped['reply']} skipped."
        )


def count_nouns(count: int, kind: Kind) -> str:
    """Word a number of threads or replies."""
    return f"{count} {kind if count == 1 else {'thread': 'threads', 'reply': 'replies'}[kind]}"


def _join_ranges(numbers: list[int]) -> str:
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)
