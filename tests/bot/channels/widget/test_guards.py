"""The gateway before Rasa is up: settings, origins, rates and pages."""

import asyncio
import gzip
import re
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient
from pydantic import ValidationError

from actions.outbox import Outbox
from actions.wording import load_wording
from bot.conversations import Bot, ConversationService
from bot.conversations.handover import Handover
from bot.conversations.queue import TurnQueue
from bot.conversations.store import ConversationStore
from bot.rasa.process import Listener, RasaServer
from bot.server import guards
from bot.server.app import attach_bot, make_app
from bot.settings import ServeSettings
from core.errors import CarloreError
from core.settings import Settings
from core.storage import open_store
from tests.screens import make_context

FORUM = "https://forum.example.com"


@pytest.fixture
def connect(tmp_path):
    def connect(peer="127.0.0.1", **options):
        return TestClient(make_app(Settings(home=tmp_path), ServeSettings(**options)), client=(peer, 1))

    return connect


def test_nothing_is_served_before_the_bot_but_the_pages(connect):
    client = connect()
    assert [client.get(path).status_code for path in ("/", "/widget.js", "/docs")] == [200] * 3
    for response in (client.get("/healthz"), client.post("/api/sessions"), client.get("/api/welcome")):
        assert (response.status_code, response.json()["error"]) == (503, "unavailable")


def test_the_demo_is_marked_as_model_written(connect, settings, demo_engine):
    client = connect()
    with closing(Listener()) as listener:
        store, rasa = ConversationStore(open_store(settings).database), RasaServer(listener, settings)
        handover = Handover(store.database, load_wording(None, "handover"))
        service = ConversationService(
            store, rasa, Outbox(), load_wording(None), handover, TurnQueue(None), lambda: make_context(demo_engine)
        )
        attach_bot(client.app, Bot(service, rasa, demo_engine, settings))
        welcome = client.get("/api/welcome").json()
    assert "model-written" in welcome["demo_notice"]
    assert welcome["questions"] == list(demo_engine.knowledge.suggest_questions("en")) != []


@pytest.mark.parametrize(
    ("allowed", "origin", "admitted"),
    [
        ((), "http://localhost:3000", True),
        ((), "http://127.0.0.1:8080", True),
        ((), "http://localhost.example.com", False),
        ((), FORUM, False),
        ((), "null", False),
        ((FORUM,), FORUM, True),
        ((FORUM,), "http://forum.example.com", False),
        ((FORUM,), "http://localhost:3000", False),
        (("*",), FORUM, True),
    ],
)
def test_only_allowed_sites_may_call(connect, allowed, origin, admitted):
    client = connect(allowed_origins=allowed)
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,idempotency-key",
    }
    preflight = client.options("/api/messages", headers={"Origin": origin, **asking})
    call = client.post("/api/sessions", headers={"Origin": origin})
    assert (preflight.status_code, call.status_code) == ((200, 503) if admitted else (403, 403))
    assert ("Access-Control-Allow-Origin" in call.headers) == admitted


@pytest.mark.parametrize("own", [{"Host": "bot.example.com"}, {"Sec-Fetch-Site": "same-origin"}])
def test_the_gateways_own_page_may_always_call(connect, own):
    headers = {"Origin": "https://bot.example.com", **own}
    assert connect(allowed_origins=[FORUM]).post("/api/sessions", headers=headers).status_code == 503


@pytest.mark.parametrize(
    "typed",
    [
        "https://forum.example.com,http://b.example.com:8080",
        " HTTPS://Forum.Example.com:443/  http://b.example.com:8080/latest?x=1 ",
        '["https://forum.example.com", "http://b.example.com:8080"]',
    ],
)
def test_origins_are_read_however_they_are_typed(monkeypatch, typed):
    monkeypatch.setenv("CARLORE_ALLOWED_ORIGINS", typed)
    assert ServeSettings().allowed_origins == (FORUM, "http://b.example.com:8080")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("allowed_origins", "forum.example.com"),
        ("allowed_origins", "https://*.example.com"),
        ("trusted_proxies", "*"),
        ("keep_days", "0"),
        ("keep_days", "1e12"),
        ("refresh_minutes", "nan"),
        ("messages_per_minute", "0"),
    ],
)
def test_a_setting_that_cannot_work_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"CARLORE_{name.upper()}", value)
    with pytest.raises(ValidationError, match=name):
        ServeSettings()


def test_every_error_is_json_that_the_site_may_read(connect):
    client = connect(allowed_origins=[FORUM], requests_per_minute=4)
    client.headers["Origin"] = FORUM
    client.app.add_api_route("/api/broken", lambda: 1 / 0)
    responses = [
        client.get("/api/nothing"),
        client.put("/api/sessions"),
        client.post("/api/messages", content=b"x" * (guards.MAX_BODY_BYTES + 1)),
        client.get("/api/broken"),
        client.get("/api/welcome"),
    ]
    assert [response.status_code for response in responses] == [404, 405, 413, 500, 429]
    for response in responses:
        assert response.json().keys() == {"error", "detail"}
        assert response.headers["Access-Control-Allow-Origin"] == FORUM


def test_a_body_that_never_ends_is_given_up_on(connect, monkeypatch):
    monkeypatch.setattr(guards, "BODY_TIMEOUT_SECONDS", 0.05)

    async def stall():
        yield b"{"
        await asyncio.Event().wait()

    async def send():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(connect().app)) as client:
            return await client.post("http://testserver/api/messages", content=stall())

    assert asyncio.run(send()).status_code == 408


@pytest.mark.parametrize(
    ("peer", "first", "second", "same"),
    [
        ("127.0.0.1", "192.0.2.1", "192.0.2.2", False),
        ("127.0.0.1", "192.0.2.1", "192.0.2.2, 192.0.2.1", True),
        ("127.0.0.1", "192.0.2.1", "::ffff:192.0.2.1", True),
        ("127.0.0.1", "2001:db8::1", "2001:db8::2", True),
        ("127.0.0.1", "2001:db8::1", "2001:db8:0:1::1", False),
        ("198.51.100.1", "192.0.2.1", "192.0.2.2", True),
    ],
)
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(connect, peer, first, second, same):
    client = connect(peer, requests_per_minute=1)
    statuses = [client.get("/api/welcome", headers={"X-Forwarded-For": each}).status_code for each in (first, second)]
    assert statuses == [503, 429 if same else 503]


def test_a_proxy_elsewhere_is_trusted_by_its_network(connect):
    client = connect("172.18.0.2", trusted_proxies="172.16.0.0/12", requests_per_minute=1)
    for address in ("192.0.2.1", "192.0.2.2"):
        assert client.get("/api/welcome", headers={"X-Forwarded-For": address}).status_code == 503


def test_the_visitors_limits_spare_telegram_and_the_health_check(connect):
    client = connect(requests_per_minute=1)
    client.app.add_api_route("/telegram/webhook", lambda: None, methods=["POST"])
    for _ in range(3):
        assert (client.post("/telegram/webhook").status_code, client.get("/healthz").status_code) == (200, 503)


def test_the_script_is_small_cached_and_says_its_encoding(connect):
    client = connect()
    script = client.get("/widget.js")
    assert len(gzip.compress(script.content)) < 30_000
    assert script.headers["Content-Encoding"] == "gzip"
    assert script.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert client.get("/widget.js", headers={"Accept-Encoding": "identity"}).content == script.content
    assert client.get("/widget.js", headers={"If-None-Match": script.headers["ETag"]}).status_code == 304


def test_the_page_speaks_the_browsers_language_and_keeps_its_input_as_text(connect):
    page = connect().get("/", params={"car": '"><i>'}, headers={"Accept-Language": "zh-CN,en"}).text
    assert 'data-language="zh" data-car="&quot;&gt;&lt;i&gt;"' in page


def test_both_languages_have_the_same_lines_and_an_operator_can_change_one(tmp_path):
    (tmp_path / "wording").mkdir()
    (tmp_path / "wording/widget.yml").write_text("en: {send: Go}")
    words = load_wording(tmp_path, "widget", check_blanks=False).lines
    assert words["en"].keys() == words["zh"].keys()
    assert (words["en"]["send"], words["en"]["close"]) == ("Go", "Close")


@pytest.mark.parametrize("overlay", ["send: Go", "en: {sned: Go}", "en: {send: [1]}", "en:"])
def test_a_wrong_line_of_the_operators_is_refused(tmp_path, overlay):
    (tmp_path / "wording").mkdir()
    (tmp_path / "wording/widget.yml").write_text(overlay)
    with pytest.raises(CarloreError, match=r"widget\.yml"):
        load_wording(tmp_path, "widget", check_blanks=False)


def test_the_docs_name_every_route_and_setting(connect):
    manual = (Path(__file__).parents[4] / "docs/serving.md").read_text("utf-8")
    paths = connect().get("/openapi.json").json()["paths"]
    assert {f"{method.upper()} {path}" for path in paths for method in paths[path]} <= set(
        re.findall(r"[A-Z]+ /[\w/]+", manual)
    )
    assert {f"CARLORE_{name.upper()}" for name in ServeSettings.model_fields} <= set(re.findall(r"\w+", manual))
