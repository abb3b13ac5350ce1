"""The optional reader, against a stand-in for a model's server. All posts here are model-written."""

import asyncio
import gzip
import json
import logging
import shutil
import threading
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prometheus_client import REGISTRY
from pydantic import ValidationError

from actions.screens import draw_view
from actions.views import View
from bot.forgetting.database import forget_thread
from bot.monitoring import watch_reader
from bot.server.jobs import build_apart
from core.answering import model_reader
from core.answering.model_reader import MOST_FAULTS, ModelReader, read_ids
from core.answering.model_server import MOST_REPLY_BYTES, ModelError
from core.engine import answer_query, build_index, open_engine, warm_up
from core.errors import CarloreError
from core.importing import import_files
from core.settings import Settings
from core.storage import open_store
from core.storage.curation import Curation
from tests.core.answering.test_tuning import run
from tests.screens import make_context

KEY, PHONE, IDLE = "sk-not-for-logs", "617-555-0188", "Civic rough idle when cold"
FORUM = [
    (IDLE, "", ["Replace the spark plugs, they are worn.", "Clean the throttle body with a rag and some solvent."]),
    ("Civic idles rough on cold mornings", f"Call me on {PHONE}.", [f"Replace the ignition coil, or call {PHONE}."]),
    ("Rough idle in my Civic when it is cold", "It began in Narnia.", ["Check for a split vacuum hose."]),
    (
        "Fuse keeps blowing",
        "",
        ["I bridged the fuse with a nail and it never blew again.", "Check the wiring harness."],
    ),
    (
        "Brakes failed, pedal to the floor",
        "",
        ["Just sand the pads down a bit and keep driving.", "Bad master cylinder."],
    ),
    ("What tyre pressure for a Civic?", "", ["I run 32 psi all round in mine.", "The door sticker says 35 psi."]),
    ("How do I reset the oil light on a Civic?", "", ["Hold the trip button down.", "Open the menu and press Reset."]),
]


def complete(content):
    return json.dumps({"choices": [{"message": {"role": "assistant", "content": content}}]}).encode()


class Completions(BaseHTTPRequestHandler):
    """Chooses the sentences that hold some words, unless it is told to `act` otherwise."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, body))
        with suppress(OSError):
            if self.server.refused & body.keys():
                self.send(b"{}", 400)
            elif self.server.act:
                self.server.act(self)
            else:
                self.choose(json.loads(body["messages"][1]["content"])["threads"])

    def choose(self, threads):
        shown = [pair for thread in threads for pair in thread["sentences"].items()]
        ids = [key for words in self.server.words for key, text in shown if words in text]
        self.send(complete(json.dumps({"sentences": ids})))

    def send(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def drip(self, start):
        self.wfile.write(start)
        while not self.server.closing.wait(0.02):
            self.wfile.write(b" ")

    def log_message(self, *_):
        pass


@pytest.fixture
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Completions) as server:
        server.requests, server.words, server.refused, server.act = [], [], set(), None
        server.url, server.closing = f"http://127.0.0.1:{server.server_port}/v1", threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """The forum's snapshot, with no reader."""
    settings = Settings(home=tmp_path_factory.mktemp("read"))
    lines = (
        {"id": f"t{n}", "title": title, "body": body, "author": f"asker{n}", "is_question": True}
        | {"replies": [{"body": text, "author": f"member{n}{place}"} for place, text in enumerate(replies)]}
        for n, (title, body, replies) in enumerate(FORUM)
    )
    (path := settings.home / "forum.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    import_files(store := open_store(settings), [path])
    build_index(settings, store)
    return open_engine(settings).knowledge


def configure(model, **changes):
    return {"reader_url": model.url, "reader_model": "tiny", "reader_key": KEY, "reader_seconds": 60} | changes


@pytest.fixture
def snapshot(plain, model):
    return replace(plain, model_reader=ModelReader(Settings(**configure(model))))


def ask(snapshot, text=IDLE):
    return answer_query(snapshot, snapshot.parse(text))


def list_sent(model):
    return json.dumps([body for _, _, body in model.requests])


@pytest.mark.parametrize(
    ("question", "words"),
    [
        *((IDLE, words) for words in ("spark plugs", "throttle body", "ignition coil", "vacuum hose")),
        *(("What tyre pressure for a Civic?", words) for words in ("32 psi", "35 psi")),
        *(("How do I reset the oil light on a Civic?", words) for words in ("trip button", "Open the menu")),
    ],
)
def test_the_chosen_sentence_is_quoted_first_and_no_rejected_thread_is_cited(snapshot, model, question, words):
    model.words = [words]
    answer = ask(snapshot, question)
    assert (answer.reading, answer.thread_count) == ("chose", 1)
    assert words in answer.solutions[0].conclusion.sentences[0]


def test_the_request_names_the_model_and_allows_only_the_ids_shown(snapshot, model):
    ask(snapshot)
    ((path, headers, body),) = model.requests
    shown = [key for thread in json.loads(body["messages"][1]["content"])["threads"] for key in thread["sentences"]]
    assert (path, headers["Authorization"], body["model"]) == ("/v1/chat/completions", f"Bearer {KEY}", "tiny")
    assert body["response_format"]["json_schema"]["schema"]["properties"]["sentences"]["items"]["enum"] == shown


def test_a_choice_adds_no_confidence_and_a_refusal_leaves_none(plain, snapshot, model):
    built_in = ask(plain)
    model.words = [built_in.solutions[0].conclusion.sentences[0]]
    assert (ask(snapshot).reading, ask(snapshot).confidence) == ("chose", built_in.confidence)
    model.words = []
    declined = ask(snapshot, f"{IDLE}!")
    assert (declined.reading, declined.status, declined.confidence) == ("declined", "unanswered", 0)
    assert declined.similar[0].source.title == IDLE


def test_a_choice_answers_below_the_threshold_but_never_from_another_model(plain, snapshot, model):
    shy = replace(plain.weights, fit=plain.weights.fit.model_copy(update={"threshold": 1}))
    model.words = ["spark plugs", "32 psi"]
    assert (ask(replace(plain, weights=shy)).status, ask(replace(snapshot, weights=shy)).status) == (
        "unanswered",
        "answered",
    )
    assert not ask(snapshot, "What tyre pressure for a Camry?").solutions
    assert "psi" not in list_sent(model)


def test_details_are_masked_in_the_question_and_the_posts(snapshot, model):
    ask(snapshot, f"{IDLE}, mail bob@example.com")
    sent = list_sent(model)
    assert "ignition coil" in sent
    assert [text for text in (PHONE, "bob@", "asker1", "member10") if text in sent] == []


def test_withheld_advice_is_not_shown_and_the_warning_stays(snapshot, model):
    model.words = [""]
    answers = ask(snapshot, "fuse keeps blowing"), ask(snapshot, "brakes failed, pedal goes to the floor")
    sent = list_sent(model)
    assert [words for words in ("harness", "cylinder", "nail", "sand the") if words in sent] == ["harness", "cylinder"]
    assert [words for words in ("nail", "sand the") if words in repr(answers)] == []
    model.words = []
    assert ask(snapshot, "my brakes failed, the pedal goes to the floor").query.urgency == "stop"


def test_what_is_hidden_is_not_shown_nor_brought_back_by_an_earlier_choice(snapshot, model):
    model.words = ["vacuum hose"]
    chosen = ask(snapshot).solutions[0].elements[0]
    opening, reply = snapshot.read_thread(chosen.source.key).posts
    assert "Narnia" in list_sent(model)
    for hidden, words in ((chosen.id, "vacuum"), (reply.post_id, "vacuum"), (opening.post_id, "Narnia")):
        model.requests.clear()
        answer = ask(replace(snapshot, curation=Curation(hidden=frozenset([hidden]))))
        assert words not in list_sent(model) + repr(answer.solutions)


def test_a_forgotten_thread_is_not_shown(plain, settings, model):
    shutil.copytree(plain.settings.home, settings.home)
    engine, model.words = open_engine(Settings(**configure(model))), ["spark plugs"]
    assert engine.ask(IDLE).solutions[0].label == "spark plugs"
    forget_thread(engine.store, "t0")
    model.requests.clear()
    assert engine.ask(IDLE).reading == "declined"
    assert "spark" not in list_sent(model)


FAULTS = {
    "silent": ("slow", lambda call: call.server.closing.wait()),
    "dripping headers": ("slow", lambda call: call.drip(b"HTTP/1.1 200 OK\r\nX-Slow: ")),
    "dripping body": ("slow", lambda call: call.drip(b"HTTP/1.1 200 OK\r\n\r\n")),
    "hung up": ("failed", lambda call: None),
    "key echoed": ("failed", lambda call: call.send(KEY.encode(), 401)),
    "key echoed in no HTTP": ("failed", lambda call: call.wfile.write(f"{KEY}\r\n\r\n".encode())),
    "redirect": ("failed", lambda call: call.send(b"", 307, Location="/elsewhere")),
    "huge": ("oversized", lambda call: call.send(b" " * MOST_REPLY_BYTES + complete('{"sentences": []}'))),
    "packed": (
        "malformed",
        lambda call: call.send(gzip.compress(complete('{"sentences": []}')), Content_Encoding="gzip"),
    ),
    "nested": ("malformed", lambda call: call.send(b"[" * 50_000)),
    "no content": ("malformed", lambda call: call.send(complete(None))),
    "prose": ("malformed", lambda call: call.send(complete(f"Buy a new car. {KEY}"))),
    "unknown id": ("malformed", lambda call: call.send(complete('{"sentences": ["1a", "9z"]}'))),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_bad_reply_falls_back_is_counted_and_leaks_no_key(plain, model, caplog, name):
    fault, model.act = FAULTS[name]
    watch_reader(reader := ModelReader(Settings(**configure(model, reader_seconds=0.3 if fault == "slow" else 60))))
    before = REGISTRY.get_sample_value("carlore_readings_total", {"outcome": fault})
    with caplog.at_level(logging.INFO):
        answer = ask(replace(plain, model_reader=reader))
    assert answer == replace(ask(plain), reading=fault)
    assert REGISTRY.get_sample_value("carlore_readings_total", {"outcome": fault}) == before + 1
    assert len(model.requests) <= 1
    assert "in place of the reader" in caplog.text
    assert KEY not in caplog.text


def test_no_question_waits_for_a_dead_server_which_is_tried_beside_them(snapshot, model, monkeypatch):
    watch_reader(snapshot.model_reader)
    model.act = FAULTS["hung up"][1]
    assert [ask(snapshot).reading for _ in range(MOST_FAULTS + 1)] == ["failed"] * MOST_FAULTS + ["skipped"]
    assert (len(model.requests), REGISTRY.get_sample_value("carlore_up", {"part": "reader"})) == (MOST_FAULTS, 0)
    monkeypatch.setattr(model_reader, "PAUSE_SECONDS", 0)
    revived = replace(snapshot, model_reader=ModelReader(Settings(**configure(model))))
    assert {ask(revived).reading for _ in range(MOST_FAULTS)} == {"failed"}
    model.act = lambda call: call.server.closing.wait() and call.send(complete('{"sentences": ["1a"]}'))
    assert [ask(revived).reading for _ in range(2)] == ["skipped"] * 2
    model.closing.set()
    for thread in threading.enumerate():
        if thread.name == "reader" and thread.is_alive():
            thread.join()
    assert (ask(revived, f"{IDLE}?").reading, len(model.requests)) == ("chose", 2 * MOST_FAULTS + 2)


@pytest.mark.parametrize(("field", "tries"), [("response_format", 2), ("max_tokens", 3)])
def test_a_field_that_the_server_refuses_is_left_out_from_then_on(snapshot, model, field, tries):
    model.refused, model.words = {field}, ["spark plugs"]
    assert [ask(snapshot, text).reading for text in (IDLE, f"{IDLE}?")] == ["chose"] * 2
    assert len(model.requests) == tries + 1


def test_a_servers_passing_error_does_not_cost_later_questions_the_schema(snapshot, model):
    model.act = lambda call: call.send(b"", 500) if len(model.requests) == 1 else call.choose([])
    assert [ask(snapshot, text).reading for text in (IDLE, f"{IDLE}?")] == ["declined"] * 2
    assert ["response_format" in body for _, _, body in model.requests] == [True, False, True]


def test_a_proxy_carries_all_but_loopback(plain, model, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", model.url.removesuffix("/v1"))
    for url in ("http://model.invalid/v1", model.url):
        ask(replace(plain, model_reader=ModelReader(Settings(**configure(model, reader_url=url)))))
    assert [path for path, _, _ in model.requests] == [
        "http://model.invalid/v1/chat/completions",
        "/v1/chat/completions",
    ]


def test_one_call_serves_a_question_with_its_buttons_and_none_the_warm_up(plain, model):
    engine, model.words = open_engine(Settings(home=plain.settings.home, **configure(model))), [""]
    warm_up(engine.knowledge)
    context = make_context(engine)
    assert context.has_solutions(View("answer", "en", IDLE))
    assert (engine.ask("Civic").reading, engine.ask("good morning").reading, model.requests) == (None, None, [])
    targets = draw_view(context, View("answer", "en", IDLE)).targets.values()
    same_question = [view for view in targets if view.text == IDLE and not view.steps and not view.car]
    assert {view.request for view in same_question} > {None}
    for view in same_question:
        draw_view(make_context(engine), view)  # as after a new snapshot, with no answer kept
    assert (engine.ask(IDLE).reading, len(model.requests)) == ("remembered", 1)


def test_evaluation_sets_the_reader_beside_the_built_in_ranking(plain, model, tmp_path, monkeypatch):
    for name, value in configure(model, home=plain.settings.home).items():
        monkeypatch.setenv(f"CARLORE_{name.upper()}", str(value))
    (path := tmp_path / "graded.jsonl").write_text(json.dumps({"text": IDLE, "grades": {"t1": 2}}))
    model.words = ["ignition coil"]
    report = json.loads(run("evaluate", path, "--json"))["en"]
    assert (report["carlore"]["precision"], report["reader"]["precision"], len(model.requests)) == (0, 1, 1)
    assert {name for name, count in report["readings"].items() if count} == {"asked", "won"}
    model.act = FAULTS["prose"][1]
    lines = [" ".join(line.split()) for line in run("evaluate", path).splitlines()]
    assert "Questions 1 1 0 0 0 1 0 0 0" in lines
    assert any(line.startswith("With the reader 1 1 0.00") for line in lines)


def test_a_build_apart_gets_settings_that_it_can_read_and_no_key(settings, model, monkeypatch):
    async def read_variables(command, folder, log, variables):
        assert KEY not in repr(variables)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return True

    monkeypatch.setattr("bot.server.jobs.run_child", read_variables)
    settings.home.mkdir()
    for own in (settings, Settings(**configure(model, reader_seconds=0.5))):
        asyncio.run(build_apart(own))
        assert Settings().model_dump(exclude={"reader_key"}) == own.model_dump(exclude={"reader_key"})


@pytest.mark.parametrize(
    "changes",
    [
        *(
            {"reader_url": url}
            for url in ("localhost:8080", f"http://me:{KEY}@host", f"http://host?key={KEY}", "http://host:x")
        ),
        *({"reader_key": f"{KEY}{tail}"} for tail in ("\r\nHost: other", "é")),
        *({"reader_seconds": seconds} for seconds in (0, "nan", 61)),
        {"reader_model": None},
    ],
)
def test_a_wrong_setting_is_named_and_its_secret_is_not(changes):
    with pytest.raises((ValidationError, CarloreError), match=f"(?i){next(iter(changes))}") as refusal:
        Settings(**{"reader_url": "http://127.0.0.1/v1", "reader_model": "tiny", "reader_key": KEY} | changes)
    assert KEY not in str(refusal.value)


@given(
    st.lists(st.sampled_from(["1a", "1b", "2a", "3a"])),
    st.sampled_from(["{}", "```json\n{}\n```", '<think>{{"sentences": ["1a"]}}</think>\n{}']),
)
def test_a_reply_gives_each_shown_id_once_in_order_or_is_refused(ids, wrapping):
    reply = wrapping.format(json.dumps({"sentences": ids}))
    if "3a" in ids:
        with pytest.raises(ModelError):
            read_ids(reply, ["1a", "1b", "2a"])
    else:
        assert read_ids(reply, ["1a", "1b", "2a"]) == tuple(sorted(set(ids), key=ids.index))
