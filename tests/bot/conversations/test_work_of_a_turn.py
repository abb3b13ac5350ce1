"""What a turn costs: one parse, one snapshot, and no second asking for an answer that is on the screen."""

from collections import Counter

import pytest

from actions import context
from core.engine import Engine
from core.parsing.parser import Parser
from core.storage.curation import hide_quote, restore_quote

CONVERSATIONS = {
    "en": [
        "2012 Accord shakes when braking",
        "I already replaced the rotors",
        "only when cold",
        "could it be the tyres?",
        "how much does it cost",
        "what about a 2015 Civic",
        "all cars",
        "is it safe to drive?",
        "who should I ask",
        "Civic vs Corolla",
        "and fuel economy?",
    ],
    "zh": [
        "迈腾 异响",
        "第一个",
        "换过平衡杆连杆了",
        "第一个",
        "不是这个",
        "速腾呢",
        "还要检查什么",
        "博越怎么样",
        "油耗呢",
    ],
}


@pytest.fixture
def calls(monkeypatch):
    """Counts the parses, the snapshots taken and the questions put to the engine, all of which still run."""
    counts = Counter()

    def count(name, function):
        return lambda *arguments: counts.update([name]) or function(*arguments)

    monkeypatch.setattr(Parser, "parse", count("parse", Parser.parse))
    monkeypatch.setattr(Engine, "knowledge", property(count("snapshot", Engine.knowledge.fget)))
    monkeypatch.setattr(context, "answer_query", count("ask", context.answer_query))
    return counts


@pytest.mark.parametrize("language", CONVERSATIONS)
def test_a_typed_turn_parses_once_and_takes_one_snapshot(new_chat, calls, language):
    chat = new_chat(page_car="Accord")
    for text in CONVERSATIONS[language]:
        calls.clear()
        assert "error" not in chat.say(text).notices
        assert (calls["parse"], calls["snapshot"]) == (1, 1), text


@pytest.mark.parametrize("role", ["helpful", "unhelpful", "solution"])
def test_a_vote_or_an_opened_solution_parses_and_asks_nothing(chat, calls, role):
    chat.say("Accord shakes when braking")
    assert calls["ask"] == 1
    calls.clear()
    assert not {"error", "expired"} & chat.press(role).notices
    assert calls == {"snapshot": 1}


def test_an_answer_on_the_screen_loses_a_hidden_quote_at_once(bot, chat):
    question, database = "Accord shakes when braking", bot.engine.store.database
    quoted = bot.engine.ask(question).solutions[0].elements[0]
    opening = chat.say(question).buttons("solution")[0]
    assert quoted.source.key in [quote.source.thread for quote in chat.press(opening).blocks("quote")]
    before = chat.text
    hide_quote(database, quoted.id, quoted.source.key, "amy")
    try:
        assert chat.press(opening).text != before
    finally:
        restore_quote(database, quoted.id)
