"""Text with one mark in the place of each car's name, so that a cue can say where a car stands."""

from dataclasses import dataclass

from core.cars import Car, CarFinder

CAR = "§"


@dataclass(frozen=True, slots=True)
class Marked:
    """Folded text, and the car of each of its marks."""

    text: str
    cars: tuple[Car, ...]


def mark_names(folded: str, finder: CarFinder, *, typos: bool = False) -> Marked:
    """Replace the names of cars."""
    folded = folded.replace(CAR, " ").replace("’", "'")
    mentions = finder.find(folded, typos)
    edges = [0, *(edge for mention in mentions for edge in (mention.start, mention.end)), len(folded)]
    text = CAR.join(folded[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return Marked(text, tuple(mention.candidates[0] for mention in mentions))


def is_same(named: Car, car: Car) -> bool:
    """Tell whether a name means a car: its own, its brand's, or one of its models' if the car is a brand."""
    return named.key == car.key or (named.brand_key == car.brand_key and not (named.model and car.model))
