"""Many users at once on a real `carlore serve`, with an import and a rebuild in the middle.

    python -m benchmarks.speed.load HOME [--users 50] [--seconds 300] [--pause 1] [--full]

It works on a copy of the built home HOME, and asks that forum's own titles. Each user names a car of their own, and
then asks questions that name none. So a reply is in the wrong conversation if it is about another user's car, or if the
conversation's transcript at the end differs from what its user sent and got. The exit status is 1 after any error,
busy reply or misplaced reply.
"""

import argparse
import asyncio
import json
import random
import shutil
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import select

from benchmarks.speed.server import CARLORE, Server, make_variables, run_server
from core.answering.snapshot import make_parser
from core.settings import Settings
from core.storage import open_store, tables

SEED = 0
USERS, SECONDS, PAUSE_SECONDS = 50, 300, 1
MOST_QUESTIONS = 5_000
NEW_SHARE = 0.01  # of the threads, imported before the rebuild
REBUILD_AT = 0.4  # of the run, so that the rebuild spans its middle
PRESS_SHARE = 0.25  # of the turns that follow an answer
SAMPLE_SECONDS = 2
SETTLE_SECONDS = 10  # the run goes on at least this long after the swap, to show the memory after it
PARTS = 10  # of the run, in the report


@dataclass(slots=True)
class Run:
    """What the users ask, and what has happened to them."""

    questions: list[str]
    cars: list[str]
    pause: float
    started: float = field(default_factory=time.monotonic)
    over: asyncio.Event = field(default_factory=asyncio.Event)
    counts: Counter[str] = field(default_factory=Counter)
    turns: list[tuple[float, float]] = field(default_factory=list)  # when each ended, and its seconds
    memory: list[tuple[float, int]] = field(default_factory=list)

    @property
    def now(self) -> float:
        return time.monotonic() - self.started


@dataclass(frozen=True, slots=True)
class Span:
    """The turns that ended in a part of the run, and the server's most memory then. Without any, a figure is None."""

    until: int
    turns_a_second: float
    median_ms: int | None
    p95_ms: int | None
    peak_mb: int | None


@dataclass(frozen=True, slots=True)
class Load:
    """How a run went, as a whole and in parts. `rebuild` is the second of the import's start, and that of the swap."""

    users: int
    turns: int
    errors: int
    busy: int
    wrong_conversation: int
    rebuild: tuple[int, int]
    whole: Span
    parts: tuple[Span, ...]

    @property
    def faults(self) -> int:
        """The errors, busy replies and replies in the wrong conversation."""
        return self.errors + self.busy + self.wrong_conversation


def choose_material(home: Path, users: int) -> tuple[list[str], list[str], int]:
    """Sample titles that name no car, find a car for each user, and count the forum's threads."""
    settings = Settings(home=home, database_url=None)
    store = open_store(settings)
    parser, threads = make_parser(settings, store), tables.threads.c
    with store.database.connect() as connection:
        titles = sorted(set(connection.scalars(select(threads.title).where(threads.is_question.is_not(False)))))
    queries = ((title, parser.parse(title)) for title in random.Random(SEED).sample(titles, len(titles)))
    questions: list[str] = []
    for title, query in queries:
        if query.topic and not query.cars and not query.ambiguous:
            questions.append(title)
        if len(questions) == MOST_QUESTIONS:
            break
    named = (parser.parse(value).cars for value in store.list_car_values())
    candidates = [*(cars[0] for cars in named if cars), *parser.cars.list_cars()]
    cars = [car for car in candidates if car.model and parser.parse(car.say("zh")).cars == (car,)]
    names = [car.say("zh") for car in dict.fromkeys(cars)]
    return questions, names[:users], store.count_threads()


class User:
    """One conversation, about one car."""

    def __init__(self, client: httpx.AsyncClient, run: Run, car: str) -> None:
        self._client, self._run, self._car, self._dice = client, run, car, random.Random(car)
        self._headers: dict[str, str] = {}
        self._seen: list[str] = []

    async def talk(self, owners: dict[str, "User"]) -> None:
        """Talk until the run is over. `owners` gathers who each car's names belong to."""
        session = (await self._client.post("/api/sessions")).raise_for_status()
        self._headers = {"Authorization": f"Bearer {session.json()['token']}"}
        said: dict[str, str] = {"text": self._car}
        owners[self._car] = self
        while not self._run.over.is_set():
            await asyncio.sleep(self._dice.uniform(0, 2 * self._run.pause))
            if turn := await self._take_turn(said):
                self._run.counts["wrong_conversation"] += owners.get(turn["slots"]["car"], self) is not self
                said = self._choose_next(turn)
        self._run.counts["wrong_conversation"] += await self._read_transcript() != self._seen

    def _choose_next(self, turn: dict[str, Any]) -> dict[str, str]:
        buttons = turn["messages"][-1]["buttons"]
        if turn["handover"] and buttons:
            return {"button": buttons[-1]["id"], "title": buttons[-1]["title"]}
        if not turn["slots"]["car"]:
            return {"text": self._car}
        solutions = [button for button in buttons if button["role"] == "solution"]
        if solutions and self._dice.random() < PRESS_SHARE:
            return {"button": solutions[0]["id"], "title": solutions[0]["title"]}
        return {"text": self._dice.choice(self._run.questions)}

    async def _take_turn(self, said: dict[str, str]) -> dict[str, Any] | None:
        run, started = self._run, time.monotonic()
        try:
            response = await self._client.post("/api/messages", json=said, headers=self._headers)
        except httpx.HTTPError:
            run.counts["errors"] += 1
            return None
        turn: dict[str, Any] = response.json()
        if not response.is_success:
            run.counts["busy" if turn["error"] == "busy" else "errors"] += 1
            await asyncio.sleep(float(response.headers.get("Retry-After", 0)))
            return None
        self._seen += [message["text"] for message in turn["messages"]]
        if any(block.get("kind") == "error" for message in turn["messages"] for block in message["blocks"]):
            run.counts["errors"] += 1
            return None
        run.turns.append((run.now, time.monotonic() - started))
        return turn

    async def _read_transcript(self) -> list[str]:
        messages: list[dict[str, Any]] = []
        while True:
            after = {"after": messages[-1]["id"] if messages else 0}
            response = await self._client.get("/api/messages", params=after, headers=self._headers)
            if not (page := response.raise_for_status().json()["messages"]):
                return [message["text"] for message in messages if message["sender"] == "bot"]
            messages += page


async def rebuild(home: Path, titles: list[str], full: bool) -> None:
    """Import some threads and build, as an operator would beside a running server."""
    file = home.with_name("new.jsonl")
    file.write_text("\n".join(json.dumps({"id": place, "title": title}) for place, title in enumerate(titles)))
    for arguments in (["import", str(file), "--source", "load"], ["build", *["--full"] * full]):
        process = await asyncio.create_subprocess_exec(
            *CARLORE, *arguments, env=make_variables(home), stdout=sys.stderr
        )
        if await process.wait():
            raise RuntimeError(f"`carlore {arguments[0]}` failed.")


async def wait_for_swap(client: httpx.AsyncClient, server: Server, threads: int) -> None:
    """Return once the server answers from an index of more than some threads."""
    while True:
        families = text_string_to_metric_families((await client.get(server.metrics_url)).text)
        if any(each.name == "carlore_index_threads" and each.samples[0].value > threads for each in families):
            return
        await asyncio.sleep(1)


async def sample_memory(server: Server, run: Run) -> None:
    """Note the server's memory until the run is over."""
    while not run.over.is_set():
        run.memory.append((run.now, server.measure_memory()))
        await asyncio.sleep(SAMPLE_SECONDS)


async def run_users(server: Server, home: Path, run: Run, threads: int, seconds: float, full: bool) -> Load:
    """Run the users, and report on them."""
    # Each user has a client, as each has a browser. One pool for all would take the server's processor time.
    connect = partial(httpx.AsyncClient, base_url=server.url, trust_env=False, timeout=60, verify=False)
    owners: dict[str, User] = {}
    async with AsyncExitStack() as stack:
        client, *own = [await stack.enter_async_context(connect()) for _ in range(len(run.cars) + 1)]
        tasks = await stack.enter_async_context(asyncio.TaskGroup())
        tasks.create_task(sample_memory(server, run))
        for each, car in zip(own, run.cars, strict=True):
            tasks.create_task(User(each, run, car).talk(owners))
        await asyncio.sleep(seconds * REBUILD_AT)
        began = run.now
        await rebuild(home, random.Random(SEED).choices(run.questions, k=int(threads * NEW_SHARE) + 1), full)
        await asyncio.wait_for(wait_for_swap(client, server, threads), 120)
        swapped = run.now
        await asyncio.sleep(max(seconds - run.now, SETTLE_SECONDS))
        run.over.set()
        ended = run.now
    counts = {name: run.counts[name] for name in ("errors", "busy", "wrong_conversation")}
    parts = tuple(describe_span(run, *span) for span in pairwise(np.linspace(0, ended, PARTS + 1).tolist()))
    whole, rebuilt = describe_span(run, 0, ended), (round(began), round(swapped))
    return Load(users=len(run.cars), turns=len(run.turns), **counts, rebuild=rebuilt, whole=whole, parts=parts)


def describe_span(run: Run, start: float, end: float) -> Span:
    """Sum up the turns and the memory between two times."""
    times = [seconds * 1000 for ended, seconds in run.turns if start <= ended < end]
    return Span(
        until=round(end),
        turns_a_second=round(len(times) / (end - start), 1),
        median_ms=round(np.median(times)) if times else None,
        p95_ms=round(np.percentile(times, 95)) if times else None,
        peak_mb=max((size // 10**6 for when, size in run.memory if start <= when < end), default=None),
    )


def measure_load(
    home: Path, users: int = USERS, seconds: float = SECONDS, pause: float = PAUSE_SECONDS, *, full: bool = False
) -> Load:
    """Serve a copy of a built home to some users, for at least some seconds, and rebuild it meanwhile."""
    with TemporaryDirectory() as folder:
        copy = shutil.copytree(home, Path(folder) / "home")
        questions, cars, threads = choose_material(copy, users)
        with run_server(copy) as server:
            return asyncio.run(run_users(server, copy, Run(questions, cars, pause), threads, seconds, full))


def main() -> None:
    """Print the report as JSON."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("home", type=Path, help="a built home on SQLite, which nothing is serving")
    parser.add_argument("--users", type=int, default=USERS)
    parser.add_argument("--seconds", type=float, default=SECONDS, help="at least; the run outlasts the rebuild")
    parser.add_argument("--pause", type=float, default=PAUSE_SECONDS, help="a user's mean seconds after a reply")
    parser.add_argument("--full", action="store_true", help="rebuild with `carlore build --full`")
    options = parser.parse_args()
    load = measure_load(options.home, options.users, options.seconds, options.pause, full=options.full)
    print(json.dumps(asdict(load), indent=1))
    sys.exit(bool(load.faults))


if __name__ == "__main__":
    main()
