"""The command that shows what a home holds."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from core.settings import Settings

commands = typer.Typer()

LISTED_CARS = 20


@commands.command()
def status(as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every car.")] = False) -> None:
    """Show what is stored, whether the index is stale, and the coverage by car."""
    from rich.console import Console
    from rich.table import Column, Table

    from core.status import read_status

    found = read_status(Settings())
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
