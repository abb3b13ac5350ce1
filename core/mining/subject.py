"""Tells a message about a car from one about the kitchen sink, which leaks and rattles in the same words."""

import json

import numpy as np
from filelock import FileLock

from core.encoder import Vectors, load_encoder
from core.files import load_lines
from core.settings import Settings
from core.threads import make_id

REGULARISATION = 10.0
LEAST_ODDS = 0.3  # as a logarithm
PART_ODDS = 1.2  # what naming a part adds


def learn_car_axis(settings: Settings) -> list[float]:
    """Fit a logistic model to the embeddings of examples. Give its weights, then its intercept."""
    from sklearn.linear_model import LogisticRegression

    cars, others = (load_lines(f"examples/subject/{name}.txt", settings.home) for name in ("cars", "other"))
    cached = settings.cache / "subject" / f"{make_id(settings.encoder, *cars, None, *others)}.json"
    cached.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(cached.with_suffix(".lock")):
        if not cached.exists():
            vectors = load_encoder(settings.encoder).encode([*cars, *others])
            model = LogisticRegression(C=REGULARISATION).fit(vectors, [1] * len(cars) + [0] * len(others))
            cached.with_suffix(".part").write_text(json.dumps([*model.coef_[0].tolist(), float(model.intercept_[0])]))
            cached.with_suffix(".part").replace(cached)
        return list(json.loads(cached.read_text()))


def is_about_cars(vector: Vectors, axis: list[float], parts: float) -> bool:
    """Judge a message by its embedding, and by how many parts of a car it names."""
    return bool(vector @ np.array(axis[:-1]) + axis[-1] + PART_ODDS * parts >= LEAST_ODDS)
