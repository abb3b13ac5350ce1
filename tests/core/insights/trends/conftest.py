"""One forum with a board for each case, built once."""

import json
from datetime import date, timedelta
from itertools import count

import pytest

from core.engine import build_index, open_engine
from core.importing import import_files
from core.settings import Settings
from core.storage import open_store

FIRST_MONDAY, WEEKS, RECENT = date(2024, 1, 1), 28, range(24, 28)
YEAR = 52
ORDINARY = "which trim level is this"
STATEMENTS = ("The transmission failed at 70,000 miles.", "The transmission slips.", "中控屏开裂", "天窗电机坏了")


def write_threads():
    numbers = count()

    def ask(car, title, weeks, each=1, author=None, weekday=6, asks=True):
        for week in weeks:
            for _ in range(each):
                number, day = next(numbers), week is not None and FIRST_MONDAY + timedelta(7 * week + weekday)
                yield {
                    "id": str(number),
                    "title": title,
                    "car": car,
                    "author": f"member{number}" if author is None else author,
                    "created_at": str(day) if day else None,
                    "is_question": asks,
                }

    for car in ("Civic", "Camry", "Golf", "Passat", "Corolla"):
        yield from ask(car, ORDINARY, range(WEEKS), 4)

    yield from ask("Civic", "no heat", [3])
    yield from ask("Civic", "no heat", RECENT, 2)
    yield from ask("Civic", "stalling", range(WEEKS))
    yield from ask("Civic", "overheating", [WEEKS], 6, weekday=2)  # in a week that is not over

    yield from ask("Camry", "no heat", RECENT, 5, author="loud")
    yield from ask("Camry", ORDINARY, [200], 2)  # long after the board has ended

    yield from ask("Golf", "sunroof noise", RECENT, 2, author="")
    yield from ask("Golf", "brakes noise", range(0, WEEKS, 4))

    # Volkswagen's share of jerking rises only because the board of a model that always had it grows.
    yield from ask("Passat", "jerking", range(WEEKS), 1)
    yield from ask("Passat", "jerking", RECENT, 6)
    yield from ask("Passat", ORDINARY, RECENT, 24)

    yield from ask("Corolla", "stalling", [24, 25, 26])
    yield from ask("Accord", "rust", [1, 27])
    yield from ask("Ford F-150", "rust", [None], 12)

    for title in STATEMENTS:
        yield from ask("Odyssey", title, [1, 2], asks=False)
    yield from ask("Odyssey", "Road trip photos from the coast", [1, 2], asks=False)
    yield from ask("Odyssey", "=1+1 <b>rust</b>, call 13812345678", [3], asks=False)

    for car in ("Forester", "Outback"):
        yield from ask(car, ORDINARY, range(-YEAR, WEEKS), 3)
    for title, last_year, now in (("overheating", 2, 2), ("dead battery", 1, 8), ("no heat", 0, 3)):
        yield from ask("Forester", title, [week - YEAR for week in RECENT], last_year)
        yield from ask("Forester", title, RECENT, now)

    # As much as the page can hold: twelve problems with their places, and five that rise.
    for symptom in ("noise", "shaking", "oil leak", "smell", "rust", "water leak", "fogging"):
        for part in ("steering wheel", "transmission", "air conditioning"):
            yield from ask("Outback", f"{part} {symptom}", [1, 9, 17])
    for title in ("stalling", "misfire", "overheating", "no heat", "dead battery"):
        yield from ask("Outback", title, RECENT, 4)


@pytest.fixture(scope="session")
def forum(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("trends-home"))
    path = settings.home / "forum.jsonl"
    path.write_text("".join(json.dumps(thread) + "\n" for thread in write_threads()))
    store = open_store(settings)
    import_files(store, [path])
    build_index(settings, store)
    return open_engine(settings)


@pytest.fixture
def car(forum):
    return lambda name: forum.knowledge.parse(name).cars[0]
