"""A forum in a table: a thread a row, a post a row, or each reply beside its question."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from core.errors import CarloreError
from core.files import load_mapping
from core.importing.drafts import Drafter, Spellings
from core.importing.grouping import find_roots, group_on_disk
from core.importing.records import Extent, ImportOptions, Place, Record
from core.importing.sources.documents import read_replies
from core.importing.tables import Header, read_sheets
from core.threads import make_id

_REPLY_COLUMNS = frozenset({"replies", "dialogue", "reply", "solution"})
_POST_FIELDS = ("title", "body", "author", "created_at")

Rows = Iterable[Record]


def read_sheet_rows(path: Path, options: ImportOptions) -> Iterator[tuple[Header, Rows]]:
    """Read each sheet's rows by field, with the operator's own choice of columns before ours."""
    known = load_mapping("importing/columns.yml", options.home)
    if not all(isinstance(aliases, list) for aliases in known.values()):
        raise CarloreError(f"Each field in {options.home}/importing/columns.yml must have a list of headers.")
    columns = {name: [name, *map(str, aliases)] for name, aliases in known.items()}
    if unknown := options.columns.keys() - columns.keys():
        raise CarloreError(f"--map knows no field {min(unknown)!r}. The fields are {', '.join(columns)}.")
    chosen = {name: [header] if header else [] for name, header in options.columns.items()}
    required = [*([name] for name in chosen if chosen[name]), ["title", "body", "reply"]]
    ordered = chosen | {name: aliases for name, aliases in columns.items() if name not in chosen}
    for header, rows in read_sheets(path, ordered, required, ". Name it with --map title=COLUMN"):
        yield header, (Record(Place(str(path), line), cells) for line, cells in rows)


def read_spreadsheet(path: Path, options: ImportOptions, drafter: Drafter) -> Iterator[Record]:
    """Read a table's threads, wherever in it their rows stand."""
    file = str(path)
    for header, rows in read_sheet_rows(path, options):
        drafter.report.mappings.append(f"{file}: {_describe_mapping(header)}")
        with group_on_disk(_key_by_thread(rows, header, drafter)) as groups:
            for group in groups:
                posts = [Record(Place(file, line), cells) for _, line, cells in group]
                yield from _join_thread(group[0][0], posts, drafter)


def _describe_mapping(header: Header) -> str:
    used = ", ".join(f"{field}={header.names[position]}" for field, position in header.positions.items())
    unused = [name for position, name in enumerate(header.names) if name and position not in header.positions.values()]
    return f"{used}; not read: {', '.join(unused)}" if unused else used


def _key_by_thread(
    rows: Rows, header: Header, drafter: Drafter
) -> Iterator[tuple[str, tuple[str, int, Mapping[str, str]]]]:
    columns = header.positions.keys()
    id_column = "thread_id" if "thread_id" in columns else "id"
    roots = {}
    if id_column == "id" and {"id", "reply_to"} <= columns:
        rows = list(rows)
        parents = {drafter.read_id(row, "id") or "": drafter.read_id(row, "reply_to") for row in rows}
        roots = find_roots({post: None if parent == "0" else parent for post, parent in parents.items()})
    for row in rows:
        cells = row.fields
        if id_column in columns:
            thread_id = drafter.read_id(row, id_column) or ""
        elif "position" in columns:
            thread_id = make_id(cells.get("url") or cells.get("title"))
        else:
            # The time is left out, so that the id does not depend on how it is spelled.
            thread_id = make_id(*(cells.get(name) or None for name in ("url", "car", "title", "body", "author")))
        thread_id = roots.get(thread_id, thread_id)
        yield (
            f"{cells.get('source', '')}\n{thread_id or f'line {row.place.number}'}",
            (thread_id, row.place.number, cells),
        )


def _join_thread(thread_id: str, rows: list[Record], drafter: Drafter) -> Iterator[Record]:
    columns = rows[0].fields.keys()
    if not columns & {"thread_id", "position", "reply_to", *_REPLY_COLUMNS} and not _is_discussion(rows):
        yield from (Record(row.place, _name_car(row.fields) | {"id": thread_id}) for row in rows)
        return
    rows = _drop_repeats(rows, drafter)
    if len(rows) > 1:
        rows = _order_posts(rows, thread_id, drafter)
    first = rows[0]
    fields = _name_car(first.fields) | {"id": thread_id}
    titled = fields.get("title") or "thread_id" not in columns
    replies = []
    for row in rows:
        if row.fields.get("body") if not titled else _list_post(row) != _list_post(first) and _is_post(row):
            own_id = row.fields.get("id") if columns & {"thread_id", "reply_to"} else None
            replies.append(Record(row.place, {**row.fields, "id": own_id}))
        replies += _read_reply_cells(row, thread_id, drafter.spellings)
    if fields.get("dialogue"):
        fields |= {"author": fields.get("author") or f"owner-{thread_id}", "is_question": True}
    if str(fields.get("replies", "")).isdigit():
        fields["reply_count"] = fields["replies"]
    if not titled and replies:
        kept = {name: fields.get(name) for name in ("id", "source", "car", "url")}
        yield Record(first.place, kept, replies, Extent.POSTS if "body" in columns else Extent.REPLIES)
    else:
        yield Record(first.place, fields, replies, Extent.WHOLE if replies else Extent.OPENING)


def _is_discussion(rows: list[Record]) -> bool:
    """Tell rows that share an id because they are one thread's posts from copies of one thread."""
    if len(rows) == 1 or len({row.fields.get("body") for row in rows}) == 1:
        return False
    title = rows[0].fields.get("title", "")
    titles = [row.fields.get("title", "") for row in rows[1:]]
    writers = {(row.fields.get("author"), row.fields.get("created_at")) for row in rows}
    return all(not other or other.endswith(title) for other in titles) and (len(writers) > 1 or title not in titles)


def _list_post(row: Record) -> list[str | None]:
    return [row.fields.get(name) for name in _POST_FIELDS]


def _is_post(row: Record) -> bool:
    """Tell a later post from a row that only carries another reply to the question above it."""
    return bool(row.fields.get("body")) or not row.fields.keys() & _REPLY_COLUMNS


def _drop_repeats(rows: list[Record], drafter: Drafter) -> list[Record]:
    distinct: dict[tuple[str, ...], Record] = {}
    for row in rows:
        if (original := distinct.setdefault(tuple(row.fields.values()), row)) is not row:
            drafter.report.skip(row.place, "repeated", "thread" if original is rows[0] else "reply")
    return list(distinct.values())


def _order_posts(rows: list[Record], thread_id: str, drafter: Drafter) -> list[Record]:
    """Order posts by position, or else as they stand, with the opening post first."""
    if all(row.fields.get("position") for row in rows):
        return sorted(rows, key=lambda row: _read_position(row, drafter.spellings))

    def rank(row: Record) -> tuple[bool, bool, datetime]:
        is_root = "thread_id" not in row.fields and drafter.read_id(row, "id") == thread_id
        return not is_root, not row.fields.get("title"), drafter.read_time(row) or datetime.max

    first = (
        min(rows, key=rank)
        if all(row.fields.get("created_at") for row in rows)
        else min(rows, key=lambda row: rank(row)[:2])
    )
    return [first, *(row for row in rows if row is not first)]


def _read_position(row: Record, spellings: Spellings) -> float:
    text = row.fields["position"]
    if number := re.search(r"\d{1,9}", text):
        return int(number[0])
    if text not in spellings.floors:
        raise row.place.refuse(f"position: {text[:40]!r} is not a number")
    # Forums differ on whether the opening post is floor 0 or 1, and a named floor comes before the numbered ones.
    return spellings.floors[text] - len(spellings.floors)


def _name_car(cells: Mapping[str, str]) -> dict[str, object]:
    brand, model = cells.get("brand", ""), cells.get("car", "")
    return {**cells, "car": model if brand.casefold() in model.casefold() else f"{brand} {model}"}


def _read_reply_cells(row: Record, thread_id: str, spellings: Spellings) -> Iterator[Record]:
    cells, answerer = row.fields, None
    if (listed := cells.get("replies", "")) and not listed.isdigit():
        try:
            values = json.loads(listed) if re.match(r'\[\s*[]{"]', listed) else [listed]
        except (RecursionError, ValueError) as error:
            raise row.place.refuse("replies is not valid JSON") from error
        yield from read_replies(row.place, values)
    if dialogue := cells.get("dialogue"):
        # Speakers are named for their thread, since the table does not say that two mechanics are one person.
        asker, answerer = cells.get("author") or f"owner-{thread_id}", f"mechanic-{thread_id}"
        speakers = "|".join(map(re.escape, spellings.askers | spellings.answerers))
        preamble, *turns = re.split(rf"(?:^|[|\n]) *({speakers})[:：]", dialogue, flags=re.IGNORECASE)
        if preamble:
            yield Record(row.place, {"body": preamble})
        for speaker, body in zip(turns[::2], turns[1::2], strict=True):
            yield Record(
                row.place, {"body": body, "author": asker if speaker.lower() in spellings.askers else answerer}
            )
    reply = Record(
        row.place, {"author": cells.get("reply_author") or answerer, "created_at": cells.get("reply_created_at")}
    )
    if cells.get("reply"):
        yield replace(reply, fields={**reply.fields, "body": cells["reply"], "accepted": cells.get("accepted")})
    if cells.get("solution"):
        yield replace(reply, fields={**reply.fields, "body": cells["solution"], "accepted": True})
