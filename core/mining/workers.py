"""Hands the changed threads to this process, one process a core, or a Dask cluster, and joins the rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from joblib import Parallel, delayed, parallel_config

from core.cars import CarFinder
from core.classifying import Classifier
from core.errors import CarloreError
from core.index.index import SCHEMA
from core.mining.rows import Classifiers, WordSources, find_cars, mark_questions, mine_batch
from core.mining.screening import Screener
from core.progress import show_step
from core.storage import Store
from core.storage.rows import BATCH_SIZE
from core.text.privacy.context import PrivacyWords
from core.text.privacy.threads import mask_thread
from core.threads import Thread, ThreadKey

CONNECT_SECONDS = 10
IDLE_SECONDS = 5  # after which a local worker ends, also when the build was killed

BATCH_LENGTH = 150_000  # characters: about a second of work
THREAD_LENGTH = 20  # what a thread costs beside its text
FEWEST_FOR_PROCESSES = 5_000  # threads: fewer are done before the processes have started
REDO_SIZE = 5_000  # threads

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Workers:
    """`scheduler` is a Dask cluster's address, or None for this machine."""

    scheduler: str | None = None

    def map(self, work: Callable[..., T], calls: Iterable[tuple[Any, ...]], worth_processes: bool) -> Iterator[T]:
        """Do some calls and give their results in order, with only a few of them in memory at a time."""
        if self.scheduler:
            options: dict[str, Any] = {"backend": "dask", "n_jobs": -1}
        else:
            options = {"backend": "loky", "n_jobs": -1 if worth_processes else 1, "idle_worker_timeout": IDLE_SECONDS}
        with parallel_config(**options):
            parallel = Parallel(return_as="generator", batch_size=1, max_nbytes=None)
        yield from parallel(delayed(work)(*arguments) for arguments in calls)


@contextmanager
def hire_workers(scheduler: str | None) -> Iterator[Workers]:
    """Lend the workers of a build."""
    with ExitStack() as stack:
        if scheduler:
            _join_cluster(scheduler, stack)
        yield Workers(scheduler)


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


def list_stored(store: Store) -> pa.Table:
    """List the source, id and content hash of every stored thread."""
    schema = pa.schema(SCHEMA.field(name) for name in ("source", "id", "content"))
    pages = (pa.record_batch(list(zip(*page, strict=True)), schema=schema) for page in store.iter_hashes())
    return pa.Table.from_batches(pages, schema)


def read_listed(store: Store, listed: pa.Table) -> Iterator[Thread]:
    """Read the threads of a table's rows, in their order, but for those that have gone since."""
    for page in listed.select(["source", "id"]).to_batches(BATCH_SIZE):
        keys = list(map(ThreadKey, *(column.to_pylist() for column in page.columns)))
        yield from filter(None, map(store.read_threads(keys).get, keys))


def _split_by_length(threads: Iterable[Thread]) -> Iterator[list[Thread]]:
    batch, length = [], 0
    for thread in threads:
        batch.append(thread)
        length += THREAD_LENGTH + len(thread.title) + len(thread.body) + sum(len(r.body) for r in thread.replies)
        if length >= BATCH_LENGTH:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def mine_threads(
    store: Store, listed: pa.Table, sources: WordSources, classifiers: Classifiers, screener: Screener, workers: Workers
) -> list[pa.Table]:
    """Mine the listed threads."""
    calls = (
        (batch, screener.screen(batch), sources, classifiers) for batch in _split_by_length(read_listed(store, listed))
    )
    tables = []
    with show_step("Elements", len(listed)) as advance:
        for table in workers.map(mine_batch, calls, len(listed) >= FEWEST_FOR_PROCESSES):
            tables.append(table)
            advance(len(table))
    return tables


def _replace_column(table: pa.Table, name: str, values: Any) -> pa.Table:
    return table.set_column(SCHEMA.get_field_index(name), name, pa.array(values, SCHEMA.field(name).type))


def _redo(
    listed: pa.Table, store: Store, privacy: PrivacyWords, work: Callable[[Sequence[Thread]], Sequence[T]]
) -> list[T | None]:
    """Give a new value for each of a table's rows, or None where the thread has gone."""
    values: list[T | None] = []
    for page in listed.select(["source", "id"]).to_batches(REDO_SIZE):
        stored = read_listed(store, pa.Table.from_batches([page]))
        threads = [mask_thread(replace(thread, replies=()), privacy) for thread in stored]
        found = dict(zip((thread.key for thread in threads), work(threads), strict=True))
        values += map(found.get, map(ThreadKey, *(column.to_pylist() for column in page.columns)))
    return values


def rescreen(kept: pa.Table, store: Store, privacy: PrivacyWords, screen: Classifier) -> pa.Table:
    """Classify kept rows again, by a question screen that was learned anew."""

    def classify(threads: Sequence[Thread]) -> list[bool]:
        return mark_questions(threads, screen.predict([thread.title for thread in threads]))

    return _replace_column(kept, "is_question", list(map(bool, _redo(kept, store, privacy, classify))))


def refile(kept: pa.Table, store: Store, privacy: PrivacyWords, finder: CarFinder) -> pa.Table:
    """Find the cars of kept rows again after the catalogue has changed. Only where no model is filed takes the text."""
    values = pc.unique(kept["filed"])
    filed = (finder.resolve(value) if value else None for value in values.to_pylist())
    models = np.array([car.key if car and car.model else None for car in filed], object)
    cars = models[pc.index_in(kept["filed"], values).to_numpy()]
    unfiled = np.flatnonzero(~cars.astype(bool))
    listed = kept.select(["source", "id"]).take(unfiled)
    cars[unfiled] = _redo(listed, store, privacy, partial(find_cars, finder=finder))
    return _replace_column(kept, "car", cars)


def join_tables(tables: Sequence[pa.Table]) -> pa.Table:
    """Join batches in the order of their keys, so that one input gives one index however it was split."""
    return pa.concat_tables(tables).sort_by([("source", "ascending"), ("id", "ascending")]).combine_chunks()
