"""Importing files: read and check them all, then save their threads in one transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from core.errors import CarloreError
from core.importing.boards import know_boards
from core.importing.drafts import MAX_NAME_LENGTH, Draft, Drafter, load_spellings
from core.importing.identity import Collisions, settle_keys
from core.importing.markup import tidy_text
from core.importing.merging import find_version, merge_drafts
from core.importing.records import SAMPLE_SIZE, ImportOptions, ImportReport, Place, Record, group_on_disk
from core.importing.sources.documents import is_table, read_documents, tabulate_objects
from core.importing.sources.forum_tables import ForumReader, is_forum_table
from core.importing.sources.spreadsheets import read_sheet_rows, read_spreadsheet
from core.importing.sources.stackexchange import read_dump
from core.importing.sources.telegram import read_export
from core.importing.streams import find_suffix, read_lines
from core.importing.tables import Sheet, is_workbook
from core.importing.values import infer_day_first
from core.storage import Store
from core.storage.curation import HiddenQuote, hide_quote, list_hidden_quotes, restore_quote
from core.storage.rows import split_batches
from core.threads import Thread, ThreadKey

_FORMATS = {".csv": "table", ".tsv": "table", ".json": "json", ".jsonl": "json", ".ndjson": "json", ".xml": "dump"}


def import_files(
    store: Store, paths: Sequence[Path], source: str | None = None, options: ImportOptions | None = None
) -> ImportReport:
    """Add or update the threads of some files: all of them or, after a fault, none."""
    options, report, source = options or ImportOptions(), ImportReport(), check_source(source)
    spellings = load_spellings(options.home)
    formats = {path: _find_format(path, options) for path in paths}
    drafter = Drafter(spellings, report, source, lambda: options.day_first, know_boards(store, options.home))
    tables = {path: form for path, form in formats.items() if form in ("table", "objects")}
    own = {path: form for path, form in tables.items() if is_forum_table(path, options, _tabulate(path, form))}
    records = ForumReader(store, options, drafter).read({path: _tabulate(path, form) for path, form in own.items()})
    others = (
        draft for path in formats if path not in own for draft in _draft_file(path, formats[path], options, drafter)
    )
    _save_all(store, chain(filter(None, map(drafter.draft, records)), others), report, options, source)
    return report


def import_talk(store: Store, home: Path, source: str, site: str | None, messages: list[dict[str, Any]]) -> None:
    """Add or update some messages of a live Telegram group, which are written as its export's are."""
    report = ImportReport()
    records = read_export(Place(source, 0), {"messages": messages}, site, report)
    drafts = map(Drafter(load_spellings(home), report, source).draft, records)
    _save_all(store, filter(None, drafts), report, ImportOptions(), source)


def _save_all(
    store: Store, drafts: Iterable[Draft], report: ImportReport, options: ImportOptions, source: str | None
) -> None:
    """Find each draft's thread, and save them all."""
    with group_on_disk(("\n".join(draft.key), draft) for draft in settle_keys(store, drafts)) as groups:
        save_drafts(store, groups, report, options, source)


def check_source(source: str | None) -> str | None:
    """Refuse a source name that could not be stored and exported as it is."""
    if source is not None and not (0 < len(source) <= MAX_NAME_LENGTH and source == tidy_text(source)):
        raise CarloreError(f"--source needs a name of 1 to {MAX_NAME_LENGTH} characters, with no space at either end.")
    return source


def save_drafts(
    store: Store, groups: Iterable[list[Draft]], report: ImportReport, options: ImportOptions, source: str | None = None
) -> None:
    """Save each group of drafts as one thread, and count what became of them."""

    def merge_groups() -> Iterator[Thread | ThreadKey]:
        collisions = Collisions(named_source=source is not None)
        for batch in split_batches(groups):
            stored = store.read_threads(drafts[0].key for drafts in batch)
            for drafts in batch:
                old = stored.get(drafts[0].key)
                if not options.replace:
                    collisions.count(old, drafts)
                if not (thread := merge_drafts(old, drafts, report, options.replace)):
                    yield from [old.key] if old else []
                elif not (kept := tombstones.filter_thread(thread)):
                    report.skip(drafts[-1].place, "forgotten")
                else:
                    _count_thread(report, drafts[-1].place, thread, kept)
                    if kept == old:
                        report.unchanged += 1
                    else:
                        moved.extend(_follow_hidden(hidden.get(kept.key, []), old, kept) if old else ())
                        yield kept
        collisions.check()

    tombstones, hidden = store.read_tombstones(), defaultdict(list)
    moved: list[tuple[HiddenQuote, str]] = []
    for quote in list_hidden_quotes(store.database):
        hidden[quote.thread].append(quote)
    counts = store.save_threads(merge_groups(), dry_run=options.dry_run)
    for quote, post_id in () if options.dry_run else moved:
        hide_quote(store.database, post_id, quote.thread, quote.agent)
        restore_quote(store.database, quote.id)
    report.added += counts.added
    report.updated += counts.updated
    report.unchanged += counts.unchanged
    report.removed += counts.removed


def _count_thread(report: ImportReport, place: Place, merged: Thread, kept: Thread) -> None:
    for _ in range(len(merged.replies) - len(kept.replies)):
        report.skip(place, "forgotten", "reply")
    report.replies += len(kept.replies)
    if len(report.sample) < SAMPLE_SIZE:
        report.sample.append(kept)


def _follow_hidden(quotes: list[HiddenQuote], old: Thread, new: Thread) -> Iterator[tuple[HiddenQuote, str]]:
    """Give the new id of each hidden post that was edited, or whose author was renamed."""
    before, after = ([thread.identify_post(post) for post in thread.posts if quotes] for thread in (old, new))
    for quote in quotes:
        if quote.id in before and quote.id not in after and (post := find_version(old, before.index(quote.id), new)):
            yield quote, new.identify_post(post)


def _find_format(path: Path, options: ImportOptions) -> str:
    form = _find_syntax(path)
    return "objects" if form == "json" and is_table(path, options) else form


def _find_syntax(path: Path) -> str:
    if path.is_dir():
        return "dump"
    if is_workbook(path):
        return "table"
    if known := _FORMATS.get(find_suffix(path)):
        return known
    first = next((line.lstrip()[0] for line in read_lines(path) if line.strip()), "")
    return {"{": "json", "[": "json", "<": "dump"}.get(first, "table")


def _draft_file(path: Path, form: str, options: ImportOptions, drafter: Drafter) -> Iterator[Draft]:
    @cache
    def is_day_first() -> bool | None:
        return infer_day_first(_list_times(path, form, options)) if options.day_first is None else options.day_first

    drafter, report = replace(drafter, is_day_first=is_day_first), drafter.report
    if form in ("table", "objects"):
        records = read_spreadsheet(path, options, drafter, _tabulate(path, form))
    else:
        records = (read_dump if form == "dump" else read_documents)(path, options, report)
    empty, skipped = True, report.skipped.total()
    for record in records:
        empty = False
        if draft := drafter.draft(record):
            yield draft
    if empty and report.skipped.total() == skipped:
        raise CarloreError(f"{path} holds no threads.")


def _tabulate(path: Path, form: str) -> Sheet | None:
    return tabulate_objects(path) if form == "objects" else None


def _list_times(path: Path, form: str, options: ImportOptions) -> Iterator[str]:
    """Read a file again, for the times alone."""
    records: Iterable[Record] = ()
    if form in ("table", "objects"):
        records = (
            row for _, rows in read_sheet_rows(path, options, ImportReport(), _tabulate(path, form)) for row in rows
        )
    elif form == "json":
        records = read_documents(path, options, ImportReport())
    posts = (post for record in records for post in (record, *record.replies))
    return (str(post.fields.get(name)) for post in posts for name in ("created_at", "edited_at", "reply_created_at"))
