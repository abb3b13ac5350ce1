"""Who gets into the console, and what every page of it has in common."""

import re
from datetime import timedelta
from typing import get_args

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import select, update

from bot.console import gate
from bot.console.app import make_console
from bot.console.gate import OPEN_FILES, SIGN_IN
from bot.console.visit import SESSION, STATIC, load_words, make_csrf_token
from bot.conversations import agents
from bot.conversations.store import ConversationStore
from core.errors import CarloreError
from core.language import Language
from core.settings import Settings
from core.storage.tables import read_clock

HTML = {"Accept": "text/html"}


def list_routes(console):
    """Every method and path of the served console, with its static files."""
    routes = [route for route in iter_route_contexts(console.app.state.console.routes) if route.methods]
    found = {(method, re.sub(r"\{.*?\}", "1", route.path)) for route in routes for method in route.methods}
    assert {("GET", "/console/lookup.csv"), ("POST", "/console/curation/pin")} <= found
    return sorted(found | {("GET", f"/console/static/{file.name}") for file in STATIC.iterdir()})


def submit(client, password, name="amy", back="", **options):
    csrf = re.search(r'name="csrf" value="(\w+)"', client.get(SIGN_IN).text)[1]
    return client.post(SIGN_IN, data={"name": name, "password": password, "back": back, "csrf": csrf}, **options)


def age_sessions(console, **ages):
    with console.database.begin() as connection:
        connection.execute(update(agents.sessions).values({name: read_clock() - age for name, age in ages.items()}))


def test_every_route_is_closed_without_a_login_and_to_a_widgets_token(console):
    console.add_agent()
    ConversationStore(console.database).open("web", token := "a-token-of-the-widget")
    headers = {"Authorization": f"Bearer {token}", "X-CSRF-Token": make_csrf_token(token)}
    for client in (console.connect(), console.connect(headers=headers, cookies={SESSION: token})):
        for method, path in list_routes(console):
            if path not in (SIGN_IN, *OPEN_FILES):
                assert client.request(method, path).status_code == 401, (method, path)
                if method == "GET":
                    assert client.get(path, headers=HTML).headers["location"].startswith(SIGN_IN), path


def test_with_no_account_every_route_says_how_to_make_one(console):
    client = console.connect()
    for method, path in list_routes(console):
        if path not in OPEN_FILES:
            response = client.request(method, path)
            assert (response.status_code, "carlore agents add NAME" in response.text) == (403, True), (method, path)


def test_every_change_needs_the_sessions_own_csrf_token(console):
    client = console.connect(cookies={SESSION: (token := console.start_session())})
    for method, path in list_routes(console):
        if method not in ("GET", "HEAD"):
            for data in ({}, {"csrf": make_csrf_token("another")}, {"csrf": "非"}):
                assert client.request(method, path, data=data).status_code == 403, (method, path)
    own = {"csrf": make_csrf_token(token)}
    assert client.post("/console/logout", data=own, headers={"Sec-Fetch-Site": "same-site"}).status_code == 403
    assert client.post("/console/logout", data=own).status_code == 303
    assert console.connect(cookies={SESSION: token}).get("/console/pulse").status_code == 401


@pytest.mark.parametrize("language", get_args(Language))
def test_every_page_of_the_navigation_opens_under_a_strict_policy(console, agent, language):
    for _, entry in console.app.state.console.state.site.navigation:
        if entry.path == "/replies":  # it is off by default, and opened by its own tests
            continue
        response = agent.get(f"/console{entry.path}", headers={"Accept-Language": language, "Origin": console.url})
        assert (response.status_code, f'<html lang="{language}' in response.text) == (200, True), entry.path
        assert "unsafe" not in response.headers["content-security-policy"]
        assert response.headers["cache-control"] == "no-store"
        assert "access-control-allow-origin" not in response.headers


def test_signing_in_starts_a_new_session_and_returns_to_the_page_that_was_wanted(console):
    console.add_agent()
    client = console.connect()
    assert "wrong" in submit(client, "not the password").text
    assert "wrong" in submit(client, console.password, name="nobody").text
    before = client.cookies[SESSION]
    response = submit(client, console.password, name=" AMY ", back="/console/lookup?q=noise")
    assert response.headers["location"] == "/console/lookup?q=noise"
    assert {"HttpOnly", "SameSite=lax", "Path=/console"} <= set(response.headers["set-cookie"].split("; "))
    assert client.cookies[SESSION] != before
    assert client.get("/console/pulse").status_code == 200
    with console.database.connect() as connection:
        stored = str([connection.execute(select(table)).all() for table in (agents.agents, agents.sessions)])
    assert ("$argon2id$" in stored, client.cookies[SESSION] in stored, console.password in stored) == (
        True,
        False,
        False,
    )


def test_the_way_back_never_leaves_the_console(console):
    client = console.connect(cookies={SESSION: console.start_session()})
    for back in ("https://example.com/console/", "//example.com", "/api/sessions", "/console/\r\nX: y"):
        assert client.get(SIGN_IN, params={"back": back}).headers["location"] == "/console"


def test_sign_ins_are_limited_by_account_and_by_address(serve_console, demo_engine, monkeypatch):
    for limit in ("SIGN_INS_A_NAME", "SIGN_INS_AN_ADDRESS"):
        monkeypatch.setattr(gate, limit, 1)
    (console := serve_console(demo_engine)).add_agent()
    client = console.connect()
    tries = [("amy", "guess", 1), ("AMY", console.password, 2), ("bo", "guess", 1), ("cy", "guess", 3)]
    answers = [submit(client, word, name, headers={"X-Forwarded-For": f"10.0.0.{n}"}) for name, word, n in tries]
    assert [answer.status_code for answer in answers] == [401, 429, 429, 401]
    assert f"Too many tries. Wait {answers[1].headers['retry-after']} s." in answers[1].text


@pytest.mark.parametrize(("column", "life"), [("created_at", agents.SESSION_LIFE), ("seen_at", agents.IDLE_LIFE)])
def test_a_session_expires(console, agent, column, life):
    age_sessions(console, **{column: life - timedelta(minutes=5)})
    assert agent.get("/console/pulse").status_code == 200
    age_sessions(console, **{column: life})
    assert agent.get("/console/pulse").status_code == 401


def test_an_agent_is_online_while_a_page_is_open(console, agent):
    age_sessions(console, seen_at=agents.ONLINE_FOR)
    assert agents.count_online(console.database) == 0
    agent.get("/console/pulse")
    assert agents.count_online(console.database) == 1


def test_a_new_password_or_a_removal_ends_the_sessions(console):
    amy, bo = console.sign_in("amy"), console.sign_in("bo")
    agents.set_password(console.database, "amy", "another password")
    assert [client.get("/console/pulse").status_code for client in (amy, bo)] == [401, 200]
    agents.remove_agent(console.database, "bo")
    assert bo.get("/console/pulse").status_code == 401


def test_the_console_says_that_carlore_is_starting(console):
    console.app.state.console.state.site.engine = None
    response = console.connect().get("/console")
    assert (response.status_code, "Carlore is starting" in response.text) == (503, True)


def test_a_chosen_language_is_remembered_and_words_the_errors(agent):
    agent.get("/console/lookup?lang=zh")
    assert "这里没有内容" in agent.get("/console/no-such-page").text
    assert "“page”" in agent.get("/console/curation?page=x").text
    assert agent.post("/console/curation/pin", content=b"x" * 70_000).status_code == 413


def test_both_languages_have_every_line():
    english, chinese = (
        {n for n in load_words(None).wording.lines[each] if not n.endswith("_one")} for each in ("en", "zh")
    )
    assert english == chinese


def test_an_operator_rewords_a_line_but_cannot_break_it(tmp_path):
    (file := tmp_path / "wording/console/lookup.yml").parent.mkdir(parents=True)
    file.write_text("en: {threads: '{count} topics'}")
    assert load_words(tmp_path).say("en", "lookup", "threads", count=1200) == "1,200 topics"
    file.write_text("en: {threads: '{number} topics'}")
    with pytest.raises(CarloreError, match="'threads'"):
        make_console(Settings(home=tmp_path))
