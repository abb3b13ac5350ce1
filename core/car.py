"""A model or a brand."""

from dataclasses import dataclass, field

from core.language import Language, Name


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
