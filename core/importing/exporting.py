"""The stored threads as JSON Lines that import back to the same data."""

import json
from collections.abc import Iterator
from dataclasses import fields
from datetime import datetime
from typing import Any

from core.importing.markup import has_markup
from core.storage import Store
from core.threads import Reply, Thread

# Some programs split lines at these too.
_LINE_SEPARATORS = {0x2028: r"\u2028", 0x2029: r"\u2029"}
_RARE_FLAGS = ("orphaned", "accepted")


def export_threads(store: Store) -> Iterator[str]:
    """Give each thread as one line of JSON, in the order of the keys."""
    for thread in store.iter_threads():
        record = {name: value for name, value in _list_fields(thread).items() if value or name not in _RARE_FLAGS}
        record |= {"replies": [_list_fields(reply) for reply in thread.replies]}
        # A post about markup would otherwise be taken for markup.
        if any(has_markup(text) for text in (thread.title, thread.body, *(r.body for r in thread.replies))):
            record["verbatim"] = True
        yield json.dumps(record, ensure_ascii=False, default=datetime.isoformat).translate(_LINE_SEPARATORS)


def _list_fields(post: Thread | Reply) -> dict[str, Any]:
    return {field.name: value for field in fields(post) if (value := getattr(post, field.name)) is not None}
