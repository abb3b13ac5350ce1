"""An answer's figures in an agent's words, for the screen and its CSV alike."""

from typing import Literal

from actions.ready_reply import LEAST_CONFIDENCE
from bot.console import Visit
from bot.console.pages.lookup.asking import Lookup
from core.answers import Answer, Solution, Source
from core.car import Car
from core.engine import find_thread_cars
from core.threads import ThreadKey

Sureness = Literal["high", "medium", "low"]

LEAST_HIGH = 0.65  # confidence is about the share of such answers that are right, here two in three


def grade_confidence(answer: Answer) -> Sureness:
    """Say how far an answer's first quote can be trusted."""
    confidence = answer.confidence if answer.solutions else 0
    return "high" if confidence >= LEAST_HIGH else "medium" if confidence >= LEAST_CONFIDENCE else "low"


def list_caveats(visit: Visit, lookup: Lookup) -> list[str]:
    """Word where an answer's solutions come from, when that is not the very car that was asked about."""
    widening = lookup.shown.widening if lookup.answer.solutions else None
    return [visit.say(widening.line, **widening.fill_blanks(visit.language))] if widening else []


def word_tone(visit: Visit, solution: Solution) -> str:
    """Say whether a solution's quotes sound pleased or not. Of neutral ones there is nothing to say."""
    line = ("negative", None, "positive")[round(solution.conclusion.sentiment)]
    return visit.say(line) if line else ""


def word_cars(visit: Visit, answer: Answer) -> dict[ThreadKey, tuple[str, bool]]:
    """Name the car of each thread in an answer, and tell whether it is known to be none of those asked about."""
    sources = {e.source.key: e.source for each in (*answer.solutions, *answer.leads) for e in each.elements}
    sources |= {near.source.key: near.source for near in answer.similar}
    cars = find_thread_cars(visit.snapshot, sources)
    return {key: _word_car(visit, source, cars.get(key), answer.query.cars) for key, source in sources.items()}


def _word_car(visit: Visit, source: Source, car: Car | None, asked: tuple[Car, ...]) -> tuple[str, bool]:
    if not (car and source.car):
        return visit.say("car_unknown"), False
    of_brand = [each for each in asked if each.brand_key and each.brand_key == car.brand_key]
    if not asked or car in asked or any(not each.model for each in of_brand):
        return source.car, False
    if of_brand and not car.model:
        return visit.say("car_no_model", car=source.car), False
    return visit.say("car_other", car=source.car), True
