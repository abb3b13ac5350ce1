"""The one place that knows which cars exist and finds them in text."""

from collections.abc import Iterable
from pathlib import Path

from core.cars.car import Car, CarMention
from core.cars.catalogue import read_catalogue
from core.cars.cues import Cues, load_cues
from core.cars.hits import Scanner
from core.cars.reading import Reading
from core.cars.registry import Registry
from core.cars.typos import TypoScanner
from core.cars.values import add_values, read_value


class CarFinder:
    """Finds cars in text and in `car` values. It never changes, so threads may share it."""

    def __init__(self, registry: Registry, cues: Cues) -> None:
        self._registry, self._cues = registry, cues
        self._scanner, self._typo_scanner = Scanner(registry.terms), TypoScanner(registry.terms)

    def find(self, folded: str, typos: bool = True) -> list[CarMention]:
        """List the cars that a folded text names, in its order. Looking for typos is several times slower."""
        hits = self._scanner.scan(folded)
        mentions = Reading(folded, hits, self._registry, self._cues).list_mentions() if hits else []
        if typos and (slips := self._typo_scanner.scan(folded)):
            taken = {place for mention in mentions for place in range(mention.start, mention.end)}
            hits += [slip for slip in slips if taken.isdisjoint(range(slip.start, slip.end))]
            return Reading(folded, hits, self._registry, self._cues).list_mentions()
        return mentions

    def resolve(self, value: str) -> Car | None:
        """Give the car of a thread's `car` value or a board's name, where even an everyday word is a car."""
        return read_value(value, self._registry, self._scanner, self._cues)

    def get(self, key: str) -> Car | None:
        """Give the car that has a key."""
        return self._registry.cars.get(key)

    def list_cars(self) -> list[Car]:
        """List every brand and model."""
        return list(self._registry.cars.values())


def load_car_finder(
    home: Path | None, catalogue: Iterable[tuple[str, str, str]] = (), car_values: Iterable[str] = ()
) -> CarFinder:
    """Merge our catalogue, the operator's, imported (brand, maker, model) rows and the forum's `car` values."""
    cues = load_cues(home)
    registry = Registry(cues)
    registry.add_lines(read_catalogue(home))
    for row in catalogue:
        registry.add_row(*row)
    add_values(car_values, registry, cues)
    registry.label_models()
    return CarFinder(registry, cues)
