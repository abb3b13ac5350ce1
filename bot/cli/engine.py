"""The commands that build the index and ask it."""

import json
import sys
from typing import Annotated

import typer

from bot.cli import read_settings
from core.errors import CarloreError

commands = typer.Typer()


@commands.command()
def build(
    context: typer.Context,
    full: Annotated[bool, typer.Option("--full", help="Reuse nothing from the last build.")] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Do the work on threads on this Dask cluster.")
    ] = None,
) -> None:
    """Mine the database into a new index, and swap it in."""
    from core.answering.weights import load_weights
    from core.engine import build_index
    from core.storage import open_store

    settings = read_settings(context)
    index = build_index(settings, open_store(settings), full, scheduler=scheduler)
    questions = int(index.rows["is_question"].sum())
    print(
        f"Built {len(index):,} threads: {questions:,} are questions, {len(index.vectors):,} hold answers.",
        file=sys.stderr,
    )
    weights = load_weights(settings, index.heads.fingerprint)
    if weights.embeds and not weights.fit.encoder:
        print(
            f"No weights are fitted to the encoder {settings.encoder!r}, so threads are rated by their words alone."
            " It needs `carlore tune`.",
            file=sys.stderr,
        )


@commands.command()
def ask(
    context: typer.Context,
    text: Annotated[list[str] | None, typer.Argument(help="The question. Without it, one a line from stdin.")] = None,
    demand: Annotated[str | None, typer.Option(metavar="ID", help="Open a demand of an earlier answer.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line a question.")] = False,
) -> None:
    """Ask the engine, with no Rasa."""
    from actions.context import Context
    from actions.screens import render_answer
    from actions.wording import load_phrases, load_wording
    from bot.channels.answer_json import describe_answer
    from core.engine import ask_question, open_engine

    settings = read_settings(context)
    question = " ".join(text or [])
    if text and not question.strip():
        raise CarloreError('The question is blank: try `carlore ask "Accord shakes when braking"`.')
    engine = open_engine(settings)
    words = None if as_json else (load_wording(settings.home), load_phrases(settings.home))
    piped = not text and not demand
    refused = False
    for line in sys.stdin if piped else [question]:
        snapshot = engine.knowledge
        try:
            answer, problem = ask_question(snapshot, line.strip(), demand=demand), None
        except CarloreError as error:
            if not piped:
                raise
            # One bad line must not cost the others their answers, nor shift them.
            print(f"carlore: {error}", file=sys.stderr)
            answer, problem, refused = ask_question(snapshot, ""), str(error), True
        if words is None:
            described = {
                **describe_answer(answer, snapshot.is_demo, snapshot.is_early),
                **({"error": problem} if problem else {}),
            }
            print(json.dumps(described, ensure_ascii=False), flush=True)
        elif not problem:
            print(render_answer(Context(snapshot, *words), answer), end="\n\n" if piped else "\n", flush=True)
    if refused:
        raise typer.Exit(1)
