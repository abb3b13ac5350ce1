"""The embeddings of answered threads' questions."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from core.encoder import Vectors, load_encoder
from core.index.index import Index
from core.mining.notes import state_question
from core.mining.threads import read_listed
from core.mining.workers import Workers
from core.progress import show_step
from core.storage import Store
from core.threads import ThreadKey

BATCH_SIZE = 512


def _encode(questions: Sequence[str], encoder: str) -> Vectors:
    return load_encoder(encoder).encode(questions)


def embed_questions(table: pa.Table, store: Store, encoder: str, previous: Index | None, workers: Workers) -> Vectors:
    """Give a vector for each answered row, embedding only the questions that the last build did not."""
    known: dict[str, Vectors] = {}
    if previous and previous.manifest.encoder == encoder:
        known = dict(zip(previous.table["question"].drop_null().to_pylist(), previous.vectors, strict=True))
    answered = table.select(["source", "id", "question"]).drop_null()
    hashes = answered["question"].to_pylist()
    new = answered.filter(pa.array([digest not in known for digest in hashes], pa.bool_()))
    texts = {thread.key: state_question(thread) for thread in read_listed(store, new)}
    # A thread that was forgotten a moment ago is never read again, so any vector does for it.
    missing = {row["question"]: texts.get(ThreadKey(row["source"], row["id"]), "") for row in new.to_pylist()}
    by_length = sorted(missing, key=lambda digest: len(missing[digest].encode()))  # so that batches need no padding
    batches = [by_length[start : start + BATCH_SIZE] for start in range(0, len(by_length), BATCH_SIZE)]
    calls = (([missing[digest] for digest in batch], encoder) for batch in batches)
    with show_step("Embeddings", len(missing)) as advance:
        # The encoder uses every core by itself, and a second copy of the model would take another gigabyte.
        for batch, vectors in zip(batches, workers.map(_encode, calls, worth_processes=False), strict=True):
            known |= zip(batch, vectors, strict=True)
            advance(len(batch))
    return np.array([known[digest] for digest in hashes], np.float32)
