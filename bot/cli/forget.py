"""The command that forgets a thread or a member."""

from typing import Annotated

import typer

from core.errors import CarloreError

commands = typer.Typer()


@commands.command("forget")
def forget_posts(
    thread: Annotated[str | None, typer.Option(metavar="ID", help="A thread, with its replies.")] = None,
    author: Annotated[
        str | None, typer.Option(metavar="NAME", help="A member's replies and the threads they opened.")
    ] = None,
    source: Annotated[str | None, typer.Option(metavar="NAME", help="Looks in this source only.")] = None,
) -> None:
    """Remove posts from the database and from answers for good: no later import brings them back."""
    from core.importing.markup import tidy_text
    from core.importing.report import count_nouns
    from core.settings import Settings
    from core.storage import open_store
    from core.storage.forgetting import forget_author, forget_thread

    if bool(thread) == bool(author):
        raise CarloreError("Say what to forget with either --thread ID or --author NAME.")
    forget = forget_thread if thread else forget_author
    counts = forget(open_store(Settings()), tidy_text(thread or author or ""), source)
    if counts.threads or counts.replies:
        typer.echo(f"Forgot {count_nouns(counts.threads, 'thread')} and {count_nouns(counts.replies, 'reply')}.")
    else:
        typer.echo("That was already forgotten.")
