"""The webhook and the bot's replies, from the stand-in forum to the console and back."""

import copy
import hmac
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from playwright.sync_api import expect
from pydantic import ValidationError

from actions.replies import clean_text
from bot.channels.discourse import Replier, webhook, writing
from bot.conversations.forum_replies import forum_replies
from bot.forgetting.database import forget_thread
from bot.server.app import make_app
from bot.settings import ServeSettings
from core.engine import Engine, build_index
from core.errors import CarloreError
from core.importing import ImportOptions, sync_forum
from core.settings import Settings
from core.storage import open_store
from core.threads import BOT_MARK
from tests.bot.console.conftest import browser, serve_console  # noqa: F401
from tests.discourse import CARS, KEY, MUTED, STAFF, give_key, run_forum

SHAKE, MISFIRE = "Honda Accord steering wheel shakes when braking", "VW Golf engine misfire at idle"
SECRET, NEW = "a long webhook secret", 50


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch, run_forum(monkeypatch) as forum:
        give_key(monkeypatch, forum.url)
        for n in (1, 2, 3):
            forum.add(n, f"{SHAKE} at {n + 4}0 mph?", "Any ideas?", "Replace the front brake rotors, says @admin.")
            forum.add(10 + n, f"{MISFIRE}?", f"For {n} days.", "Replace the ignition coil.", category_id=STAFF)
            forum.add(20 + n, f"迈腾过减速带异响{n}天了怎么办？", "求助", "换平衡杆连杆就好了。")
        settings = Settings(home=tmp_path_factory.mktemp("discourse") / "home")
        store = open_store(settings)
        sync_forum(store, forum.url, "club", ImportOptions(home=settings.home, boards=("staff-room",)))
        build_index(settings, store)
        yield SimpleNamespace(forum=forum, engine=Engine(settings, store), topics=copy.deepcopy(forum.topics))


@pytest.fixture
def forum(imported):
    forum = imported.forum
    forum.topics, forum.received, forum.faults, forum.on_post = copy.deepcopy(imported.topics), [], {}, "answer"
    forum.add(NEW, f"{SHAKE}?", "What should I check?", days_old=0)
    return forum


@pytest.fixture
def engine(imported, forum):
    with imported.engine.store.database.begin() as connection:
        connection.execute(forum_replies.delete())
    sync_forum(imported.engine.store, forum.url)
    return imported.engine


@pytest.fixture
def replier(engine, forum):
    return Replier(engine, forum.url, ["cars"])


def list_states(replier):
    states = ["passed", "draft", "discarded", "lapsed", "unsure", "queued", "posted"]
    return {int(entry.topic_id): entry.state for entry in replier.ledger.list_entries(states)}


def prepare(replier):
    """Give what approves the new topic's draft as it reads now."""
    replier.look()
    digest = replier.make_writer().write(str(NEW)).digest
    return lambda *_: replier.approve(str(NEW), digest, "amy")


def test_an_agent_approves_a_draft_which_never_becomes_evidence(forum, engine, replier, serve_console, browser):  # noqa: F811
    console = serve_console(engine)
    agent = console.sign_in()
    assert (agent.get("/console/replies").status_code, "/replies" in agent.get("/console/gaps").text) == (404, False)
    forum.add(51, "迈腾过减速带异响怎么办？", "&lt;b&gt;求助", days_old=0.1)
    console.app.state.console.state.site.replier = replier
    replier.look()
    page = console.visit(browser, "/console/replies")
    assert forum.received == []
    chinese = page.locator("article", has_text="<b>求助")
    expect(chinese).to_contain_text("自动回复")
    chinese.get_by_role("button", name="Discard").click()
    expect(page.locator("article")).to_have_count(1)
    page.get_by_role("button", name="Post on the forum").click()
    expect(page.get_by_text("No draft is waiting")).to_be_visible()
    page.get_by_role("link", name="Done").click()
    expect(page.locator("tbody .tag")).to_have_text(["Posted", "Discarded"])

    (sent,) = forum.received
    assert (sent.keys(), sent["topic_id"]) == ({"topic_id", "raw"}, NEW)
    cooked = forum.topics[NEW]["posts"][1]["cooked"]
    assert (BOT_MARK in cooked, "rotors" in cooked, "@admin" in cooked) == (True, True, False)
    assert re.search(rf'href="{forum.url}/t/s/[123]"', cooked)
    sync_forum(engine.store, forum.url)
    assert engine.knowledge.read_thread(("club", str(NEW))).replies == ()


def test_only_a_new_unanswered_question_with_a_sure_and_open_answer_gets_a_draft(forum, engine, replier):
    forum.add(51, f"{SHAKE}?", days_old=3)
    forum.add(52, f"{SHAKE}?", "Help", "Rotors", days_old=0)
    forum.add(53, f"{SHAKE}?", days_old=0, category_id=MUTED)
    forum.add(54, f"{SHAKE}?", days_old=0, closed=True)
    forum.add(55, "Where can I buy a roof rack?", days_old=0)
    forum.add(56, f"{MISFIRE}?", days_old=0)
    forum.add(57, f"{SHAKE}?", "It shakes. " * 500, days_old=0)
    replier.look()
    assert list_states(replier) == {NEW: "draft"} | dict.fromkeys([54, 55, 56, 57], "passed")
    assert engine.ask(f"{MISFIRE}?").confidence >= writing.LEAST_CONFIDENCE


def test_an_answer_below_the_least_confidence_gets_no_draft(replier, monkeypatch):
    prepare(replier)
    answer = writing.answer_query
    monkeypatch.setattr(writing, "answer_query", lambda *a, **k: replace(answer(*a, **k), confidence=0.79))
    assert replier.make_writer().write(str(NEW)) is None


def test_a_warning_comes_first_and_waits_for_an_agent_even_without_review(forum, engine, monkeypatch):
    monkeypatch.setattr(writing, "LEAST_CONFIDENCE", 0.5)
    forum.add(51, f"{SHAKE}?", "My brakes failed on the highway.", days_old=0)
    forum.topics[NEW]["title"] = "迈腾过减速带异响怎么办？"
    forum.topics[NEW]["posts"][0]["cooked"] = "<p>求助</p>"
    replier = Replier(engine, forum.url, [str(CARS)], review=False)
    replier.look()
    assert list_states(replier) == {NEW: "posted", 51: "draft"}
    stop = replier.make_writer().wording.say("en", "stop")
    assert replier.make_writer().write("51").markdown.startswith(f"**{writing.escape_markdown(stop)}**")


def test_of_several_replicas_one_posts(forum, engine):
    approvals = [prepare(Replier(engine, forum.url, ["cars"])) for _ in range(3)]
    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(lambda approve: approve(), approvals))
    assert (sorted(outcomes), len(forum.received)) == (["posted", "taken", "taken"], 1)


@pytest.mark.parametrize(
    ("on_post", "outcome", "later"),
    [("hang up", "unsure", "posted"), ("fail", "unsure", "posted"), ("queue", "queued", "queued")],
)
def test_a_reply_that_may_have_arrived_is_not_sent_again(forum, engine, replier, on_post, outcome, later):
    approve, forum.on_post = prepare(replier), on_post
    assert (approve(), approve()) == (outcome, "taken")
    Replier(engine, forum.url, ["cars"], review=False).look()
    assert (list_states(replier), len(forum.received)) == ({NEW: later}, 1)


def test_a_refused_reply_stays_a_draft(forum, replier):
    approve, forum.on_post = prepare(replier), "refuse"
    with pytest.raises(CarloreError, match="Too many links") as raised:
        approve()
    forum.on_post = "answer"
    assert (KEY in str(raised.value), approve(), len(forum.received)) == (False, "posted", 1)


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        (lambda forum: forum.reply(NEW, "Rotors"), "lapsed"),
        (lambda forum: forum.topics[NEW].update(archetype="private_message"), "lapsed"),
        (lambda forum: forum.topics[NEW]["posts"][0].update(cooked="What should I check first?"), "changed"),
        (lambda forum: [forum.topics[n].update(category_id=STAFF) for n in (1, 2, 3)], "lapsed"),
    ],
)
def test_nothing_is_posted_that_has_changed_since_the_agent_read_it(forum, replier, change, outcome):
    approve = prepare(replier)
    change(forum)
    assert (approve(), forum.received) == (outcome, [])


def test_a_forgotten_topic_leaves_no_draft(forum, engine, replier, serve_console):  # noqa: F811
    forum.add(70, f"{SHAKE}?", "Zebedee here.", days_old=0)
    console = serve_console(engine)
    console.app.state.console.state.site.replier, agent = replier, console.sign_in()
    replier.look()
    assert "Zebedee" in agent.get("/console/replies").text
    forget_thread(engine.store, "70")
    assert "Zebedee" not in agent.get("/console/replies").text
    assert list_states(replier) == {NEW: "draft", 70: "lapsed"}


@given(
    st.lists(st.sampled_from([*"\\`*_[]()<>&#@~|!:;./ \n-1", "@all", "http://", "a.com", "amp;", "修"])).map("".join)
)
def test_a_posts_text_stays_text(text):
    line = writing.Line("link", f"x{text}", "https://forum.example.com/t/a)b/1")
    draft = writing.Draft("", "", None, "en", 1, None, (line,), ())
    opening, *inner, _ = MarkdownIt().enable("strikethrough").parse(draft.markdown)[1].children
    assert (opening.attrs["href"], [token.type for token in inner]) == (line.url.replace(")", "%29"), ["text"])
    assert inner[0].content.replace("\u2060", "") == " ".join(clean_text(line.text).split())
    assert not re.search(r"[@#:]\w|://|\.[a-z]", inner[0].content)


def test_a_signed_event_brings_its_topic_in_and_no_other_does(forum, engine, portal):
    app = make_app(engine.settings, ServeSettings(discourse_url=forum.url, discourse_webhook_secret=SECRET))

    def send(event, secret=SECRET):
        body = event if isinstance(event, bytes) else json.dumps(event).encode()
        headers = {"X-Discourse-Event-Signature": f"sha256={hmac.new(secret.encode(), body, 'sha256').hexdigest()}"}
        return TestClient(app).post(webhook.PATH, content=body, headers=headers).status_code

    forum.topics[1]["posts"][1]["hidden"] = True
    del forum.topics[2]
    forum.add(60, "Your ban", archetype="private_message", category_id=None)
    forum.fetched()
    assert [send({"topic": {"id": 21}}, "wrong"), send(b"{"), send(b" " * 3_000_000)] == [403, 400, 413]
    events = [{"reviewable": {"topic_id": 1}}, {"topic": {"id": 2}}, {"like": {"post": {"topic_id": 3}}}]
    events += [{"post": {"topic_id": key}} for key in (NEW, NEW, 60, "../admin")] + [{"ping": "OK"}, []]
    assert set(map(send, events)) == {200}
    portal.call(app.state.changes.fetch, engine)
    assert forum.fetched() == [1, 2, 3, NEW, 60]
    threads = {int(thread.id): thread for thread in engine.store.iter_threads()}
    assert (threads[1].replies, threads.keys() & {2, NEW, 60}) == ((), {NEW})


def test_the_webhook_is_off_by_default_and_needs_the_forums_address(settings):
    assert TestClient(make_app(settings, ServeSettings())).post(webhook.PATH).status_code == 404
    with pytest.raises(ValidationError, match="forum's address"):
        ServeSettings(discourse_webhook_secret=SECRET, discourse_url="")
