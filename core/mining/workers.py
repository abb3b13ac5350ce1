"""Who does the work on threads: this process, one process a core, or a Dask cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from joblib import Parallel, delayed, parallel_config

from core.errors import CarloreError

CONNECT_SECONDS = 10
IDLE_SECONDS = 5  # after which a local worker ends, also when the build was killed

T = TypeVar("T")


def _work_at_home(home: Path, work: Callable[..., T], *arguments: Any) -> T:
    """Give a cluster's worker the build's home, where masking looks for the operator's own privacy words."""
    os.environ["CARLORE_HOME"] = str(home)
    return work(*arguments)


@dataclass(frozen=True, slots=True)
class Workers:
    """`scheduler` is a Dask cluster's address, or None for this machine."""

    home: Path
    scheduler: str | None = None

    def map(self, work: Callable[..., T], calls: Iterable[tuple[Any, ...]], worth_processes: bool) -> Iterator[T]:
        """Do some calls and give their results in order, with only a few of them in memory at a time."""
        if self.scheduler:
            options: dict[str, Any] = {"backend": "dask", "n_jobs": -1}
            work = partial(_work_at_home, self.home, work)
        else:
            options = {"backend": "loky", "n_jobs": -1 if worth_processes else 1, "idle_worker_timeout": IDLE_SECONDS}
        with parallel_config(**options):
            parallel = Parallel(return_as="generator", batch_size=1, max_nbytes=None)
        yield from parallel(delayed(work)(*arguments) for arguments in calls)


@contextmanager
def hire_workers(home: Path, scheduler: str | None) -> Iterator[Workers]:
    """Lend the workers of a build."""
    with ExitStack() as stack:
        if scheduler:
            _join_cluster(scheduler, stack)
        yield Workers(home, scheduler)


def _join_cluster(address: str, stack: ExitStack) -> None:
    try:
        from distributed import Client
    except ImportError as error:
        raise CarloreError("--scheduler needs Dask: install Carlore with its `cluster` extra.") from error
    try:
        client = stack.enter_context(Client(address, timeout=CONNECT_SECONDS))  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise CarloreError(f"Cannot reach a Dask scheduler at {address}.") from error
    try:
        client.wait_for_workers(1, CONNECT_SECONDS)
    except TimeoutError as error:
        raise CarloreError(f"The Dask scheduler at {address} has no workers.") from error
