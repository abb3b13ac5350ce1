"""Retrieve and rerank, the peer: bm25s, one query embedding, and a cross-encoder on the best hits."""

import logging
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

from core.answering.evaluation import Outcome, ask_cases, read_cases, sum_up
from core.answering.meaning import embed_text
from core.engine import Snapshot, ask_question

RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
HITS, TOKENS = 20, 128

_parts: dict[str, Any] = {}  # of the peer's own process, where torch keeps its default of every core


@dataclass(frozen=True, slots=True)
class Race:
    """Each question's milliseconds, and the f1 of all. The peer's is at its best threshold."""

    ours: np.ndarray
    theirs: np.ndarray
    our_f1: float
    their_f1: float


def _open(texts: list[str], encoder: str) -> None:
    import bm25s
    import jieba
    import torch
    from sentence_transformers import CrossEncoder, SentenceTransformer

    jieba.setLogLevel(logging.ERROR)
    has_bfloat16 = any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
    options = {"device": "cpu", "model_kwargs": {"dtype": "bfloat16" if has_bfloat16 else "float32"}}
    _parts.update(texts=texts, cut=jieba.lcut, index=bm25s.BM25(), encoder=SentenceTransformer(encoder, **options))
    _parts["reranker"] = CrossEncoder(RERANKER, max_length=TOKENS, **options)
    _parts["index"].index([jieba.lcut(text.lower()) for text in texts], show_progress=False)


def _answer(question: str, without: Sequence[int]) -> tuple[float, int, float]:
    """Give the milliseconds, the best text's place and its score."""
    started = time.perf_counter()
    _parts["encoder"].encode([question])
    found, _ = _parts["index"].retrieve([_parts["cut"](question.lower())], k=HITS + len(without), show_progress=False)
    hits = [int(place) for place in found[0] if place not in without][:HITS]
    scores = _parts["reranker"].predict([(question, _parts["texts"][place]) for place in hits])
    return 1000 * (time.perf_counter() - started), hits[int(scores.argmax())], float(scores.max())


def race_peer(snapshot: Snapshot, graded: Path) -> Race:
    """Have both answer each graded question in turn. The peer searches only the threads that hold an answer."""
    cases, rows = read_cases(snapshot, [graded]), snapshot.index.answered.ids
    keys = snapshot.index.name_threads(rows)
    threads = snapshot.store.read_threads(keys)
    texts = [" ".join([threads[key].title, *(post.body for post in threads[key].posts)]) for key in keys]
    ours, theirs, found = [], [], []
    with ProcessPoolExecutor(1, get_context("spawn"), _open, (texts, snapshot.settings.encoder)) as apart:
        apart.submit(_answer, "异响 noise", ()).result()
        for case in cases:
            embed_text.cache_clear()  # reading the cases has embedded them
            started = time.perf_counter()
            ask_question(snapshot, case.query.text)
            ours.append(1000 * (time.perf_counter() - started))
            own = np.flatnonzero(np.isin(rows, case.without)).tolist()
            milliseconds, place, score = apart.submit(_answer, case.query.text, own).result()
            theirs.append(milliseconds)
            found.append((case, score, (case.grade(int(rows[place])),)))
    cuts = ([Outcome(case, score >= least, score, grades) for case, score, grades in found] for _, least, _ in found)
    best = max(sum_up(outcomes).f1 or 0 for outcomes in cuts)
    return Race(np.array(ours), np.array(theirs), sum_up(ask_cases(snapshot, cases)).f1 or 0, best)
