"""Files as bytes, lines and JSON values, compressed or not, in bounded memory."""

import bz2
import gzip
import io
import json
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import chardet
import pyzstd

from core.errors import CarloreError
from core.importing.records import Place

# One line may be a thread with tens of thousands of replies.
MAX_LINE_LENGTH = 32_000_000
# A JSON document or a workbook is parsed whole. A Telegram group of 500,000 messages is about 300 MB.
MAX_DOCUMENT_LENGTH = 500_000_000

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs", "cp1252")
_SAMPLE_BYTES = 4_000_000
# The encoding is read off the sample's start, without its long runs of ASCII, which would count for Windows-1252.
# A damaged byte further on is then refused at its line, and does not make the whole file pass for another encoding.
_JUDGED_BYTES = 512
_INNER_ASCII = re.compile(rb"(?<=[\t-~]{6})[\t-~]+(?=[\t-~]{6})")
# Telegram Desktop writes a control character as \x01, which JSON does not allow.
_ESCAPE = re.compile(r"\\(?:\\|x(?=[01][\da-fA-F]))")

# Reddit's dumps are packed with zstd's largest window.
_ZSTD_OPTIONS: dict[int, int] = {pyzstd.DParameter.windowLogMax: 31}
_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": lambda file: pyzstd.open(file, level_or_option=_ZSTD_OPTIONS),
}
_PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zstd")


def find_suffix(path: Path) -> str:
    """Give the extension of what a file holds, as `.csv` for `A.CSV.GZ`."""
    return (Path(path.stem) if path.suffix.lower() in _PACKED_SUFFIXES else path).suffix.lower()


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    """Open a file, unpacking it as it is read."""
    try:
        if path.exists() and not path.is_file():
            raise CarloreError(f"{path} is a folder or a pipe, not a file.")
        with path.open("rb") as file:
            unpack = next((opener for magic, opener in _UNPACKERS.items() if file.peek().startswith(magic)), None)
            yield unpack(file) if unpack else file
    except (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError, pyzstd.ZstdError) as error:
        raise CarloreError(f"{path}: the archive is truncated or damaged. Download or export it again.") from error
    except OSError as error:
        raise CarloreError(f"Cannot read {path}: {error.strerror or error}.") from error


def read_lines(path: Path) -> Iterator[str]:
    """Read a text file's lines, with any line end as a newline."""
    with open_bytes(path) as file:
        sample = b""
        with suppress(EOFError):  # the lines below say where
            sample = _INNER_ASCII.sub(b"", file.read(_SAMPLE_BYTES))
        encoding = chardet.detect(
            sample, max_bytes=_JUDGED_BYTES, include_encodings=_ENCODINGS, no_match_encoding=None, compat_names=False
        )["encoding"]
        file.seek(0)
        # Bad bytes become surrogates, so that the message can name their line.
        text = io.TextIOWrapper(file, "utf-8" if encoding in (None, "ascii") else encoding, errors="surrogateescape")
        number = 1
        try:
            while line := text.readline(MAX_LINE_LENGTH + 1):
                if len(line) > MAX_LINE_LENGTH:
                    raise Place(str(path), number).refuse(
                        f"the line is past the limit of {MAX_LINE_LENGTH:,} characters"
                    )
                line.encode()
                # Files joined by `cat` have a byte-order mark in the middle.
                yield line.removeprefix("\ufeff")
                number += 1
        except EOFError as error:
            raise Place(str(path), number).refuse("the archive is truncated. Download or export it again") from error
        except UnicodeError as error:
            raise Place(str(path), number).refuse(
                "this is not readable text, since the file's encoding is mixed or unclear. Save it as UTF-8"
            ) from error


def read_json(path: Path) -> Iterator[tuple[Place, Any]]:
    """Read the values of JSON Lines, or of one JSON document. A top-level list gives its items."""
    for place, value in _read_values(path):
        if isinstance(value, list):
            yield from ((Place(place.file, number, "item"), item) for number, item in enumerate(value, 1))
        else:
            yield place, value


def _read_values(path: Path) -> Iterator[tuple[Place, Any]]:
    lines = read_lines(path)
    first = True
    for number, line in enumerate(lines, 1):
        if not (content := line.strip()):
            continue
        place = Place(str(path), number)
        opens_document = content == "{" or content[0] == "[" or find_suffix(path) == ".json"
        if first and opens_document and not _is_json(content):
            content = _join_document(place, line, lines)
        first = False
        try:
            yield place, _parse_json(content)
        except json.JSONDecodeError as error:
            cause = f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
            raise place._replace(number=number + error.lineno - 1).refuse(cause) from error
        except (RecursionError, ValueError) as error:
            raise place.refuse("the JSON is nested too deeply, or has a number that is too long") from error


def _parse_json(text: str) -> Any:
    if "\\x" in text:
        text = _ESCAPE.sub(lambda escape: escape[0].replace("x", "u00"), text)
    return json.loads(text, strict=False)


def _is_json(text: str) -> bool:
    try:
        _parse_json(text)
    except (RecursionError, ValueError):
        return False
    return True


def _join_document(place: Place, first: str, lines: Iterator[str]) -> str:
    document = io.StringIO()
    document.write(first)
    for line in lines:
        document.write(line)
        if document.tell() > MAX_DOCUMENT_LENGTH:
            raise place.refuse(
                f"the document is past the limit of {MAX_DOCUMENT_LENGTH:,} characters. Export it in parts"
            )
    return document.getvalue()
