"""The `carlore` command. Commands import what they need when they run, so that `--help` is quick."""

import gc
import importlib
import os
import pkgutil
import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from pydantic_core import ValidationError

from core.errors import CarloreError

if TYPE_CHECKING:
    from core.settings import Settings

BUILD_NICENESS = 5  # where cores are short, a running server's turns get three times a build's share
OBJECTS_A_COLLECTION = 100_000  # at Python's own rate, looking for cycles is a quarter of the time that loading takes

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def set_up(
    context: typer.Context,
    weights: Annotated[
        Literal["default", "paper", "no-embeddings"] | None,
        typer.Option(help="How elements are matched and clustered.", show_default="default"),
    ] = None,
) -> None:
    """Mine a car forum, and answer with the fixes that its members agree on."""
    context.obj = {"weights": weights} if weights else {}
    if context.invoked_subcommand == "build" and hasattr(os, "nice"):
        os.nice(max(BUILD_NICENESS - os.nice(0), 0))


def read_settings(context: typer.Context) -> "Settings":
    """Read the environment's settings, over which the options before a command's name prevail."""
    from core.settings import Settings

    return Settings(**(context.obj or {}))


def main() -> None:
    """Run a command, and turn a user's mistake into one line and a non-zero exit."""
    gc.set_threshold(OBJECTS_A_COLLECTION)
    register_commands(app)
    try:
        app()
    except (CarloreError, OSError) as error:
        sys.exit(f"carlore: {error}")
    except ValidationError as error:
        problem = error.errors()[0]
        sys.exit(f"carlore: CARLORE_{str(problem['loc'][0]).upper()}: {problem['msg']}.")


def register_commands(app: typer.Typer) -> None:
    """Add the commands of every module here that has a `commands` group."""
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        if group := getattr(importlib.import_module(module.name), "commands", None):
            app.add_typer(group)
