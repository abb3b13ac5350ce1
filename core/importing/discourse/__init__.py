"""A live Discourse forum, through its JSON API."""

from core.importing.discourse.categories import find_categories
from core.importing.discourse.client import Json, RefusedError
from core.importing.discourse.sync import Mirror, find_source, list_open_topics, open_mirror, sync_discourse
from core.importing.sources.discourse import is_bots, is_said

__all__ = [
    "Json",
    "Mirror",
    "RefusedError",
    "find_categories",
    "find_source",
    "is_bots",
    "is_said",
    "list_open_topics",
    "open_mirror",
    "sync_discourse",
]
