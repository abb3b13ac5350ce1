"""Every known car under every spelling, merged from the catalogue files, imported rows and forum values."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from core.car import Car
from core.cars.catalogue import (
    CarCues,
    Line,
    Mark,
    Written,
    drop_brackets,
    drop_prefix,
    find_breaks,
    fold_name,
    is_latin,
    join_names,
    spell,
    squeeze,
    write_numerals,
)
from core.cars.everyday import Shape, is_everyday, judge_shape
from core.language import HAN, Name

_STARTS_WITH_WORD = re.compile(r"[^\W\d]{4}")
_NOT_IN_KEY = re.compile(r"[^\w+]+")


@dataclass(frozen=True, slots=True)
class Sense:
    """One car that a spelling can mean. `curated` names come from a catalogue file, the rest from imports."""

    key: str
    shape: Shape
    curated: bool
    usual: bool


@dataclass(slots=True)
class CarTerm:
    """What one spelling can mean. `owns` holds the brands whose models it can stand before, as brand or maker."""

    breaks: set[int] = field(default_factory=set)
    has_dot: bool = False
    needs_break: bool = False  # Model S, which without its space is a plural
    models: list[Sense] = field(default_factory=list)
    brand: Sense | None = None
    owns: set[str] = field(default_factory=set)


def _make_key(name: str) -> str:
    return _NOT_IN_KEY.sub("-", fold_name(name)).strip("-")


def _make_sense(key: str, folded: str, mark: Mark, curated: bool) -> Sense:
    shape = Shape.CLEAR if mark == "!" else judge_shape(folded, curated)
    if mark == "?" and shape is not Shape.TOKEN:
        shape = Shape.WORD
    return Sense(key, shape, curated, usual=mark == "!")


class Registry:
    """Cars by key and terms by spelling. It is filled while loading, and only read afterwards."""

    def __init__(self, cues: CarCues) -> None:
        self.cars: dict[str, Car] = {}
        self.terms: dict[str, CarTerm] = {}
        self._cues = cues
        self._brand_spellings: dict[str, list[str]] = {}
        self._curated_brands: set[str] = set()
        self._companies: dict[tuple[str, str], tuple[Car | None, Name | None]] = {}

    def add_lines(self, lines: Iterable[Line]) -> None:
        """Add a catalogue file. A line that names a known brand or model adds its names to that one."""
        for line in lines:
            names = [line.en, *([line.zh] if line.zh else []), *line.nicknames]
            name = Name((line.zh or line.en).text, line.en.text)
            if line.kind == "brand":
                brand, maker = self._add_brand(name, names, curated=True), name
                self._curated_brands.add(brand.key)
            elif line.kind == "maker":
                maker = name
                self._add_maker(brand, names, curated=True)
            else:
                short = self._drop_brand(name.en, brand)
                if not line.zh and brand.brand and not HAN.search(short):
                    name = Name(join_names(brand.brand.zh, short), name.en)
                car = self._find_model(short, brand) or self._find_model(self._drop_brand(name.zh, brand), brand)
                car = car or Car(f"{brand.key}-{_make_key(short)}", brand.key, brand.brand, maker, name)
                self._add_model(car, names, curated=True)

    def add_row(self, brand_name: str, maker_name: str, model_name: str) -> None:
        """Add an imported row, unless it is a car that is already known."""
        if (brand_name, maker_name) not in self._companies:
            self._companies[brand_name, maker_name] = self._add_company(*map(drop_brackets, (brand_name, maker_name)))
        if spell(model_name := drop_brackets(model_name)):
            self.add_model(model_name, *self._companies[brand_name, maker_name])

    def _add_company(self, brand_name: str, maker_name: str) -> tuple[Car | None, Name | None]:
        brand, maker = None, Name(maker_name, maker_name) if spell(maker_name) else None
        if spell(brand_name := brand_name or maker_name):
            brand = self._add_brand(Name(brand_name, brand_name), [Written(brand_name)], curated=False)
            if maker:
                self._add_maker(brand, [Written(maker_name)], curated=False)
        return brand, maker

    def add_model(self, name: str, brand: Car | None, maker: Name | None = None) -> Car:
        """Add an imported model. Its key rests on its name alone where it can, so a later import keeps it."""
        short = self._drop_brand(name, brand)
        if known := self._find_model(short, brand) or self._find_by_full_name(name):
            return known
        is_rare_word = _STARTS_WITH_WORD.match(name) and judge_shape(fold_name(name), curated=False) is Shape.CLEAR
        if not brand or (short == name and (is_rare_word or len(HAN.findall(name)) > 1)):
            key = _make_key(spell(name))
        else:
            key = brand.key + ("-" if brand.key in self._curated_brands else "") + _make_key(spell(short))
        if key in self.cars and not self.cars[key].model:
            key += "-model"
        car = Car(key, brand.key if brand else None, brand.brand if brand else None, maker, Name(name, short))
        return self._add_model(car, [Written(name)], curated=False)

    def label_models(self) -> None:
        """Put the brand before each model name that would not identify its car alone."""
        for key, car in self.cars.items():
            if car.brand and car.model:
                zh, en = self._label(car, car.brand.zh, car.model.zh), self._label(car, car.brand.en, car.model.en)
                self.cars[key] = replace(car, label=Name(zh, en))

    def _label(self, car: Car, brand: str, model: str) -> str:
        if self._drop_brand(model, self.cars[car.brand_key or ""]) != model:
            return model
        senses = self.terms[spell(model)].models
        senses = [s for s in senses if s.usual] or [s for s in senses if s.curated] or senses
        is_word = HAN.search(model) or (senses[0].curated and _STARTS_WITH_WORD.match(model))
        alone = is_word and [(s.key, s.shape) for s in senses] == [(car.key, Shape.CLEAR)]
        return model if alone else join_names(brand, model)

    def _add_term(self, folded: str) -> CarTerm:
        spelling = squeeze(folded)
        term = self.terms.get(spelling) or self.terms.setdefault(spelling, CarTerm(needs_break=True))
        term.needs_break &= spelling != folded and spelling.isascii() and spelling.isalpha() and is_everyday(spelling)
        term.has_dot |= "." in folded
        term.breaks |= find_breaks(folded)
        return term

    def _list_company_names(self, names: list[Written]) -> list[tuple[str, Mark]]:
        """List each name in full, where 理想汽车 can only be a company, and without its ending."""
        spellings: list[tuple[str, Mark]] = []
        for name in names:
            full = fold_name(name.text)
            bare = self._cues.company.sub("", full).strip()
            spellings += (
                [(full, name.mark or "!"), (bare, "")] if bare != full and squeeze(bare) else [(full, name.mark)]
            )
        return spellings

    def _add_brand(self, name: Name, names: list[Written], curated: bool) -> Car:
        spellings = self._list_company_names(names)
        terms = (self.terms.get(squeeze(text)) for text, _ in spellings)
        known = (t.brand.key for t in terms if t and t.brand and t.brand.key in self._brand_spellings)
        key = next(known, None) or _make_key(name.en if curated else squeeze(spellings[-1][0]))
        if key in self.cars and self.cars[key].model:
            key += "-brand"
        own = self._brand_spellings.setdefault(key, [])
        for text, mark in spellings:
            term = self._add_term(text)
            term.owns.add(key)
            if not term.brand or (mark and curated) or (term.brand.key != key and not term.brand.curated):
                term.brand = _make_sense(key, text, mark, curated)
            if squeeze(text) not in own:
                own.append(squeeze(text))
        own.sort(key=len, reverse=True)
        return self.cars.setdefault(key, Car(key, key, name, None, None, self._label_brand(name, names)))

    def _label_brand(self, name: Name, names: list[Written]) -> Name:
        """Choose in each language the first name that is no everyday word: 理想汽车 rather than 理想."""
        senses = ((written.text, self.terms[spell(written.text)].brand) for written in names)
        clear = [text for text, sense in senses if sense and sense.shape is Shape.CLEAR]
        zh = name.zh if name.zh in clear else next(filter(HAN.search, clear), name.zh)
        return Name(zh, next((text for text in clear if not HAN.search(text)), name.en))

    def _add_maker(self, brand: Car, names: list[Written], curated: bool) -> None:
        for text, _ in self._list_company_names(names):
            term = self._add_term(text)
            term.owns.add(brand.key)
            # 一汽大众 alone means Volkswagen, but 上汽通用 alone is no one brand.
            if not term.brand and any(own in squeeze(text) for own in self._brand_spellings[brand.key]):
                term.brand = _make_sense(brand.key, text, "!" if curated else "", curated)

    def _drop_brand(self, name: str, brand: Car | None) -> str:
        spelling = spell(name)
        for own in self._brand_spellings[brand.key] if brand else ():
            if spelling.startswith(own) and spell(short := drop_prefix(name, own) or ""):
                return short
        return name

    def _find_model(self, short: str, brand: Car | None) -> Car | None:
        term = self.terms.get(spell(short))
        cars = (self.cars[sense.key] for sense in term.models) if term else ()
        return next((car for car in cars if not brand or car.brand_key == brand.key), None)

    def _find_by_full_name(self, name: str) -> Car | None:
        """Find a model whose name tells its brand or maker, whatever brand a row files it under: 北京现代ix35."""
        spelling = spell(name)
        if (term := self.terms.get(spelling)) and HAN.search(name) and any(map(is_latin, spelling)):
            return next((self.cars[sense.key] for sense in term.models if sense.shape is Shape.CLEAR), None)
        for cut in range(1, len(spelling)):
            if (owner := self.terms.get(spelling[:cut])) and (term := self.terms.get(spelling[cut:])):
                for sense in term.models:
                    if sense.curated and self.cars[sense.key].brand_key in owner.owns:
                        return self.cars[sense.key]
        return None

    def _add_model(self, car: Car, names: list[Written], curated: bool) -> Car:
        known = self.cars.setdefault(car.key, car)
        for name in names:
            short = fold_name(self._drop_brand(name.text, self.cars.get(car.brand_key or "")))
            for text in dict.fromkeys(
                [short, write_numerals(short) if short.isdigit() or HAN.search(short) else short]
            ):
                senses = self._add_term(text).models
                if name.mark or all(sense.key != car.key for sense in senses):
                    senses[:] = [sense for sense in senses if sense.key != car.key]
                    senses.append(_make_sense(car.key, text, name.mark, curated))
        return known
