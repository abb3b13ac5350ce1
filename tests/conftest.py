import os

import pytest
from anyio.from_thread import start_blocking_portal
from hypothesis import settings as hypothesis_settings

from core.settings import Settings

PATIENCE_SECONDS = 60  # a busy test machine must not look like a stalled Rasa

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")

# The tests never touch the data of whoever runs them.
for name in [name for name in os.environ if name.startswith("CARLORE_") and name != "CARLORE_CACHE"]:
    del os.environ[name]


@pytest.fixture
def settings(tmp_path, monkeypatch):
    """An empty home, for this process and the commands that it starts."""
    monkeypatch.setenv("CARLORE_HOME", str(tmp_path / "home"))
    return Settings()


@pytest.fixture(scope="session")
def demo_settings(tmp_path_factory):
    """A home with nothing imported, shared so that the demo forum is built once."""
    return Settings(home=tmp_path_factory.mktemp("demo-home"))


@pytest.fixture(scope="session")
def demo_engine(demo_settings):
    from core.engine import open_engine

    return open_engine(demo_settings)


@pytest.fixture(scope="session")
def portal():
    """The event loop of `bot`. Call its coroutines with `portal.call`, and start there any channel that uses it."""
    with start_blocking_portal() as portal:
        yield portal


@pytest.fixture(scope="session")
def bot(portal, demo_settings, demo_engine):
    """One running bot, with real Rasa, for every test that needs one."""
    from bot.conversations import open_bot

    with portal.wrap_async_context_manager(open_bot(demo_settings, demo_engine)) as bot:
        bot.conversations.timeout = PATIENCE_SECONDS
        yield bot
