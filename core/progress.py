"""Progress bars on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn


@contextmanager
def show_step(name: str, total: int = 1) -> Iterator[Callable[[int], None]]:
    """Show one step's bar, and lend the function that advances it."""
    columns = TextColumn(f"{name:<22}"), BarColumn(24), MofNCompleteColumn(), TimeElapsedColumn()
    left = [TextColumn("left"), TimeRemainingColumn()] if total > 1 else []
    with Progress(*columns, *left, console=Console(stderr=True), redirect_stdout=False) as progress:
        task = progress.add_task(name, total=total)
        yield lambda done: progress.advance(task, done)
        progress.update(task, completed=total)
