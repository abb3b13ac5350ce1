"""`carlore chat`."""

from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def chat(as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line for each turn.")] = False) -> None:
    """Talk to the bot in the terminal. A bare number presses that button."""
    from bot.channels.terminal import run_chat
    from core.engine import renew_index
    from core.settings import Settings

    renew_index(settings := Settings())
    run_chat(settings, as_json=as_json)
