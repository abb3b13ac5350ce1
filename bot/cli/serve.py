"""The commands that run the bot: `carlore serve` and `carlore chat`."""

import os
import signal
import sys
from typing import Annotated

import typer

from bot.cli import read_settings
from core.errors import CarloreError

commands = typer.Typer()


@commands.command()
def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 takes a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 lets others in.")] = "127.0.0.1",
) -> None:
    """Run the website widget, the API and Telegram."""
    # Until the event loop takes the signals over, nothing has started that needs stopping.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: _leave(0))
    from bot.server.process import open_port
    from bot.settings import ServeSettings, read_telegram_settings

    settings, options, telegram = read_settings(context), ServeSettings(), read_telegram_settings()
    listening = open_port(host, port)
    from bot.server.starting import run_until_stopped

    try:
        run_until_stopped(listening, settings, options, telegram)
    except (CarloreError, OSError) as error:
        print(f"carlore: {error}", file=sys.stderr)
        _leave(1)
    _leave(0)


@commands.command()
def chat(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line for each turn.")] = False,
) -> None:
    """Talk to the bot in the terminal. A bare number presses that button."""
    from bot.channels.terminal import run_chat
    from core.engine import renew_index

    settings = read_settings(context)
    renew_index(settings)
    run_chat(settings, as_json=as_json)


def _leave(status: int) -> None:
    """Exit without waiting for a thread that syncs a forum or builds the demo. Both are safe to cut off."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
