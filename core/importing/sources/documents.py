"""JSON files: Carlore's own threads, an export that is known by its fields, or a table of objects."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path
from typing import Any

from core.importing.records import Extent, ImportOptions, ImportReport, Place, Record, load_columns
from core.importing.sources import discourse, reddit, telegram
from core.importing.streams import read_json
from core.importing.tables import MAX_COLUMNS, Row, Sheet, explain_unread, fold_header, is_prose
from core.threads import Thread

_OWN_FIELDS = frozenset({field.name for field in fields(Thread)})
# `--map` names a reply's fields as it does those of a reply beside its question.
_REPLY_FIELDS = {"reply": "body", "reply_author": "author", "reply_created_at": "created_at"}


def is_table(path: Path, options: ImportOptions) -> bool:
    """Tell from its first object whether a file holds rows of another program's, and not threads or a known export."""
    for _, value in islice(read_json(path), 1):
        if isinstance(value, dict) and not _name_platform(value):
            names = _rename(value, options.columns).keys()
            return "thread_id" in names or "id" not in names or not (names & {"title", "replies", "deleted"})
    return False


def tabulate_objects(path: Path) -> Sheet:
    """Read JSON objects as a table, with a column for each field. `user.name` is a field of an inner object."""
    names: dict[str, None] = {}
    for place, value in read_json(path):
        names |= dict.fromkeys(_flatten(_check_object(place, value)))
        if len(names) > MAX_COLUMNS:
            raise place.refuse(f"the objects have more than the limit of {MAX_COLUMNS:,} different fields")

    def list_rows() -> Iterator[Row]:
        yield 0, list(names)
        for place, value in read_json(path):
            cells = _flatten(value)
            yield place.number, [_spell_value(cells.get(name)) for name in names]

    return Sheet(list_rows(), unit=next((place.unit for place, _ in read_json(path)), "line"))


def _flatten(value: dict[str, Any]) -> dict[str, Any]:
    inner = {f"{key}.{name}": item for key, own in value.items() if isinstance(own, dict) for name, item in own.items()}
    return {key: item for key, item in value.items() if not isinstance(item, dict)} | inner


def _spell_value(value: object) -> str:
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def read_documents(path: Path, options: ImportOptions, report: ImportReport) -> Iterator[Record]:
    """Read JSON Lines or a JSON document."""
    reader = ThreadReader(path, options.columns, load_columns(options), report)
    for place, value in read_json(path):
        platform = _name_platform(_check_object(place, value))
        if platform and options.columns:
            report.warn(f"{path} is a {platform} export, so --map does not apply to it.")
        try:
            if platform == "Discourse":
                yield from discourse.read_topic(place, value, options.site, report)
            elif platform == "Telegram":
                yield from telegram.read_export(place, value, options.site, report)
            elif platform == "Reddit":
                yield (reddit.read_submission if "selftext" in value else reddit.read_comment)(place, value)
            else:
                yield reader.read_thread(place, value)
        except (AttributeError, KeyError, TypeError) as error:
            raise place.refuse(f"a field of the export is missing or of the wrong type ({error})") from error
        except ValueError as error:
            raise place.refuse(error) from error


def _check_object(place: Place, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise place.refuse('a thread must be a JSON object, such as {"id": "t1", "title": "..."}')
    return value


def _name_platform(value: dict[str, Any]) -> str | None:
    if "post_stream" in value:
        return "Discourse"
    if "title" not in value and ("messages" in value or "chats" in value):
        return "Telegram"
    if ("replies" not in value and "selftext" in value) or ("title" not in value and "link_id" in value):
        return "Reddit"
    return None


@dataclass(frozen=True, slots=True)
class ThreadReader:
    """Reads threads and lists of replies in Carlore's own form, with the operator's names for their fields."""

    path: Path
    chosen: Mapping[str, str]
    columns: Mapping[str, list[str]]
    report: ImportReport

    def read_thread(self, place: Place, value: dict[str, Any]) -> Record:
        """Read a thread."""
        own = self._read_fields(value, self.chosen)
        if not own.keys() & {"title", "replies", "deleted"}:
            raise place.refuse("the thread has no title")
        if own.get("replies") is None:
            return Record(place, own)
        return Record(place, own, self.read_replies(place, own["replies"], bool(own.get("verbatim"))), Extent.WHOLE)

    def read_replies(self, place: Place, values: object, verbatim: bool = False) -> list[Record]:
        """Read a list of replies, each an object or just its text."""
        if not isinstance(values, list) or not all(isinstance(value, dict | str) for value in values):
            raise place.refuse('replies must be a list, such as [{"body": "..."}]')
        chosen = {
            **self.chosen,
            **{own: self.chosen[name] for name, own in _REPLY_FIELDS.items() if name in self.chosen},
        }
        replies = [self._read_fields(value, chosen) if isinstance(value, dict) else {"body": value} for value in values]
        if not all("body" in reply or "deleted" in reply for reply in replies):
            raise place.refuse("a reply has no body. Name its field with --map reply=FIELD")
        return [Record(place, reply | {"verbatim": verbatim}) for reply in replies]

    def _read_fields(self, value: dict[str, Any], chosen: Mapping[str, str]) -> dict[str, Any]:
        own = _rename(value, chosen)
        for name in sorted(own.keys() - _OWN_FIELDS):
            if "body" not in own and fold_header(name) in map(fold_header, self.columns["body"]):
                own["body"] = own[name]
            elif _holds_text(own[name]):
                self.report.warn(explain_unread(self.path, name))
        return own


def _holds_text(value: object) -> bool:
    """Tell whether a field holds prose, or a list of posts."""
    for item in value[:3] if isinstance(value, list) else [value]:
        if any(
            isinstance(text, str) and is_prose(text) for text in (item.values() if isinstance(item, dict) else [item])
        ):
            return True
    return False


def _rename(value: dict[str, Any], chosen: Mapping[str, str]) -> dict[str, Any]:
    """Put an object's keys in lower case, and give the fields that the operator has mapped their own names."""
    own = {key.strip().lower(): item for key, item in value.items()}
    if chosen:
        found = {key.strip().lower(): item for key, item in _flatten(value).items()}
        moved = {field: name.lower() for field, name in chosen.items() if name.lower() in found}
        dropped = {*moved.values(), *(field for field, name in chosen.items() if not name)}
        own = {key: item for key, item in own.items() if key not in dropped}
        own |= {field: found[name] for field, name in moved.items()}
    return own
