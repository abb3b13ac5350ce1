"""Commands for the programs that ask Carlore: their keys, and the MCP server."""

from typing import Annotated

import typer

from bot.cli import read_settings

PER_MINUTE, MOST_PER_MINUTE = 120, 1_000_000  # the first is more than a help desk asks, and leaves the chats a core

commands = typer.Typer()
keys = typer.Typer(no_args_is_help=True)
commands.add_typer(keys, name="keys", help="Manage which programs may use the answer API.")

Name = Annotated[str, typer.Argument(help="A name for the program that holds the key.")]


@keys.command("add")
def add(
    context: typer.Context,
    name: Name,
    per_minute: Annotated[
        int, typer.Option(min=1, max=MOST_PER_MINUTE, help="The key's limit of requests.")
    ] = PER_MINUTE,
) -> None:
    """Make a key, and print it as the last word. It cannot be shown again."""
    from core.storage import open_store
    from core.storage.keys import add_key

    key = add_key(open_store(read_settings(context)).database, name, per_minute)
    typer.echo(f"Keep this key, as it is not shown again: {key}")


@keys.command("list")
def list_names(context: typer.Context) -> None:
    """List the keys' names and limits."""
    from core.storage import open_store
    from core.storage.keys import list_keys

    listed = list_keys(open_store(read_settings(context)).database)
    for key in listed:
        typer.echo(f"{key.name}\tsince {key.created_at:%Y-%m-%d}\t{key.per_minute} a minute")
    if not listed:
        typer.echo("There is no key, so the answer API is closed: run `carlore keys add NAME`.", err=True)


@keys.command("remove")
def remove(context: typer.Context, name: Name) -> None:
    """Delete a key. A running server refuses it at once."""
    from core.storage import open_store
    from core.storage.keys import remove_key

    remove_key(open_store(read_settings(context)).database, name)
    typer.echo(f"{name} is removed.")


@commands.command("mcp")
def serve_tools(context: typer.Context) -> None:
    """Serve Carlore's tools to an MCP client, on standard input and output."""
    from bot.channels.programs.tools import serve_standard_streams

    serve_standard_streams(read_settings(context))
