"""The car and the days that a page is about, and the address of the threads behind each of its numbers."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated

from fastapi import Depends
from pydantic import BeforeValidator

from bot.console import Visit, Visiting
from bot.console.visit import link
from core.answers import Period
from core.cars import Car
from core.insights.trends import Problem, Unit

Day = Annotated[date | None, BeforeValidator(lambda text: text or None)]  # a form sends an empty field too


@dataclass(frozen=True, slots=True)
class Choice:
    """The car and the days that the filters name. `unknown` is what was typed, if it names no car."""

    car: Car | None
    unknown: str
    period: Period

    def say(self, visit: Visit) -> str:
        """Name the car."""
        return self.car.say(visit.language) if self.car else visit.say("any_car")

    def link(self, path: str, **query: object) -> str:
        """Give the address of another view of the same car and days."""
        kept = {"car": self.car.key if self.car else "", "since": self.period.since, "until": self.period.until}
        return link(path, **kept | query)

    def link_threads(self, unit: Unit = "thread", problem: Problem | None = None, **query: object) -> str:
        """Give the address of the threads behind a number."""
        named = {"symptom": problem.symptom, "at": problem.part} if problem else {}
        return self.link("/cars/threads", unit=unit, **named, **query)

    def during(self, period: Period) -> "Choice":
        """Keep the car, and take other days."""
        return replace(self, period=period)

    def narrow(self, period: Period) -> "Choice":
        """Keep those of the days that lie in a period."""
        since = max(filter(None, (self.period.since, period.since)), default=None)
        return self.during(Period(since, min(filter(None, (self.period.until, period.until)), default=None)))


def read_choice(visit: Visiting, car: str = "", since: Day = None, until: Day = None) -> Choice:
    """Read the filters. Days given the wrong way round are put in order."""
    found = visit.find_car(car)
    period = Period(until, since) if since and until and since > until else Period(since, until)
    return Choice(found, "" if found else car.strip(), period)


Chosen = Annotated[Choice, Depends(read_choice)]


def read_rival(visit: Visiting, choice: Chosen, other: str = "") -> Choice:
    """Read the second car of a comparison."""
    return read_choice(visit, other, choice.period.since, choice.period.until)


Rival = Annotated[Choice, Depends(read_rival)]
