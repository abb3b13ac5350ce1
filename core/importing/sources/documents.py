"""JSON files: Carlore's own threads, or an export that is known by its fields."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.importing.records import Extent, ImportOptions, Place, Record
from core.importing.report import ImportReport
from core.importing.sources import discourse, reddit, telegram
from core.importing.streams import read_json


def read_documents(path: Path, options: ImportOptions, report: ImportReport) -> Iterator[Record]:
    """Read JSON Lines or a JSON document."""
    for place, value in read_json(path):
        if not isinstance(value, dict):
            raise place.refuse('a thread must be a JSON object, such as {"id": "t1", "title": "..."}')
        try:
            if "post_stream" in value:
                yield from discourse.read_topic(place, value, options.site, report)
            elif "title" not in value and ("messages" in value or "chats" in value):
                yield from telegram.read_export(place, value, options.site, report)
            elif "replies" not in value and "selftext" in value:
                yield reddit.read_submission(place, value)
            elif "title" not in value and "link_id" in value:
                yield reddit.read_comment(place, value)
            else:
                yield read_thread(place, value)
        except (AttributeError, KeyError, TypeError) as error:
            raise place.refuse(f"a field of the export is missing or of the wrong type ({error})") from error
        except ValueError as error:
            raise place.refuse(error) from error


def read_thread(place: Place, value: dict[str, Any]) -> Record:
    """Read a thread in Carlore's own form. Without `replies`, it leaves the stored replies as they are."""
    fields = _lower_keys(value)
    if fields.get("title") is None:
        raise place.refuse("the thread has no title")
    if fields.get("replies") is None:
        return Record(place, fields)
    replies = read_replies(place, fields.pop("replies"), verbatim=bool(fields.get("verbatim")))
    return Record(place, fields, replies, Extent.WHOLE)


def read_replies(place: Place, values: object, verbatim: bool = False) -> list[Record]:
    """Read a list of replies, each an object or just its text."""
    if not isinstance(values, list) or not all(isinstance(value, dict | str) for value in values):
        raise place.refuse('replies must be a list, such as [{"body": "..."}]')
    replies = [_lower_keys(value) if isinstance(value, dict) else {"body": value} for value in values]
    if not all("body" in reply for reply in replies):
        raise place.refuse("a reply has no body")
    return [Record(place, reply | {"verbatim": verbatim}) for reply in replies]


def _lower_keys(value: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): item for key, item in value.items()}
