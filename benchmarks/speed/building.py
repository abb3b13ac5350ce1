"""The time and memory of `import` and `build`, as an operator runs them."""

import shutil
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.speed.corpora import Corpus
from benchmarks.speed.server import CARLORE, make_variables

SAMPLE_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Cost:
    """Wall-clock seconds, and the peak resident memory of all processes together."""

    seconds: float
    memory_bytes: int


def run_carlore(home: Path, *arguments: object) -> Cost:
    """Run one command, with its messages added to a log beside the home."""
    started, peak = time.perf_counter(), 0
    with home.with_suffix(".log").open("ab") as log:
        process = psutil.Popen([*CARLORE, *map(str, arguments)], env=make_variables(home), stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, f"carlore {arguments[0]}: see {log.name}")
    return Cost(time.perf_counter() - started, peak)


def build_anew(corpus: Corpus, home: Path) -> tuple[Cost, Cost]:
    """Import a corpus into an empty home, and build it."""
    shutil.rmtree(home, ignore_errors=True)
    return run_carlore(home, "import", *corpus.files), run_carlore(home, "build")


def rebuild(corpus: Corpus, home: Path) -> Cost:
    """Add the new threads, and time the build that follows."""
    run_carlore(home, "import", corpus.new)
    return run_carlore(home, "build")
