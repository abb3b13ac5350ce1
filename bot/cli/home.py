"""The commands that show what a home holds, back it up and restore it."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import read_settings

if TYPE_CHECKING:
    from bot.backup import Contents


commands = typer.Typer()

LISTED_CARS = 20


@commands.command()
def status(
    context: typer.Context, as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every car.")] = False
) -> None:
    """Show what is stored, whether the index is stale, and the coverage by car."""
    from rich.console import Console
    from rich.table import Column, Table

    from core.insights.status import read_status

    found = read_status(read_settings(context))
    if as_json:
        print(json.dumps(asdict(found), ensure_ascii=False))
        return
    print(f"Home: {found.home}\nStored: {found.threads:,} threads, {found.replies:,} replies")
    for url in found.live_forums:
        print(f"Live forum: {url}")
    if not found.threads and found.index == "missing":
        print("Nothing is imported, so answers come from the model-written demo forum.")
    else:
        print(f"Index: {found.index}" + ("" if found.index == "current" else "; run `carlore build`"))
    if found.cars:
        numbers = (Column(name, justify="right") for name in ("Threads", "Questions", "With answers"))
        others = len(found.cars) - LISTED_CARS
        table = Table("Car", *numbers, box=None, caption=f"{others:,} more with --json" if others > 0 else None)
        for car in found.cars[:LISTED_CARS]:
            table.add_row(car.car or "(none named)", *(f"{n:,}" for n in (car.threads, car.questions, car.answered)))
        Console(markup=False, emoji=False, highlight=False).print(table)


@commands.command()
def backup(context: typer.Context, file: Annotated[Path, typer.Argument(help="The zip file to write.")]) -> None:
    """Save the database, the index and your own files in one file. It is safe while Carlore serves."""
    from bot.backup import back_up

    print(f"Saved in {file}. {_describe(back_up(read_settings(context), file))}", file=sys.stderr)


@commands.command()
def restore(
    context: typer.Context, file: Annotated[Path, typer.Argument(help="A file from `carlore backup`.")]
) -> None:
    """Put a backup into a new home, on SQLite or PostgreSQL."""
    from bot.backup import restore

    settings = read_settings(context)
    print(f"Restored to {settings.home}. {_describe(restore(settings, file))}", file=sys.stderr)


def _describe(contents: "Contents") -> str:
    index = "included" if contents.has_index else "none"
    return f"Threads: {contents.threads:,}. Conversations: {contents.conversations:,}. Index: {index}."
