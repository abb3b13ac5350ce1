"""Unchecked records become threads and replies."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from core.errors import CarloreError
from core.files import load_mapping
from core.importing.markup import convert_to_text, tidy_text
from core.importing.records import Extent, Place, Record
from core.importing.report import ImportReport
from core.importing.values import MAX_POST_LENGTH, check_length, parse_count, parse_time
from core.storage.rows import list_reply_values, list_thread_values
from core.threads import DEFAULT_SOURCE, Reply, Thread

# Ids, sources and cars are indexed, and PostgreSQL takes 2,700 bytes for an index entry.
MAX_NAME_LENGTH = 300
# A title made from a post's first sentence is about as long as one that a member would write.
MADE_TITLE_LENGTH = 120

_FIRST_SENTENCE = re.compile(r"^(?!> ).{12,}?(?:[。！？]|[.!?](?= )|$)|^(?!> ).+", re.MULTILINE)

T = TypeVar("T")


class Draft(NamedTuple):
    """As much of a thread as one record holds. A reply with no text stands for one that was deleted."""

    place: Place
    extent: Extent
    thread: Thread

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle plain values, which is several times quicker than pickling frozen dataclasses."""
        replies = [list_reply_values(reply) for reply in self.thread.replies]
        return _unpickle_draft, (tuple(self.place), self.extent.value, list_thread_values(self.thread), replies)


def _unpickle_draft(place: Any, extent: int, thread: Any, replies: list[Any]) -> Draft:
    values: Any = (*thread, tuple(Reply(*reply) for reply in replies))
    return Draft(Place(*place), Extent(extent), Thread(*values))


@dataclass(frozen=True, slots=True)
class Spellings:
    """The words of `importing/values.yml`."""

    flags: dict[str, bool]
    missing: frozenset[str]
    missing_numbers: frozenset[str]
    removed: frozenset[str]
    askers: frozenset[str]
    answerers: frozenset[str]
    multiples: dict[str, int]
    floors: dict[str, int]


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
        askers=fold("askers"),
        answerers=fold("answerers"),
        multiples=words["multiples"],
        floors=words["floors"],
    )


def make_title(body: str) -> str:
    """Stand in for a missing title with the first sentence that is not a quotation."""
    sentence = match[0].strip() if (match := _FIRST_SENTENCE.search(body)) else ""
    if len(sentence) <= MADE_TITLE_LENGTH:
        return sentence
    return re.sub(r"(?<=.{60}) [!-~]*$", "", sentence[:MADE_TITLE_LENGTH]).strip()


@dataclass(frozen=True, slots=True)
class Drafter:
    """Checks the records of one file."""

    spellings: Spellings
    report: ImportReport
    source: str | None = None
    is_day_first: Callable[[], bool | None] = lambda: None

    def draft(self, record: Record) -> Draft | None:
        """Check a record, or report it as skipped if it holds nothing usable."""
        title, body = self._read_text(record, "title"), self._read_text(record, "body")
        title = title or make_title(body)
        if not title and record.extent in (Extent.WHOLE, Extent.OPENING):
            self.report.skip(record.place, "no title or text")
            return None
        if not (thread_id := self.read_id(record, "id")):
            raise record.place.refuse("the thread has no id")
        thread = Thread(
            id=thread_id,
            title=title,
            source=self._read(record, "source", MAX_NAME_LENGTH) or self.source or record.source or DEFAULT_SOURCE,
            body=body,
            car=self._read_name(record, "car"),
            author=self._read_name(record, "author"),
            created_at=self.read_time(record),
            url=self._read_name(record, "url", MAX_POST_LENGTH),
            is_question=self._parse(record, "is_question", self._parse_flag),
            score=self._read_count(record, "score"),
            reply_count=self._read_count(record, "reply_count"),
            replies=tuple(map(self._draft_reply, record.replies)),
        )
        return Draft(record.place, record.extent, thread)

    def read_id(self, record: Record, name: str) -> str | None:
        """Read an id, which a spreadsheet may have turned from 12 into 12.0."""
        text = self._read(record, name, MAX_NAME_LENGTH)
        if (digits := text.removesuffix(".0")).isdecimal():
            return unicodedata.normalize("NFKC", digits)
        return text if text and text.lower() not in self.spellings.missing_numbers else None

    def read_time(self, record: Record) -> datetime | None:
        """Read when a post was written."""
        return self._parse(record, "created_at", lambda text: parse_time(text, self.is_day_first))

    def _draft_reply(self, record: Record) -> Reply:
        if not (body := self._read_text(record, "body")):
            self.report.skip(record.place, "no text", "reply")
        return Reply(
            body=body,
            id=self.read_id(record, "id"),
            author=self._read_name(record, "author"),
            created_at=self.read_time(record),
            score=self._read_count(record, "score"),
            accepted=bool(self._parse(record, "accepted", self._parse_flag)),
            reply_to=self.read_id(record, "reply_to"),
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
        if ("<" in text or "&" in text) and not record.fields.get("verbatim"):
            try:
                text = tidy_text(convert_to_text(text))
            except ValueError as error:
                raise record.place.refuse(f"{name}: {error}") from error
        return "" if text.lower() in self.spellings.removed else text

    def _read_name(self, record: Record, name: str, limit: int = MAX_NAME_LENGTH) -> str | None:
        text = self._read(record, name, limit)
        return text if text and text.lower() not in self.spellings.missing else None

    def _read_count(self, record: Record, name: str) -> int | None:
        value = record.fields.get(name)
        # As text, JSON's 1.234 would pass for 1,234.
        if isinstance(value, float) and math.isfinite(value):
            record = Record(record.place, {name: round(value)})
        return self._parse(record, name, lambda text: parse_count(text, self.spellings.multiples))

    def _parse(self, record: Record, name: str, parse: Callable[[str], T]) -> T | None:
        text = self._read(record, name)
        try:
            return parse(text) if text and text.lower() not in self.spellings.missing_numbers else None
        except ValueError as error:
            raise record.place.refuse(f"{name}: {error}") from error

    def _parse_flag(self, text: str) -> bool:
        if (flag := self.spellings.flags.get(text.lower())) is None:
            raise ValueError(f"{text[:40]!r} is neither true nor false")
        return flag
