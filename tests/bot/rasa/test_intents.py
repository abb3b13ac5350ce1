"""Intents through real Rasa, on phrasings that are not among its examples."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from core.files import find_bundled

PHRASINGS = yaml.safe_load(Path(__file__).with_name("phrasings.yml").read_text("utf-8"))
QUESTIONS = PHRASINGS.pop("questions")
LEAST_SHARE = 0.9  # of unseen commands; every question must be taken for one


def hear(bot, chat, text):
    chat.say(text)
    sender = bot.conversations.store.find(chat.channel, chat.key).id
    with closing(sqlite3.connect(bot.rasa.trackers.path)) as trackers:
        query = "SELECT intent_name FROM events WHERE sender_id = ? AND type_name = 'user' ORDER BY id DESC"
        return trackers.execute(query, [sender]).fetchone()[0]


def test_no_phrasing_here_is_a_training_example():
    examples = {
        re.sub(r"\[(.*?)\]\(\w+\)", r"\1", line.removeprefix("- ")).lower().strip("?")
        for path in find_bundled("data/rasa").glob("nlu_*.yml")
        for intent in yaml.safe_load(path.read_text("utf-8"))["nlu"]
        for line in intent["examples"].splitlines()
    }
    phrasings = [*QUESTIONS, *(text for texts in PHRASINGS.values() for text in texts)]
    assert [text for text in phrasings if text.lower().strip("?") in examples] == []


def test_unseen_commands_are_understood(bot, chat):
    cases = [(text, intent) for intent, texts in PHRASINGS.items() for text in texts]
    misses = {text: heard for text, intent in cases if (heard := hear(bot, chat, text)) != intent}
    assert len(misses) <= (1 - LEAST_SHARE) * len(cases), misses


def test_a_question_with_command_words_in_it_is_answered_as_a_question(bot, new_chat):
    for text in QUESTIONS:
        chat = new_chat().say(text)
        assert chat.heading or chat.blocks("draft"), text
        topic = bot.engine.knowledge.parse(text).topic
        assert chat.topic == (topic and topic.label), text


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_whole_opening_post_is_a_question(bot, chat, language):
    threads = map(json.loads, find_bundled(f"data/demo/{language}.jsonl").read_text("utf-8").splitlines())
    posts = [f"{thread['title']} {thread['body']}" for thread in threads if thread.get("is_question")]
    assert {hear(bot, chat, post) for post in posts[::10]} == {"ask"}
