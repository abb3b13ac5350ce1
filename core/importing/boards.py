"""The car that a board's name stands for."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from core.cars import load_car_finder
from core.importing.markup import decode_entities
from core.storage import Store


def know_boards(store: Store, home: Path | None) -> Callable[..., str | None]:
    """Give what names the car of a board, from its heading and any above it. The first call loads the catalogue."""
    load = cache(lambda: load_car_finder(home, store.list_catalogue()))
    return cache(lambda *headings: load().read_headings(list(map(decode_entities, headings))))
