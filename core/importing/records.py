"""What a reader is told, and what it hands on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from core.errors import CarloreError


@dataclass(frozen=True, slots=True)
class ImportOptions:
    """The operator's choices. `columns` maps a field to a header, and `home` holds overlays of the word lists."""

    site: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    dry_run: bool = False
    home: Path | None = None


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

    WHOLE = auto()
    # The opening post, and maybe replies to add to those that are stored.
    OPENING = auto()
    # Replies to a thread that is elsewhere.
    REPLIES = auto()
    # The same, but if the thread is nowhere, the first of them opens it.
    POSTS = auto()


@dataclass(frozen=True)
class Record:
    """A post's unchecked fields, with its replies. `source` applies when neither a field nor the operator names one."""

    place: Place
    fields: Mapping[str, Any]
    replies: Sequence["Record"] = ()
    extent: Extent = Extent.OPENING
    source: str | None = None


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
