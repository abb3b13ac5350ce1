"""The car catalogue, and finding its cars in what people type."""

from core.car import Car
from core.cars.finder import CarFinder, load_car_finder
from core.cars.reading import CarMention
from core.language import Name

__all__ = ["Car", "CarFinder", "CarMention", "Name", "load_car_finder"]
