"""Details are planted in a forum, and looked for in all that is shown of it. All posts here are model-written."""

import json
import re
from datetime import datetime
from html import unescape
from urllib.parse import unquote

import pytest
from selectolax.lexbor import LexborHTMLParser

from actions.screens import draw_view
from actions.screens.buying import keep_frame
from actions.views import View
from bot.channels.answer_json import describe_answer
from core.engine import build_index, open_engine
from core.insights.buyers import read_frame
from core.settings import Settings
from core.storage import open_store
from core.storage.curation import hide_quote, restore_quote
from core.threads import Reply, Thread, ThreadKey
from tests.screens import make_context

# Pieces of the details below: none may be shown, nor a part of a detail that a cut would leave.
SECRETS = re.compile(r"0188|617\W?555|quill|wombat|xkr|13922|8273615|4821", re.IGNORECASE)
SHAKE, HOW, OIL = "Accord shakes when braking", "How do I reset the oil life on an Accord?", "Accord tire pressure?"
QUESTIONS = (SHAKE, HOW, OIL, "how much are brake rotors?", "Accord", "Accord hums when braking", "迈腾怠速抖动")
FIXED = "I replaced the rotors for $210 and that fixed it, Pete is on 6175550188 most days."


def thread(number, title, *replies, **fields):
    posts = tuple(Reply(body, author=f"quill{n}@example.org", accepted=not n) for n, body in enumerate(replies))
    usual = {"car": "Accord", "author": f"asker{number}", "is_question": True, "created_at": datetime(2024, 5, number)}
    return Thread(f"t{number}", title, replies=posts, **usual | fields)


THREADS = [
    thread(1, f"{SHAKE}, call 617-555-0188", FIXED, url="https://forum.example/t/accord-shakes-call-617-555-0188/41"),
    thread(2, SHAKE, "Replace the rotors, mail ann.quill at gmail.com for photos.", body="It is my van LB19 XKR."),
    # The cue ends one sentence, and the id is the next.
    thread(3, SHAKE, "Probably the caliper. My Telegram:\nwombat_77 replace the caliper first.", car="Wuling KLM-4821"),
    # A page of the chat ends inside the number.
    thread(4, SHAKE, "Check the tie rod. " + "Really. " * 184 + "Ring 617 555 0188 today."),
    thread(5, HOW, "Hold the trip button for ten seconds as t.me/wombat_fixes shows. Then press it once more."),
    thread(6, OIL, "Run 33 psi all round, or text 617.555.0188 and ask."),
    thread(
        7,
        "迈腾怠速抖动13922223333",
        "我换了点火线圈就好了，花了300元，加我 wombat_88",
        "应该是火花塞老化，车友群48273615",
        car="迈腾",
        url="https://bbs.example/t/%E6%8A%96%E5%8A%A8%31%33922223333/7",
    ),
    thread(8, "My Accord is very reliable and comfortable, says quill@example.org", is_question=False),
    thread(9, "Accord after a year", body="The Accord is very reliable, ask me on 6175550188.", is_question=False),
    thread(10, "Accord at ten years", body="My Accord has been really reliable, reg LB19 XKR.", is_question=False),
    thread(11, "Accord review", body="A very reliable Accord, and I am at wombat@example.org.", is_question=False),
]


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("planted"))
    store = open_store(settings)
    store.save_threads(THREADS)
    build_index(settings, store)
    return open_engine(settings)


def test_a_masked_post_votes_and_is_quoted_letter_for_letter(forum):
    first = forum.ask(SHAKE).solutions[0]
    assert (first.label, first.thread_count, first.confirmed) == ("brake rotors", 2, 1)
    assert first.conclusion.sentences[0] == FIXED.replace("6175550188", "***")
    assert first.elements[0].source.url == "https://forum.example/t/accord-shakes-call-x/41"
    assert [price.sentence for price in forum.knowledge.find_prices(first)] == [first.conclusion.sentences[0]]


def test_no_answer_and_no_word_of_the_index_holds_a_detail(forum):
    answers = json.dumps([describe_answer(forum.ask(question), False) for question in QUESTIONS], ensure_ascii=False)
    index = forum.knowledge.index
    words = [*index.questions.columns, *index.answers.columns, *index.vocabulary.words, *index.list_values("car")]
    assert answers.count("***") > len(QUESTIONS)
    assert SECRETS.findall(unquote(answers) + " ".join(words)) == []


def test_no_chat_screen_holds_a_detail(forum):
    context, buyer = make_context(forum), "Is the Accord reliable?"
    views = [View("answer", "en", question) for question in QUESTIONS]
    views += [View("thread", "en", SHAKE, thread=each.key) for each in THREADS]
    views += [View("buying", "en", buyer, buyer=keep_frame(read_frame(forum.knowledge, forum.knowledge.parse(buyer))))]
    shown = {}
    for view in views:
        place = view.screen, view.text, view.solution, view.thread, view.page
        if place not in shown:
            screen = draw_view(context, view)
            shown[place] = screen.reply.model_dump_json()
            views += [target for target in screen.targets.values() if isinstance(target, View) and len(views) < 90]
    assert {"answer", "solution", "prices", "thread", "buying"} <= {place[0] for place in shown}
    assert any("reliable" in text and "***" in text for place, text in shown.items() if place[0] == "buying")
    assert SECRETS.findall(unquote(" ".join(shown.values()))) == []


def test_no_console_page_holds_a_detail_and_quotes_are_still_marked(forum, serve_console):
    agent, key = serve_console(forum).sign_in(), ThreadKey("default", "t2")
    hidden = THREADS[1].identify_post(THREADS[1].replies[0])
    asked = [f"/{page}?q={question}" for page in ("lookup", "lookup.csv") for question in QUESTIONS]
    others = ["/cars?car=Accord", "/cars/map?car=Accord", "/buyers?q=Is the Accord reliable?", "/buyers/intent"]
    paths = [*asked, *others, f"/members?q={SHAKE}", *(f"/thread?thread={each.id}" for each in THREADS)]
    pages = [agent.get(f"/console{path}").raise_for_status().text for path in paths]
    hide_quote(forum.store.database, hidden, key, "amy")
    pages.append(agent.get("/console/curation?tab=hidden").text)
    restore_quote(forum.store.database, hidden)
    assert "mail *** for photos" in pages[-1]
    assert SECRETS.findall(re.sub(r"[0-9a-f]{16,}", "", unquote(unescape(" ".join(pages))))) == []

    quote = forum.ask(SHAKE).solutions[0].elements[0]
    page = LexborHTMLParser(agent.get("/console/thread", params={"thread": "t1", "quote": quote.id}).text)
    assert [mark.text() for mark in page.css("mark")] == list(quote.key_sentences)
