"""The command that fits the ranking weights to the operator's own solved threads."""

from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import CarloreError
from core.settings import Settings

if TYPE_CHECKING:
    from core.answering.weights import MatchWeights
    from core.tuning.tuning import Tuning

commands = typer.Typer()

_TAKES_EFFECT = "A running `carlore serve` follows at its next start or build."


@commands.command()
def tune(
    threads: Annotated[int, typer.Option(help="The most solved threads to use. Each takes about 0.1 s.")] = 2000,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and change nothing.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Go back to the built-in weights.")] = False,
) -> None:
    """Fit the ranking weights to your solved threads, and keep them if they win on threads held back."""
    from core.answering.weights import locate_tuned

    settings = Settings()
    if not undo:
        _fit_weights(settings, threads, dry_run)
    elif not (path := locate_tuned(settings.home)).exists():
        print("There are no tuned weights to undo.")
    elif dry_run:
        print(f"Without --dry-run, {path} would be removed.")
    else:
        path.unlink()
        print(f"The tuned weights are removed. {_TAKES_EFFECT}")


def _fit_weights(settings: Settings, threads: int, dry_run: bool) -> None:
    from core.answering.weights import save_tuned
    from core.engine import Engine
    from core.storage import open_store
    from core.storage.curation import read_curation
    from core.tuning.tuning import FEWEST_CASES, tune_weights

    if settings.weights != "default":
        raise CarloreError(f"Only the default weights are tuned, and {settings.weights!r} are chosen.")
    if threads < FEWEST_CASES:
        raise CarloreError(f"--threads is {threads}, and tuning needs at least {FEWEST_CASES}.")
    if not (store := open_store(settings)).has_threads():
        raise CarloreError("There are no threads to tune on: run `carlore import FILE` and `carlore build` first.")
    knowledge = Engine(settings, store).knowledge
    tuning = tune_weights(knowledge, threads, read_curation(store.database).hidden)
    _print_tuning(tuning, knowledge.weights.match)
    chance = f"p = {tuning.verdict.chance:.2g}"
    if not tuning.verdict.is_win:
        print(f"The fitted weights do not win by more than chance ({chance}), so nothing changes.")
    elif dry_run:
        print(f"The fitted weights win ({chance}). Without --dry-run, they would be kept.")
    else:
        save_tuned(settings.home, tuning.weights)
        print(f"The fitted weights win ({chance}) and are kept. `carlore tune --undo` removes them.\n{_TAKES_EFFECT}")


def _print_tuning(tuning: "Tuning", in_use: "MatchWeights") -> None:
    before, after = tuning.verdict.before, tuning.verdict.after
    rows = [
        *((name, getattr(in_use, name), value) for name, value in tuning.weights.items()),
        ("Mean reciprocal rank", before.reciprocal_rank, after.reciprocal_rank),
        ("Right fix in the first 3", before.first_three, after.first_three),
    ]
    print(f"Fitted to {tuning.fitted:,} solved threads, and tried on {tuning.held_back:,} others.\n")
    print(f"{'':<26}{'in use':>8}{'fitted':>8}")
    print("".join(f"{name:<26}{old:>8.3f}{new:>8.3f}\n" for name, old, new in rows))
