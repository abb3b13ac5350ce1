"""The list of commands."""

import importlib
import pkgutil

import typer

import bot.cli


def register_commands(app: typer.Typer) -> None:
    """Add the commands of every module here that has a `commands` group."""
    for module in pkgutil.iter_modules(bot.cli.__path__, "bot.cli."):
        if group := getattr(importlib.import_module(module.name), "commands", None):
            app.add_typer(group)
