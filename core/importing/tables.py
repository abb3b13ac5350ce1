"""Tables as people save them: any separator and encoding, or a workbook, with the header wherever it is."""

import csv
import re
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from core.errors import CarloreError
from core.importing.records import Place
from core.importing.streams import MAX_DOCUMENT_LENGTH, MAX_LINE_LENGTH, open_bytes, read_lines
from core.importing.values import SPREADSHEET_DIGITS

# A title and a few export details may stand above the header.
HEADER_SEARCH_ROWS = 30
# From a sheet's first cell to its last with a value: Excel's million rows by 30 columns.
MAX_SHEET_CELLS = 32_000_000
# Eight Chinese characters or five English words: more than a column's name, a member's or a car's.
SHORTEST_PROSE_BYTES = 24

MAX_COLUMNS = 16_384  # as in Excel
# Only this much of a line or cell is searched for column names.
_MAX_HEADER_LENGTH = 16_384
_SEPARATORS = ",\t;|"
_ZIP, _OLD_EXCEL, _SEVEN_ZIP = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"7z\xbc\xaf"

Columns = Mapping[str, Sequence[str]]
Row = tuple[int, list[str]]


@dataclass(frozen=True, slots=True)
class Sheet:
    """A table's rows, each with its line number."""

    rows: Iterable[Row]
    name: str = ""
    is_hidden: bool = False
    unit: str = "line"


@dataclass(frozen=True, slots=True)
class Header:
    """A table's column names, and the position of each field that was found among them."""

    line: int
    names: Sequence[str]
    positions: Mapping[str, int]


def read_table(path: Path, columns: Columns, required: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's line number and its cells by canonical name, with "" for a column that the table lacks."""
    aliases = {name: [name, *others] for name, others in columns.items()}
    for _, rows in read_sheets(path, aliases, [[name] for name in required]):
        for line, cells in rows:
            yield line, dict.fromkeys(columns, "") | cells


def read_sheets(
    path: Path,
    columns: Columns,
    required: Sequence[Sequence[str]],
    advice: str = "",
    warn: Callable[[str], None] = lambda _warning: None,
    given: Sheet | None = None,
    match: Callable[[Sequence[str]], dict[str, int]] | None = None,
) -> Iterator[tuple[Header, Iterator[tuple[int, dict[str, str]]]]]:
    """Yield the header and rows of each sheet that has a column from every group in `required`.

    `warn` hears of every sheet, row and column of text that is not read. A `given` sheet starts with its header.
    `match` finds the fields among a header's names, where a list of names for each will not do.
    """
    aliases = {name: [fold_header(alias) for alias in names] for name, names in columns.items()}

    def find_header(rows: Iterable[Row]) -> Header:
        headers = (
            Header(line, cells, match(cells[:MAX_COLUMNS]) if match else _match_columns(cells, aliases))
            for line, cells in rows
        )
        return max(headers, key=rank, default=Header(1, [], {}))

    def list_missing(header: Header) -> list[Sequence[str]]:
        return [group for group in required if not header.positions.keys() & group]

    def rank(header: Header) -> tuple[int, int, int]:
        return -len(list_missing(header)), len(header.positions), 0 if header.positions else len(header.names)

    sheets: Iterable[Sheet]
    if given:
        sheets = [given]
    elif is_workbook(path):
        sheets = _read_workbook(path)
    else:
        sheets = [Sheet(_read_separated(path, lambda top: rank(find_header(top))))]
    headers = []
    for sheet in sheets:
        rows = ((line, cells) for line, cells in sheet.rows if any(cells))
        top = list(islice(rows, 1 if given else HEADER_SEARCH_ROWS))
        header, where = find_header(top), f"{path}, sheet {sheet.name!r}" if sheet.name else str(path)
        headers += [] if sheet.is_hidden else [header]
        if sheet.is_hidden or list_missing(header) or not top:
            if top:
                warn(f"{where} is not read, as it {'is hidden' if sheet.is_hidden else 'has no known header'}.")
            continue
        above = [
            line for line, cells in top if line < header.line and sum(map(bool, cells)) > 1 and _holds_prose(cells)
        ]
        if above:
            warn(f"{where}: the text above the header, from line {above[0]}, is not read.")
        below = chain(((line, cells) for line, cells in top if line > header.line), rows)
        yield header, _pick_cells(path, header, below, warn)
    best = max(headers, key=rank, default=find_header([]))
    if not best.names:
        raise CarloreError(f"{path} is empty.")
    if missing := list_missing(best):
        wanted = " or ".join(repr(columns[name][0]) for name in missing[0] if columns[name])
        found, place = repr(", ".join(best.names)[:300]), Place(str(path), best.line)
        if given:
            raise CarloreError(f"{path}: no field named {wanted} among {found}{advice}.")
        if not best.positions and (_holds_prose(best.names) or any(name[:1].isdigit() for name in best.names)):
            raise place.refuse(f"the table has no header row. Add a first row that names its columns, with {wanted}")
        raise place.refuse(f"no column named {wanted} among {found}{advice}")


def is_prose(text: str) -> bool:
    """Tell a post's words from a name, a number, a date, a link or data."""
    start = text[:200]
    if len(start.encode(errors="replace")) < SHORTEST_PROSE_BYTES or re.match(r"https?://\S*$|[\d\W]*$", start):
        return False
    return len(re.findall(r"[a-zA-Z]{2,}(?= )|[\u3400-\u9fff]{2}", start)) >= 3


def _holds_prose(cells: Iterable[str]) -> bool:
    return any(map(is_prose, cells))


def is_workbook(path: Path) -> bool:
    """Tell a workbook from text, and refuse the binary files that are neither."""
    with open_bytes(path) as file:
        magic = file.read(len(_ZIP))
    if magic == _OLD_EXCEL:
        raise CarloreError(f"{path} is an old or password-protected workbook: save it as .xlsx or CSV.")
    if magic == _SEVEN_ZIP:
        raise CarloreError(f"{path} is a 7-Zip archive: unpack it, and import its folder.")
    return magic == _ZIP


def fold_header(name: str) -> str:
    """Spell a column's name without regard to letter case, width, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name[:_MAX_HEADER_LENGTH]).casefold()) or name


def _match_columns(cells: Sequence[str], aliases: Columns) -> dict[str, int]:
    free = {fold_header(cell): position for position, cell in reversed(list(enumerate(cells[:MAX_COLUMNS])))}
    positions = {}
    for field, names in aliases.items():
        if name := next((name for name in names if name in free), None):
            positions[field] = free.pop(name)
    return positions


def _pick_cells(
    path: Path, header: Header, rows: Iterable[Row], warn: Callable[[str], None]
) -> Iterator[tuple[int, dict[str, str]]]:
    width = len(header.names)
    unread = set(range(width)) - set(header.positions.values())
    for line, cells in rows:
        if cells == header.names:
            continue
        if any(cells[width:]):
            cause = f"{len(cells)} cells under {width} headers. Put quotes around text that holds the separator"
            raise Place(str(path), line).refuse(cause)
        for at in [at for at in unread if at < len(cells) and cells[at] and is_prose(cells[at])]:
            unread.remove(at)
            warn(explain_unread(path, header.names[at] or f"column {at + 1}"))
        yield line, {field: cells[at] if at < len(cells) else "" for field, at in header.positions.items()}


def explain_unread(path: Path, name: str) -> str:
    """Word the warning about a column or field of text that is not read."""
    return f"{path}: {name[:100]!r} holds text and is not read. If it holds posts, name it with --map body= or reply=."


def _read_separated(path: Path, rank: Callable[[Iterable[Row]], tuple[int, ...]]) -> Iterator[Row]:
    """Split a text table by the separator that gives the best header."""
    csv.field_size_limit(MAX_LINE_LENGTH)
    lines = read_lines(path)
    top = list(islice(lines, HEADER_SEARCH_ROWS))

    def split_top(separator: str) -> Iterator[Row]:
        return (
            (0, next(csv.reader([line[:_MAX_HEADER_LENGTH]], delimiter=separator, skipinitialspace=True)))
            for line in top
        )

    separator = max(_SEPARATORS, key=lambda separator: rank(split_top(separator)))
    reader = csv.reader(chain(top, lines), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise Place(str(path), line).refuse(f"a quotation mark is not closed or not doubled ({error})") from error


def _read_workbook(path: Path) -> Iterator[Sheet]:
    import python_calamine as calamine

    with open_bytes(path) as file:
        try:
            if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_DOCUMENT_LENGTH:
                raise CarloreError(f"{path} unpacks past the limit of {MAX_DOCUMENT_LENGTH:,} bytes: save it as CSV.")
            file.seek(0)
            book = calamine.load_workbook(file)
            for about in book.sheets_metadata:
                if about.typ == calamine.SheetTypeEnum.WorkSheet:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                    if sheet.height * sheet.width > MAX_SHEET_CELLS:
                        raise CarloreError(
                            f"{path}, sheet {about.name!r} spans more than the limit of {MAX_SHEET_CELLS:,} cells: "
                            "clear any stray value far from the table, or save it as CSV."
                        )
                    yield Sheet(_read_sheet(sheet), about.name, about.visible != calamine.SheetVisibleEnum.Visible)
        except (zipfile.BadZipFile, calamine.CalamineError) as error:
            raise CarloreError(
                f"{path} is not a readable .xlsx workbook ({str(error)[:100]}). If it is a zip, unpack it."
            ) from error


def _read_sheet(sheet: Any) -> Iterator[Row]:
    """Read a sheet's rows, with the value of a merged cell in every row that it spans."""
    if not sheet.start:
        return
    last_rows = {start: end[0] for start, end in sheet.merged_cell_ranges if end[0] > start[0]}
    columns = {column for _, column in last_rows}
    spans: dict[int, tuple[int, str]] = {}
    # Rows are counted from the top of the sheet, and cells from its first column with a value.
    for row, values in enumerate(sheet.iter_rows()):
        cells = list(map(_spell_cell, values))
        has_own = any(cells)
        for column in columns:
            if 0 <= (at := column - sheet.start[1]) < len(cells):
                if (row, column) in last_rows:
                    spans[at] = last_rows[row, column], cells[at]
                elif has_own and at in spans and row <= spans[at][0]:
                    cells[at] = spans[at][1]
        yield row + 1, cells


def _spell_cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 10**SPREADSHEET_DIGITS else f"{value:.{SPREADSHEET_DIGITS - 1}E}"
    # Excel writes a carriage return as _x000D_.
    return re.sub(r"_x000D_\n?|\r\n?", "\n", value).strip() if isinstance(value, str) else str(value)
