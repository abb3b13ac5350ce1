"""Screens drawn from a real engine on a small forum."""

import json
import re
import shlex
import subprocess
import sys
from dataclasses import replace
from datetime import datetime

import pytest

from actions.plain_text import lay_out, write_reply
from actions.router.follow_ups import find_reply
from actions.screens import draw_view, render_answer
from actions.screens.buying import keep_frame
from actions.views import Step, View
from actions.wording import load_wording
from bot.forgetting.database import forget_thread
from core.answering.pins import list_pin_needs
from core.answers import Pin
from core.engine import build_index, open_engine
from core.files import find_bundled
from core.insights.buyers import read_frame
from core.settings import Settings
from core.storage import open_store
from core.storage.curation import add_pin, remove_pin
from core.threads import Reply, Thread
from tests.screens import make_context

CLUNK = "Accord clunks over bumps"
STEPS = ("First turn the ignition on.", "Then hold the trip button for ten seconds.", "Finally press it once more.")


def clunk(number, answer, **fields):
    return Thread(f"t{number}", CLUNK, car="Accord", replies=(Reply(answer),), **fields)


THREADS = [
    clunk(1, "Replace the sway bar links, mine were worn out.", url="https://forum.example/t/1", reply_count=4),
    clunk(2, "Worn sway bar links do that, so replace them.", url="javascript:alert(1)"),
    clunk(3, "Replace the strut mounts \x1b[31mbefore they fail.", body="It began last winter. " * 200),
    Thread("t4", "Accord sunroof leaks", car="Accord", is_question=True, reply_count=6),
    Thread("t5", "Accord horn stopped working", car="Accord", is_question=True, reply_count=0),
    Thread("t6", "How do I reset the oil life?", car="Accord", replies=(Reply(" ".join(STEPS)),)),
]


def open_forum(home, threads):
    settings = Settings(home=home)
    store = open_store(settings)
    store.save_threads(threads)
    build_index(settings, store)
    return open_engine(settings)


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return open_forum(tmp_path_factory.mktemp("home"), THREADS)


def draw(engine, view):
    return draw_view(make_context(engine), view)


def render(engine, text):
    return render_answer(make_context(engine), engine.ask(text))


def ask(engine, text):
    return draw(engine, View("answer", "en", text))


def find_target(screen, role, title=""):
    return next(screen.targets[each.id] for each in screen.reply.buttons if each.role == role and title in each.title)


def show_thread(engine, thread):
    return draw(engine, View("thread", "en", CLUNK, thread=thread.key))


def list_notices(screen):
    return [block.kind for block in screen.reply.blocks if block.type == "notice"]


def test_one_thread_is_one_members_suggestion_and_a_real_forum_has_no_demo_mark(engine):
    screen = ask(engine, CLUNK)
    summaries = {card.thread_count: card.summary for card in screen.reply.blocks if card.type == "solution"}
    assert summaries == {2: "2 threads", 1: "one member's suggestion"}
    assert "demo" not in list_notices(screen)


@pytest.mark.parametrize(("car", "widened"), [("Civic", "other Honda models"), ("Camry", "other cars")])
def test_a_widened_answer_says_how_far(engine, car, widened):
    assert widened in write_reply(ask(engine, f"{car} clunks over bumps").reply)


def test_replies_that_are_not_stored_are_not_called_missing(engine):
    assert "6 more replies on the forum" in write_reply(ask(engine, "Accord sunroof leaks").reply)
    assert "more replies" not in write_reply(ask(engine, "Accord horn stopped working").reply).split("2.")[0]
    assert list_notices(show_thread(engine, THREADS[3])) == ["more_on_forum"]
    assert "Nobody has replied" in write_reply(show_thread(engine, THREADS[4]).reply)


def test_a_how_to_shows_its_steps_in_order(engine):
    card = next(block for block in ask(engine, "how do I reset the oil life").reply.blocks if block.type == "solution")
    assert (card.quote.steps, card.quote.sentences) == (True, STEPS)
    assert card.share is None


def test_a_how_to_counts_no_threads_above_its_passages(engine):
    blocks = ask(engine, "how do I reset the oil life").reply.blocks
    assert not any("thread" in block.text for block in blocks if block.type in ("heading", "text"))


@pytest.mark.parametrize("question", ["迈腾 异响", "Accord noise"])
def test_a_broad_heading_counts_the_questions_that_the_shares_are_of(demo_engine, demo_settings, question):
    answer = demo_engine.ask(question)
    screen = draw(demo_engine, View("answer", answer.query.language, question))
    heading, _, above_solutions = (block.text for block in screen.reply.blocks if block.type in ("heading", "text"))
    asked = int(re.search(r"\d+", heading)[0])
    assert [len(each.questions) / asked for each in answer.demands] == [
        pytest.approx(d.support) for d in answer.demands
    ]
    assert f" {answer.thread_count} " in above_solutions


def test_every_quote_of_an_answer_stands_with_its_threads_title_and_car(engine):
    text = render(engine, CLUNK)
    assert text.count(f"— {CLUNK} · Accord") == text.count("“") == 2
    assert load_wording(None).say("en", "loose") not in text


def test_with_no_answer_the_nearest_threads_leads_a_draft_and_a_person_are_offered(engine):
    screen = ask(engine, "Accord glovebox lid drops open over bumps")
    blocks = {block.type: block for block in screen.reply.blocks}
    assert list_notices(screen)[-1] == "loose"
    assert "solution" not in blocks
    assert blocks["quote"].source.title == CLUNK
    assert "glovebox lid" in blocks["draft"].text
    assert find_target(screen, "person").request == "person"
    lead = draw(engine, find_target(screen, "check", "sway bar link"))
    assert "may not be your cause" in write_reply(lead.reply)
    assert {source.thread.id for source in lead.reply.list_citations()} == {"t1", "t2"}


def test_the_command_that_opens_a_demand_keeps_the_questions_context(demo_engine, demo_settings):
    text = render(demo_engine, "2015 Accord noise")
    *_, demand, _, question = shlex.split(re.search("carlore ask .*", text)[0])
    assert demo_engine.ask(question, demand=demand).query.build.year == 2015


def test_the_first_screen_of_a_specific_question_has_three_solutions_and_seven_buttons_at_most(
    demo_engine, demo_settings
):
    engine, counts = demo_engine, []
    for language, car in (("zh", "迈腾"), ("en", "Accord")):
        demands = draw(engine, View("answer", language, f"{car} {'异响' if language == 'zh' else 'noise'}"))
        views = [demands.targets[button.id] for button in demands.reply.buttons if button.role == "demand"]
        threads = map(json.loads, find_bundled(f"data/demo/{language}.jsonl").read_text("utf-8").splitlines())
        views += [View("answer", language, thread["title"]) for thread in list(threads)[::4]]
        for reply in (draw(engine, view).reply for view in views):
            kinds = [block.type for block in reply.blocks]
            if "solution" in kinds and "demands" not in kinds:
                assert {"helpful", "unhelpful"} <= {button.role for button in reply.buttons}
                assert "checks" not in kinds or kinds.count("solution") < 3
                counts.append((kinds.count("solution"), len(reply.buttons)))
    assert tuple(map(max, zip(*counts, strict=True))) == (3, 7)


@pytest.mark.parametrize("question", [CLUNK, "Accord sunroof leaks", "Accord onboard fridge frosts up"])
def test_a_pinned_answer_is_the_staffs_and_no_vote_even_where_the_forum_has_nothing(engine, question):
    before = ask(engine, question)
    needs = list_pin_needs(engine.knowledge.parse(question), engine.knowledge.parser.reader.lexicon)
    add_pin(engine.store.database, Pin("p", question, None, needs, "en", "Bring it in.", "ann", datetime(2026, 5, 1)))
    try:
        after, printed = ask(engine, question), render(engine, question)
    finally:
        remove_pin(engine.store.database, "p")
    assert [block.text for block in after.reply.blocks if block.type == "pinned"] == ["Bring it in."]
    assert after.asked == before.asked
    assert "Verified answer from our staff · 2026-05-01\n   Bring it in." in printed
    assert "ann" not in printed.split()


@pytest.mark.parametrize("question", ["Civic vs Corolla", "博越怎么样", "which car should I buy for $10k?"])
def test_a_buyers_question_is_rendered_as_in_a_chat(demo_engine, demo_settings, question):
    query = demo_engine.knowledge.parse(question)
    view = View("buying", query.language, question, buyer=keep_frame(read_frame(demo_engine.knowledge, query)))
    quoted = draw(demo_engine, view).reply
    printed = render(demo_engine, question)
    assert quoted.list_citations()
    assert all(text in printed for _, block, text in lay_out(quoted) if block.type != "hint")


@pytest.mark.parametrize(
    ("text", "words"),
    [("cold", "cold start"), ("warm too", "warm engine"), ("热车也有", "热车"), ("stalls", None), ("Camry cold", None)],
)
def test_a_reply_to_the_bots_question_may_be_one_bare_word(engine, text, words):
    replies = [Step("cold_engine", "cold start"), Step("warm_engine", "warm engine")]
    reply = find_reply(make_context(engine), replies, engine.knowledge.parse(text))
    assert (reply and reply.words) == words


def test_a_forum_without_authors_or_dates_says_that_it_has_no_members_or_trends(engine):
    assert load_wording(None).say("en", "no_experts") in write_reply(draw(engine, View("experts", "en", CLUNK)).reply)
    assert load_wording(None).say("en", "trend_no_dates") in write_reply(draw(engine, View("rising", "en")).reply)
    assert {button.role for button in draw(engine, View("welcome", "en")).reply.buttons} == {"question"}


def test_with_nothing_else_to_check_there_is_still_a_way_on(engine):
    screen = draw(engine, View("answer", "en", CLUNK).descend("checks"))
    assert load_wording(None).say("en", "no_checks") in write_reply(screen.reply)
    assert draw(engine, find_target(screen, "person")).request == "person"
    assert not any("expired" in list_notices(draw(engine, view)) for view in screen.targets.values())


def test_members_named_for_no_topic_have_not_answered_such_threads(demo_engine, demo_settings):
    engine = demo_engine
    anything, brakes = (write_reply(draw(engine, View("experts", "en", text)).reply) for text in ("", "brakes"))
    assert ("answered in" in anything, "such thread" in anything, "such thread" in brakes) == (True, False, True)


def test_only_a_web_address_becomes_a_link(engine):
    assert [show_thread(engine, thread).reply.list_citations()[0].url for thread in THREADS[:2]] == [
        THREADS[0].url,
        None,
    ]


def test_a_long_thread_is_paged_whole_and_without_control_characters(engine):
    screens = [show_thread(engine, THREADS[2])]
    while any(button.role == "more" for button in screens[-1].reply.buttons):
        screens.append(draw(engine, find_target(screens[-1], "more")))
    texts = [write_reply(screen.reply) for screen in screens]
    assert max(map(len, texts)) < 2048
    assert "\x1b" not in texts[-1]
    posts = "".join(block.text for screen in screens for block in screen.reply.blocks if block.type == "post")
    assert posts.count("winter") == 200
    assert posts.endswith("before they fail.")


def test_after_a_rebuild_a_button_shows_the_same_thing_or_has_expired(tmp_path):
    engine = open_forum(tmp_path, THREADS)
    first = ask(engine, CLUNK)
    links, mounts = find_target(first, "solution", "link"), find_target(first, "solution", "mount")
    thread = find_target(draw(engine, mounts), "thread")

    forget_thread(engine.store, "t3")
    assert list_notices(draw(engine, mounts)) == list_notices(draw(engine, thread)) == ["expired"]

    open_forum(tmp_path, [clunk(10 + n, f"Replace the ball joint, it is worn on side {n}.") for n in range(4)])
    assert "ball joint" in ask(engine, CLUNK).reply.buttons[0].title
    assert "link" in draw(engine, links).reply.blocks[0].text
    assert list_notices(draw(engine, mounts)) == ["expired"]
    assert list_notices(draw(engine, replace(links, car="no-such-car"))) == ["expired"]


def test_an_answer_is_rendered_with_its_links_and_no_offer_to_chat(engine):
    text = render(engine, "clunks over bumps")
    assert "2 threads" in text
    assert THREADS[0].url in text
    assert "Tell me" not in text


def test_rendering_an_answer_loads_no_rasa():
    subprocess.run(
        [sys.executable, "-c", "import sys, actions.screens; sys.exit('rasa_sdk' in sys.modules)"], check=True
    )
