"""Tables as CSV files that a spreadsheet opens as text."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from itertools import chain
from urllib.parse import quote

from fastapi import Response

from actions.replies import clean_text

_FORMULA_SIGNS = ("=", "+", "-", "@")


def keep_as_text(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    text = clean_text(value)
    return f"'{text}" if unicodedata.normalize("NFKC", text[:1]).startswith(_FORMULA_SIGNS) else text


def send_csv(name: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> Response:
    """Answer with a file of some name, such as "carlore-lookup.csv", with the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons would start a cell inside a post.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(keep_as_text, row) for row in chain([header], rows))
    escaped = quote(name, safe="", errors="replace")
    naming = f'filename="{name}"' if escaped == name else f"filename*=UTF-8''{escaped}"
    headers = {"Content-Disposition": f"attachment; {naming}"}
    return Response(text.getvalue().encode("utf-8-sig", "replace"), headers=headers, media_type="text/csv")
