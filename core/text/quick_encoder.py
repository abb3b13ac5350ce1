"""The encoder as questions meet it: on ONNX Runtime, so that answering never loads PyTorch."""

import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock
from pydantic import BaseModel

from core.files import read_text
from core.text.encoder import MAX_TOKENS, MEAN_TOKENS, BatchEncoder, Role, Vectors, load_encoder
from core.threads import make_id

# ONNX Runtime reports to its maker, unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

MODEL, TOKENIZER, DETAILS = "model.onnx", "tokenizer.json", "details.json"
UNFIT = "unfit"  # a file that says why a model has no such form

_loading = threading.Lock()


class Details(BaseModel):
    """What a converted model needs besides its graph and its tokenizer."""

    size: int
    longest: int
    prompts: Mapping[str, str | None]
    padding: int


class QuickEncoder(BatchEncoder):
    """A converted model. A text's vector does not depend on the others in its batch."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False  # an arena keeps its largest batch's size
        self._session = onnxruntime.InferenceSession(folder / MODEL, options, providers=["CPUExecutionProvider"])
        self._details = Details.model_validate_json((folder / DETAILS).read_bytes())
        self._tokenizer, self._lock = Tokenizer.from_file(str(folder / TOKENIZER)), threading.Lock()
        self._tokenizer.no_padding()
        self.size, self._cores = self._details.size, os.cpu_count() or 1

    def _encode_batch(self, texts: list[str], role: Role) -> Vectors:
        prompt = self._details.prompts.get(role) or ""
        with self._lock:
            self._tokenizer.enable_truncation(min(self._details.longest, MEAN_TOKENS if role == "mean" else MAX_TOKENS))
            rows = [self._tokenizer.encode(prompt + text).ids for text in texts]
        width = max(map(len, rows))
        ids = np.array([row + [self._details.padding] * (width - len(row)) for row in rows], np.int64)
        mask = (np.arange(width) < np.array([[len(row)] for row in rows])).astype(np.int64)
        (pooled,) = self._session.run(["summed" if role == "mean" else "pooled"], {"ids": ids, "mask": mask})
        vectors: Vectors = pooled / np.linalg.norm(pooled, axis=1, keepdims=True).clip(min=1e-12)
        return vectors


def _locate(name: str) -> Path | None:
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


def _convert(name: str, folder: Path) -> bool:
    """Convert a model unless that is done, in a process of its own, which gives PyTorch's memory back."""
    with FileLock(folder / "lock"):
        if not any((folder / mark).exists() for mark in (DETAILS, UNFIT)):
            print("Preparing the encoder for questions. This is done once.", file=sys.stderr)
            command = [sys.executable, "-P", "-m", "core.text.converting", name, str(folder)]
            variables = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            subprocess.run(command, env=variables, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    return (folder / DETAILS).exists()


@cache
def _load(name: str) -> BatchEncoder:
    try:
        folder = _locate(name)
        return QuickEncoder(folder) if folder and _convert(name, folder) else load_encoder(name)
    except PermissionError:  # the cache of models is read-only
        return load_encoder(name)


def load_quick_encoder(name: str) -> BatchEncoder:
    """Load a model for a few short texts at a time, once a process. One that cannot be converted runs as it is."""
    with _loading:
        return _load(name)
