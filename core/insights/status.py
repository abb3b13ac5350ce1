"""What a home holds, and how well its index covers each car."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.cars import load_car_finder
from core.errors import CarloreError
from core.files import hash_mining_data
from core.index.files import is_outdated, load_current_index
from core.index.index import Index
from core.settings import Settings
from core.storage import Store, open_store
from core.storage.store import list_forums

IndexState = Literal["current", "stale", "missing", "damaged"]


@dataclass(frozen=True, slots=True)
class Coverage:
    """One car's threads in the index. `car` is None for the threads that name none."""

    car: str | None
    threads: int
    questions: int
    answered: int


@dataclass(frozen=True, slots=True)
class Status:
    """A home at a glance."""

    home: str
    threads: int
    replies: int
    live_forums: tuple[str, ...]
    index: IndexState
    cars: tuple[Coverage, ...]


def _measure_coverage(index: Index, settings: Settings, store: Store) -> tuple[Coverage, ...]:
    finder = load_car_finder(settings.home, store.list_catalogue(), store.list_car_values())
    rows, keys = index.rows, [None, *index.list_values("car")]
    columns = (None, rows["chinese"], rows["is_question"], rows["answered"])
    counts = [np.bincount(rows["car"] + 1, column, len(keys)).astype(int).tolist() for column in columns]
    cars = []
    for key, threads, chinese, questions, answered in zip(keys, *counts, strict=True):
        car = finder.get(key) if key else None
        if threads:
            name = car.say("zh" if 2 * chinese > threads else "en") if car else key
            cars.append(Coverage(name, threads, questions, answered))
    return tuple(sorted(cars, key=lambda coverage: -coverage.threads))


def read_status(settings: Settings) -> Status:
    """Describe a home. Its index is stale when threads, cars, lexicons or the encoder changed after the build."""
    store = open_store(settings)
    state: IndexState = "missing"
    cars: tuple[Coverage, ...] = ()
    try:
        index = load_current_index(settings.home)
    except CarloreError:
        index, state = None, "stale" if is_outdated(settings.home) else "damaged"
    if index:
        built = index.manifest.revision, index.manifest.mining_data, index.manifest.encoder
        state = (
            "current"
            if index.manifest.embedded
            and built == (store.read_revision(), hash_mining_data(settings.home), settings.encoder)
            else "stale"
        )
        cars = _measure_coverage(index, settings, store)
    return Status(
        str(settings.home), store.count_threads(), store.count_replies(), tuple(list_forums(store)), state, cars
    )
