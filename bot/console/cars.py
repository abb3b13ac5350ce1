"""The cars that the picker offers, and the car that an agent has typed."""

import threading
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached

from core.cars import Car
from core.text.folding import Language

if TYPE_CHECKING:
    from core.answering.knowledge import Knowledge

MOST_OFFERED = 400  # any other can be typed
MAX_NAME_LENGTH = 200


@cached(LRUCache(4), key=lambda knowledge, language: (knowledge.index.id, language), lock=threading.Lock())
def offer_cars(knowledge: "Knowledge", language: Language) -> Mapping[str, Car]:
    """Name the forum's models and then their brands, those with the most threads first."""
    import numpy as np

    places, keys, cars = knowledge.index.rows["car"], knowledge.index.list_values("car"), knowledge.parser.cars
    threads: Counter[Car] = Counter()
    for key, count in zip(keys, np.bincount(places[places >= 0], minlength=len(keys)).tolist(), strict=True):
        if car := cars.get(key):
            threads.update(dict.fromkeys({car, cars.get(car.brand_key or "") or car}, count))
    offered: dict[str, Car] = {}
    for car, _ in sorted(threads.most_common(MOST_OFFERED), key=lambda pair: not pair[0].model):
        offered.setdefault(car.say(language), car)
    return offered


def find_car(knowledge: "Knowledge", value: str, language: Language) -> Car | None:
    """Find a car by an offered name, its key, or any name that the parser knows."""
    value, cars = value.strip(), knowledge.parser.cars
    if not value or len(value) > MAX_NAME_LENGTH:
        return None
    return offer_cars(knowledge, language).get(value) or cars.get(value) or cars.resolve(value)
