"""A car, and a place where a text names one."""

from dataclasses import dataclass, field

from core.text.folding import Language


@dataclass(frozen=True, slots=True)
class Name:
    """What something is called in each language."""

    zh: str
    en: str

    def say(self, language: Language) -> str:
        """Give the name in one language."""
        return self.zh if language == "zh" else self.en


@dataclass(frozen=True, slots=True)
class Car:
    """A model, or a whole brand when `model` is None. `key` is stable, and holds no `~` or white space."""

    key: str
    brand_key: str | None
    brand: Name | None
    maker: Name | None
    model: Name | None
    label: Name | None = field(default=None, compare=False)

    def say(self, language: Language) -> str:
        """Give the shortest name that identifies the car when read alone: "Accord", but "Honda Fit"."""
        name = self.label or self.model or self.brand
        return name.say(language) if name else self.key


@dataclass(frozen=True, slots=True)
class CarMention:
    """A span of folded text that names a car: the likeliest candidate first, several when the name is ambiguous."""

    start: int
    end: int
    candidates: tuple[Car, ...]
