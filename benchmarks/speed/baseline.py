"""The bare hybrid search that Carlore is timed against: jieba, bm25s and one float32 query embedding."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from multiprocessing import get_context
from typing import Any

import bm25s
import jieba
import torch
from transformers import AutoModel, AutoTokenizer

from benchmarks.speed.corpora import Corpus, list_posts


@cache
def _index(corpus: Corpus) -> tuple[bm25s.BM25, float]:
    jieba.setLogLevel(logging.ERROR)
    posts, index, started = list_posts(corpus), bm25s.BM25(), time.perf_counter()
    index.index([jieba.lcut(post.lower()) for post in posts], show_progress=False)
    return index, time.perf_counter() - started


def _time_indexing(corpus: Corpus) -> float:
    return _index(corpus)[1]


@cache
def _load(encoder: str) -> tuple[Any, Any]:
    return AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder, dtype="float32").eval()


def _time_search(corpus: Corpus, encoder: str, question: str) -> float:
    (tokenizer, model), started = _load(encoder), time.perf_counter()
    with torch.inference_mode():
        model(**tokenizer([question], truncation=True, max_length=128, return_tensors="pt")).last_hidden_state.mean(1)
    _index(corpus)[0].retrieve([jieba.lcut(question.lower())], k=100, show_progress=False)
    return time.perf_counter() - started


@contextmanager
def open_search(corpus: Corpus, encoder: str) -> Iterator[tuple[float, Callable[[str], float]]]:
    """Lend the seconds that indexing took, and a function that times a search.

    It has a process of its own, where torch keeps its default of every core.
    """
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:
        seconds = apart.submit(_time_indexing, corpus).result()
        yield seconds, lambda question: apart.submit(_time_search, corpus, encoder, question).result()
