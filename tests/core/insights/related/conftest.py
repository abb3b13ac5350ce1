"""One small forum, built once."""

import json
from itertools import count

import pytest

from core.engine import build_index, open_engine
from core.importing import import_files
from core.settings import Settings
from core.storage import open_store

# How many threads, their title, and their reply if they have one.
THREADS = [
    (5, "Civic shaking when cold", "It is carbon buildup, have it cleaned."),
    (5, "Civic shaking when warm", "Replace the ignition coils."),
    (4, "Civic shaking and stalling", None),
    (5, "Civic shaking, is it the throttle body?", None),
    (3, "Civic shaking with a wobble", None),
    (1, "Civic shaking and the camshaft", None),
    (3, "Civic shaking and the engine", None),
    (6, "Civic throttle body and PCV valve and carbon buildup and stalling", None),
    (8, "Civic overheating in traffic", "Replace the radiator fan."),
    (2, "Civic overheating on the highway", "Replace the thermostat."),
    *[(2, f"Civic dead battery {when}", "Replace the alternator.") for when in ("in winter", "in summer")],
    *[(2, f"Civic dead battery {when}", "It is a parasitic draw.") for when in ("in winter", "in summer")],
    (400, "Civic wipers streaking on the windshield", None),
    (400, "Civic paint peeling on the bumper", None),
]


def build_forum(folder):
    numbers = count()
    threads = [
        {"id": f"t{next(numbers)}", "title": title, "is_question": True, "replies": [{"body": reply}] if reply else []}
        for copies, title, reply in THREADS
        for _ in range(copies)
    ]
    (folder / "forum.jsonl").write_text("".join(json.dumps(thread) + "\n" for thread in threads))
    settings = Settings(home=folder / "home")
    import_files(store := open_store(settings), [folder / "forum.jsonl"])
    build_index(settings, store)
    return open_engine(settings)


@pytest.fixture(scope="package")
def engine(tmp_path_factory):
    return build_forum(tmp_path_factory.mktemp("related"))


@pytest.fixture
def own_engine(tmp_path):
    """The same forum, for a test that changes it."""
    return build_forum(tmp_path)
