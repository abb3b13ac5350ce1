"""Sentence embeddings."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from core.errors import CarloreError

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

Vectors = NDArray[np.float32]
Role = Literal["query", "document", "mean"]  # the last is the mean over a text's first tokens, with no prompt

MAX_TOKENS = 256  # a thread's best replies; a model that was trained on fewer keeps its own limit
MEAN_TOKENS = 128
BATCH_BYTES = 2400  # about 600 tokens: a larger batch falls out of the CPU's cache
HUB_TIMEOUT_SECONDS = 20


def choose_precision() -> str:
    """Take bfloat16 where the CPU computes in it: about twice as quick, at a cosine of 0.999 to float32."""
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


def open_model(name: str, **options: str) -> "SentenceTransformer":
    """Open a model from the cache, and ask the hub only for one that is not there."""
    # Imported here since they take seconds, which most commands need not pay.
    from huggingface_hub import constants
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    constants.HF_HUB_DISABLE_TELEMETRY = True  # it calls the hub even for a cached model
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    options = {"dtype": choose_precision()} | options
    try:
        return SentenceTransformer(name, device="cpu", model_kwargs=options, local_files_only=True)
    except (OSError, ValueError):
        if Path(name).is_dir():
            raise
    _check_hub(name)
    return SentenceTransformer(name, device="cpu", model_kwargs=options)


def _check_hub(name: str) -> None:
    """Fail in one line if the hub is out of reach, where its library would log a minute of tries."""
    from huggingface_hub import constants, get_session
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    validate_repo_id(name)  # a mistyped path is no reason to call out
    try:
        get_session().head(constants.ENDPOINT, timeout=HUB_TIMEOUT_SECONDS, follow_redirects=False)
    except Exception as error:  # the hub's HTTP client and its SOCKS library share no class of errors
        raise CarloreError(
            f"Cannot load the encoder {name!r}, as its hub is out of reach: check the network, and that any proxy "
            "looks like http://host:port or socks5://host:port, or set CARLORE_ENCODER to a model's folder."
        ) from error


def _split_batches(texts: Sequence[str]) -> list[list[int]]:
    """Group the places of texts of like length, so that a batch needs little padding."""
    sizes = [len(text.encode(errors="replace")) for text in texts]
    batches: list[list[int]] = []
    for row in sorted(range(len(texts)), key=sizes.__getitem__):
        if not batches or (len(batches[-1]) + 1) * max(sizes[row], 1) > BATCH_BYTES:
            batches.append([])
        batches[-1].append(row)
    return batches


class BatchEncoder(ABC):
    """Embeds texts in batches of like length, one on each core."""

    size: int
    _cores: int

    def encode(
        self, texts: Sequence[str], advance: Callable[[int], None] = lambda _: None, role: Role = "query"
    ) -> Vectors:
        """Turn texts into unit vectors, one a row, and tell `advance` how many each batch held."""
        vectors = np.zeros((len(texts), self.size), np.float32)
        batches = _split_batches(texts)
        with ThreadPoolExecutor(self._cores) as pool:
            run = pool.map if len(batches) > 1 else map
            encoded = run(lambda rows: self._encode_batch([texts[row] for row in rows], role), batches)
            for rows, batch in zip(batches, encoded, strict=True):
                vectors[rows] = batch
                advance(len(rows))
        return vectors

    @abstractmethod
    def _encode_batch(self, texts: list[str], role: Role) -> Vectors:
        """Turn one batch into unit vectors."""


class Encoder(BatchEncoder):
    """A sentence-transformers model, with its own pooling and prompts."""

    def __init__(self, name: str) -> None:
        try:
            self._model = open_model(name).eval()
        except (OSError, ValueError) as error:
            raise CarloreError(
                f"Cannot load the encoder {name!r}: check the network, or set CARLORE_ENCODER to a model's folder."
            ) from error
        self._longest = self._model.max_seq_length or MAX_TOKENS
        self._lock = threading.Lock()  # the tokenizer refuses concurrent calls
        self._cores = _claim_cores()
        self.name = name
        self.size = self._model.get_embedding_dimension() or 0

    def _encode_batch(self, texts: list[str], role: Role) -> Vectors:
        import torch

        with self._lock:
            self._model.max_seq_length = min(self._longest, MEAN_TOKENS if role == "mean" else MAX_TOKENS)
            batch = self._model.preprocess(texts, prompt=self._model.prompts.get(role))
        with torch.inference_mode():
            output = self._model(batch)
            pooled = output["sentence_embedding"].float()
            if role == "mean":
                pooled = (output["token_embeddings"].float() * batch["attention_mask"].unsqueeze(-1)).sum(dim=1)
            vectors: Vectors = torch.nn.functional.normalize(pooled).numpy()
        return vectors


@cache
def load_encoder(name: str) -> Encoder:
    """Load a model by its hub name or folder, once a process."""
    return Encoder(name)
