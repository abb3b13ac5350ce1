"""The `carlore` command. Commands import what they need when they run, so that `--help` is quick."""

import os
import sys
from typing import Annotated, Literal

import typer
from pydantic import ValidationError

from core.errors import CarloreError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def choose_weights(
    weights: Annotated[
        Literal["default", "paper", "no-embeddings"] | None,
        typer.Option(help="How elements are matched and clustered.", show_default="default"),
    ] = None,
) -> None:
    """Mine a car forum, and answer with the fixes that its members agree on."""
    if weights:
        os.environ["CARLORE_WEIGHTS"] = weights


def main() -> None:
    """Run a command, and turn a user's mistake into one line and a non-zero exit."""
    from bot.cli.commands import register_commands

    register_commands(app)
    try:
        app()
    except (CarloreError, OSError) as error:
        sys.exit(f"carlore: {error}")
    except ValidationError as error:
        problem = error.errors()[0]
        sys.exit(f"carlore: CARLORE_{str(problem['loc'][0]).upper()}: {problem['msg']}.")
