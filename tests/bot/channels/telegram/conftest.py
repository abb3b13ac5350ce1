"""The channel on the shared running bot, with a stand-in for Telegram and people who write to it."""

import itertools
import time
from contextlib import contextmanager
from functools import partial

import pytest
from fastapi import FastAPI

from actions.wording import load_wording
from bot.channels.telegram import run_telegram
from bot.settings import read_telegram_settings
from tests.bot.channels.telegram.bot_api import ME, TOKEN, BotApi
from tests.staff import Staff

_ids = itertools.count(7_000_000_000)  # the bot outlives a test, so each needs people of its own


@pytest.fixture
def closed_api(monkeypatch):
    """A stand-in that does not listen yet."""
    api = BotApi()
    monkeypatch.setenv("CARLORE_TELEGRAM_API_URL", api.url)
    monkeypatch.setenv("CARLORE_TELEGRAM_TOKEN", TOKEN)
    yield api
    api.close()
    assert api.broken_rules == []


@pytest.fixture
def api(closed_api):
    closed_api.listen()
    return closed_api


@pytest.fixture
def running(portal, bot, closed_api):
    """Runs the channel for a block. When the block ends, all that the channel has taken is answered."""

    @contextmanager
    def running(app=None):
        with portal.wrap_async_context_manager(run_telegram(bot, app or FastAPI(), read_telegram_settings())):
            yield

    return running


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """A busy test machine must not look like a stalled Telegram."""
    monkeypatch.setattr("bot.channels.telegram.running.START_SECONDS", 60)
    monkeypatch.setattr("bot.channels.telegram.running.STOP_SECONDS", 60)


@pytest.fixture
def channel(api, running):
    with running():
        yield


@pytest.fixture(scope="session")
def line():
    return load_wording(None, "telegram").say


@pytest.fixture
def staff(bot, monkeypatch):
    monkeypatch.setattr("bot.channels.telegram.deliveries.LOOK_SECONDS", 0.05)
    with Staff(bot.conversations.store.database) as staff:
        staff.sign_in("ann")
        yield staff


@pytest.fixture
def handover(bot):
    return bot.conversations.handover


@pytest.fixture
def group():
    return {"id": -next(_ids), "type": "supergroup", "title": "Owners"}


class Person:
    """Someone in one chat and topic. By default the chat is their private one with the bot."""

    def __init__(self, api, chat=None, *, topic=None, language="en", id=None):
        self.api, self.topic, self.id = api, topic, id or next(_ids)
        self.user = {"id": self.id, "is_bot": False, "first_name": "Member", "language_code": language}
        self.chat = chat or {"id": self.id, "type": "private"}
        if topic:
            api.topics.add((self.chat["id"], topic))

    @property
    def inbox(self):
        return [message for message in self.api.sent if message.chat == self.chat["id"]]

    def compose(self, text=None, **fields):
        message = {"message_id": next(self.api.ids), "date": int(time.time()), "chat": self.chat, "from": self.user}
        if self.topic:
            start = {**message, "message_id": self.topic, "from": ME}
            start["forum_topic_created"] = {"name": "Noises", "icon_color": 7322096}
            message |= {"message_thread_id": self.topic, "is_topic_message": True, "reply_to_message": start}
        return message | ({"text": text} if text else {}) | fields

    def write(self, text=None, **fields):
        return self.api.push({"message": self.compose(text, **fields)})

    def say(self, text=None, **fields):
        """Write, and give the bot's next message."""
        count = len(self.inbox)
        self.write(text, **fields)
        return self.api.wait(lambda: self.inbox[count:])[0]

    def reply(self, message, text):
        return self.say(text, reply_to_message=self.compose(message.text, message_id=message.id, **{"from": ME}))

    def tap(self, message, label="", *, data=None, **fields):
        """Press the first button that holds a label, and give the notice that the press is answered with."""
        data = data or next(button for button in message.buttons if label in button["text"])["callback_data"]
        shown = {"message_id": message.id, "date": int(time.time()), "chat": self.chat, **fields}
        query = {"id": str(next(_ids)), "from": self.user, "chat_instance": "1", "message": shown, "data": data}
        self.api.push({"callback_query": query})
        self.api.wait(lambda: query["id"] in self.api.answers)
        return self.api.answers[query["id"]]

    def press(self, message, label="", **fields):
        """Press a button, and wait for its message to change."""
        edits = message.edits
        assert self.tap(message, label, **fields) == ""
        self.api.wait(lambda: message.edits > edits)


@pytest.fixture
def new_person(closed_api):
    return partial(Person, closed_api)


@pytest.fixture
def person(new_person):
    return new_person()
