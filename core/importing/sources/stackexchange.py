"""A Stack Exchange data dump: the folder with Posts.xml and Comments.xml."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any
from xml.parsers import expat

from core.errors import CarloreError
from core.importing.markup import append_tags, convert_html
from core.importing.records import Extent, ImportOptions, ImportReport, Place, Record, group_on_disk, name_site
from core.importing.streams import MAX_LINE_LENGTH, read_lines

SOURCE = "stackexchange"

# The other types of post are tag wikis and election pages.
_QUESTION, _ANSWER = "1", "2"
# Stack Exchange plants false posts in its dumps, with ids from here on.
_FIRST_PLANTED_ID = 1_000_000_001
# Its dumps also hold control characters, which XML does not allow.
_CONTROL = re.compile(
    r"&#x0*(?:[0-8BCEF]|1[\dA-F]|FFF[EF]);|&#0*(?:[0-8]|1[124-9]|2\d|3[01]);|[\0-\b\v\f\x0e-\x1f]", re.I
)

Row = tuple[Place, dict[str, str]]


def read_dump(path: Path, options: ImportOptions, report: ImportReport) -> Iterator[Record]:
    """Read a dump, given its folder or its Posts.xml."""
    folder = path if path.is_dir() else path.parent
    files = {
        file.name.lower().partition(".xml")[0]: file for file in sorted(folder.iterdir()) if ".xml" in file.name.lower()
    }
    if not (posts := files.get("posts") if path.is_dir() else path):
        raise CarloreError(f"{path} is a folder with no Posts.xml. Name a Stack Exchange dump, or the files to import.")
    # A dump unpacks to a folder that is named after its site.
    name = folder.absolute().name
    site = options.site or (f"https://{name}" if name.endswith(".stackexchange.com") else None)
    with group_on_disk(_key_by_question(posts, files.get("comments"), report)) as groups:
        for rows in groups:
            yield _join_thread(rows, site, Extent.WHOLE if "comments" in files else Extent.OPENING)


def _key_by_question(posts: Path, comments: Path | None, report: ImportReport) -> Iterator[tuple[str, Row]]:
    questions = {}
    for place, row in _read_rows(posts):
        if "PostTypeId" not in row:
            raise place.refuse("this is not a Stack Exchange dump's Posts.xml")
        if row["Id"].isdecimal() and int(row["Id"]) >= _FIRST_PLANTED_ID:
            report.skip(place, "planted by Stack Exchange", "thread" if row["PostTypeId"] == _QUESTION else "reply")
        elif row["PostTypeId"] not in (_QUESTION, _ANSWER):
            report.warn(f"{posts}: tag wikis and other rows that are neither questions nor answers are not read.")
        else:
            questions[row["Id"]] = row.get("ParentId", row["Id"])
            yield questions[row["Id"]], (place, row)
    for place, row in _read_rows(comments) if comments else ():
        if question := questions.get(row.get("PostId", "")):
            yield question, (place, row)
        else:
            report.skip(place, "not under a question or an answer", "reply")


def _join_thread(rows: list[Row], site: str | None, extent: Extent) -> Record:
    """Put the question first, then the answers by age, each followed by its comments."""
    source = name_site(site) if site else SOURCE
    rows.sort(key=lambda row: (row[1].get("PostTypeId") != _QUESTION, row[1].get("PostId", row[1]["Id"]).zfill(12)))
    place, question = rows[0]
    if question.get("PostTypeId") != _QUESTION:
        orphans = [Record(place, _read_post(place, row, {})) for place, row in rows]
        return Record(place, {"id": question.get("ParentId")}, orphans, Extent.REPLIES, source)
    opening, *replies = (Record(place, _read_post(place, row, question)) for place, row in rows)
    fields = {
        **opening.fields,
        "title": question.get("Title"),
        "body": append_tags(opening.fields["body"], re.findall(r"[^<>|]+", question.get("Tags", ""))),
        "url": site and f"{site}/questions/{question['Id']}",
        "is_question": True,
    }
    return Record(place, fields, replies, extent, source)


def _read_post(place: Place, row: dict[str, str], question: dict[str, str]) -> dict[str, Any]:
    is_comment = "PostTypeId" not in row
    try:
        body = row.get("Text") if is_comment else convert_html(row.get("Body", ""))
    except ValueError as error:
        raise place.refuse(f"body: {error}") from error
    return {
        "id": f"c{row['Id']}" if is_comment else row["Id"],
        "body": body,
        "verbatim": True,
        "author": next(
            filter(None, map(row.get, ("OwnerUserId", "UserId", "OwnerDisplayName", "UserDisplayName"))), None
        ),
        "created_at": row.get("CreationDate"),
        "edited_at": row.get("LastEditDate"),
        "deleted": "DeletionDate" in row,
        "score": row.get("Score"),
        "accepted": (not is_comment and row["Id"] == question.get("AcceptedAnswerId")) if question else None,
        "reply_to": None if row.get("PostId") == question.get("Id") else row.get("PostId"),
    }


def _read_rows(path: Path) -> Iterator[Row]:
    parser = expat.ParserCreate()
    rows: list[Row] = []

    def locate() -> Place:
        return Place(str(path), parser.CurrentLineNumber)

    def collect(name: str, attributes: dict[str, str]) -> None:
        if name == "row":
            if "Id" not in attributes:
                raise locate().refuse("the row has no Id")
            rows.append((locate(), attributes))

    def refuse_doctype(*_: object) -> None:
        raise locate().refuse("a dump has no DOCTYPE, and XML entities are not expanded")

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = collect, refuse_doctype
    unparsed = 0
    for line in chain(read_lines(path), [""]):
        try:
            parser.Parse(_CONTROL.sub("", line), not line)
        except expat.ExpatError as error:
            raise locate().refuse(f"the XML is truncated or damaged ({str(error).partition(': line')[0]})") from error
        unparsed = 0 if rows else unparsed + len(line)
        if unparsed > MAX_LINE_LENGTH:
            raise locate().refuse(f"the row is past the limit of {MAX_LINE_LENGTH:,} characters")
        yield from rows
        rows.clear()
