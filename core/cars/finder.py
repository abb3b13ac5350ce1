"""The one place that knows which cars exist, and finds them in text and in threads' `car` values."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from core.car import Car
from core.cars.catalogue import (
    SEPARATORS,
    CarCues,
    drop_brackets,
    drop_prefix,
    load_cues,
    read_catalogue,
    spell,
    squeeze,
)
from core.cars.reading import CarMention, Reading
from core.cars.registry import Registry
from core.cars.scanning import Scanner, TypoScanner
from core.language import detect_language
from core.text.words import fold

# Anything longer is a sentence in the wrong column, and no model's name.
LONGEST_NAME = 40
LONGEST_TRIM = 3  # letters, as in ST and Mk3

_CODE = re.compile(r"[a-z][0-9]{1,2}")


def clean_value(value: str, cues: CarCues) -> str:
    """Fold a value, and take away the year, engine size and words such as 论坛. Junk becomes empty."""
    bare = cues.value_noise.sub(" ", drop_brackets(fold(value)))
    bare = " ".join(bare.split()).strip(f"{SEPARATORS},/:;")
    return "" if cues.junk_values.fullmatch(bare) or not any(c.isalnum() for c in bare) else bare


def read_value(value: str, registry: Registry, scanner: Scanner, cues: CarCues) -> Car | None:
    """Give the model that a value names, or else its brand."""
    if not (bare := clean_value(value, cues)):
        return None
    # Some models look like noise: Peugeot 2008.
    for text in dict.fromkeys([drop_brackets(fold(value)), bare]):
        if term := registry.terms.get(squeeze(text)):
            senses = [*term.models, *([term.brand] if term.brand else [])]
            if senses and not (text.isdigit() and text != bare):
                return registry.cars[min(senses, key=lambda sense: (not sense.curated, not sense.usual)).key]
        mentions = Reading(text, scanner.scan(text), registry, cues, is_value=True).list_mentions()
        # After a brand that we do not know, T5 is not the T5 that we do.
        mentions = [m for m in mentions if not (_CODE.fullmatch(text, m.start, m.end) and _has_word(text[: m.start]))]
        if model := next((m.candidates[0] for m in mentions if m.candidates[0].model), None):
            return model
    return mentions[0].candidates[0] if mentions else None


def add_values(values: Iterable[str], registry: Registry, cues: CarCues) -> None:
    """Make a model of each value that names no known one."""
    scanner = Scanner(registry.terms)
    unknown = []
    for value in sorted(set(values)):
        bare, car = clean_value(value, cues), read_value(value, registry, scanner, cues)
        if bare and len(bare) <= LONGEST_NAME and not bare.isdigit() and not (car and car.model):
            unknown.append((bare, value, car))
    # Those with a brand go first, so that a bare "Foo" joins "Honda Foo".
    for bare, value, brand in sorted(unknown, key=lambda entry: entry[2] is None):
        name = _restore_case(bare, value)
        if not brand:
            if len(spell(name)) > 1 and not (spell(name) in registry.terms and registry.terms[spell(name)].owns):
                registry.add_model(name, None)
        elif (rest := _drop_owner(name, brand, registry)) and not cues.junk_values.fullmatch(fold(rest)):
            registry.add_model(name if drop_prefix(name, spell(brand.say("zh"))) else rest, brand)


def _has_word(text: str) -> bool:
    return any(map(str.isalpha, text))


def _restore_case(bare: str, value: str) -> str:
    written = unicodedata.normalize("NFKC", value)
    start = written.lower().find(bare)
    return written[start : start + len(bare)] if start >= 0 and len(written.lower()) == len(written) else bare


def _drop_owner(name: str, brand: Car, registry: Registry) -> str | None:
    spelling = spell(name)
    for length in range(len(spelling), 0, -1):
        if (term := registry.terms.get(spelling[:length])) and brand.key in term.owns:
            return drop_prefix(name, spelling[:length])
    return None


class CarFinder:
    """Finds cars in text and in `car` values. It never changes, so threads may share it."""

    def __init__(self, registry: Registry, cues: CarCues) -> None:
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

    def read_headings(self, headings: Sequence[str]) -> str | None:
        """Name the one model, or else brand, that a board is for, by its own heading and then by those above it."""
        named = [{each.candidates[0] for each in self.find(fold(heading), typos=False)} for heading in headings]
        brands, brand = {car.brand_key for cars in named for car in cars}, None
        for heading, found in zip(headings, named, strict=True):
            cars, language = found or self._read_everyday(heading, brands), detect_language(heading)
            models, makes = [car for car in cars if car.model], {car.brand.say(language) for car in cars if car.brand}
            if len(models) == 1:
                name = models[0].say(language)
                return name if self.resolve(name) == models[0] or not makes else f"{min(makes)} {name}"
            if len(makes) > 1:
                break
            brand = brand or min(makes, default=None)
        return brand

    def _read_everyday(self, heading: str, brands: set[str | None]) -> set[Car]:
        """Take "Focus ST" for a car, but not "Fit and finish", nor "Colorado" in a Honda club."""
        first, _, rest = clean_value(heading, self._cues).partition(" ")
        car = None if len(rest) > LONGEST_TRIM or self._cues.plain_words.fullmatch(first) else self.resolve(heading)
        return {car} if car and (not brands or car.brand_key in brands) else set()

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
