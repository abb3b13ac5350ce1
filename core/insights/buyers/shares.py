"""The share of threads opened by someone who means to buy, by car and month."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from core.answering.snapshot import Snapshot
from core.answers import Source
from core.cars import Car
from core.index.postings import RowMask, Rows
from core.insights.buyers.frames import is_asking_recommendation, is_comparing, mark_names
from core.insights.buyers.reading import mark_words, read_titles
from core.insights.buyers.words import BuyerWords, load_words
from core.language import Language
from core.parsing.parser import Parser
from core.text.words import fold

MONTHS, FEWEST_MONTHS = 36, 3
MOST_CARS = 5
FEWEST_IN_MONTH = 20  # threads: with fewer, a single one moves the share by over five points
MOST_EXAMPLES = 5


@dataclass(frozen=True, slots=True)
class CarShares:
    """A car's threads in each month, those of them with buying intent, and the latest of those."""

    car: Car
    threads: tuple[int, ...]
    buying: tuple[int, ...]
    examples: tuple[Source, ...]


@dataclass(frozen=True, slots=True)
class BuyingShares:
    """Counts over months such as "2018-11". It is `thin` if no car has enough threads in any month."""

    months: tuple[str, ...]
    cars: tuple[CarShares, ...]
    thin: bool

    def list_shares(self, car: CarShares) -> list[float | None]:
        """Give each month's share, or None where it has too few threads."""
        fewest = 1 if self.thin else FEWEST_IN_MONTH
        return [own / total if total >= fewest else None for own, total in zip(car.buying, car.threads, strict=True)]


def means_to_buy(title: str, parser: Parser, words: BuyerWords) -> bool:
    """Tell whether a title's writer is choosing a car, asking its price or about to buy it."""
    folded = fold(title)
    if any(words.says(cue, folded) for cue in ("bought", "advert", "other_subject")):
        return False
    if words.says("shopping", folded):
        return True
    marked = mark_names(folded, parser.cars)
    if words.says("seeking", marked.text) or is_asking_recommendation(marked.text, words, parser.reader):
        return True
    choosing = len({car.key for car in marked.cars if car.model}) > 1 and words.says("choosing", marked.text)
    return choosing and is_comparing(marked.text, words, parser.reader)


@cached(LRUCache(256), key=lambda snapshot, car: (snapshot.overlays, snapshot.build_id, car.key), lock=threading.Lock())
def _list_buying(snapshot: Snapshot, car: Car) -> Rows:
    """List a car's rows with buying intent, reading only the titles that hold one of its words."""
    words, parser = load_words(snapshot), snapshot.parser
    rows = np.flatnonzero(snapshot.mark_car(car) & mark_words(snapshot.index.questions, words.buying, parser.reader))
    titles = read_titles(snapshot, rows).items()
    return np.array([row for row, title in titles if means_to_buy(snapshot.mask(title), parser, words)], np.intp)


def _choose_cars(snapshot: Snapshot, dated: RowMask) -> list[Car]:
    places, keys = snapshot.index.rows["car"][dated], snapshot.index.list_values("car")
    counts = np.bincount(places[places >= 0], minlength=len(keys))
    cars = (snapshot.find_car(keys[place]) for place in np.argsort(-counts, kind="stable") if counts[place])
    return [car for car in cars if car and car.model][:MOST_CARS]


def _count_months(months: NDArray[np.int64], first: int, count: int) -> tuple[int, ...]:
    return tuple(np.bincount(months - first, minlength=count).tolist())


def _choose_last_month(months: set[int]) -> int:
    """Take the latest month that has others before it, so that a stray late one does not empty the chart."""
    backed = (last for last in months if sum(last - MONTHS < month <= last for month in months) >= FEWEST_MONTHS)
    return max(backed, default=max(months))


def measure_buying(snapshot: Snapshot, cars: Sequence[Car], language: Language) -> BuyingShares | None:
    """Count by month for some cars, or else for those with the most threads. Without dated threads, give None."""
    times = snapshot.index.rows["time"]
    dated, months = snapshot.stored & ~np.isnat(times), times.astype("datetime64[M]").astype(np.int64)
    own = {car: dated & snapshot.mark_car(car) for car in cars or _choose_cars(snapshot, dated)}
    tallied = [np.unique(months[marks], return_counts=True) for marks in own.values()]
    full = [int(month) for found, counts in tallied for month in found[counts >= FEWEST_IN_MONTH]]
    if not (shown := full or [int(month) for found, _ in tallied for month in found]):
        return None
    last = _choose_last_month(set(shown))
    first = min(month for month in shown if month > last - MONTHS)
    counted = []
    for car, marks in own.items():
        within, rows = marks & (months >= first) & (months <= last), _list_buying(snapshot, car)
        rows = rows[within[rows]]
        latest = rows[np.argsort(times[rows], kind="stable")[::-1][:MOST_EXAMPLES]]
        threads, buying = (_count_months(months[chosen], first, last - first + 1) for chosen in (within, rows))
        counted.append(CarShares(car, threads, buying, tuple(h.source for h in snapshot.read_rows(latest, language))))
    labels = tuple(str(np.datetime64(month, "M")) for month in range(first, last + 1))
    return BuyingShares(labels, tuple(own for own in counted if any(own.threads)), thin=not full)
