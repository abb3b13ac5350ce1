"""A user who talks to the shared running bot, a small built forum, and database servers."""

import secrets
from functools import partial

import pytest

from actions import custom
from core.engine import build_index
from core.importing import import_files
from core.settings import Settings
from core.storage import open_store
from tests.bot.channels.widget.conftest import write_threads
from tests.bot.servers import Postgres, Redis

QUESTION, FIRST_FIX = "Accord shakes when braking", "Replace the front brake rotors"  # of the built forum


class Chat:
    """A user with a conversation of their own. Its attributes describe the last turn."""

    channel = "test"

    def __init__(self, portal, service, **options):
        self.portal, self.service, self.options = portal, service, options
        self.key = secrets.token_hex(8)

    def call(self, method, *arguments):
        self.turn = self.portal.call(partial(method, self.channel, self.key, *arguments, **self.options))
        (self.message,) = self.turn.messages
        self.text, self.car, self.topic = self.message.text, self.turn.slots.car, self.turn.slots.topic
        return self

    def say(self, *texts):
        for text in texts:
            self.call(self.service.send_text, text)
        return self

    def press(self, button):
        """Press a button, or the first one that has a role."""
        button = self.buttons(button)[0] if isinstance(button, str) else button
        return self.call(self.service.press_button, button.id)

    def buttons(self, role):
        return [button for button in self.message.buttons if button.role == role]

    def titled(self, line):
        """Find the button whose title is a line of the wording."""
        title = self.service.wording.say(self.message.language, line)
        return next(button for button in self.message.buttons if button.title == title)

    def blocks(self, kind):
        return [block for block in self.message.blocks if block.type == kind]

    @property
    def heading(self):
        return next((block.text for block in self.blocks("heading")), "")

    @property
    def notices(self):
        return {notice.kind for notice in self.blocks("notice")}

    def shows(self, line):
        """Tell whether the reply holds a line of the wording that has no blanks."""
        return self.service.wording.say(self.message.language, line) in self.text


@pytest.fixture
def new_chat(portal, bot):
    return partial(Chat, portal, bot.conversations)


@pytest.fixture
def chat(new_chat):
    return new_chat()


@pytest.fixture
def handed(monkeypatch):
    """What the actions leave in the outbox, turn by turn."""
    turns, make = [], custom.Outgoing
    monkeypatch.setattr(custom, "Outgoing", lambda *parts: turns.append(make(*parts)) or turns[-1])
    return turns


def build_forum(settings):
    store = open_store(settings)
    import_files(store, [write_threads(settings.home.with_name("threads.jsonl"), "https://forum.example.com")])
    build_index(settings, store)
    store.database.dispose()
    return settings


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A built home on SQLite, to be copied."""
    return build_forum(Settings(home=tmp_path_factory.mktemp("built") / "home")).home


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.close()


@pytest.fixture(scope="session")
def redis_server():
    server = Redis()
    yield server
    server.stop()
