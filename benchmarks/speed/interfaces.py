"""The time of each command, importer, channel, console page, API route and MCP tool, on two built homes."""

import json
import re
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.speed.exports import (
    LESSONS,
    LIVE_POSTS,
    POSTS,
    POSTS_A_THREAD,
    run_discourse,
    write_exports,
    write_lessons,
)
from benchmarks.speed.server import CARLORE, make_variables, run_server
from bot.console.visit import SESSION, make_csrf_token
from bot.conversations.agents import start_session
from core.settings import Settings
from core.storage import open_store
from core.storage.authors import list_authors
from core.storage.keys import add_key
from tests.bot.channels.telegram.bot_api import TOKEN, BotApi
from tests.bot.channels.telegram.conftest import Person

NAME, PASSWORD = "benchmark", "for this run alone"
CARS = ("博越", "思域", "荣威RX5", "明锐", "柯迪亚克")  # the real forums' largest boards
PAIRS = tuple(zip(CARS, (*CARS[1:], CARS[0]), strict=True))
CAR_FILES = ("problems", "parts", "months", "rising", "weeks", "map", "compare")
ASKERS = 7  # the interfaces that take questions, of which each gets its own
TICKETS, MEMBERS_POSTS = 3, 10
TICKET_STEPS = ("claim", "reply", "hand-back")
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": NAME, "version": "1"}}

Timing = tuple[str, list[float]]  # what was timed, and each call's milliseconds
Call = Callable[[], Any]


def _time(what: str, calls: Iterable[Call]) -> Timing:
    """Make each call once, so that no cache of its result helps."""
    times = []
    for call in calls:
        started = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - started))
    return what, times


def _run(home: Path, *arguments: object, given: str = "", prints: str = "") -> Call:
    """Give what runs a command from a cold start, and fails unless it `prints` some words."""

    def run() -> None:
        command = [*CARLORE, *map(str, arguments)]
        done = subprocess.run(command, env=make_variables(home), input=given.encode(), capture_output=True)
        if done.returncode or prints.encode() not in done.stdout:
            raise RuntimeError(f"`carlore {arguments[0]}` failed: {(done.stdout[-999:] + done.stderr).decode()}")

    return run


def _ask_over_streams(home: Path, question: str) -> None:
    """Start `carlore mcp`, and wait for its first answer. It would end with its input, so that stays open."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*CARLORE, "mcp"], env=make_variables(home), text=True, **pipes) as server:
        for message in (_write_call("initialize", **HELLO), _write_tool_call("ask", text=question)):
            print(json.dumps(message), file=server.stdin, flush=True)
            result = json.loads(server.stdout.readline())["result"]
        server.terminate()
    if result.get("isError"):
        raise RuntimeError(f"`carlore mcp` failed: {result}")


def _write_call(method: str, **params: object) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": method, "method": method, "params": params}


def _write_tool_call(tool: str, **arguments: str) -> dict[str, Any]:
    return _write_call("tools/call", name=tool, arguments=arguments)


def _time_commands(home: Path, questions: Sequence[str]) -> Iterator[Timing]:
    run, lines = partial(_run, home), "".join(f"{question}\n" for question in questions)
    yield _time("`--help`", [run("--help")])
    yield _time("`status`", [run("status")])
    yield _time("`ask TEXT`", [run("ask", question) for question in questions[:2]])
    yield _time(f"`analyze`, {len(questions)} lines", [run("analyze", given=lines)])
    yield _time("`chat`, one turn", [run("chat", given=questions[2])])
    yield _time("`mcp`, one answer", [partial(_ask_over_streams, home, questions[3])])
    yield _time("`export`", [run("export")])
    accounts = [("add", "other"), ("list",), ("passwd", "other"), ("remove", "other"), ("add", NAME)]
    yield _time("`agents`, each", [run("agents", *words, given=PASSWORD) for words in accounts])
    yield _time("`keys`, each", [run("keys", *words) for words in (("add", "other"), ("list",), ("remove", "other"))])


def _time_programs(program: httpx.Client, questions: Sequence[Sequence[str]], cited: list[Any]) -> Iterator[Timing]:
    """Time the API and the MCP tools, and add the threads that answers cite to `cited`."""

    def ask(question: str) -> None:
        answer = program.post("/api/ask", json={"text": question}).raise_for_status().json()
        first = [*(each["elements"][0] for each in answer["solutions"]), *answer["similar"]][:1]
        cited.extend({name: each[name] for name in ("source", "thread_id")} for each in first)

    def get(path: str, query: dict[str, str]) -> None:
        program.get(path, params=query).raise_for_status()

    def send(message: dict[str, Any]) -> Any:
        return program.post("/mcp", json=message, headers={"Accept": "application/json, text/event-stream"}).json()

    def call(tool: str, **arguments: str) -> Call:
        return lambda: send(_write_tool_call(tool, **arguments))["result"]["structuredContent"]

    yield _time("`/api/ask`", [partial(ask, question) for question in questions[0]])
    for route, queries in (
        ("thread", cited),
        ("problems", [{"car": car} for car in CARS]),
        ("compare", [{"car": other, "other": car} for car, other in PAIRS]),
    ):
        yield _time(f"`/api/{route}`", [partial(get, f"/api/{route}", query) for query in queries])
    yield _time("MCP, the first `initialize`", [lambda: send(_write_call("initialize", **HELLO))["result"]])
    yield _time("MCP `ask`", [call("ask", text=question) for question in questions[1]])
    yield _time("MCP `open_thread`", [call("open_thread", **thread) for thread in cited])
    yield _time("MCP `list_problems`", [call("list_problems", car=car) for car in CARS])
    yield _time("MCP `compare_cars`", [call("compare_cars", car=car, other=other) for car, other in PAIRS])


def _time_console(agent: httpx.Client, questions: Sequence[Sequence[str]], cited: list[Any]) -> Iterator[Timing]:
    def get(path: str, **query: str) -> Call:
        return lambda: agent.get(f"/console/{path}", params=query).raise_for_status()

    def post(path: str, **fields: str) -> Call:
        headers = {"X-CSRF-Token": make_csrf_token(agent.cookies[SESSION] or "")}
        return lambda: agent.post(f"/console/{path}", data=fields, headers=headers).raise_for_status()

    def follow(path: str) -> list[str]:
        return sorted(set(re.findall(rf'href="/console/({path}/\w+)"', get(path)().text)))

    yield _time("Look up", [get("lookup"), *(get("lookup", q=question) for question in questions[0])])
    yield _time("Look up, the graph", [get("lookup", q=question, tab="graph") for question in questions[1]])
    yield _time("Look up, its download", [get("lookup.csv", q=question) for question in questions[2]])
    yield _time("A thread", [get("thread", source=each["source"], thread=each["thread_id"]) for each in cited])
    for what, path in (("Cars", "cars"), ("Cars, the map", "cars/map"), ("Cars, the threads", "cars/threads")):
        yield _time(what, [get(path, car=car) for car in ("", *CARS)])
    yield _time("Cars, two compared", [get("cars/compare", car=car, other=other) for car, other in PAIRS])
    files = [get(f"cars/{name}.csv", car=car, other=other) for name in CAR_FILES for car, other in PAIRS[:2]]
    yield _time("Cars, the downloads", [*files, *(get("cars/threads.csv", car=car, faults="1") for car in CARS[-2:])])
    yield _time("Buyers, one car", [get("buyers"), *(get("buyers", q=f"{car}怎么样") for car in CARS)])
    yield _time("Buyers, two cars", [get("buyers", q=f"{car}和{other}哪个好") for car, other in PAIRS])
    yield _time("Buyers, a budget", [get("buyers", q=f"{budget}万买什么车好") for budget in (8, 15, 25)])
    yield _time("Buyers, intent", [get("buyers/intent", car=car) for car in ("", *CARS)])
    yield _time("Members", [get("members"), *(get("members", topic=question) for question in questions[0][::2])])
    yield _time("A member", map(get, follow("members")[: len(CARS)]))
    for page in ("gaps", "curation", "tickets"):
        yield _time(page.title(), [get(page)] * 3)
    yield _time("A ticket", map(get, follow("tickets")))
    yield _time("A ticket's suggested reply", [get(f"{ticket}/suggestion") for ticket in follow("tickets")])
    steps = [post(f"{each}/{step}", text="Hello.") for each in follow("tickets") for step in TICKET_STEPS]
    yield _time("Taking, answering and closing a ticket", steps)
    trials = "\n".join(questions[0])
    pins = [{"question": f"{car} 刹车异响", "need": "#noise", "text": "See us.", "trials": trials} for car in CARS]
    yield _time(f"Trying a pin on {len(questions[0])} questions", [post("curation/try", **pin) for pin in pins])
    yield _time("Pinning", [post("curation/pin", **pin) for pin in pins])


def _time_server(home: Path, questions: Sequence[str], notes: list[str]) -> Iterator[Timing]:
    """Time a running server for one user at a time, and add its memory afterwards to `notes`."""
    database, own = open_store(Settings(home=home, database_url=None)).database, questions[: 10 * ASKERS]
    cookies, key = {SESSION: start_session(database, NAME, PASSWORD) or ""}, add_key(database, NAME, 1_000_000)
    database.dispose()
    typed, sent, *others = (own[at::ASKERS] for at in range(ASKERS))
    cited: list[Any] = []
    with closing(BotApi()) as api:
        api.listen()
        with run_server(home, CARLORE_TELEGRAM_API_URL=api.url, CARLORE_TELEGRAM_TOKEN=TOKEN) as server:
            yield "`serve`, until ready", [1000 * server.ready_seconds]
            connect = partial(httpx.Client, base_url=server.url, trust_env=False, timeout=120, follow_redirects=True)
            with connect(cookies=cookies) as agent, connect(headers={"Authorization": f"Bearer {key}"}) as program:

                def say(token: str, text: str) -> None:
                    headers = {"Authorization": f"Bearer {token}"}
                    program.post("/api/messages", json={"text": text}, headers=headers).raise_for_status()

                tokens = [program.post("/api/sessions").json()["token"] for _ in typed]
                yield _time("A widget's turn", [partial(say, *turn) for turn in zip(tokens, typed, strict=True)])
                yield _time("A Telegram turn", [partial(Person(api).say, question) for question in sent])
                agent.get("/console/pulse").raise_for_status()  # only an agent who is online gets tickets
                yield _time("Asking for a person", [partial(say, token, "转人工") for token in tokens[:TICKETS]])
                yield from _time_programs(program, others[:2], cited)
                yield from _time_console(agent, others[2:], cited)
            notes.append(f"{server.measure_memory() / 1e9:.2f}")


def _time_changes(home: Path, work: Path) -> Iterator[Timing]:
    """Time what changes the forum. `forget` goes first, or its build would have the others' changes to mine."""
    run, database = partial(_run, home), open_store(Settings(home=home, database_url=None)).database
    with database.connect() as connection:
        member = next(each for each in list_authors(connection) if each.names and each.posts <= MEMBERS_POSTS)
    database.dispose()
    forget = run("forget", "--author", min(member.names), "--source", member.source, prints="Forgot")
    yield _time(f"`forget`, a member of up to {MEMBERS_POSTS} posts, with its build", [forget])
    for what, file in write_exports(work).items():
        added = f"Threads: {POSTS // POSTS_A_THREAD} added"
        yield _time(f"`import`, {POSTS:,} posts, {what}", [run("import", file, "--source", file.name, prints=added)])
    with run_discourse() as url:
        added = f"Threads: {LIVE_POSTS // POSTS_A_THREAD} added"
        yield _time(f"`import`, {LIVE_POSTS} posts, a live Discourse", [run("import", url, prints=added)])
    cars, texts = write_lessons(work)
    yield _time(f"`cars import`, {LESSONS} cars", [run("cars", "import", cars)])
    yield _time(f"`train`, {LESSONS} texts", [run("train", "sentiment", texts)])


def _time_home(home: Path, questions: Sequence[str], notes: list[str]) -> Iterator[Timing]:
    """Back a home up, and time all else on the restored copy."""
    with TemporaryDirectory() as folder:
        work, copy = Path(folder), Path(folder, "home")
        yield _time("`backup`", [_run(home, "backup", work / "backup.zip")])
        yield _time("`restore`", [_run(copy, "restore", work / "backup.zip")])
        yield from _time_commands(copy, questions[::-1])
        yield from _time_server(copy, questions, notes)
        yield from _time_changes(copy, work)


def _write_cells(times: list[float]) -> str:
    return f"{median(times):,.0f} | {f'{max(times):,.0f}' if times[1:] else ''}"


def time_interfaces(small_home: Path, large_home: Path, questions: Sequence[str]) -> Iterator[str]:
    """Give the lines of a table in milliseconds, and leave both homes as they are. It takes 80 questions or more."""
    gigabytes: list[str] = []
    small = dict(_time_home(small_home, questions, gigabytes))
    yield "| Interface | Small: median, ms | Slowest | Large: median, ms | Slowest |"
    yield "| --- | --- | --- | --- | --- |"
    for what, times in _time_home(large_home, questions, gigabytes):
        yield f"| {what} | {_write_cells(small[what])} | {_write_cells(times)} |"
    yield f"| `serve`, all processes afterwards, GB | {' | | '.join(gigabytes)} | |"
