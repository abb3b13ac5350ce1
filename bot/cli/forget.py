"""The command that forgets a thread or a member."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import CarloreError

if TYPE_CHECKING:
    from bot.forgetting import Outcome

commands = typer.Typer()

MOST_LISTED = 10  # threads in one note: a member of many years shares phrases with hundreds


@commands.command("forget")
def forget_posts(
    thread: Annotated[str | None, typer.Option(metavar="ID", help="A thread, with its replies.")] = None,
    author: Annotated[
        str | None, typer.Option(metavar="NAME", help="A member's replies and the threads they opened, by name or id.")
    ] = None,
    source: Annotated[str | None, typer.Option(metavar="NAME", help="Looks in this source only.")] = None,
) -> None:
    """Remove posts and their quotations from the whole home for good: no later import brings them back."""
    from bot.forgetting import forget_in_home
    from core.importing.markup import tidy_text
    from core.importing.report import count_nouns
    from core.settings import Settings
    from core.storage.forgetting import forget_author, forget_thread

    if bool(thread) == bool(author):
        raise CarloreError("Say what to forget with either --thread ID or --author NAME.")
    forget = forget_thread if thread else forget_author
    outcome = forget_in_home(Settings(), forget, tidy_text(thread or author or ""), source)
    if (counts := outcome.counts).threads or counts.replies:
        typer.echo(f"Forgot {count_nouns(counts.threads, 'thread')} and {count_nouns(counts.replies, 'reply')}.")
    else:
        typer.echo("That was already forgotten.")
    for note in _list_notes(outcome):
        typer.echo(note, err=True)


def _list_notes(outcome: "Outcome") -> Iterator[str]:
    if outcome.counts.quotations:
        yield f"Other posts that lost a quotation: {outcome.counts.quotations}."
    if outcome.counts.pins:
        yield f"Pinned answers that lost words: {outcome.counts.pins}. Read them again in the console."
    if earlier := outcome.counts.earlier:
        listed = ", ".join(f"{key.id} in {key.source}" for key in earlier[:MOST_LISTED])
        yield f"Threads that keep some of the words as their own: {len(earlier)} ({listed})."
    for author in outcome.counts.doubtful:
        yield f"Posts with no id stay, as they may be a namesake's. To forget them too, use {author.describe()}."
    for file in outcome.backups:
        yield f"The backup {file} keeps what was forgotten after it was made: delete it, or make it again."
    for file in outcome.files:
        yield f"{file} still holds the words, and is yours to delete or edit."
