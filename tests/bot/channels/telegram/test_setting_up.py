"""Settings, starting, the webhook, and keeping the token secret."""

import json
import logging
import threading
import traceback

import httpx
import pytest

from actions.wording import load_wording
from bot.channels.telegram.client import Sender, open_client
from bot.channels.telegram.reading import Speaker
from bot.server.app import make_app
from bot.settings import ServeSettings, read_telegram_settings
from core.errors import CarloreError
from core.settings import Settings
from tests.bot.channels.telegram.bot_api import SECRET, TOKEN, drop_before, hold_until, refuse

HEADER = "X-Telegram-Bot-Api-Secret-Token"


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.DEBUG)
    for name in ("httpx", "httpcore", "telegram"):
        caplog.set_level(logging.DEBUG, name)
    return caplog


@pytest.fixture
def app(tmp_path):
    return make_app(Settings(home=tmp_path), ServeSettings())


@pytest.fixture
def post(portal, app, monkeypatch):
    monkeypatch.setenv("CARLORE_TELEGRAM_WEBHOOK_URL", "https://forum.example/carlore/")

    async def post(body, secret):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://carlore.test") as client:
            headers = {} if secret is None else {HEADER: secret.encode()}
            content = body if isinstance(body, bytes) else json.dumps(body)
            return (await client.post("/telegram/webhook", content=content, headers=headers)).status_code

    return lambda body, secret: portal.call(post, body, secret)


def test_without_a_token_nothing_happens(api, running, app, post, monkeypatch):
    monkeypatch.delenv("CARLORE_TELEGRAM_TOKEN")
    with running(app):
        assert post({}, None) == 404
    assert api.calls == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TOKEN", "4242:NotTheRightOne"),
        ("TOKEN", "NotTheRightOne"),
        ("TOKEN", "4242:NotTheRightOne/../x y"),
        ("WEBHOOK_SECRET", "NotTheRightOne!"),
        ("WEBHOOK_URL", "http://forum.example"),
        ("MESSAGES_PER_MINUTE", "0"),
    ],
)
def test_a_wrong_setting_is_named_and_not_quoted(api, running, monkeypatch, log, name, value):
    monkeypatch.setenv(f"CARLORE_TELEGRAM_{name}", value)
    with pytest.raises(CarloreError, match=f"CARLORE_TELEGRAM_{name}") as raised, running():
        pass
    told = "".join(traceback.format_exception(raised.value)) + log.text
    assert "NotTheRightOne" not in told
    assert SECRET not in told


@pytest.mark.parametrize("suffix", ["", "/", "/bot"])
def test_settings_are_taken_as_people_paste_them(closed_api, monkeypatch, suffix):
    monkeypatch.setenv("CARLORE_TELEGRAM_TOKEN", f" bot{TOKEN}\r\n")
    monkeypatch.setenv("CARLORE_TELEGRAM_API_URL", closed_api.url + suffix)
    monkeypatch.setenv("CARLORE_TELEGRAM_WEBHOOK_URL", "https://forum.example/telegram/webhook")
    settings = read_telegram_settings()
    assert (settings.token.get_secret_value(), settings.api_base) == (TOKEN, f"{closed_api.url}/bot")
    assert settings.webhook == "https://forum.example/telegram/webhook"


def test_the_channel_starts_without_telegram_and_answers_once_it_is_back(closed_api, running, person, log):
    with running():
        closed_api.wait(lambda: "cannot be reached" in log.text)
        closed_api.listen()
        person.say("/ask")
    assert SECRET not in log.text


def test_a_telegram_that_hangs_does_not_hold_up_the_start(api, running, person, monkeypatch):
    monkeypatch.setattr("bot.channels.telegram.running.START_SECONDS", 0.3)
    release = threading.Event()
    api.fail("getMe", hold_until(release))
    with running():
        person.say("/ask")
    release.set()


def test_a_message_that_never_left_is_sent_again(closed_api, portal, log):
    async def send():
        async with open_client(read_telegram_settings(), TOKEN) as client:
            await Sender(client).send(Speaker(1, None, 1), ["Hello"], None, None)

    sending = portal.start_task_soon(send)
    closed_api.wait(lambda: "connect_tcp.failed" in log.text)
    closed_api.listen()
    sending.result()
    assert [message.text for message in closed_api.sent] == ["Hello"]


def test_the_token_is_in_no_log_even_when_a_proxy_repeats_the_address(api, running, person, log):
    def answer(template):
        return lambda work, path: template.format(path=path).encode()

    for fault in (
        answer("HTTP/1.1 502 Bad Gateway\r\n\r\n<p>Cannot POST {path}</p>"),
        answer("HTTP/1.1 200 OK\r\n\r\n<p>Sign in to reach {path}</p>"),
        answer("HTTP/1.1 301 Moved\r\nLocation: {path}\r\n\r\n"),
        answer("POST {path}\r\n\r\n"),
        lambda work, path: refuse(f"Not Found: {path}", 404)(work, path),
        drop_before,
    ):
        api.fail("sendMessage", fault)
        person.write("/ask")
    with running():
        api.wait(lambda: log.text.count("may not have reached") == 6)
        person.say("/ask")
    assert "[hidden]/sendMessage" in log.text
    assert SECRET.lower() not in log.text.lower()


def test_polling_removes_an_earlier_webhook_and_adds_no_route(api, running, app, person):
    api.webhook, routes = ("https://forum.example/telegram/webhook", "old"), list(app.routes)
    with running(app):
        person.say("/ask")
    assert app.routes == routes


def test_the_webhook_acknowledges_an_update_once_it_is_answered(api, running, app, post, person):
    with running(app):
        assert post({"update_id": 1, "message": person.compose("Accord shakes when braking")}, api.webhook[1]) == 200
        assert len(person.inbox) == 1


def test_the_webhook_answers_an_update_once_and_waits_for_no_stuck_reply(
    api, running, app, post, person, log, monkeypatch
):
    monkeypatch.setattr("bot.channels.telegram.receiving.HOLD_SECONDS", 0.1)
    release, update = threading.Event(), {"update_id": 1, "message": person.compose("Accord shakes when braking")}
    api.fail("sendMessage", hold_until(release))
    with running(app):
        url, secret = api.webhook
        assert [post(update, secret), post(update, secret)] == [200, 200]
        assert not person.inbox
        release.set()
    assert url == "https://forum.example/carlore/telegram/webhook"
    assert ["Accord" in message.text for message in person.inbox] == [True]
    assert not api.list_calls("getUpdates")
    assert "telegram" not in str(app.openapi())
    assert secret not in log.text


def test_the_webhook_takes_only_updates_with_the_secret(api, running, app, post, person, monkeypatch):
    monkeypatch.setenv("CARLORE_TELEGRAM_WEBHOOK_SECRET", "our-own-secret")
    update = {"update_id": 1, "message": person.compose("/ask")}
    with running(app):
        assert {post(update, secret) for secret in (None, "", "our-own", "密码")} == {403}
        bodies = (
            b"{",
            b"\xff",
            b"[" * 50_000,
            b" " * 2**21,
            [],
            {},
            {"update_id": []},
            {"update_id": 2, "message": 3},
        )
        assert [post(body, "our-own-secret") for body in bodies] == [400, 400, 400, 413, 200, 200, 200, 200]
    assert post(update, "our-own-secret") == 503
    assert not person.inbox


def test_an_operator_can_change_a_line(tmp_path):
    (tmp_path / "wording").mkdir()
    (tmp_path / "wording/telegram.yml").write_text('current_car: {en: "Yours: {car}", zh: "{car}"}')
    assert load_wording(tmp_path, "telegram").say("en", "current_car", car="Accord") == "Yours: Accord"


@pytest.mark.parametrize("text", ["nothing: {en: a, zh: b}", "ask_what: a", 'ask_what: {en: "{car}", zh: b}'])
def test_an_operators_line_that_would_fail_is_refused_at_the_start(tmp_path, text):
    (tmp_path / "wording").mkdir()
    (tmp_path / "wording/telegram.yml").write_text(text)
    with pytest.raises(CarloreError, match=r"telegram\.yml"):
        load_wording(tmp_path, "telegram")
