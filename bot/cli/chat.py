"""`carlore chat`."""

from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def chat(as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line for each turn.")] = False) -> None:
    """Talk to the bot in the terminal. A bare number presses that button."""
    from bot.channels.terminal import run_chat
    from core.settings import Settings

    run_chat(Settings(), as_json=as_json)
