from dataclasses import replace

import pytest

from core.insights.buyers import compare_cars, read_frame, recommend_cars, review_car
from tests.core.conftest import load_forum  # noqa: F401

REPLIES = {"compare": compare_cars, "opinion": review_car, "recommend": recommend_cars}


@pytest.fixture(scope="session")
def reply():
    """Give an engine's reply to a buyer's question."""

    def answer(engine, text, curation=None):
        frame = read_frame(engine.knowledge, engine.knowledge.parse(text))
        return REPLIES[frame.intent](
            replace(engine.knowledge, curation=curation) if curation else engine.knowledge, frame
        )

    return answer
