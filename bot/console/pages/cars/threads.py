"""The threads behind a number, as an agent reads them in a list."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import Annotated

from fastapi import Depends, HTTPException

from actions.replies import clean_text
from bot.console import Visit, Visiting
from core.insights.trends import Counted, Problem, Unit, find_passage
from core.threads import ThreadKey

PASSAGE_LENGTH = 240


@dataclass(frozen=True, slots=True)
class Listed:
    """A masked thread. `passage` is the sentence of its opening post for which it is counted, or else its start."""

    key: ThreadKey
    title: str
    passage: str
    car: str | None
    created_at: datetime | None
    url: str | None


def read_counted(
    visit: Visiting,
    unit: Unit = "thread",
    symptom: str = "",
    at: str = "",
    part: str = "",
    topic: int | None = None,
    faults: bool = False,
) -> Counted:
    """Read which number's threads are asked for."""
    if {symptom, at, part} - {""} - visit.snapshot.lexicon.terms.keys():
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return Counted(unit, Problem(symptom, at or None) if symptom else None, part or None, topic, faults)


Counting = Annotated[Counted, Depends(read_counted)]


def name_counted(visit: Visit, counted: Counted) -> str:
    """Say what some threads have in common."""
    lexicon = visit.snapshot.lexicon
    if counted.problem:
        return counted.problem.say(lexicon, visit.language)
    if counted.part:
        return visit.say("faults_naming", part=lexicon.label(counted.part, visit.language))
    return visit.say(("fault_threads" if counted.faults else "all_threads") + "_of_topic" * (counted.topic is not None))


def _shorten(text: str) -> str:
    line = " ".join(clean_text(text).split())
    return line[:PASSAGE_LENGTH] + "…" * (len(line) > PASSAGE_LENGTH)


def read_listed(visit: Visit, rows: Iterable[int], counted: Counted) -> dict[int, Listed]:
    """Read those of some rows' threads that are still stored."""
    snapshot = visit.snapshot
    numbers, cars, listed = list(rows), snapshot.index.list_values("car"), {}
    keys = snapshot.index.name_threads(numbers)
    threads = snapshot.read_threads(keys, numbers=())
    for row, key in zip(numbers, keys, strict=True):
        if thread := threads.get(key):
            title, place = " ".join(clean_text(thread.title).split()), snapshot.index.rows["car"][row]
            hidden = thread.opening.post_id in snapshot.curation.hidden
            passage = "" if hidden else _shorten(find_passage(thread.body, counted, snapshot.lexicon))
            car = snapshot.find_car(cars[place]) if place >= 0 else None
            name = car.say(visit.language) if car else None
            listed[row] = Listed(key, title, "" if passage in title else passage, name, thread.created_at, thread.url)
    return listed
