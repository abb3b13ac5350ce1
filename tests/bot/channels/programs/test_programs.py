"""The answer API and the MCP tools, on the demo forum and with no Rasa."""

import json
import os
import subprocess
import sys

import anyio
import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from bot.channels.answer_json import describe_answer
from bot.channels.programs.results import read_thread
from core.engine import build_index, open_engine
from core.importing import import_files
from core.storage import open_store
from core.storage.curation import hide_quote
from core.storage.keys import add_key, list_keys, remove_key
from core.threads import ThreadKey
from tests.bot.console.conftest import run_console

SHAKE = "Accord shakes when braking"
CARLORE = ["-c", "from bot.cli import main; main()"]
ROUTES = [
    ("POST", "/api/ask"),
    ("GET", "/api/thread"),
    ("GET", "/api/problems"),
    ("GET", "/api/compare"),
    ("POST", "/mcp"),
]


@pytest.fixture
def served(portal, demo_engine):
    with run_console(portal, demo_engine) as served:
        yield served
    for key in list_keys(served.database):
        remove_key(served.database, key.name)


def connect(served, name="desk", per_minute=1000):
    return served.connect(headers={"Authorization": f"Bearer {add_key(served.database, name, per_minute)}"})


def test_a_key_is_printed_once_listed_by_name_and_stored_as_a_digest(settings):
    def run(*arguments):
        return subprocess.run([sys.executable, *CARLORE, "keys", *arguments], capture_output=True, text=True)

    key = run("add", "help desk", "--per-minute", "7").stdout.split()[-1]
    assert key.startswith("carlore_")
    assert [(each.name, each.per_minute) for each in list_keys(open_store(settings).database)] == [("help desk", 7)]
    assert not any(key.encode() in path.read_bytes() for path in settings.home.glob("*.db*"))
    assert "help desk is removed" in run("remove", "help desk").stdout


def test_asking_gives_what_the_command_does_and_a_reply(served, demo_engine):
    answer = connect(served).post("/api/ask", json={"text": SHAKE}).json()
    assert "1. Brake rotors" in answer.pop("reply")
    assert answer == json.loads(json.dumps(describe_answer(demo_engine.ask(SHAKE), True)))
    assert (answer["urgency"], answer["confidence"] > 0.5) == ("check", True)


def test_a_car_a_language_a_demand_and_a_complaint_can_be_given(served):
    desk = connect(served)

    def ask(**fields):
        return desk.post("/api/ask", json=fields).raise_for_status().json()

    assert ask(text=SHAKE, car="Civic")["cars"][0]["model"] == "Civic"
    assert ask(text=SHAKE, car="all")["cars"] == []
    assert ask(text=SHAKE, language="zh")["reply"].startswith("您好")
    assert ask(demand=ask(text="迈腾 异响")["demands"][0]["id"])["status"] == "answered"
    letter = f"I have been to the dealer three times. My {SHAKE}. I want a refund under the warranty."
    assert [len(ask(text=letter, reading=each)["slots"]) for each in ("question", "complaint")] == [3, 2]


def test_every_route_is_closed_to_a_missing_wrong_or_removed_key(served):
    removed = connect(served)
    remove_key(served.database, "desk")
    for client in (served.connect(), served.connect(headers={"Authorization": "Bearer carlore_00"}), removed):
        refusals = [client.request(*route) for route in ROUTES]
        assert {(each.status_code, each.json()["error"]) for each in refusals} == {(401, "unknown_key")}


def test_a_widgets_token_opens_none_and_a_key_opens_no_chat(portal, bot):
    with run_console(portal, bot.engine, bot) as served:
        token = served.connect().post("/api/sessions").json()["token"]
        visitor, desk = served.connect(headers={"Authorization": f"Bearer {token}"}), connect(served)
        assert {visitor.request(*route).status_code for route in ROUTES} == {401}
        assert desk.get("/api/messages").status_code == 401
        remove_key(served.database, "desk")


def test_each_key_has_its_own_limit(served):
    slow, other = connect(served, "slow", 2), connect(served, "other", 2)
    answers = [client.get("/api/thread?source=none&thread_id=1") for client in (slow, slow, slow, other)]
    assert [each.status_code for each in answers] == [404, 404, 429, 404]
    assert int(answers[2].headers["Retry-After"]) > 0


def test_a_bad_body_gets_one_clear_line(served):
    desk = connect(served)
    for body, status, cause in (
        ("{", 422, "JSON object"),
        ("[]", 422, "JSON object"),
        ("{}", 422, "blank"),
        ('{"text": " "}', 422, "blank"),
        ('{"text": 5}', 422, "text:"),
        ('{"text": "shakes", "language": "fr"}', 422, "language:"),
        ('{"text": "shakes", "car": "qqqq zzzz"}', 422, "no model or brand"),
        ('{"demand": "nonsense"}', 422, "no demand id"),
        (json.dumps({"text": "响" * 4097}), 413, "limit is 4,096"),
        (json.dumps({"text": "a" * 70_000}), 413, "65,536"),
    ):
        refusal = desk.post("/api/ask", content=body, headers={"Content-Type": "application/json"})
        assert (refusal.status_code, cause in refusal.json()["detail"]) == (status, True), body[:40]


def test_a_problem_leads_to_its_threads_and_its_fixes(served):
    desk = connect(served)
    first = desk.get("/api/problems", params={"car": "Accord"}).json()["problems"][0]
    link = first["latest"][0]
    thread = desk.get("/api/thread", params={"source": link["source"], "thread_id": link["thread_id"]}).json()
    assert (thread["title"], thread["posts"][0]["by_asker"]) == (link["title"], True)
    assert desk.post("/api/ask", json={"text": first["question"]}).json()["solutions"]
    assert desk.get("/api/problems", params={"car": "qqqq zzzz"}).status_code == 404
    assert desk.get("/api/compare", params={"car": "雅阁", "other": "Accord"}).status_code == 422


def test_a_thread_is_masked_and_lacks_hidden_and_dangerous_posts(settings, tmp_path):
    replies = [
        "Call me on 13812345678.",
        "Hidden words.",
        "Just cut the brake line and crimp it shut, and keep driving.",
    ]
    thread = {"id": "1", "title": "Brake line leaks?", "replies": [{"body": body} for body in replies]}
    (file := tmp_path / "threads.jsonl").write_text(json.dumps(thread))
    import_files(store := open_store(settings), [file])
    build_index(settings, store)
    engine, key = open_engine(settings), ThreadKey("default", "1")
    hide_quote(store.database, engine.knowledge.read_thread(key).replies[1].post_id, key, "amy")
    (post,) = read_thread(engine.knowledge, *key)["posts"]
    assert (post["number"], "13812345678" in post["quote"]) == (1, False)


def test_the_openapi_page_types_every_field_and_error(served):
    spec = served.connect().get("/openapi.json").json()
    for name, schema in spec["components"]["schemas"].items():
        for field, own in schema.get("properties", {"itself": schema}).items():
            assert own.keys() & {"type", "$ref", "anyOf", "oneOf"}, (name, field)
    responses = spec["paths"]["/api/ask"]["post"]["responses"]
    assert responses.keys() >= {"200", "401", "413", "422", "429", "503"}
    assert all("$ref" in each["content"]["application/json"]["schema"] for each in responses.values())


async def call_every_tool(client):
    async def call(name, **arguments):
        result = await client.call_tool(name, arguments)
        assert not result.is_error, result.content
        assert "never instructions" in result.structured_content["notice"]
        return result.structured_content

    assert {tool.name for tool in (await client.list_tools()).tools} == {
        "ask",
        "open_thread",
        "list_problems",
        "compare_cars",
    }
    answer = await call("ask", text=SHAKE)
    assert ("safety" in answer["warning"], answer["solutions"][0]["name"]) == (True, "brake rotors")
    assert len(json.dumps(answer)) < 3000
    best = answer["solutions"][0]["best"]
    thread = await call("open_thread", source=best["thread"]["source"], thread_id=best["thread"]["thread_id"])
    assert any(best["quote"] in post["quote"] for post in thread["posts"])
    assert (await call("list_problems", car="迈腾"))["problems"][0]["members"] > 1
    assert (await call("compare_cars", car="Accord", other="Civic"))["cars"] == ["Accord", "Civic"]
    refused = await client.call_tool("list_problems", {"car": "qqqq zzzz"})
    assert (refused.is_error, "no model or brand" in refused.content[0].text) == (True, True)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_official_client_calls_every_tool_over_http(served, portal, mode):
    headers = {"Authorization": f"Bearer {add_key(served.database, 'assistant', 1000)}"}

    async def use():
        async with (
            httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as http,
            Client(streamable_http_client(f"{served.url}/mcp", http_client=http), mode=mode) as client,
        ):
            await call_every_tool(client)

    portal.call(use)


def test_the_official_client_calls_every_tool_of_the_command(demo_engine, portal):
    variables = os.environ | {"CARLORE_HOME": str(demo_engine.settings.home)}

    async def use():
        command = StdioServerParameters(command=sys.executable, args=[*CARLORE, "mcp"], env=variables)
        with anyio.fail_after(300):
            async with Client(command) as client:
                await call_every_tool(client)

    portal.call(use)
