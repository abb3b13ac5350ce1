"""The car that a board's name stands for."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from core.cars import CarFinder, load_car_finder
from core.cars.catalogue import CarCues, load_cues, spell
from core.cars.finder import clean_value
from core.importing.markup import decode_entities
from core.language import HAN, LANGUAGES
from core.storage import Store
from core.text.words import fold


def know_boards(store: Store, home: Path | None) -> Callable[[str], str | None]:
    """Give what names a board's car, if the catalogue knows one. The first call loads the catalogue."""

    @cache
    def load() -> tuple[CarFinder, CarCues]:
        return load_car_finder(home, store.list_catalogue()), load_cues(home)

    return cache(lambda board: _name_car(decode_entities(board), *load()))


def _name_car(board: str, finder: CarFinder, cues: CarCues) -> str | None:
    """Take "Fit" for a car, but not "Fit and Finish". A board of several models stands for their brand."""
    car = finder.resolve(board)
    name = car and (car.model or car.brand)
    if not name or spell(clean_value(board, cues)) not in (spell(name.say(language)) for language in LANGUAGES):
        named = {mention.candidates[0] for mention in finder.find(fold(board), typos=False)}
        models, brands = {each for each in named if each.model}, {each.brand_key or each.key for each in named}
        car = None if len(brands) != 1 else models.pop() if len(models) == 1 else finder.get(brands.pop())
    return car.say("zh" if HAN.search(board) else "en") if car else None
