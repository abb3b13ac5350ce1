"""What a reader is told, and what it hands on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from core.errors import CarloreError
from core.files import load_mapping


@dataclass(frozen=True, slots=True)
class ImportOptions:
    """The operator's choices. `columns` maps a field to a header, and `home` holds overlays of the word lists."""

    site: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    dry_run: bool = False
    home: Path | None = None
    replace: bool = False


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
