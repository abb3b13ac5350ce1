import shutil

import pytest

from core.engine import open_engine
from core.settings import Settings
from tests.core.insights.members.forum import add_noise, build_forum, list_threads


@pytest.fixture(scope="session")
def forum(tmp_path_factory):
    """The engine of the sample forum with its noise. No test may change it."""
    return build_forum(tmp_path_factory.mktemp("members") / "home", add_noise(list_threads()))


@pytest.fixture
def own_forum(forum, tmp_path):
    """A copy of `forum`, for a test to change."""
    return open_engine(Settings(home=shutil.copytree(forum.settings.home, tmp_path / "home")))


@pytest.fixture(scope="session")
def nameless_forum(tmp_path_factory):
    """The sample forum with no authors or dates."""
    threads = [
        thread | {"author": None, "created_at": None, "replies": [r | {"author": None} for r in thread["replies"]]}
        for thread in list_threads()
    ]
    return build_forum(tmp_path_factory.mktemp("nameless") / "home", threads)
