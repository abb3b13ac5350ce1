"""A large forum's first build: it answers early, and goes on after a stop."""

import numpy as np
import pytest

from actions.context import Context
from actions.screens import render_answer
from actions.wording import load_phrases, load_wording
from core.engine import build_index, open_engine, purge_index
from core.index.files import UNFINISHED
from core.insights.status import read_status
from core.mining import build, embeddings
from core.storage import open_store

THREADS = [(f"怠速抖动{days}天了怎么办？", f"换了{days}号点火线圈就好了。") for days in range(2, 8)]


@pytest.fixture
def stopped(load_forum, monkeypatch):
    """A first build that is stopped in its third batch. It gives the texts that are embedded from then on."""
    encode, seen = embeddings._encode, []

    def encode_two_batches(texts, *more):
        if len(seen) == 4 and not stops:
            stops.append(True)
            raise KeyboardInterrupt
        seen.extend(texts)
        return encode(texts, *more)

    stops = []
    monkeypatch.setattr(build, "MANY_ANSWERED", len(THREADS))
    monkeypatch.setattr(embeddings, "BATCH_SIZE", 2)
    monkeypatch.setattr(embeddings, "_encode", encode_two_batches)
    with pytest.raises(KeyboardInterrupt):
        load_forum(*THREADS)
    return seen


def test_it_answers_early_says_so_and_resumes_to_the_same_index(stopped, settings):
    engine = open_engine(settings)
    answer, words = engine.ask("怠速抖动"), (load_wording(None), load_phrases(None))
    assert (answer.solutions[0].label, read_status(settings).index) == ("点火线圈", "stale")
    assert "我还在阅读" in render_answer(Context(engine.knowledge, *words), answer)
    assert engine.knowledge.parse("发动机舱冒烟着火了").urgency == "stop"
    resumed = build_index(settings, engine.store)
    assert len(stopped) == len(set(stopped))
    assert not (engine.knowledge.is_early or (settings.home / "index" / UNFINISHED).exists())
    whole = build_index(settings, engine.store, full=True)
    assert np.allclose(resumed.vectors, whole.vectors, atol=0.02)
    assert resumed.vocabulary.words == whole.vocabulary.words


def test_forgetting_removes_what_a_stopped_build_has_embedded(stopped, settings):
    assert any((settings.home / "index" / UNFINISHED).iterdir())
    purge_index(settings, open_store(settings))
    assert not (settings.home / "index" / UNFINISHED).exists()
