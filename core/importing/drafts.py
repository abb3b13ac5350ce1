"""Unchecked records become drafts: as much of a thread as one record tells."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from core.errors import CarloreError
from core.files import load_mapping
from core.importing.markup import convert_to_text, tidy_text
from core.importing.records import Extent, ImportReport, Keying, Place, Record
from core.importing.values import MAX_POST_LENGTH, check_length, parse_count, parse_id, parse_time
from core.storage.rows import list_reply_values
from core.threads import DEFAULT_SOURCE, Thread, ThreadKey, is_by_bot, make_title

# Ids, sources and cars are indexed, and PostgreSQL takes 2,700 bytes for an index entry.
MAX_NAME_LENGTH = 300

# The second takes an opening post's text and leaves its thread.
_DELETIONS = ("deleted", "text_deleted")
_STORED = Place("the database", 0)

T = TypeVar("T")


class Post(NamedTuple):
    """The fields of a `Reply`, where None and an empty body mean that the input does not say."""

    body: str = ""
    id: str | None = None
    author: str | None = None
    created_at: datetime | None = None
    score: int | None = None
    accepted: bool | None = None
    reply_to: str | None = None
    author_id: str | None = None
    edited_at: datetime | None = None
    position: int | None = None
    deleted: bool = False


class Heading(NamedTuple):
    """What belongs to a thread and not to one post of it."""

    title: str | None = None
    car: str | None = None
    url: str | None = None
    is_question: bool | None = None
    reply_count: int | None = None


class Draft(NamedTuple):
    """As much of a thread as one record holds. The extent says whether its first post opens the thread."""

    place: Place
    key: ThreadKey
    extent: Extent
    heading: Heading = Heading()
    posts: tuple[Post, ...] = ()
    keying: Keying = Keying.GIVEN

    @property
    def opening(self) -> Post | None:
        """The first post, unless it is known to be a reply."""
        return self.posts[0] if self.extent in (Extent.WHOLE, Extent.OPENING, Extent.POSTS) else None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle plain values, which is several times quicker than pickling a class for each part."""
        parts = map(tuple, (self.place, self.key, self.heading, *self.posts))
        return _unpickle_draft, (self.extent.name, self.keying.name, *parts)


def _unpickle_draft(extent: str, keying: str, place: Any, key: Any, heading: Any, *posts: Any) -> Draft:
    return Draft(
        Place(*place), ThreadKey(*key), Extent[extent], Heading(*heading), tuple(map(Post._make, posts)), Keying[keying]
    )


def draft_stored(thread: Thread) -> Draft:
    """Turn a stored thread into the draft that new ones are laid over."""
    first = Post(
        body=thread.body,
        id=thread.post_id,
        author=thread.author,
        created_at=thread.created_at,
        score=thread.score,
        accepted=thread.accepted,
        reply_to=thread.reply_to,
        author_id=thread.author_id,
        edited_at=thread.edited_at,
        position=thread.position,
    )
    title = None if thread.title == make_title(thread.body) else thread.title
    heading = Heading(title, thread.car, thread.url, thread.is_question, thread.reply_count)
    posts = (first, *(Post(*list_reply_values(reply)) for reply in thread.replies))
    return Draft(_STORED, thread.key, Extent.LATER_POSTS if thread.orphaned else Extent.WHOLE, heading, posts)


@dataclass(frozen=True, slots=True)
class Spellings:
    """The words of `importing/values.yml`."""

    flags: dict[str, bool]
    missing: frozenset[str]
    missing_numbers: frozenset[str]
    removed: frozenset[str]
    removal_notices: tuple[str, ...]
    reply_marks: tuple[str, ...]
    askers: frozenset[str]
    answerers: frozenset[str]
    multiples: dict[str, int]
    floors: dict[str, int]

    def is_removal(self, text: str) -> bool:
        """Tell whether a text is what a forum leaves in the place of a deleted post."""
        lower = text.lower()
        return lower in self.removed or (lower.startswith(self.removal_notices) and lower.endswith("]"))


def load_spellings(home: Path | None) -> Spellings:
    """Load how exports spell values, in lower case."""
    words = load_mapping("importing/values.yml", home)
    for name, entries in words.items():
        numbered = isinstance(entries, dict) and all(isinstance(number, int) for number in entries.values())
        if not (numbered if name in ("multiples", "floors") else isinstance(entries, list)):
            raise CarloreError(
                f"{name} in {home}/importing/values.yml must have the form that it has in Carlore's own."
            )

    def fold(*names: str) -> frozenset[str]:
        return frozenset(str(word).lower() for name in names for word in words[name])

    return Spellings(
        flags=dict.fromkeys(fold("yes"), True) | dict.fromkeys(fold("no"), False),
        missing=fold("missing"),
        missing_numbers=fold("missing", "missing_numbers"),
        removed=fold("removed"),
        removal_notices=tuple(fold("removal_notices")),
        reply_marks=tuple(fold("reply_marks")),
        askers=fold("askers"),
        answerers=fold("answerers"),
        multiples=words["multiples"],
        floors=words["floors"],
    )


@dataclass(frozen=True, slots=True)
class Drafter:
    """Checks the records of one file."""

    spellings: Spellings
    report: ImportReport
    source: str | None = None
    is_day_first: Callable[[], bool | None] = lambda: None
    find_car: Callable[[str], str | None] = lambda _board: None

    def draft(self, record: Record) -> Draft | None:
        """Check a record, or report it as skipped if it holds nothing usable."""
        title, extent = self._read_text(record, "title"), record.extent
        posts = tuple(self._draft_post(reply, "id") for reply in record.replies)
        for post, reply in list(zip(posts, record.replies, strict=True))[extent is Extent.POSTS :]:
            if not post.body:
                self.report.skip(reply.place, "deleted" if post.deleted else "no text", "reply")
        if extent in (Extent.WHOLE, Extent.OPENING):
            first = self._draft_post(record, "post_id")
            if self.spellings.is_removal(title) or self._read_flag(record, "deleted"):
                extent = Extent.GONE
            elif not (title or first.body or first.deleted):
                if not posts:
                    self.report.skip(record.place, "no title or text")
                    return None
                extent = Extent.REPLIES
            else:
                posts = (first, *posts)
                if self._read_flag(record, "orphaned"):
                    extent, title = Extent.LATER_POSTS, "" if title == make_title(first.body) else title
        elif self.spellings.is_removal(title):
            extent = Extent.GONE
        if not (thread_id := self.read_id(record, "id")):
            raise record.place.refuse("the thread has no id")
        source = self._read(record, "source", MAX_NAME_LENGTH) or self.source or record.source or DEFAULT_SOURCE
        if extent is Extent.GONE:
            return Draft(record.place, ThreadKey(source, thread_id), extent)
        heading = Heading(
            title=title or None,
            car=self._read_name(record, "car") or self._read_board(record),
            url=self._read_name(record, "url", MAX_POST_LENGTH),
            is_question=self._read_flag(record, "is_question"),
            reply_count=self._read_count(record, "reply_count"),
        )
        return Draft(record.place, ThreadKey(source, thread_id), extent, heading, posts, record.keying)

    def read_id(self, record: Record, name: str) -> str | None:
        """Read an id, as it was before a spreadsheet took it for a number."""
        return self._parse(record, name, parse_id, MAX_NAME_LENGTH)

    def read_time(self, record: Record, name: str = "created_at") -> datetime | None:
        """Read when a post was written or edited."""
        return self._parse(record, name, lambda text: parse_time(text, self.is_day_first))

    def read_position(self, record: Record) -> int | None:
        """Read a post's floor, such as 3, `#3`, `3楼` or `沙发`."""
        return self._parse(record, "position", self._parse_position)

    def _draft_post(self, record: Record, id_field: str) -> Post:
        body = self._read_text(record, "body")
        deleted = self.spellings.is_removal(body) or any(self._read_flag(record, name) for name in _DELETIONS)
        deleted = deleted or is_by_bot(body)  # or the bot's answers would count as votes for themselves
        # Forums write 0, true or false for an edit that they have no time for.
        is_dated = self._read(record, "edited_at").lower() not in self.spellings.flags
        # A guest's id is 0.
        author_id = self.read_id(record, "author_id")
        author_id = None if author_id == "0" else author_id
        return Post(
            body="" if deleted else body,
            id=self.read_id(record, id_field),
            author=self._read_name(record, "author") or author_id,
            created_at=self.read_time(record),
            score=self._read_count(record, "score"),
            accepted=self._read_flag(record, "accepted"),
            reply_to=self.read_id(record, "reply_to"),
            author_id=author_id,
            edited_at=self.read_time(record, "edited_at") if is_dated else None,
            position=self.read_position(record),
            deleted=deleted,
        )

    def _read(self, record: Record, name: str, limit: int = MAX_POST_LENGTH) -> str:
        value: Any = record.fields.get(name)
        # NaN, which pandas writes for an empty cell, is not equal to itself.
        if value is None or value == "" or value != value:
            return ""
        if isinstance(value, (list, dict)):
            raise record.place.refuse(f"{name} must be text or a number")
        try:
            return tidy_text(check_length(str(value), limit))
        except ValueError as error:
            raise record.place.refuse(f"{name}: {error}") from error

    def _read_text(self, record: Record, name: str) -> str:
        text = self._read(record, name)
        try:
            return text if record.fields.get("verbatim") else convert_to_text(text)
        except ValueError as error:
            raise record.place.refuse(f"{name}: {error}") from error

    def _read_name(self, record: Record, name: str, limit: int = MAX_NAME_LENGTH) -> str | None:
        text = self._read(record, name, limit)
        return text if text and text.lower() not in self.spellings.missing else None

    def _read_board(self, record: Record) -> str | None:
        board = record.fields.get("board")
        return self.find_car(board[:MAX_NAME_LENGTH]) if board and isinstance(board, str) else None

    def _read_count(self, record: Record, name: str) -> int | None:
        value = record.fields.get(name)
        # As text, JSON's 1.234 would pass for 1,234.
        if isinstance(value, float) and math.isfinite(value):
            record = Record(record.place, {name: round(value)})
        return self._parse(record, name, lambda text: parse_count(text, self.spellings.multiples))

    def _read_flag(self, record: Record, name: str) -> bool | None:
        return self._parse(record, name, self._parse_flag)

    def _parse(self, record: Record, name: str, parse: Callable[[str], T], limit: int = MAX_POST_LENGTH) -> T | None:
        if name not in record.fields:
            return None
        text = self._read(record, name, limit)
        try:
            return parse(text) if text and text.lower() not in self.spellings.missing_numbers else None
        except ValueError as error:
            raise record.place.refuse(f"{name}: {error}") from error

    def _parse_flag(self, text: str) -> bool:
        if (flag := self.spellings.flags.get(text.lower())) is None:
            raise ValueError(f"{text[:40]!r} is neither true nor false")
        return flag

    def _parse_position(self, text: str) -> int:
        floors = self.spellings.floors
        if text in floors:
            # Forums differ on whether the opening post is floor 0 or 1, so named floors come before all numbers.
            return floors[text] - len(floors)
        if not (number := re.search(r"^-?\d{1,9}$|\d{1,9}", text)):
            raise ValueError(f"{text[:40]!r} is not a number")
        return int(number[0])
