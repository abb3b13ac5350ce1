"""A serving engine keeps its last good index while the next is damaged or slow to open."""

import shutil
import threading
from dataclasses import replace

import pytest

from core.engine import SnapshotLoader, open_engine
from core.index.files import UnusableIndexError, find_current_index
from core.storage.curation import Curation


@pytest.mark.parametrize("pointer", [b"", b"../..", b"\xff\x00"])
def test_a_damaged_pointer_is_a_damaged_index(settings, built, pointer):
    shutil.copytree(built, settings.home)
    engine = open_engine(settings)
    good = engine.knowledge.index.id
    (settings.home / "index/current").write_bytes(pointer)
    assert engine.knowledge.index.id == good
    assert "damaged" in engine.loader.fault
    with pytest.raises(UnusableIndexError, match="damaged: run `carlore build`"):
        open_engine(settings)


def test_the_last_build_answers_while_the_next_is_slow_to_open(settings, built):
    shutil.copytree(built, settings.home)
    snapshot, opened = open_engine(settings).knowledge, threading.Event()

    def open_build(folder):
        assert folder.name != "build-next" or opened.wait(60)
        return replace(snapshot, index=replace(snapshot.index, id=folder.name))

    loader = SnapshotLoader(settings.home, open_build)
    loader.patience = 0.01
    first = loader.follow(1, Curation())
    find_current_index(settings.home).with_name("current").write_text("build-next")
    assert loader.follow(1, Curation()) is first
    after_forgetting = loader.follow(2, Curation())
    assert after_forgetting is not first and after_forgetting.index is first.index
    loader.patience = None
    opened.set()
    assert loader.follow(2, Curation()).index.id == "build-next"
