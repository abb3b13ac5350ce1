"""Tables as people save them: any separator and encoding, or a workbook, with the header wherever it is."""

import csv
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from core.errors import CarloreError
from core.importing.records import Place
from core.importing.streams import MAX_DOCUMENT_LENGTH, MAX_LINE_LENGTH, open_bytes, read_lines

# A title and a few export details may stand above the header.
HEADER_SEARCH_ROWS = 30

# Only this much of a line or cell is searched for column names, and as many cells as Excel allows.
_MAX_HEADER_LENGTH = 16_384
_SEPARATORS = ",\t;|"
_ZIP, _OLD_EXCEL, _SEVEN_ZIP = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"7z\xbc\xaf"

Columns = Mapping[str, Sequence[str]]
Row = tuple[int, list[str]]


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
    path: Path, columns: Columns, required: Sequence[Sequence[str]], advice: str = ""
) -> Iterator[tuple[Header, Iterator[tuple[int, dict[str, str]]]]]:
    """Yield the header and rows of each sheet that has a column from every group in `required`."""
    aliases = {name: [_fold_header(alias) for alias in names] for name, names in columns.items()}

    def find_header(rows: Iterable[Row]) -> Header:
        headers = (Header(line, cells, _match_columns(cells, aliases)) for line, cells in rows)
        return max(headers, key=rank, default=Header(1, [], {}))

    def list_missing(header: Header) -> list[Sequence[str]]:
        return [group for group in required if not header.positions.keys() & group]

    def rank(header: Header) -> tuple[int, int, int]:
        return -len(list_missing(header)), len(header.positions), 0 if header.positions else len(header.names)

    headers = []
    sheets = _read_workbook(path) if is_workbook(path) else [_read_separated(path, lambda top: rank(find_header(top)))]
    for sheet in sheets:
        rows = ((line, cells) for line, cells in sheet if any(cells))
        top = list(islice(rows, HEADER_SEARCH_ROWS))
        headers.append(header := find_header(top))
        if header.names and not list_missing(header):
            yield header, _pick_cells(path, header, chain(top, rows))
    best = max(headers, key=rank, default=find_header([]))
    if not best.names:
        raise CarloreError(f"{path} is empty.")
    if missing := list_missing(best):
        wanted = " or ".join(repr(columns[name][0]) for name in missing[0] if columns[name])
        found = repr(", ".join(best.names)[:300])
        raise Place(str(path), best.line).refuse(f"no column named {wanted} among {found}{advice}")


def is_workbook(path: Path) -> bool:
    """Tell a workbook from text, and refuse the binary files that are neither."""
    with open_bytes(path) as file:
        magic = file.read(len(_ZIP))
    if magic == _OLD_EXCEL:
        raise CarloreError(f"{path} is an old or password-protected workbook: save it as .xlsx or CSV.")
    if magic == _SEVEN_ZIP:
        raise CarloreError(f"{path} is a 7-Zip archive: unpack it, and import its folder.")
    return magic == _ZIP


def _fold_header(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name[:_MAX_HEADER_LENGTH]).casefold()) or name


def _match_columns(cells: Sequence[str], aliases: Columns) -> dict[str, int]:
    free = {_fold_header(cell): position for position, cell in reversed(list(enumerate(cells[:_MAX_HEADER_LENGTH])))}
    positions = {}
    for field, names in aliases.items():
        if name := next((name for name in names if name in free), None):
            positions[field] = free.pop(name)
    return positions


def _pick_cells(path: Path, header: Header, rows: Iterable[Row]) -> Iterator[tuple[int, dict[str, str]]]:
    width = len(header.names)
    for line, cells in rows:
        if line <= header.line or cells == header.names:
            continue
        if any(cells[width:]):
            cause = f"{len(cells)} cells under {width} headers. Put quotes around text that holds the separator"
            raise Place(str(path), line).refuse(cause)
        yield line, {field: cells[at] if at < len(cells) else "" for field, at in header.positions.items()}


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


def _read_workbook(path: Path) -> Iterator[Iterator[Row]]:
    import openpyxl

    # A damaged workbook makes openpyxl raise errors of any type.
    def refuse(error: Exception) -> CarloreError:
        return CarloreError(
            f"{path} is not a readable .xlsx workbook ({type(error).__name__}). If it is a zip, unpack it."
        )

    def read_rows(sheet: Any) -> Iterator[Row]:
        # Some programs write a wrong size, which would cut the sheet short.
        sheet.reset_dimensions()
        try:
            yield from ((line, [_spell_cell(cell) for cell in cells]) for line, cells in enumerate(sheet.values, 1))
        except Exception as error:
            raise refuse(error) from error

    with open_bytes(path) as file:
        try:
            size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            with warnings.catch_warnings(action="ignore"):
                book = size <= MAX_DOCUMENT_LENGTH and openpyxl.load_workbook(file, read_only=True, data_only=True)
        except Exception as error:
            raise refuse(error) from error
        if not book:
            raise CarloreError(f"{path} unpacks past the limit of {MAX_DOCUMENT_LENGTH:,} bytes: save it as CSV.")
        yield from (read_rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible")


def _spell_cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # Excel writes a carriage return as _x000D_.
    return "" if value is None else re.sub(r"_x000D_\n?", "\n", str(value)).strip()
