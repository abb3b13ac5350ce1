"""The commands that bring a forum and its cars in, write it out, and forget a part of it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import read_settings
from core.errors import CarloreError

if TYPE_CHECKING:
    from bot.forgetting.home import Outcome
    from core.importing import ImportReport


MOST_LISTED = 10  # threads in one note: a member of many years shares phrases with hundreds
_PREVIEW_LENGTH = 100

commands = typer.Typer()
cars = typer.Typer(no_args_is_help=True)
commands.add_typer(cars, name="cars", help="Extend the car catalogue.")


@commands.command("import")
def import_forum(
    context: typer.Context,
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...",
            help="JSON Lines, tables, forum exports, or the URL of a forum's database or of a Discourse forum.",
        ),
    ],
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keeps this forum's ids apart from others'.")
    ] = None,
    site: Annotated[
        str | None, typer.Option(metavar="URL", help="The forum's address, for the links to its threads.")
    ] = None,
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
    boards: Annotated[
        list[str] | None,
        typer.Option(
            "--board", metavar="NAME", help="Also takes this board or category, closed to guests. Repeatable."
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Shows what would be imported, and stores nothing.")
    ] = False,
) -> None:
    """Add or update threads. Importing the same input again changes nothing."""
    from rich.console import Console

    from core.importing import ImportOptions, import_files, sync_forum
    from core.importing.records import normalise_site
    from core.storage import open_store

    settings = read_settings(context)
    options = ImportOptions(
        site and normalise_site(site),
        _parse_mappings(mappings or []),
        day_first,
        dry_run,
        settings.home,
        replace,
        tuple(boards or ()),
    )
    store, console = open_store(settings), Console(stderr=True)
    urls = [name for name in inputs if re.match(r"\s*[\w+]+://", name)]
    if paths := [Path(name) for name in inputs if name not in urls]:
        with console.status("Importing"):
            report = import_files(store, paths, source, options)
        _show_report(report, dry_run)
    for url in urls:
        with console.status("Reading the forum"):
            report = sync_forum(store, url, source, options)
        _show_report(report, dry_run)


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


@commands.command("export")
def export_forum(context: typer.Context) -> None:
    """Write every stored thread to standard output, as JSON Lines that import back to the same data."""
    from core.importing import export_threads
    from core.storage import open_store

    for line in export_threads(open_store(read_settings(context))):
        sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()


@cars.command("import")
def import_cars(
    context: typer.Context, file: Annotated[Path, typer.Argument(help="A table with brand, maker and model columns.")]
) -> None:
    """Add a table of cars to the built-in catalogue. Importing it again changes nothing."""
    from core.importing.cars import read_car_rows
    from core.storage import open_store

    rows = read_car_rows(file)
    added = open_store(read_settings(context)).save_catalogue(rows)
    typer.echo(f"Cars: {added:,} added, {len(rows) - added:,} imported before.")
    if added:
        typer.echo("Run `carlore build` to find them in the forum's threads.")


@commands.command("forget")
def forget_posts(
    context: typer.Context,
    thread: Annotated[str | None, typer.Option(metavar="ID", help="A thread, with its replies.")] = None,
    author: Annotated[
        str | None, typer.Option(metavar="NAME", help="A member's replies and the threads they opened, by name or id.")
    ] = None,
    source: Annotated[str | None, typer.Option(metavar="NAME", help="Looks in this source only.")] = None,
) -> None:
    """Remove posts and their quotations from the whole home for good: no later import brings them back."""
    from bot.forgetting.database import forget_author, forget_thread
    from bot.forgetting.home import forget_in_home
    from core.importing.markup import tidy_text
    from core.importing.records import count_nouns

    if bool(thread) == bool(author):
        raise CarloreError("Say what to forget with either --thread ID or --author NAME.")
    forget = forget_thread if thread else forget_author
    outcome = forget_in_home(read_settings(context), forget, tidy_text(thread or author or ""), source)
    if (counts := outcome.counts).threads or counts.replies:
        typer.echo(f"Forgot {count_nouns(counts.threads, 'thread')} and {count_nouns(counts.replies, 'reply')}.")
    else:
        typer.echo("That was already forgotten.")
    for note in _list_notes(outcome):
        typer.echo(note, err=True)


def _list_notes(outcome: "Outcome") -> Iterator[str]:
    if outcome.counts.quotations:
        yield f"Other posts that lost a quotation: {outcome.counts.quotations}."
    if outcome.counts.pins:
        yield f"Pinned answers that lost words: {outcome.counts.pins}. Read them again in the console."
    if earlier := outcome.counts.earlier:
        listed = ", ".join(f"{key.id} in {key.source}" for key in earlier[:MOST_LISTED])
        yield f"Threads that keep some of the words as their own: {len(earlier)} ({listed})."
    for author in outcome.counts.doubtful:
        yield f"Posts with no id stay, as they may be a namesake's. To forget them too, use {author.describe()}."
    for file in outcome.backups:
        yield f"The backup {file} keeps what was forgotten after it was made: delete it, or make it again."
    for file in outcome.files:
        yield f"{file} still holds the words, and is yours to delete or edit."
