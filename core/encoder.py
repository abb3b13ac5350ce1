"""Sentence embeddings."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.errors import CarloreError

Vectors = NDArray[np.float32]

MAX_TOKENS = 128  # the length that the default model was trained on
BATCH_SIZE = 32


def _choose_precision() -> str:
    """Take bfloat16 where the CPU computes in it: three times as quick, at a cosine of 0.9999 to float32."""
    import torch

    capabilities = torch.cpu.get_capabilities()
    return "bfloat16" if capabilities.get("avx512_bf16") or capabilities.get("amx_bf16") else "float32"


@cache
def _claim_cores() -> int:
    """Count torch's threads, and take them for whole batches instead.

    Threads that share one batch wait for each other at every step, which takes ten times as long on a busy machine.
    """
    import torch

    cores = torch.get_num_threads()
    torch.set_num_threads(1)
    return cores


class Encoder:
    """A transformer whose mean-pooled output is a text's vector."""

    def __init__(self, name: str) -> None:
        # Imported here since they take seconds, which most commands need not pay.
        from transformers import AutoModel, AutoTokenizer
        from transformers.utils import logging

        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            self._model = AutoModel.from_pretrained(name, dtype=_choose_precision()).eval()
        except (OSError, ValueError) as error:
            raise CarloreError(
                f"Cannot load the encoder {name!r}: check the network, or set CARLORE_ENCODER to a model's folder."
            ) from error
        self._lock = threading.Lock()  # the tokenizer refuses concurrent calls
        self._cores = _claim_cores()
        self.name = name
        self.size: int = self._model.config.hidden_size

    def encode(self, texts: Sequence[str], advance: Callable[[int], None] = lambda _: None) -> Vectors:
        """Turn texts into unit vectors, one a row, and tell `advance` how many each batch held."""
        vectors = np.zeros((len(texts), self.size), np.float32)
        by_length = sorted(range(len(texts)), key=lambda row: len(texts[row].encode()))
        batches = [by_length[start : start + BATCH_SIZE] for start in range(0, len(texts), BATCH_SIZE)]
        with ThreadPoolExecutor(self._cores) as pool:
            run = pool.map if len(batches) > 1 else map
            for rows, encoded in zip(
                batches, run(self._encode_batch, ([texts[r] for r in b] for b in batches)), strict=True
            ):
                vectors[rows] = encoded
                advance(len(rows))
        return vectors

    def _encode_batch(self, texts: list[str]) -> Vectors:
        import torch

        with self._lock:
            batch = self._tokenizer(texts, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
        with torch.inference_mode():
            states = self._model(**batch).last_hidden_state.float() * batch["attention_mask"].unsqueeze(-1)
            vectors: Vectors = torch.nn.functional.normalize(states.sum(dim=1)).numpy()
        return vectors


@cache
def load_encoder(name: str) -> Encoder:
    """Load a model by its hub name or folder, once a process."""
    return Encoder(name)
