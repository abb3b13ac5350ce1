"""Prints the tables of docs/figures.md. Each ratio is of two things measured in this run.

    python -m benchmarks.speed FORUMS WORK [--only real peer load replies tenfold interfaces]

FORUMS is the folder of real forums, and WORK a folder for 12 GB of synthetic forums and homes.
It needs a quiet machine.
"""

import argparse
import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.speed.building import Cost, build_anew, time_stock
from benchmarks.speed.corpora import make_corpus, sample_questions
from benchmarks.speed.interfaces import time_interfaces
from benchmarks.speed.load import measure_load
from benchmarks.speed.peer import race_peer
from core.answering.meaning import embed_text
from core.engine import Snapshot, ask_question, open_engine, warm_up
from core.index.files import find_current_index, is_outdated
from core.settings import Settings

QUESTIONS = 100  # for the interfaces
GB = 10**9


def _row(what: str, figure: str, ratio: float | None = None) -> str:
    return f"| {what} | {figure} | {'' if ratio is None else f'{ratio:.2f}×'} |"


def _open(home: Path) -> Snapshot:
    warm_up(snapshot := open_engine(Settings(home=home, database_url=None)).knowledge)
    return snapshot


def _describe(cost: Cost) -> str:
    return f"{cost.seconds:,.0f} s, answering from {cost.ready_seconds:,.0f} s; {cost.memory_bytes / GB:.1f} GB"


def _time_in_turns(snapshots: Sequence[Snapshot], questions: Sequence[str]) -> list[float]:
    """Give each snapshot's mean milliseconds. They take turns at going first."""
    totals = np.zeros(len(snapshots))
    for number, question in enumerate(questions):
        for at in np.roll(range(len(snapshots)), number):
            embed_text.cache_clear()
            started = time.perf_counter()
            ask_question(snapshots[at], question)
            totals[at] += time.perf_counter() - started
    return list(1000 * totals / len(questions))


@dataclass(frozen=True, slots=True)
class Bench:
    """Each public method is one part of the benchmark, and gives its lines."""

    forums: Path
    work: Path

    @property
    def _graded(self) -> Path:
        return self.forums.parent / "graded/questions.jsonl"

    def _build(self, name: str, stand_ins: Path | None = None) -> Cost:
        home = self.work / (f"{name}-stand-in" if stand_ins else name)
        return build_anew(make_corpus(name, self.forums, self.work), home, stand_ins)

    def _find_home(self, name: str) -> Path:
        if not find_current_index(self.work / name) or is_outdated(self.work / name):
            self._build(name)
        return self.work / name

    def real(self) -> Iterator[str]:
        """Build the real forums."""
        yield _row("`import` and `build`, real", _describe(self._build("real")))

    def peer(self) -> Iterator[str]:
        """Race retrieve-and-rerank."""
        race = race_peer(_open(self._find_home("real")), self._graded)
        ours, theirs = race.ours.mean(), race.theirs.mean()
        yield _row("`ask`, mean", f"{ours:.0f} ms; reranking {theirs:.0f} ms", ours / theirs)
        ours, theirs = np.percentile(race.ours, 95), np.median(race.theirs)
        yield _row("`ask`, p95", f"{ours:.0f} ms; reranking's median {theirs:.0f} ms", ours / theirs)
        yield _row("`f1`", f"{race.our_f1:.2f}; reranking {race.their_f1:.2f}")

    def load(self) -> Iterator[str]:
        """Serve many users through a rebuild."""
        load = measure_load(self._find_home("real"))
        whole, (began, swapped) = load.whole, load.rebuild
        times = f"median {whole.median_ms:,} ms, p95 {whole.p95_ms:,} ms"
        yield _row(f"{load.users} users", f"{whole.turns_a_second} turns a second, {times}, {load.faults} errors")
        yield _row("Their rebuild", f"{swapped - began} s")
        last, peak = ((each.peak_mb or 0) / 1000 for each in (load.parts[-1], whole))
        yield _row("`serve` under them, all processes", f"{last:.2f} GB at the end, {peak:.2f} GB at most")

    def replies(self) -> Iterator[str]:
        """Build a forum of the paper's size, and embed it with stock sentence-transformers."""
        cost = self._build("replies")
        yield _row("`import` and `build`, replies", _describe(cost))
        stock = time_stock(make_corpus("replies", self.forums, self.work), _open(self.work / "replies"))
        for what, seconds in stock.items():
            yield _row(f"Stock embedding of {what}", f"{seconds:,.0f} s", cost.seconds / seconds)

    def tenfold(self) -> Iterator[str]:
        """Build and ask that forum and one of ten times its size, both with vectors that stand in."""
        names = "replies", "tenfold"
        small, large = (self._build(name, self._find_home("real")) for name in names)
        yield _row("`import` and `build`, replies, stand-in", _describe(small))
        yield _row("`import` and `build`, tenfold, stand-in", _describe(large), large.seconds / small.seconds)
        yield _row("Their memory", "", large.memory_bytes / small.memory_bytes)
        questions = [json.loads(line)["text"] for line in self._graded.read_text("utf-8").splitlines()]
        fewer, more = _time_in_turns([_open(self.work / f"{name}-stand-in") for name in names], questions)
        yield _row("`ask`, mean, tenfold", f"{more:.0f} ms; replies {fewer:.0f} ms", more / fewer)

    def interfaces(self) -> Iterator[str]:
        """Time every interface on a small forum and the real ones."""
        small, large = map(self._find_home, ("small", "real"))
        _open(small)  # which fits the small models, as a machine does once
        yield ""
        yield from time_interfaces(small, large, sample_questions(self.forums, QUESTIONS))


if __name__ == "__main__":
    parts = ["real", "peer", "load", "replies", "tenfold", "interfaces"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("forums", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    print("| What | Figures | Ratio |\n| --- | --- | --- |")
    for part in arguments.only:
        for line in getattr(Bench(arguments.forums, arguments.work.absolute()), part)():
            print(line, flush=True)
