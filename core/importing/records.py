"""What a reader is told, how it groups the posts that it hands on, and the report of an import."""

import pickle
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar
from urllib.parse import urlsplit

from core.errors import CarloreError
from core.files import load_mapping
from core.threads import Thread

T = TypeVar("T")

SAMPLE_SIZE = 3

Kind = Literal["thread", "reply"]


@dataclass(frozen=True, slots=True)
class ImportOptions:
    """The operator's choices. `columns` maps a field to a header, and `home` holds overlays of the word lists."""

    site: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    dry_run: bool = False
    home: Path | None = None
    replace: bool = False
    boards: tuple[str, ...] | None = None  # closed boards or categories to take too. None keeps the last choice.


def load_columns(options: ImportOptions) -> dict[str, list[str]]:
    """List the headers that each field goes by, with the operator's own choice of columns before ours."""
    known = load_mapping("importing/columns.yml", options.home)
    if not all(isinstance(aliases, list) for aliases in known.values()):
        raise CarloreError(f"Each field in {options.home}/importing/columns.yml must have a list of headers.")
    if unknown := options.columns.keys() - known.keys():
        raise CarloreError(f"--map knows no field {min(unknown)!r}. The fields are {', '.join(known)}.")
    chosen = {name: [header] if header else [] for name, header in options.columns.items()}
    return chosen | {name: [name, *map(str, aliases)] for name, aliases in known.items() if name not in chosen}


class Place(NamedTuple):
    """Where in the input something stands."""

    file: str
    number: int
    unit: str = "line"

    def refuse(self, cause: object) -> CarloreError:
        """Word a fault at this place."""
        return CarloreError(f"{self.file}, {self.unit} {self.number}: {cause}.")


class Extent(Enum):
    """How much of its thread a record holds."""

    # The opening post and a list of its replies.
    WHOLE = auto()
    # The opening post, and maybe some replies.
    OPENING = auto()
    # Posts under the thread's title. The first opens the thread, unless an earlier one is known.
    POSTS = auto()
    # Posts with no title. The first stands in for the opening post until that is known.
    LATER_POSTS = auto()
    # Replies that are left out unless their thread is known.
    REPLIES = auto()
    # Word that the thread was deleted.
    GONE = auto()


class Keying(Enum):
    """Where a record's thread id comes from."""

    GIVEN = auto()
    # It was made from the text, and another thread may have made the same.
    MADE = auto()
    # It is the top of a chain of replies, as far as this input shows the chain.
    CHAINED = auto()


@dataclass(frozen=True)
class Record:
    """A post's unchecked fields, with its replies. `source` applies when neither a field nor the operator names one."""

    place: Place
    fields: Mapping[str, Any]
    replies: Sequence["Record"] = ()
    extent: Extent = Extent.OPENING
    source: str | None = None
    keying: Keying = Keying.GIVEN


def normalise_site(address: str) -> str:
    """Spell a forum's address one way, with a scheme and no slash at the end."""
    try:
        url = urlsplit(address.strip() if "://" in address else f"https://{address.strip()}")
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable or "@" in url.netloc:
        raise CarloreError("A forum's address must look like https://forum.example.com, with no user or password.")
    return f"{url.scheme}://{url.netloc.lower()}{url.path.rstrip('/')}"


def name_site(site: str) -> str:
    """Name a source after its forum's address."""
    return site.partition("://")[2]


@contextmanager
def group_on_disk(items: Iterable[tuple[str, T]]) -> Iterator[Iterator[list[T]]]:
    """Read every item, then give those of each key together, in their own order, with little in memory."""
    # With no name, SQLite unlinks its file at once, so that no text is left behind even after a kill.
    with closing(sqlite3.connect("")) as spool:
        try:
            spool.execute("CREATE TABLE items (key BLOB, item BLOB)")
            rows = ((key.encode(errors="replace"), pickle.dumps(item)) for key, item in items)
            spool.executemany("INSERT INTO items VALUES (?, ?)", rows)
            ordered = spool.execute("SELECT key, item FROM items ORDER BY key, rowid")
            yield ([pickle.loads(item) for _, item in group] for _, group in groupby(ordered, itemgetter(0)))
        except sqlite3.OperationalError as error:
            raise CarloreError(f"Cannot use the temporary folder: {error}. Set TMPDIR to one with room.") from error


def find_roots(parents: Mapping[str, str | None]) -> dict[str, str]:
    """Follow each post up its chain of replies to the first, which may itself be missing."""
    roots: dict[str, str] = {}
    for post in parents:
        chain: dict[str, None] = {}
        while post not in roots and post not in chain and (parent := parents.get(post)):
            chain[post] = None
            post = parent
        roots |= dict.fromkeys([*chain, post], roots.get(post, post))
    return roots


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
