"""Commands that bring a forum in and write it out."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import CarloreError

if TYPE_CHECKING:
    from core.importing import ImportReport

commands = typer.Typer()

_PREVIEW_LENGTH = 100


@commands.command("import")
def import_forum(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="JSON Lines, tables, forum exports, or a Discourse forum's URL."),
    ],
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keeps this forum's ids apart from others'.")
    ] = None,
    site: Annotated[str | None, typer.Option(metavar="URL", help="The forum's address, for an export's links.")] = None,
    mappings: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="FIELD=COLUMN", help="Reads a field from this column or JSON key. Repeatable."),
    ] = None,
    day_first: Annotated[
        bool | None,
        typer.Option("--day-first/--month-first", help="How to read 01/02/2024, if the file does not show."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrites stored threads, instead of merging into them.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Shows what would be imported, and stores nothing.")
    ] = False,
) -> None:
    """Add or update threads. Importing the same input again changes nothing."""
    from rich.console import Console

    from core.importing import ImportOptions, import_files, sync_forum
    from core.importing.records import normalise_site
    from core.settings import Settings
    from core.storage import open_store

    settings = Settings()
    options = ImportOptions(
        site and normalise_site(site), _parse_mappings(mappings or []), day_first, dry_run, settings.home, replace
    )
    store, console = open_store(settings), Console(stderr=True)
    urls = [name for name in inputs if re.match(r"https?://", name, re.IGNORECASE)]
    if paths := [Path(name) for name in inputs if name not in urls]:
        with console.status("Importing"):
            report = import_files(store, paths, source, options)
        _show_report(report, dry_run)
    for url in urls:
        with console.status("Fetching topics"):
            report = sync_forum(store, url, source, options)
        _show_report(report, dry_run)


@commands.command("export")
def export_forum() -> None:
    """Write every stored thread to standard output, as JSON Lines that import back to the same data."""
    from core.importing import export_threads
    from core.settings import Settings
    from core.storage import open_store

    for line in export_threads(open_store(Settings())):
        sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()


def _parse_mappings(mappings: list[str]) -> dict[str, str]:
    if bad := [mapping for mapping in mappings if "=" not in mapping]:
        raise CarloreError(f"--map {bad[0]!r} must look like --map title=COLUMN.")
    pairs = (mapping.split("=", 1) for mapping in mappings)
    return {field.strip().lower(): column.strip() for field, column in pairs}


def _show_report(report: "ImportReport", dry_run: bool) -> None:
    for line in report.list_skips() if dry_run else [*report.mappings, *report.list_skips()]:
        _show(line, error=True)
    if dry_run:
        for line in report.mappings:
            _show(line)
        for thread in report.sample:
            details = (thread.source, thread.car, thread.author, thread.created_at, f"replies: {len(thread.replies)}")
            _show(f"{thread.id}: {thread.title[:_PREVIEW_LENGTH]} ({', '.join(map(str, filter(None, details)))})")
            for text in filter(None, (thread.body, *(reply.body for reply in thread.replies[:2]))):
                _show(f"  | {text[:_PREVIEW_LENGTH]}")
        _show("Dry run: nothing was stored.")
    _show(report.summarise())
    if (report.added or report.updated or report.removed) and not dry_run:
        _show("Run `carlore build` to answer from them.", error=True)


def _show(line: str, error: bool = False) -> None:
    """Print one line in which a file's text cannot act on the terminal."""
    typer.echo("".join(character if character.isprintable() else " " for character in line), err=error)
