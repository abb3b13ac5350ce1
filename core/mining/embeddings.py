"""The embeddings of answered threads and of their words."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pyarrow as pa

from core.classifying.heads import Heads, fit_spread, whiten
from core.index.index import Index
from core.index.notes import Gist, load_elements, state_gist
from core.index.vocabulary import Vocabulary, hash_grams, hash_words, rate_rarity
from core.language import LANGUAGES
from core.mining.workers import Workers, read_listed
from core.parsing.reader import Reader
from core.progress import show_step
from core.storage import Store
from core.text.encoder import Role, Vectors, load_encoder
from core.text.privacy.context import PrivacyWords
from core.text.privacy.threads import mask_thread
from core.text.words import fold
from core.threads import ThreadKey, make_id

BATCH_SIZE = 512
MOST_WORDS = 16_000  # a rarer word of a thread matches only by its spelling


def _encode(texts: Sequence[str], encoder: str, role: Role) -> Vectors:
    return load_encoder(encoder).encode(texts, role=role)


def _load_kept(folder: Path) -> dict[str, Vectors]:
    """Read the vectors that a stopped build has left, by their texts' hashes. A file that was cut short is skipped."""
    kept: dict[str, Vectors] = {}
    for path in folder.glob("*.npz"):
        with suppress(BadZipFile, EOFError, ValueError), np.load(path) as arrays:
            kept |= zip(arrays["hashes"].tolist(), arrays["vectors"], strict=True)
    return kept


def _embed(
    step: str, texts: Sequence[str], encoder: str, role: Role, workers: Workers, folder: Path
) -> dict[str, Vectors]:
    """Embed some texts, keeping each batch in a folder, from which a build that was stopped goes on."""
    hashes, kept = {text: make_id(encoder, role, text) for text in texts}, _load_kept(folder)
    embedded = {text: kept[digest] for text, digest in hashes.items() if digest in kept}
    # By length, so that batches need no padding, and then shuffled, so that the time left can be told.
    by_length = sorted((text for text in hashes if text not in embedded), key=lambda text: len(text.encode()))
    batches = [by_length[start : start + BATCH_SIZE] for start in range(0, len(by_length), BATCH_SIZE)]
    random.Random(0).shuffle(batches)
    calls = ((batch, encoder, role) for batch in batches)
    with show_step(step, len(by_length)) as advance:
        # The encoder uses every core by itself, and a second copy of the model would take another gigabyte.
        for batch, vectors in zip(batches, workers.map(_encode, calls, worth_processes=False), strict=True):
            embedded |= zip(batch, vectors, strict=True)
            folder.mkdir(exist_ok=True)
            np.savez(folder / hashes[batch[0]], hashes=[hashes[text] for text in batch], vectors=vectors)
            advance(len(batch))
    return embedded


def _read_gists(rows: pa.Table, store: Store, privacy: PrivacyWords) -> Iterator[Gist]:
    for page in map(pa.Table.from_batches, ([batch] for batch in rows.to_batches(BATCH_SIZE))):
        threads = {thread.key: thread for thread in read_listed(store, page)}
        for row in page.select(["source", "id", "plain", "statements"]).to_pylist():
            if thread := threads.get(ThreadKey(row["source"], row["id"])):
                yield state_gist(mask_thread(thread, privacy, seal=row["plain"]), load_elements(row["statements"]))
            else:
                yield Gist("", "")  # it was forgotten a moment ago and is never read again, so any text does for it


def embed_threads(
    table: pa.Table,
    store: Store,
    privacy: PrivacyWords,
    encoder: str,
    previous: Index | None,
    workers: Workers,
    folder: Path,
) -> Vectors:
    """Give each answered row a vector of its question and one of its best replies, keeping those of `previous`."""
    known: dict[str, Any] = {}
    if previous:
        known = dict(zip(previous.table["gist"].drop_null().to_pylist(), previous.vectors, strict=True))
    hashes = table["gist"].to_pylist()
    is_new = pa.array([digest is not None and digest not in known for digest in hashes], pa.bool_())
    new = table.select(["source", "id", "gist", "plain", "statements"]).filter(is_new)
    gists = list(_read_gists(new, store, privacy))
    vectors = _embed("Embeddings", [text for gist in gists for text in gist], encoder, "document", workers, folder)
    known |= zip(new["gist"].to_pylist(), ([vectors[text] for text in gist] for gist in gists), strict=True)
    return np.array([known[digest] for digest in hashes if digest is not None], np.float32)


def weigh_words(
    rows: pa.Table, vectors: Vectors, store: Store, reader: Reader, heads: Heads
) -> tuple[Vocabulary, list[str]]:
    """Learn from some answered rows, and from their vectors if they have any, and list the words worth embedding."""
    uses, rarity, spreads = Counter[str](), [], []
    for language in LANGUAGES:
        own = rows["chinese"].to_numpy() == (language == "zh")
        texts = [fold(" ".join(gist)) for gist in _read_gists(rows.filter(own), store, reader.privacy)]
        words = [dict.fromkeys(reader.list_words(text)) for text in texts]
        uses.update(word for held in words for word in held)
        rarity.append(rate_rarity(map(np.append, map(hash_words, words), map(hash_grams, texts))))
        spreads.append(
            [
                fit_spread(np.vstack([heads.texts, *vectors[own[: len(vectors)], part]]))
                for part in range(len(Gist._fields))
            ]
        )
    meanings = np.empty((0, heads.word_spread.shape[1]), np.float32)
    common = [word for word, _ in uses.most_common(MOST_WORDS)]
    return Vocabulary({}, meanings, np.array(rarity), np.array(spreads)), common


def embed_words(
    vocabulary: Vocabulary,
    common: list[str],
    heads: Heads,
    encoder: str,
    previous: Index | None,
    workers: Workers,
    folder: Path,
) -> Vocabulary:
    """Give a vocabulary the meanings of some words. Only those that `previous` lacks are embedded."""
    known: dict[str, Vectors] = {}
    if previous and np.array_equal(previous.heads.word_spread, heads.word_spread):
        known = dict(zip(previous.vocabulary.words, previous.vocabulary.vectors, strict=True))
    embedded = _embed("Words", [word for word in common if word not in known], encoder, "query", workers, folder)
    known |= {word: whiten(vector, heads.word_spread) for word, vector in embedded.items()}
    meanings = np.array([known[word] for word in common], np.float32).reshape(-1, heads.word_spread.shape[1])
    return replace(vocabulary, words={word: row for row, word in enumerate(common)}, vectors=meanings)
