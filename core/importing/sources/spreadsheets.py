"""A forum in a table: a thread a row, a post a row, or each reply beside its question."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from core.importing.drafts import Drafter, Post, Spellings
from core.importing.posts import sort_posts
from core.importing.records import (
    Extent,
    ImportOptions,
    ImportReport,
    Keying,
    Place,
    Record,
    find_roots,
    group_on_disk,
    load_columns,
)
from core.importing.sources.documents import ThreadReader
from core.importing.tables import Header, Sheet, read_sheets
from core.importing.values import SPREADSHEET_DIGITS, explain_rounding
from core.threads import make_id

_REPLY_COLUMNS = frozenset({"replies", "dialogue", "reply", "solution"})
_POST_FIELDS = ("title", "body", "author", "created_at")
_NAMING_FIELDS = ("url", "car", "title", "body")
# Reddit's API puts the kind of a post before its id, in some columns and not in others.
_REDDIT_KIND = re.compile(r"^t[13]_(?=[a-z\d]{5,8}$)")
# So many zeros at the ends of a file's long ids are no accident.
_FEWEST_ROUNDED_ZEROS = 6

Rows = Iterable[Record]


def read_sheet_rows(
    path: Path, options: ImportOptions, report: ImportReport, given: Sheet | None
) -> Iterator[tuple[Header, Rows]]:
    """Read each sheet's rows by field."""
    required = [*([name] for name, header in options.columns.items() if header), ["title", "body", "reply"]]
    advice, unit = ". Name it with --map title=COLUMN", given.unit if given else "line"
    for header, rows in read_sheets(path, load_columns(options), required, advice, report.warn, given):
        names = _name_ids(header)
        header = replace(header, positions={names.get(field, field): at for field, at in header.positions.items()})
        yield header, (Record(Place(str(path), line, unit), _tidy_ids(cells, names)) for line, cells in rows)


def _name_ids(header: Header) -> dict[str, str]:
    """Say which id a `post_id` column holds: a thread's in a table of comments, and the row's own in any other."""
    fields = header.positions.keys()
    if "post_id" not in fields:
        return {}
    if not fields & {"title", "thread_id"} and ("id" in fields or "reply_to" not in fields):
        return {"post_id": "thread_id"}
    return {"post_id": "id"} if "id" not in fields else {}


def _tidy_ids(cells: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    row = {names.get(field, field): cell for field, cell in cells.items()}
    return row | {name: _REDDIT_KIND.sub("", row[name]) for name in ("id", "thread_id", "reply_to") if name in row}


def read_spreadsheet(path: Path, options: ImportOptions, drafter: Drafter, given: Sheet | None) -> Iterator[Record]:
    """Read a table's threads, wherever in it their rows stand."""
    reader = ThreadReader(path, options.columns, load_columns(options), drafter.report)
    for header, rows in read_sheet_rows(path, options, drafter.report, given):
        drafter.report.mappings.append(f"{path}: {describe_mapping(header)}")
        columns = header.positions.keys()
        keying = Keying.GIVEN if columns & {"thread_id", "id"} else Keying.MADE
        if "thread_id" not in columns and {"id", "reply_to"} <= columns:
            keying = Keying.CHAINED
        with group_on_disk(_key_by_thread(_fill_down(rows), header, keying, drafter)) as groups:
            for group in groups:
                posts = [Record(Place(*place), cells) for _, place, cells in group]
                for thread in _split_namesakes(posts) if keying is Keying.MADE and "position" in columns else [posts]:
                    yield from _join_thread(group[0][0], thread, keying, drafter, reader)


def describe_mapping(header: Header) -> str:
    """Word which columns are read, and which are not."""
    used = ", ".join(f"{field}={header.names[position]}" for field, position in header.positions.items())
    unused = [name for position, name in enumerate(header.names) if name and position not in header.positions.values()]
    return f"{used}; not read: {', '.join(unused)}" if unused else used


def _fill_down(rows: Rows) -> Iterator[Record]:
    """Put a reply that names no thread under the row above, as merged cells leave it when they are saved as text."""
    above: Mapping[str, str] = {}
    for row in rows:
        cells = row.fields
        if above and not (cells.get("title") or cells.get("thread_id")):
            if not (cells.get("id") or cells.get("body")) and any(map(cells.get, _REPLY_COLUMNS)):
                shared = (
                    "id",
                    "thread_id",
                    "source",
                    "brand",
                    "board",
                    "author",
                    "author_id",
                    "created_at",
                    *_NAMING_FIELDS,
                )
                row = replace(
                    row, fields={**cells, **{name: cells[name] or above[name] for name in shared if name in cells}}
                )
            elif cells.get("position") and not (cells.get("url") or cells.keys() & {"id", "thread_id"}):
                row = replace(
                    row, fields={**cells, **{name: above[name] for name in ("title", "url") if name in cells}}
                )
        above = row.fields
        yield row


def _key_by_thread(
    rows: Rows, header: Header, keying: Keying, drafter: Drafter
) -> Iterator[tuple[str, tuple[str, tuple[str, int, str], Mapping[str, str]]]]:
    id_column = "thread_id" if "thread_id" in header.positions else "id"
    roots = {}
    if keying is Keying.CHAINED:
        rows = list(rows)
        parents = {drafter.read_id(row, "id") or "": drafter.read_id(row, "reply_to") for row in rows}
        roots = find_roots({post: None if parent == "0" else parent for post, parent in parents.items()})
    long_ids: dict[str, Place] = {}
    for row in rows:
        cells = row.fields
        if keying is not Keying.MADE:
            thread_id = drafter.read_id(row, id_column) or ""
            if len(thread_id) > SPREADSHEET_DIGITS and thread_id.isdecimal():
                long_ids.setdefault(thread_id, row.place)
        elif "position" in cells:
            thread_id = _make_thread_id(cells.get("url") or cells.get("title"))
        else:
            # The time is left out, so that the id does not depend on how it is spelled.
            author = cells.get("author") or cells.get("author_id")
            thread_id = _make_thread_id(*(cells.get(name) or None for name in _NAMING_FIELDS), author or None)
        thread_id = roots.get(thread_id, thread_id)
        key = f"{cells.get('source', '')}\n{thread_id or f'line {row.place.number}'}"
        yield key, (thread_id, (row.place.file, row.place.number, row.place.unit), cells)
    _check_endings(long_ids)


def _make_thread_id(*cells: str | None) -> str:
    return make_id(*(cell and unicodedata.normalize("NFC", cell) for cell in cells))


def _check_endings(long_ids: Mapping[str, Place]) -> None:
    """Refuse a file whose ids all end in zeros where a spreadsheet's digits end."""
    endings = "".join(name[SPREADSHEET_DIGITS:] for name in long_ids)
    if len(endings) >= _FEWEST_ROUNDED_ZEROS and not endings.strip("0"):
        name, place = next(iter(long_ids.items()))
        raise place.refuse(explain_rounding(name))


def _split_namesakes(rows: list[Record]) -> list[list[Record]]:
    """Part the threads that share a title: another starts with another car, or where a position comes again."""
    threads: list[list[Record]] = []
    latest: dict[str, tuple[list[Record], dict[str, Mapping[str, str]]]] = {}
    car = ""
    for row in rows:
        car, position = row.fields.get("car") or car, row.fields["position"]
        is_linked = bool(row.fields.get("url") and threads)
        if not is_linked and (
            car not in latest or (position and latest[car][1].get(position, row.fields) != row.fields)
        ):
            latest[car] = [], {}
            threads.append(latest[car][0])
        posts, positions = latest.setdefault(car, (threads[-1], {}))
        posts.append(row)
        positions[position] = row.fields
    return threads


def _join_thread(
    thread_id: str, rows: list[Record], keying: Keying, drafter: Drafter, reader: ThreadReader
) -> Iterator[Record]:
    columns = rows[0].fields.keys()
    has_own_ids = "thread_id" in columns or keying is Keying.CHAINED
    if not (has_own_ids or columns & {"position", *_REPLY_COLUMNS} or _is_discussion(rows)):
        yield from (Record(row.place, name_car(row.fields) | {"id": thread_id}, keying=keying) for row in rows)
        return
    rows = _order_posts(_drop_repeats(rows, drafter), thread_id, has_own_ids, drafter)
    first, *others = rows
    fields = name_car(first.fields) | {"id": thread_id}
    fields["car"] = next(filter(None, (str(name_car(row.fields)["car"]).strip() for row in rows)), None)
    if is_count := str(fields.get("replies")).isdigit():
        fields["reply_count"] = fields["replies"]
    # Then a row is about its thread, and a later row may only carry another reply to it.
    holds_threads = "body" not in columns or bool(columns & _REPLY_COLUMNS - ({"replies"} if is_count else set()))

    def read_post(row: Record) -> Record:
        return Record(row.place, {**row.fields, "id": row.fields.get("id") if has_own_ids else None})

    replies = list(_read_reply_cells(first, thread_id, drafter.spellings, reader))
    for row in others:
        if not holds_threads or (row.fields.get("body") and _list_post(row) != _list_post(first)):
            replies.append(read_post(row))
        replies += _read_reply_cells(row, thread_id, drafter.spellings, reader)
    if fields.get("dialogue"):
        fields |= {"author": fields.get("author") or f"owner-{thread_id}", "is_question": True}
    if holds_threads or (keying is Keying.CHAINED and drafter.read_id(first, "id") == thread_id):
        fields |= {"accepted": None, "reply_to": None}
        yield Record(first.place, fields, replies, Extent.WHOLE if replies else Extent.OPENING, keying=keying)
        return
    subject = first.fields.get("title", "")
    title = drop_reply_mark(subject, drafter.spellings)
    opens = title == subject and (bool(title) or ("position" in columns and not has_own_ids))
    heading = {name: fields.get(name) for name in ("id", "source", "car", "board", "url", "is_question", "reply_count")}
    extent = Extent.POSTS if opens else Extent.LATER_POSTS
    yield Record(first.place, heading | {"title": title}, [read_post(first), *replies], extent, keying=keying)


def drop_reply_mark(title: str, spellings: Spellings) -> str:
    """Take `Re:` off a reply's subject."""
    while mark := next((mark for mark in spellings.reply_marks if title[:20].lower().startswith(mark)), None):
        title = title[len(mark) :].lstrip()
    return title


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


def _drop_repeats(rows: list[Record], drafter: Drafter) -> list[Record]:
    distinct: dict[tuple[str, ...], Record] = {}
    for row in rows:
        if (original := distinct.setdefault(tuple(row.fields.values()), row)) is not row:
            drafter.report.skip(row.place, "repeated", "thread" if original is rows[0] else "reply")
    return list(distinct.values())


def _order_posts(rows: list[Record], thread_id: str, has_own_ids: bool, drafter: Drafter) -> list[Record]:
    """Order a thread's rows. Without positions, the one that has the thread's id or title comes first."""
    if len(rows) == 1:
        return rows
    posts = [
        Post(
            id=drafter.read_id(row, "id") if has_own_ids else None,
            created_at=drafter.read_time(row),
            position=drafter.read_position(row),
        )
        for row in rows
    ]
    order = sort_posts(posts)

    def rank(at: int) -> tuple[bool, bool]:
        title = rows[at].fields.get("title", "")
        is_root = "thread_id" not in rows[at].fields and posts[at].id == thread_id
        return not is_root, not title or title != drop_reply_mark(title, drafter.spellings)

    first = order[0] if all(post.position is not None for post in posts) else min(order, key=rank)
    return [rows[first], *(rows[at] for at in order if at != first)]


def name_car(cells: Mapping[str, str]) -> dict[str, object]:
    """Put a row's brand before its car."""
    brand, model = cells.get("brand", ""), cells.get("car", "")
    return {**cells, "car": model if brand.casefold() in model.casefold() else f"{brand} {model}"}


def _read_reply_cells(row: Record, thread_id: str, spellings: Spellings, reader: ThreadReader) -> Iterator[Record]:
    cells, answerer = row.fields, None
    if (listed := cells.get("replies", "")) and not listed.isdigit():
        try:
            values = json.loads(listed) if re.match(r'\[\s*[]{"]', listed) else [listed]
        except (RecursionError, ValueError) as error:
            raise row.place.refuse("replies is not valid JSON") from error
        yield from reader.read_replies(row.place, values)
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
