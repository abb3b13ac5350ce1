"""Keeping up with live forums."""

from core.errors import CarloreError
from core.importing.databases.reader import sync_database
from core.importing.discourse import sync_discourse
from core.importing.records import ImportOptions, ImportReport
from core.storage import Store
from core.storage.store import list_forums


def sync_forum(store: Store, url: str, source: str | None = None, options: ImportOptions | None = None) -> ImportReport:
    """Fetch what is new or changed in a forum, and remember the forum for later syncs."""
    scheme, is_named, _ = url.strip().lower().partition("://")
    sync = sync_database if is_named and scheme not in ("http", "https") else sync_discourse
    return sync(store, url, source, options or ImportOptions())


def sync_live_forums(store: Store, options: ImportOptions | None = None) -> dict[str, ImportReport | CarloreError]:
    """Sync every remembered forum, and give each one's report or fault, so that one that is down stops no other."""
    results: dict[str, ImportReport | CarloreError] = {}
    for site, source in list_forums(store).items():
        try:
            results[site] = sync_forum(store, site, source, options)
        except CarloreError as error:
            results[site] = error
    return results
