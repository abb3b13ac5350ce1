"""What `carlore serve` costs: its start, a turn over HTTP, a long conversation, and memory."""

import asyncio
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import httpx

from benchmarks.speed.server import run_server
from bot.rasa.environment import ensure_environment, ensure_model
from bot.rasa.process import launch_rasa
from core.language import HAN
from core.settings import Settings

STARTS = 3  # of each kind, in turns, so that a cold disk cache decides neither median
LONG_TURNS = 300
COMPARED_TURNS = 40  # the turns around the 300th, and as many first turns


def measure_serving(home: Path, questions: list[str]) -> dict[str, float]:
    """Serve a built home, which keeps the conversations, and give the medians of its times and its peak memory.

    The last questions are each asked once as a first turn and once as a late one. The others are asked once, each
    beside a greeting in its language.
    """
    distinct = list(dict.fromkeys(questions))
    if len(distinct) < 2:
        raise ValueError("At least two distinct questions are needed.")
    split = len(distinct) - min(COMPARED_TURNS, len(distinct) // 2)
    rasa, ready, turns = [], [], {}
    for start in range(STARTS):
        rasa.append(asyncio.run(_time_rasa_alone(Settings(home=home, database_url=None, redis_url=None))))
        with run_server(home) as server:
            ready.append(server.ready_seconds)
            if start == STARTS - 1:
                with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
                    memory = server.measure_memory()
                    turns = _compare_with_greetings(client, distinct[:split])
                    memory = max(memory, server.measure_memory())
                    turns |= _compare_late_turns(client, distinct[:split], distinct[split:])
                    turns["memory_bytes"] = max(memory, server.measure_memory())
    return {"ready_seconds": median(ready), "rasa_seconds": median(rasa), **turns}


async def _time_rasa_alone(settings: Settings) -> float:
    """Time Rasa from its launch until it can answer, with the same model and with nothing of Carlore's beside it."""
    await ensure_model(await ensure_environment(settings), settings)
    started = time.perf_counter()
    async with launch_rasa(settings) as launch:
        await launch.starting
        return time.perf_counter() - started


def _start_conversation(client: httpx.Client) -> dict[str, str]:
    return {"Authorization": f"Bearer {client.post('/api/sessions').raise_for_status().json()['token']}"}


def _time_turn(client: httpx.Client, conversation: dict[str, str], text: str) -> float:
    started = time.perf_counter()
    response = client.post("/api/messages", json={"text": text}, headers=conversation)
    milliseconds = (time.perf_counter() - started) * 1000
    turn = response.raise_for_status().json()
    if any(block.get("kind") == "error" for message in turn["messages"] for block in message["blocks"]):
        raise RuntimeError("A turn failed, so its time would mean nothing.")
    if turn["handover"]:  # or the later turns would bypass Rasa, and look quick
        leave = turn["messages"][-1]["buttons"][-1]["id"]
        client.post("/api/messages", json={"button": leave}, headers=conversation).raise_for_status()
    return milliseconds


def _compare_with_greetings(client: httpx.Client, questions: list[str]) -> dict[str, float]:
    greetings, answers = [], []
    for question in questions:
        greetings.append(_time_turn(client, _start_conversation(client), "你好" if HAN.search(question) else "hello"))
        answers.append(_time_turn(client, _start_conversation(client), question))
    return {"turn_ms": median(answers), "greet_ms": median(greetings)}


def _compare_late_turns(client: httpx.Client, earlier: list[str], questions: list[str]) -> dict[str, float]:
    long, first, last = _start_conversation(client), list[float](), list[float]()
    for question in islice(cycle(earlier), LONG_TURNS - len(questions) // 2):
        _time_turn(client, long, question)
    for place, question in enumerate(questions):
        pair = [(first, _start_conversation(client)), (last, long)]
        for times, conversation in pair[:: 1 if place % 2 else -1]:  # whichever goes second may find warmer caches
            times.append(_time_turn(client, conversation, question))
    return {"first_turn_ms": median(first), "last_turn_ms": median(last)}
