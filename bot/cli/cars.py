"""Commands for the car catalogue."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()
cars = typer.Typer(no_args_is_help=True)
commands.add_typer(cars, name="cars", help="Extend the car catalogue.")


@cars.command("import")
def import_cars(file: Annotated[Path, typer.Argument(help="A table with brand, maker and model columns.")]) -> None:
    """Add a table of cars to the built-in catalogue. Importing it again changes nothing."""
    from core.cars.importing import read_car_rows
    from core.settings import Settings
    from core.storage import open_store

    rows = read_car_rows(file)
    added = open_store(Settings()).save_catalogue(rows)
    typer.echo(f"Cars: {added:,} added, {len(rows) - added:,} imported before.")
    if added:
        typer.echo("Run `carlore build` to find them in the forum's threads.")
