"""A value that can only be a car: a page's car, or what follows `/car`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.engine import Engine


def resolve_cars(engine: "Engine", value: str) -> tuple[str, ...]:
    """Give the keys of the cars that a value can mean, likeliest first. Here even "Focus" or "308" is a car."""
    car = engine.knowledge.parser.cars.resolve(value)
    if car is None:
        return ()
    namesakes = [each.key for each in engine.parse(value).ambiguous]
    return tuple(dict.fromkeys([car.key, *namesakes])) if car.key in namesakes else (car.key,)


def resolve_car(engine: "Engine", value: str) -> str | None:
    """Give the key of the likeliest car."""
    return next(iter(resolve_cars(engine, value)), None)
