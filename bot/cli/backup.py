"""`carlore backup` and `carlore restore`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.settings import Settings

if TYPE_CHECKING:
    from bot.backup import Contents

commands = typer.Typer()


@commands.command()
def backup(file: Annotated[Path, typer.Argument(help="The zip file to write.")]) -> None:
    """Save the database, the index and your own files in one file. It is safe while Carlore serves."""
    from bot.backup import back_up

    print(f"Saved in {file}. {_describe(back_up(Settings(), file))}", file=sys.stderr)


@commands.command()
def restore(file: Annotated[Path, typer.Argument(help="A file from `carlore backup`.")]) -> None:
    """Put a backup into a new home, on SQLite or PostgreSQL."""
    from bot.backup import restore

    settings = Settings()
    print(f"Restored to {settings.home}. {_describe(restore(settings, file))}", file=sys.stderr)


def _describe(contents: "Contents") -> str:
    index = "included" if contents.has_index else "none"
    return f"Threads: {contents.threads:,}. Conversations: {contents.conversations:,}. Index: {index}."
