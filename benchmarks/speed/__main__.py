"""Prints the table of docs/figures.md. Each ratio is of two things measured in this run.

    python -m benchmarks.speed FORUMS WORK [--only titles replies serving tenfold peer interfaces]

FORUMS is the folder of real forums, and WORK a folder for 2 GB of synthetic forums and homes.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.speed.baseline import open_search
from benchmarks.speed.building import build_anew, rebuild
from benchmarks.speed.corpora import make_corpus, sample_questions
from benchmarks.speed.interfaces import time_commands, time_server
from benchmarks.speed.peer import race_peer
from benchmarks.speed.serving import measure_serving
from bot.channels.answer_json import describe_answer
from core.engine import open_engine, warm_up
from core.settings import Settings

QUESTIONS, WARM_UP = 300, 20
INTERFACE_QUESTIONS = 100
GB = 10**9
BUILD_TARGETS = {"titles": 8, "replies": 15}
PARTS = ("titles", "replies", "serving", "tenfold", "peer", "interfaces")

Asker = Callable[[str], float]  # gives the seconds that it took


def _row(what: str, figure: str, value: float, target: float, unit: str = "×") -> str:
    return f"| {what} | {figure} | {value:.2f}{unit} | {target:g}{unit} | {'yes' if value <= target else 'no'} |"


def _open_asker(home: Path) -> Asker:
    engine = open_engine(Settings(home=home, database_url=None))

    def ask(question: str) -> float:
        started = time.perf_counter()
        json.dumps(describe_answer(engine.ask(question), is_demo=False))
        return time.perf_counter() - started

    return ask


def _time_in_turns(askers: Sequence[Asker], questions: Sequence[str]) -> np.ndarray:
    """Give each asker's milliseconds on each question but the first few, which warm them up."""
    seconds = np.array([[ask(question) for ask in askers] for question in questions])
    return np.asarray(1000 * seconds.T[:, WARM_UP:])


def _measure_corpus(
    name: str, forums: Path, work: Path, questions: list[str], seconds: dict[str, float]
) -> Iterator[str]:
    corpus, home = make_corpus(name, forums, work), work / name
    imported, built = build_anew(corpus, home)
    total = seconds[name] = imported.seconds + built.seconds
    with open_search(corpus, Settings().encoder) as (indexing, search):
        ours, theirs = _time_in_turns([_open_asker(home), search], questions)
    median, tail, bare = np.median(ours), np.percentile(ours, 95), np.median(theirs)
    yield _row(f"`ask`, median, {name}", f"{median:.0f} ms; search {bare:.0f} ms", median / bare, 1.5)
    yield _row(f"`ask`, p95, {name}", f"{tail:.0f} ms", tail / bare, 3)
    figure = f"{imported.seconds:.0f} + {built.seconds:.0f} s; indexing {indexing:.0f} s"
    yield _row(f"`import` + `build`, {name}", figure, total / indexing, BUILD_TARGETS[name])
    yield _row(f"Their memory, {name}", "", max(imported.memory_bytes, built.memory_bytes) / GB, 4, " GB")
    again = rebuild(corpus, home).seconds
    yield _row(f"Rebuild after 1% new, {name}", f"{again:.0f} s", again / built.seconds, 0.2)


def _measure_serving(home: Path, questions: list[str]) -> Iterator[str]:
    got = measure_serving(home, questions)
    for what, ours, other, theirs, unit, target in (
        ("A turn over HTTP", "turn_ms", "greeting", "greet_ms", "ms", 2.5),
        ("Turn 300", "last_turn_ms", "turn 1", "first_turn_ms", "ms", 1.3),
        ("`serve` is ready", "ready_seconds", "Rasa alone", "rasa_seconds", "s", 1.3),
    ):
        yield _row(what, f"{got[ours]:.0f} {unit}; {other} {got[theirs]:.0f} {unit}", got[ours] / got[theirs], target)
    yield _row("`serve`, all processes", "", got["memory_bytes"] / GB, 2.5, " GB")


def _measure_help() -> str:
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from bot.cli import main; main()"
    loaded = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True, check=True).stdout
    heavy = sorted({"torch", "rasa", "rasa_sdk", "gensim"} & set(loaded.split()))
    return f"| Heavy libraries in `--help` | | {', '.join(heavy) or 'none'} | none | {'no' if heavy else 'yes'} |"


def _measure_tenfold(forums: Path, work: Path, questions: list[str], titles_seconds: float) -> Iterator[str]:
    imported, built = build_anew(make_corpus("tenfold", forums, work), work / "tenfold")
    total, figure = imported.seconds + built.seconds, f"{imported.seconds:.0f} + {built.seconds:.0f} s"
    yield _row("`import` + `build`, tenfold over titles", figure, total / titles_seconds, 12)
    yield _row("Their memory, tenfold", "", max(imported.memory_bytes, built.memory_bytes) / GB, 12, " GB")
    large, small = np.median(_time_in_turns([_open_asker(work / n) for n in ("tenfold", "titles")], questions), axis=1)
    yield _row("`ask`, median, tenfold over titles", f"{large:.0f} ms; titles {small:.0f} ms", large / small, 3)


def _measure_peer(home: Path, graded: Path) -> Iterator[str]:
    warm_up(snapshot := open_engine(Settings(home=home, database_url=None)).knowledge)
    race = race_peer(snapshot, graded)
    mean, tail, theirs, middle = (
        race.ours.mean(),
        np.percentile(race.ours, 95),
        race.theirs.mean(),
        np.median(race.theirs),
    )
    yield _row("`ask`, mean, graded", f"{mean:.0f} ms; reranking {theirs:.0f} ms", mean / theirs, 0.25)
    yield _row("`ask`, p95, graded", f"{tail:.0f} ms; reranking's median {middle:.0f} ms", tail / middle, 1)
    yield _row("Reranking's `f1`", f"{race.their_f1:.2f}; Carlore {race.our_f1:.2f}", race.their_f1 / race.our_f1, 1)


def measure(forums: Path, work: Path, parts: Sequence[str]) -> Iterator[str]:
    """Give the table's lines as they are measured. All but `replies` need the titles' build."""
    questions, seconds = sample_questions(forums, QUESTIONS + WARM_UP), dict[str, float]()
    yield "| What | Figures | Measured | At most | Met |\n| --- | --- | --- | --- | --- |"
    if {"titles", "tenfold"} & set(parts) or (set(parts) - {"replies"} and not (work / "titles").exists()):
        yield from _measure_corpus("titles", forums, work, questions, seconds)
    if "replies" in parts:
        yield from _measure_corpus("replies", forums, work, questions, seconds)
    if "serving" in parts:
        yield from _measure_serving(work / "titles", questions)
    if "peer" in parts:
        yield from _measure_peer(work / "titles", forums.parent / "graded/questions.jsonl")
    yield _measure_help()
    if "tenfold" in parts:
        yield from _measure_tenfold(forums, work, questions, seconds["titles"])
    if "interfaces" in parts:
        yield "\n| Interface | Median, ms | Slowest, ms |\n| --- | --- | --- |"
        yield from time_commands(work / "titles", questions)
        yield from time_server(work / "titles", questions[:INTERFACE_QUESTIONS])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("forums", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for line in measure(arguments.forums, arguments.work.absolute(), arguments.only):
        print(line, flush=True)
