"""The bare hybrid search that Carlore is timed against: jieba, bm25s and one float32 query embedding."""

import logging
import time
from collections.abc import Sequence

import bm25s
import jieba
import torch
from transformers import AutoModel, AutoTokenizer


class HybridSearch:
    """Indexes some posts, and knows how long that took."""

    def __init__(self, posts: Sequence[str], encoder: str) -> None:
        jieba.setLogLevel(logging.ERROR)
        started = time.perf_counter()
        self._index = bm25s.BM25()
        self._index.index([jieba.lcut(post.lower()) for post in posts], show_progress=False)
        self.indexing_seconds = time.perf_counter() - started
        self._tokenizer = AutoTokenizer.from_pretrained(encoder)
        self._model = AutoModel.from_pretrained(encoder, dtype="float32").eval()

    def search(self, question: str) -> None:
        """Embed a question, and retrieve its 100 best posts."""
        with torch.inference_mode():
            tokens = self._tokenizer([question], truncation=True, max_length=128, return_tensors="pt")
            self._model(**tokens).last_hidden_state.mean(dim=1)
        self._index.retrieve([jieba.lcut(question.lower())], k=100, show_progress=False)
