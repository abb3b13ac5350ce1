"""Commands for the accounts of the console's agents."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import read_settings

if TYPE_CHECKING:
    from sqlalchemy import Engine

commands = typer.Typer()
agents = typer.Typer(no_args_is_help=True)
commands.add_typer(agents, name="agents", help="Manage who may sign in to the console.")

Name = Annotated[str, typer.Argument(help="The name that the agent signs in with.")]


@agents.command("add")
def add(context: typer.Context, name: Name) -> None:
    """Make an account. The password is asked for, or read from standard input."""
    from bot.conversations.agents import add_agent, check_new_name

    check_new_name(database := _open_database(context), name)
    add_agent(database, name, _read_password())
    typer.echo(f"{name} can now sign in at /console.")


@agents.command("list")
def list_accounts(context: typer.Context) -> None:
    """List the accounts, and who is online."""
    from bot.conversations.agents import list_agents

    accounts = list_agents(_open_database(context))
    for account in accounts:
        typer.echo(f"{account.name}\tsince {account.created_at:%Y-%m-%d}\t{'online' if account.online else 'offline'}")
    if not accounts:
        typer.echo("There is no account, so the console is closed: run `carlore agents add NAME`.", err=True)


@agents.command("passwd")
def change_password(context: typer.Context, name: Name) -> None:
    """Set a new password, and sign the agent out everywhere."""
    from bot.conversations.agents import check_known_name, set_password

    check_known_name(database := _open_database(context), name)
    set_password(database, name, _read_password())
    typer.echo(f"{name} has a new password, and is signed out everywhere.")


@agents.command("remove")
def remove(context: typer.Context, name: Name) -> None:
    """Delete an account, and sign the agent out. What they pinned and hid stays."""
    from bot.conversations.agents import remove_agent

    remove_agent(_open_database(context), name)
    typer.echo(f"{name} is removed.")


def _open_database(context: typer.Context) -> "Engine":
    from core.storage import open_store

    return open_store(read_settings(context)).database


def _read_password() -> str:
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.buffer.readline().decode("utf-8-sig", "replace").rstrip("\r\n")
