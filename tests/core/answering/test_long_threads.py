"""A long thread costs what is shown of it, and answers as if it were read whole. All posts are model-written."""

import random
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from actions.screens import draw_view
from actions.views import View
from core.answering.recalling import recall_quote
from core.engine import ask_question, build_index, open_engine
from core.mining import rows
from core.mining.digest import MOST_POSTS
from core.settings import Settings
from core.storage import open_store
from core.storage.curation import hide_quote, restore_quote
from core.threads import Reply, Thread
from tests.screens import make_context

SHAKE = "Accord shakes when braking"
LENGTH, CURE_AT = 800, 600
CURE = "I replaced the wheel bearing and that fixed it."
GUESSES = ("Replace the rotors",) * 6 + ("Probably the caliper",) * 3 + ("Check the tie rod", "Following this")


def write_reply(number, chance):
    body = CURE if number == CURE_AT else f"{chance.choice(GUESSES)}, as on day {number}."
    body += f" The rotors cost ${number}." if number % 100 == 50 else ""
    return Reply(body, author=f"m{number}", created_at=datetime(2020, 1, 1) + timedelta(number), score=number % 7)


CHANCE = random.Random(0)
LONG = Thread("long", SHAKE, car="Accord", replies=tuple(write_reply(n, CHANCE) for n in range(1, LENGTH + 1)))


def open_forum(home):
    settings = Settings(home=home)
    store = open_store(settings)
    store.save_threads([LONG])
    build_index(settings, store)
    return open_engine(settings)


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    return open_forum(tmp_path_factory.mktemp("long"))


@pytest.fixture
def read(forum, monkeypatch):
    """The replies that are taken from the database."""
    taken, make = [], Reply.__init__
    monkeypatch.setattr(
        Reply, "__init__", lambda self, body, *rest, **named: taken.append(body) or make(self, body, *rest, **named)
    )
    return taken


def summarize(engine):
    solutions = engine.ask(SHAKE).solutions
    prices = [price.sentence for solution in solutions for price in engine.knowledge.find_prices(solution)]
    return [(each.label, each.confirmed, each.conclusion.sentences) for each in solutions], prices


def test_the_answers_are_those_of_the_whole_thread(forum, tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "MOST_POSTS", LENGTH)
    whole = summarize(open_forum(tmp_path))
    assert whole[0][0] == ("wheel bearing", 1, (CURE,)) and whole[1][0] == "The rotors cost $750."
    assert summarize(forum) == whole


def test_a_question_its_prices_and_its_quote_read_few_posts(forum, read):
    solution = forum.ask(SHAKE).solutions[0]
    for step in (
        lambda snapshot: ask_question(snapshot, SHAKE),
        lambda snapshot: snapshot.find_prices(solution),
        lambda snapshot: recall_quote(snapshot, LONG.key, solution.elements[0].id),
    ):
        read.clear()
        step(replace(forum.knowledge))  # a copy has read nothing yet
        assert 0 < len(read) < 2 * MOST_POSTS


def test_the_chat_reads_a_thread_no_further_than_its_page(forum, read):
    screen = draw_view(make_context(forum), View("thread", "en", "", thread=LONG.key, page=4))
    assert [block.text for block in screen.reply.blocks if block.type == "post"] == [
        r.body for r in LONG.replies[32:40]
    ]
    assert len(read) < 100


def test_any_post_can_be_recalled_and_a_hidden_one_leaves_at_once(forum):
    first = forum.ask(SHAKE).solutions[0]
    quoted = recall_quote(forum.knowledge, LONG.key, first.elements[0].id)
    assert (quoted.post.number, quoted.sentences) == (CURE_AT, (CURE,))
    hide_quote(forum.store.database, quoted.id, LONG.key, "amy")
    assert first.label not in [solution.label for solution in forum.ask(SHAKE).solutions]
    restore_quote(forum.store.database, quoted.id)
    chatter = next(reply for reply in LONG.replies[500:] if reply.body.startswith("Following"))
    assert recall_quote(forum.knowledge, LONG.key, LONG.identify_post(chatter)).post.body == chatter.body


def test_posts_are_found_when_others_go_and_a_gone_one_leaves_before_any_build(forum, read):
    before = summarize(forum)[0]
    forum.store.save_threads([replace(LONG, replies=LONG.replies[1:])])
    assert summarize(forum)[0][0] == before[0]
    read.clear()
    forum.ask(SHAKE)
    assert len(read) < 2 * MOST_POSTS
    forum.store.save_threads([replace(LONG, replies=tuple(reply for reply in LONG.replies if reply.body != CURE))])
    assert [label for label, *_ in summarize(forum)[0]] == [label for label, *_ in before[1:]]
    forum.store.save_threads([LONG])
