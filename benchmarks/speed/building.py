"""The time and memory of `import` and `build`, as an operator runs them, and of stock embedding beside them.

Run as a module, it is `carlore build` with the vectors of a file standing in for the embeddings of posts.
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import psutil

from benchmarks.speed.corpora import SEED, Corpus, list_posts
from benchmarks.speed.server import CARLORE, make_variables
from bot.cli import main
from core.engine import Snapshot
from core.index.files import find_current_index
from core.text.encoder import Role, Vectors, load_encoder

SAMPLE_SECONDS = 0.25
STOCK_BATCH = 32  # texts, as sentence-transformers has it
STOCK_BATCHES = 40  # of each kind of text, which stand for all
NOISE = 0.01  # on each component of a vector that stands in, so that no two threads tie


@dataclass(frozen=True, slots=True)
class Cost:
    """Wall-clock seconds, to the end and until the home had an index, and all processes' peak resident memory."""

    seconds: float
    ready_seconds: float
    memory_bytes: int


def _run(home: Path, *commands: Sequence[object]) -> Cost:
    """Run some commands in turn, with their messages added to a log beside the home."""
    started, peak, ready = time.perf_counter(), 0, 0.0
    with home.with_suffix(".log").open("ab") as log:
        for command in commands:
            process = psutil.Popen(list(map(str, command)), env=make_variables(home), stdout=log, stderr=log)
            while process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True))))
                ready = ready if find_current_index(home) else time.perf_counter() - started
                time.sleep(SAMPLE_SECONDS)
            if process.returncode:
                raise subprocess.CalledProcessError(process.returncode, f"carlore: see {log.name}")
    return Cost(time.perf_counter() - started, ready, peak)


def build_anew(corpus: Corpus, home: Path, stand_ins: Path | None = None) -> Cost:
    """Import a corpus into an empty home, and build it, with the vectors of the home `stand_ins` if one is given."""
    shutil.rmtree(home, ignore_errors=True)
    lender = stand_ins and find_current_index(stand_ins)
    build = (sys.executable, "-m", __name__, lender / "vectors.npy") if lender else (*CARLORE, "build")
    return _run(home, (*CARLORE, "import", *corpus), build)


def _pick_batches(texts: Sequence[str]) -> list[list[str]]:
    """Take evenly from the batches that all texts make by length. A random sample would need far more padding."""
    by_length = sorted(texts, key=len)
    middles = (np.arange(STOCK_BATCHES) + 0.5) * (len(texts) - STOCK_BATCH) / STOCK_BATCHES
    return [by_length[start : start + STOCK_BATCH] for start in middles.astype(int)]


def _time_stock(encoder: str, kinds: Sequence[Sequence[list[str]]]) -> list[float]:
    from sentence_transformers import SentenceTransformer

    model, seconds = SentenceTransformer(encoder, device="cpu"), []
    model.encode(["异响 noise"])
    for batches in kinds:
        started = time.perf_counter()
        count = sum(len(model.encode(batch)) for batch in batches)
        seconds.append((time.perf_counter() - started) / count)
    return seconds


def time_stock(corpus: Corpus, snapshot: Snapshot) -> dict[str, float]:
    """Give sentence-transformers' seconds for every post, and for the texts whose vectors the index holds."""
    index, posts = snapshot.index, list_posts(corpus)
    gists = [text for hit in snapshot.read_rows(index.answered.ids.tolist(), "en") for text in hit.case.gist]
    words = list(index.vocabulary.words)
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:  # where torch keeps its default of every core
        kinds = list(map(_pick_batches, (posts, gists, words)))
        a_post, a_gist, a_word = apart.submit(_time_stock, index.manifest.encoder, kinds).result()
    return {"every post": a_post * len(posts), "the index's texts alone": a_gist * len(gists) + a_word * len(words)}


def _build_with(lent: Vectors) -> None:
    dice = np.random.default_rng(SEED)

    def lend(texts: Sequence[str]) -> Vectors:
        vectors = dice.choice(lent, len(texts)) + NOISE * dice.standard_normal((len(texts), lent.shape[1]), np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)  # type: ignore[no-any-return]

    def encode(texts: Sequence[str], encoder: str, role: Role) -> Vectors:
        return lend(texts) if role == "document" else load_encoder(encoder).encode(texts, role=role)

    with (
        patch("core.mining.embeddings._encode", encode),
        patch("core.mining.screening.load_encoder", lambda _: SimpleNamespace(encode=lend)),
        patch("sys.argv", ["carlore", "build"]),
    ):
        main()


if __name__ == "__main__":
    _build_with(np.vstack(np.load(sys.argv[1])))
