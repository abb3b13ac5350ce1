"""The time of each command, console page, API route and MCP tool on a built home."""

import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.speed.server import CARLORE, make_variables, run_server
from bot.console.visit import SESSION
from bot.conversations.agents import add_agent, remove_agent, start_session
from core.settings import Settings
from core.storage import open_store
from core.storage.keys import add_key, remove_key

NAME, PASSWORD = "benchmark", "for this run alone"
CARS = ("博越", "思域", "荣威RX5", "明锐", "柯迪亚克")  # the real forums' largest boards
PAIRS = tuple(zip(CARS, (*CARS[1:], CARS[0]), strict=True))


def _time(what: str, calls: Sequence[Callable[[], object]]) -> str:
    """Make each call once, so that no cache of its result helps."""
    times = []
    for call in calls:
        started = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - started))
    return f"| {what} | {median(times):,.0f} | {max(times):,.0f} |"


def time_commands(home: Path, questions: Sequence[str]) -> Iterator[str]:
    """Time the commands that leave a home as it is, each from a cold start."""

    def run(*arguments: object, at: Path = home) -> Callable[[], object]:
        command = [*CARLORE, *map(str, arguments)]
        return partial(subprocess.run, command, env=make_variables(at), check=True, capture_output=True)

    yield _time("`ask TEXT`", [run("ask", question) for question in questions[:3]])
    for command in ("--help", "status", "export"):
        yield _time(f"`{command}`", [run(command)])
    with TemporaryDirectory() as work:
        yield _time("`backup`", [run("backup", Path(work, "backup.zip"))])
        yield _time("`restore`", [run("restore", Path(work, "backup.zip"), at=Path(work, "home"))])


def _time_requests(agent: httpx.Client, program: httpx.Client, questions: Sequence[str]) -> Iterator[str]:
    def get(client: httpx.Client, path: str, **query: str) -> Callable[[], object]:
        return lambda: client.get(path, params=query).raise_for_status()

    def post(path: str, body: dict[str, Any], **headers: str) -> Callable[[], Any]:
        return lambda: program.post(path, json=body, headers=headers).raise_for_status().json()

    def call(tool: str, **arguments: str) -> Callable[[], object]:
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        return lambda: post("/mcp", body, Accept="application/json, text/event-stream")()["result"]["structuredContent"]

    tokens = [post("/api/sessions", {})()["token"] for _ in questions[0::4]]
    turns = zip(questions[0::4], tokens, strict=True)
    yield _time("A widget's turn", [post("/api/messages", {"text": q}, Authorization=f"Bearer {t}") for q, t in turns])
    yield _time("`/api/ask`", [post("/api/ask", {"text": question}) for question in questions[1::4]])
    yield _time("MCP `ask`", [call("ask", text=question) for question in questions[2::4]])
    yield _time("MCP `list_problems`", [call("list_problems", car=car) for car in CARS])
    yield _time("MCP `compare_cars`", [call("compare_cars", car=car, other=other) for car, other in PAIRS])
    yield _time("Look up", [get(agent, "/console/lookup", q=question) for question in questions[3::4]])
    yield _time("Cars", [get(agent, "/console/cars", car=car) for car in ("", *CARS)])
    yield _time("Buyers", [get(agent, "/console/buyers", q=f"{car}怎么样") for car in CARS])
    for page in ("members", "gaps", "tickets"):
        yield _time(page.title(), [get(agent, f"/console/{page}")] * 3)


def time_server(home: Path, questions: Sequence[str]) -> Iterator[str]:
    """Time a running server's pages and routes, and give its start and its memory afterwards."""
    database = open_store(Settings(home=home, database_url=None)).database
    add_agent(database, NAME, PASSWORD)
    cookies, key = {SESSION: start_session(database, NAME, PASSWORD) or ""}, add_key(database, NAME, 1_000_000)
    try:
        with run_server(home) as server:
            connect = partial(httpx.Client, base_url=server.url, trust_env=False, timeout=120, follow_redirects=True)
            with connect(cookies=cookies) as agent, connect(headers={"Authorization": f"Bearer {key}"}) as program:
                yield from _time_requests(agent, program, questions)
            gigabytes = server.measure_memory() / 1e9
            yield f"\n`serve` was ready in {server.ready_seconds:.0f} s, and holds {gigabytes:.2f} GB."
    finally:
        remove_agent(database, NAME)
        remove_key(database, NAME)
