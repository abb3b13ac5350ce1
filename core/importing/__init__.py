"""Threads in from exports, tables and live forums, and out again as JSON Lines."""

from core.importing.exporting import export_threads
from core.importing.importer import import_files, import_talk
from core.importing.live import sync_forum, sync_live_forums
from core.importing.records import ImportOptions, ImportReport
from core.importing.tables import read_table

__all__ = [
    "ImportOptions",
    "ImportReport",
    "export_threads",
    "import_files",
    "import_talk",
    "read_table",
    "sync_forum",
    "sync_live_forums",
]
