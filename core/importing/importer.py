"""Importing files: read and check them all, then save their threads in one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from core.errors import CarloreError
from core.importing.collisions import Collisions
from core.importing.drafts import MAX_NAME_LENGTH, Draft, Drafter, Spellings, load_spellings
from core.importing.grouping import group_on_disk
from core.importing.markup import tidy_text
from core.importing.merging import merge_drafts
from core.importing.records import ImportOptions, Record
from core.importing.report import SAMPLE_SIZE, ImportReport
from core.importing.sources.documents import read_documents
from core.importing.sources.spreadsheets import read_sheet_rows, read_spreadsheet
from core.importing.sources.stackexchange import read_dump
from core.importing.streams import find_suffix, read_lines
from core.importing.tables import is_workbook
from core.importing.values import infer_day_first
from core.storage import Store
from core.storage.rows import split_batches
from core.threads import Thread

_FORMATS = {".csv": "table", ".tsv": "table", ".json": "json", ".jsonl": "json", ".ndjson": "json", ".xml": "dump"}


def import_files(
    store: Store, paths: Sequence[Path], source: str | None = None, options: ImportOptions | None = None
) -> ImportReport:
    """Add or update the threads of some files: all of them or, after a fault, none."""
    options, report, source = options or ImportOptions(), ImportReport(), check_source(source)
    spellings = load_spellings(options.home)
    formats = {path: _find_format(path) for path in paths}
    drafts = (
        draft for path in formats for draft in _draft_file(path, formats[path], source, options, spellings, report)
    )
    with group_on_disk((f"{draft.thread.source}\n{draft.thread.id}", draft) for draft in drafts) as groups:
        save_drafts(store, groups, report, dry_run=options.dry_run, guard_ids=source is None)
    return report


def check_source(source: str | None) -> str | None:
    """Refuse a source name that could not be stored and exported as it is."""
    if source is not None and not (0 < len(source) <= MAX_NAME_LENGTH and source == tidy_text(source)):
        raise CarloreError(f"--source needs a name of 1 to {MAX_NAME_LENGTH} characters, with no space at either end.")
    return source


def save_drafts(
    store: Store, groups: Iterable[list[Draft]], report: ImportReport, *, dry_run: bool, guard_ids: bool
) -> None:
    """Save each group of drafts as one thread, and count what became of them."""

    def merge_groups() -> Iterator[Thread]:
        collisions = Collisions()
        for batch in split_batches(groups):
            keys = [drafts[0].thread.key for drafts in batch]
            stored = store.read_threads(keys)
            for key, drafts in zip(keys, batch, strict=True):
                if guard_ids:
                    collisions.count(stored.get(key), drafts)
                if not (thread := merge_drafts(stored.get(key), drafts, report)):
                    continue
                if not (kept := tombstones.filter_thread(thread)):
                    report.skip(drafts[-1].place, "forgotten")
                    continue
                for _ in range(len(thread.replies) - len(kept.replies)):
                    report.skip(drafts[-1].place, "forgotten", "reply")
                report.replies += len(kept.replies)
                if len(report.sample) < SAMPLE_SIZE:
                    report.sample.append(kept)
                yield kept
        collisions.check()

    tombstones = store.read_tombstones()
    counts = store.save_threads(merge_groups(), dry_run=dry_run)
    report.added += counts.added
    report.updated += counts.updated
    report.unchanged += counts.unchanged


def _find_format(path: Path) -> str:
    if path.is_dir():
        return "dump"
    if is_workbook(path):
        return "table"
    if known := _FORMATS.get(find_suffix(path)):
        return known
    first = next((line.lstrip()[0] for line in read_lines(path) if line.strip()), "")
    return {"{": "json", "[": "json", "<": "dump"}.get(first, "table")


def _draft_file(
    path: Path, form: str, source: str | None, options: ImportOptions, spellings: Spellings, report: ImportReport
) -> Iterator[Draft]:
    @cache
    def is_day_first() -> bool | None:
        return infer_day_first(_list_times(path, form, options)) if options.day_first is None else options.day_first

    drafter = Drafter(spellings, report, source, is_day_first)
    if form == "table":
        records = read_spreadsheet(path, options, drafter)
    else:
        records = (read_dump if form == "dump" else read_documents)(path, options, report)
    empty, skipped = True, report.skipped.total()
    for record in records:
        empty = False
        if draft := drafter.draft(record):
            yield draft
    if empty and report.skipped.total() == skipped:
        raise CarloreError(f"{path} holds no threads.")


def _list_times(path: Path, form: str, options: ImportOptions) -> Iterator[str]:
    """Read a file again, for the times alone."""
    records: Iterable[Record] = ()
    if form == "table":
        records = (row for _, rows in read_sheet_rows(path, options) for row in rows)
    elif form == "json":
        records = read_documents(path, options, ImportReport())
    posts = (post for record in records for post in (record, *record.replies))
    return (str(post.fields.get(name)) for post in posts for name in ("created_at", "reply_created_at"))
