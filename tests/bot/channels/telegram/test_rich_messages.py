"""Messages with headings, lists or tables, which have `rich_message` and no `text`."""

import pytest
from telegram import Message

from bot.channels.telegram.rich_text import read_words

PHOTO = {"type": "photo", "photo": [{"file_id": "f", "file_unique_id": "u", "width": 1, "height": 1}]}


def paragraph(*spans):
    return {"type": "paragraph", "text": list(spans)}


def listed(*texts):
    return {"type": "list", "items": [{"label": "1.", "blocks": [paragraph(text)]} for text in texts]}


def read(content):
    values = {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private"}, "rich_message": content}
    return read_words(Message.de_json(values))


QUESTION = {"blocks": [{"type": "heading", "size": 1, "text": "Accord"}, listed("shakes when braking")]}


@pytest.mark.parametrize(
    ("block", "words"),
    [
        (paragraph("迈", {"type": "bold", "text": ["腾", {"type": "italic", "text": "异"}]}, "响"), "迈腾异响"),
        (paragraph({"type": "url", "text": "this", "url": "https://example.com"}), "this"),
        (paragraph({"type": "custom_emoji", "custom_emoji_id": "5", "alternative_text": "🚗"}), "🚗"),
        (listed("shakes", "squeals"), "shakes\nsqueals"),
        (
            {"type": "table", "cells": [[{"text": "Car"}, {"text": ["Ci", "vic"]}], [{"text": "P0301"}, {}]]},
            "Car Civic\nP0301",
        ),
        ({"type": "details", "blocks": [paragraph("new pads")], "summary": "Tried"}, "Tried\nnew pads"),
        ({"type": "collage", "blocks": [PHOTO | {"caption": {"text": "a leak"}}]}, "a leak"),
        ({"type": "not_invented_yet", "text": "stalls"}, "stalls"),
        ({"type": "divider"}, ""),
    ],
)
def test_each_kind_of_block_gives_its_words_and_nothing_else(block, words):
    assert read({"blocks": [block]}) == words


def test_content_of_another_form_gives_what_words_it_has():
    deep = "lost"
    for _ in range(500):
        deep = [deep]
    assert read({"blocks": [None, 5, {"text": True}, paragraph(deep), paragraph("kept")]}) == "kept"


def test_a_rich_message_is_answered_and_one_without_words_is_told_so(channel, person, line):
    assert "blockquote" in person.say(rich_message=QUESTION).content.tags
    assert person.say(rich_message={"blocks": [PHOTO]}).text == line("en", "text_only")


def test_in_a_group_it_needs_a_mention_or_an_ask_in_reply(api, channel, new_person, group):
    member = new_person(group)
    talk = member.write(rich_message=QUESTION)["message"]
    mention = paragraph({"type": "mention", "text": "@carlore_bot", "username": "carlore_bot"})
    assert "Accord" in member.say(rich_message={"blocks": [mention, *QUESTION["blocks"]]}).text
    assert "Accord" in new_person(group).say("/ask", reply_to_message=talk).text
    assert talk["message_id"] not in [message.reply_to for message in member.inbox]
