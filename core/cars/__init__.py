"""The car catalogue, and finding its cars in what people type."""

from core.cars.car import Car, CarMention, Name
from core.cars.finder import CarFinder, load_car_finder

__all__ = ["Car", "CarFinder", "CarMention", "Name", "load_car_finder"]
