"""The stored threads as JSON Lines that import back to the same data."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime

from core.importing.markup import has_markup
from core.storage import Store
from core.storage.rows import REPLY_FIELDS, THREAD_FIELDS, list_reply_values, list_thread_values

_ENCODER = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat)
_RARE_FLAGS = ("orphaned", "accepted")


def export_threads(store: Store) -> Iterator[str]:
    """Give each thread as one line of JSON, in the order of the keys."""
    for thread in store.iter_threads():
        record = _name_values(THREAD_FIELDS, list_thread_values(thread))
        for flag in _RARE_FLAGS:
            if not record[flag]:
                del record[flag]
        record["replies"] = [_name_values(REPLY_FIELDS, list_reply_values(reply)) for reply in thread.replies]
        # A post about markup would otherwise be taken for markup.
        if any(has_markup(text) for text in (thread.title, thread.body, *(r.body for r in thread.replies))):
            record["verbatim"] = True
        # Some programs split lines at these too.
        yield _ENCODER.encode(record).replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")


def _name_values(names: Sequence[str], values: Sequence[object]) -> dict[str, object]:
    return {name: value for name, value in zip(names, values, strict=True) if value is not None}
