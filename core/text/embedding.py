"""How texts are embedded: in batches, and as a rule by a copy of the model that is converted for ONNX Runtime."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from core.files import read_text
from core.threads import make_id

# ONNX Runtime reports to its maker, unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

Vectors = NDArray[np.float32]
Role = Literal["query", "document", "mean"]  # the last is the mean over a text's first tokens, with no prompt

MAX_TOKENS = 256  # a thread's best replies; a model that was trained on fewer keeps its own limit
MEAN_TOKENS = 128
BATCH_BYTES = 1000  # about 250 tokens: a larger batch falls out of the CPU's cache

MODEL, TOKENIZER, DETAILS = "model.onnx", "tokenizer.json", "details.json"
UNFIT = "unfit"  # a file that says why a model cannot be converted


class Details(BaseModel):
    """What a model needs besides its weights and its tokenizer."""

    size: int
    longest: int
    prompts: Mapping[str, str | None]
    padding: int = 0


def _split_batches(texts: Sequence[str]) -> list[list[int]]:
    """Group the places of texts of like length, so that a batch needs little padding."""
    sizes = [len(text.encode(errors="replace")) for text in texts]
    batches: list[list[int]] = []
    for row in sorted(range(len(texts)), key=sizes.__getitem__):
        if not batches or (len(batches[-1]) + 1) * max(sizes[row], 1) > BATCH_BYTES:
            batches.append([])
        batches[-1].append(row)
    return batches


def _count_cores() -> int:
    limit = os.environ.get("OMP_NUM_THREADS", "")  # as a build's workers and a server's rebuilds set it
    return max(int(limit), 1) if limit.isdecimal() else os.cpu_count() or 1


class Encoder(ABC):
    """Embeds texts in batches, one on each core. A text's vector does not depend on the others in its batch.

    Threads that share one batch wait for each other at every step, which takes ten times as long on a busy machine.
    """

    def __init__(self, details: Details) -> None:
        self.details, self._lock = details, threading.Lock()  # a tokenizer refuses concurrent calls

    def encode(
        self, texts: Sequence[str], advance: Callable[[int], None] = lambda _: None, role: Role = "query"
    ) -> Vectors:
        """Turn texts into unit vectors, one a row, and tell `advance` how many each batch held."""
        vectors, batches = np.zeros((len(texts), self.details.size), np.float32), _split_batches(texts)
        with ThreadPoolExecutor(_count_cores()) as pool:
            run = pool.map if len(batches) > 1 else map
            pooled = run(lambda rows: self._pool([texts[row] for row in rows], role), batches)
            for rows, own in zip(batches, pooled, strict=True):
                vectors[rows] = own / np.linalg.norm(own, axis=1, keepdims=True).clip(min=1e-12)
                advance(len(rows))
        return vectors

    def _count_read(self, role: Role) -> int:
        return min(self.details.longest, MEAN_TOKENS if role == "mean" else MAX_TOKENS)

    @abstractmethod
    def _pool(self, texts: list[str], role: Role) -> Vectors:
        """Give a vector, of any length, for each text of one batch."""


def open_session(model: Path | bytes) -> Any:
    """Open a graph, to run on the calling thread alone."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.add_session_config_entry("session.x64quantprecision", "1")  # or else sums overflow on a CPU without VNNI
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class Converted(Encoder):
    """A model as `converting` has written it, which needs no PyTorch."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        super().__init__(Details.model_validate_json((folder / DETAILS).read_bytes()))
        self._session, self._tokenizer = open_session(folder / MODEL), Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()

    def _pool(self, texts: list[str], role: Role) -> Vectors:
        prompt = self.details.prompts.get(role) or ""
        with self._lock:
            self._tokenizer.enable_truncation(self._count_read(role))
            rows = [self._tokenizer.encode(prompt + text).ids for text in texts]
        width = max(map(len, rows))
        ids = np.array([row + [self.details.padding] * (width - len(row)) for row in rows], np.int64)
        mask = (np.arange(width) < np.array([[len(row)] for row in rows])).astype(np.int64)
        (pooled,) = self._session.run(["summed" if role == "mean" else "pooled"], {"ids": ids, "mask": mask})
        return pooled  # type: ignore[no-any-return]


def locate_converted(name: str) -> Path | None:
    """Name the folder for this version of a model, beside the hub's cache, or None before the model is downloaded."""
    from huggingface_hub import cached_assets_path, try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    if (folder := Path(name)).is_dir():
        version = [f"{path} {path.stat().st_mtime_ns}" for path in sorted(folder.resolve().rglob("*"))]
    else:
        try:
            if not isinstance(found := try_to_load_from_cache(name, "config.json"), str):
                return None
        except HFValidationError:
            return None
        version = [Path(found).parent.name]
    converter = read_text(Path(__file__).with_name("converting.py"))
    return Path(cached_assets_path("carlore", "encoders", make_id(name, *version, converter)))
