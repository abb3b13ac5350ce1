"""The commands that teach the classifiers and show what they make of a text."""

import io
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, cast

import typer

from bot.cli import read_settings
from core.errors import CarloreError

commands = typer.Typer()

_READ_SIZE = 2**16


@commands.command()
def train(
    context: typer.Context,
    task: Annotated[Literal["sentiment", "intent"], typer.Argument(help="Which classifier to teach.")],
    file: Annotated[Path, typer.Argument(help="A table with a `text` column and a `sentiment` or `intent` column.")],
) -> None:
    """Teach a classifier from labelled texts, in place of what it was taught before."""
    from core.classifying.teaching import teach
    from core.importing.labelled import read_labelled

    settings = read_settings(context)
    examples, skipped = read_labelled(file, task, settings.home)
    if skipped:
        print(f"Rows skipped for lack of a text or a label: {skipped:,}.", file=sys.stderr)
    teach(task, examples, settings)
    counts = Counter(example.label for example in examples).most_common()
    print(f"Learned {task} from {len(examples):,} texts: {', '.join(f'{n:,} {label!r}' for label, n in counts)}.")
    if task == "sentiment":
        print("Run `carlore build` to use it in answers.", file=sys.stderr)


@commands.command()
def analyze(context: typer.Context) -> None:
    """Print one JSON line for each line of standard input: its cars, and its kind, sentiment and intent."""
    from bot.channels.answer_json import describe_cars
    from core.answering.snapshot import make_parser
    from core.classifying import load_classifier
    from core.index.files import load_question_classifier
    from core.storage import open_store

    settings = read_settings(context)
    parser = make_parser(settings, open_store(settings))
    classifiers = (
        load_question_classifier(settings),
        load_classifier("sentiment", settings),
        load_classifier("intent", settings),
    )
    refused = False
    for lines in _read_waiting_lines(cast(io.BufferedReader, sys.stdin.buffer)):
        for line, kind, sentiment, intent in zip(lines, *(each.predict(lines) for each in classifiers), strict=True):
            result: dict[str, Any] = {
                "cars": [],
                "is_question": kind == "question",
                "sentiment": sentiment,
                "intent": intent,
            }
            try:
                result["cars"] = describe_cars(parser.parse(line))
            except CarloreError as error:
                # One bad line must not cost the others their results, nor shift them.
                print(f"carlore: {error}", file=sys.stderr)
                result["error"], refused = str(error), True
            print(json.dumps(result, ensure_ascii=False))
        sys.stdout.flush()
    if refused:
        raise typer.Exit(1)


def _read_waiting_lines(stream: io.BufferedReader) -> Iterator[list[str]]:
    """Yield the lines that have arrived: a file's in batches, for speed, and a person's one at a time."""
    rest = b""
    while chunk := stream.read1(_READ_SIZE):
        *lines, rest = (rest + chunk).split(b"\n")
        yield [line.decode("utf-8-sig", "replace").strip() for line in lines]
    if rest:
        yield [rest.decode("utf-8-sig", "replace").strip()]
