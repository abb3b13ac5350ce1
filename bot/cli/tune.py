"""The commands that measure the answers on the operator's own forum, and fit the models to it."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli import read_settings
from core.errors import CarloreError

if TYPE_CHECKING:
    from core.answering.evaluation import Case
    from core.answering.snapshot import Snapshot
    from core.settings import Settings

commands = typer.Typer()

GradedFiles = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE]...", help="Graded questions, as JSON Lines. Without any, your solved threads."),
]
ThreadCount = Annotated[int, typer.Option(help="The most solved threads to use. Each takes about 0.2 s.")]

_TAKES_EFFECT = "A running `carlore serve` follows at its next start or build."
_LANGUAGES = {"zh": "Chinese", "en": "English"}
_BY_FIX = "A thread counts as answering if it has a solved thread's topic and fix. Graded questions measure better.\n"


@commands.command()
def evaluate(
    context: typer.Context,
    files: GradedFiles = None,
    threads: ThreadCount = 500,
    folds: Annotated[
        int | None, typer.Option(min=2, max=20, help="Fit anew for each of so many folds, and answer it out of fold.")
    ] = None,
    also: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="With --folds: more graded questions, only to fit to.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Measure how often the first screen quotes a thread that answers, beside BM25 and any reader."""
    from core.answering.evaluation import ask_cases, read_cases, search_cases, write_report
    from core.answering.tuning import FEWEST_CASES, cross_validate

    if also and not folds:
        raise CarloreError("--also gives questions to fit to, so it needs --folds.")
    snapshot, cases = _gather_cases(read_settings(context), files, threads, FEWEST_CASES if folds else 1, "evaluate")
    more = read_cases(snapshot, also) if also else ()
    ask = partial(cross_validate, snapshot, cases, more, folds) if folds else partial(ask_cases, snapshot, cases)
    report = write_report(ask(), search_cases(snapshot, cases), ask(use_reader=True) if snapshot.model_reader else ())
    if as_json:
        print(json.dumps(report))
        return
    if not files:
        print(_BY_FIX)
    for name, part in report.items():
        read = {"With the reader": part["reader"]} if "reader" in part else {}
        _print_table(_LANGUAGES[name], {"Carlore": part["carlore"], **read, "BM25": part["bm25"], **part["by_kind"]})
        _print_table("Answering the surest", part["by_share"])
        if read:
            _print_table("Surest, with reader", part["reader_by_share"])
            _print_table("The reader", {"Questions": part["readings"]})


@commands.command()
def tune(
    context: typer.Context,
    files: GradedFiles = None,
    threads: ThreadCount = 2000,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and change nothing.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Go back to the built-in weights.")] = False,
) -> None:
    """Fit the models to your solved threads or graded questions, and keep them if they win on those held back."""
    from core.answering.weights import locate_tuned

    settings = read_settings(context)
    if not undo:
        _fit_weights(settings, files, threads, dry_run)
    elif not (path := locate_tuned(settings.home)).exists():
        print("There are no tuned weights to undo.")
    elif dry_run:
        print(f"Without --dry-run, {path} would be removed.")
    else:
        path.unlink()
        print(f"The tuned weights are removed. {_TAKES_EFFECT}")


def _gather_cases(
    settings: "Settings", files: list[Path] | None, threads: int, fewest: int, verb: str
) -> tuple["Snapshot", list["Case"]]:
    from core.answering.evaluation import find_cases, read_cases
    from core.engine import open_engine
    from core.progress import show_step
    from core.storage import open_store

    if threads < fewest:
        raise CarloreError(f"--threads is {threads}, and must be at least {fewest}.")
    if not open_store(settings).has_threads():
        raise CarloreError(f"There are no threads to {verb} on: run `carlore import FILE` and `carlore build` first.")
    snapshot = open_engine(settings).knowledge
    if snapshot.is_early:
        raise CarloreError("The first build has not ended: wait for it, or run `carlore build` to go on with it.")
    with show_step("Questions"):
        cases = read_cases(snapshot, files) if files else find_cases(snapshot, threads)
    if len(cases) >= fewest:
        return snapshot, cases
    if files:
        raise CarloreError(f"This needs {fewest} graded questions, and the files hold {len(cases)}.")
    raise CarloreError(
        f"This needs {fewest} solved threads, and this forum has {len(cases)}. A thread counts if its accepted reply,"
        " or a member's report of success, names a fix that its question does not."
    )


def _fit_weights(settings: "Settings", files: list[Path] | None, threads: int, dry_run: bool) -> None:
    from core.answering.evaluation import sum_up
    from core.answering.tuning import FEWEST_CASES, try_tuning
    from core.answering.weights import save_tuned

    if settings.weights != "default":
        raise CarloreError(f"Only the default weights are tuned, and {settings.weights!r} are chosen.")
    trial = try_tuning(*_gather_cases(settings, files, threads, FEWEST_CASES, "tune"), graded=bool(files))
    if not files:
        print(_BY_FIX)
    _print_table("Held back", {"In use": asdict(sum_up(trial.before)), "Fitted": asdict(sum_up(trial.after))})
    chance = f"p = {trial.chance:.2g}"
    if not trial.is_win:
        print(f"The fitted weights do not win by more than chance ({chance}), so nothing changes.")
    elif dry_run:
        print(f"The fitted weights win ({chance}). Without --dry-run, they would be kept.")
    else:
        save_tuned(settings.home, trial.fit)
        print(f"The fitted weights win ({chance}) and are kept. `carlore tune --undo` removes them.\n{_TAKES_EFFECT}")


def _print_table(title: str, rows: dict[str, dict[str, Any]]) -> None:
    def spell(figure: float | None) -> str:
        return "-" if figure is None else f"{figure:,}" if isinstance(figure, int) else f"{figure:.2f}"

    print(f"{title:<20.20}", *(f"{name:>10}" for name in next(iter(rows.values()))))
    for label, figures in rows.items():
        print(f"{label:<20.20}", *(f"{spell(figure):>10}" for figure in figures.values()))
    print()
