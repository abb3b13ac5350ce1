"""The embeddings of answered threads and of their words."""

from collections import Counter
from collections.abc import Iterator, Sequence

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
from core.threads import ThreadKey

BATCH_SIZE = 512
MOST_WORDS = 16_000  # a rarer word of a thread matches only by its spelling


def _encode(texts: Sequence[str], encoder: str, role: Role) -> Vectors:
    return load_encoder(encoder).encode(texts, role=role)


def _embed(step: str, texts: Sequence[str], encoder: str, role: Role, workers: Workers) -> dict[str, Vectors]:
    by_length = sorted(dict.fromkeys(texts), key=lambda text: len(text.encode()))  # so that batches need no padding
    batches = [by_length[start : start + BATCH_SIZE] for start in range(0, len(by_length), BATCH_SIZE)]
    calls, embedded = ((batch, encoder, role) for batch in batches), dict[str, Vectors]()
    with show_step(step, len(by_length)) as advance:
        # The encoder uses every core by itself, and a second copy of the model would take another gigabyte.
        for batch, vectors in zip(batches, workers.map(_encode, calls, worth_processes=False), strict=True):
            embedded |= zip(batch, vectors, strict=True)
            advance(len(batch))
    return embedded


def _read_gists(rows: pa.Table, store: Store, privacy: PrivacyWords) -> Iterator[Gist]:
    for page in map(pa.Table.from_batches, ([batch] for batch in rows.to_batches(BATCH_SIZE))):
        threads = {thread.key: thread for thread in read_listed(store, page)}
        for row in page.select(["source", "id", "statements"]).to_pylist():
            if thread := threads.get(ThreadKey(row["source"], row["id"])):
                yield state_gist(mask_thread(thread, privacy), load_elements(row["statements"]))
            else:
                yield Gist("", "")  # it was forgotten a moment ago and is never read again, so any text does for it


def embed_threads(
    table: pa.Table, store: Store, privacy: PrivacyWords, encoder: str, previous: Index | None, workers: Workers
) -> Vectors:
    """Give each answered row a vector of its question and one of its best replies, keeping those of `previous`."""
    known: dict[str, Vectors] = {}
    if previous:
        known = dict(zip(previous.table["gist"].drop_null().to_pylist(), previous.vectors, strict=True))
    answered = table.select(["source", "id", "gist", "statements"]).drop_null()
    hashes = answered["gist"].to_pylist()
    new = answered.filter(pa.array([digest not in known for digest in hashes], pa.bool_()))
    gists = list(_read_gists(new, store, privacy))
    vectors = _embed("Embeddings", [text for gist in gists for text in gist], encoder, "document", workers)
    for digest, gist in zip(new["gist"].to_pylist(), gists, strict=True):
        known[digest] = np.stack([vectors[text] for text in gist])
    return np.array([known[digest] for digest in hashes], np.float32)


def learn_vocabulary(
    rows: pa.Table,
    vectors: Vectors,
    store: Store,
    reader: Reader,
    heads: Heads,
    encoder: str,
    previous: Index | None,
    workers: Workers,
) -> Vocabulary:
    """Learn from some answered rows and their vectors. Only the words that `previous` lacks are embedded."""
    uses, rarity, spreads = Counter[str](), [], []
    for language in LANGUAGES:
        own = rows["chinese"].to_numpy() == (language == "zh")
        texts = [fold(" ".join(gist)) for gist in _read_gists(rows.filter(own), store, reader.privacy)]
        words = [dict.fromkeys(reader.list_words(text)) for text in texts]
        uses.update(word for held in words for word in held)
        rarity.append(rate_rarity(map(np.append, map(hash_words, words), map(hash_grams, texts))))
        spreads.append([fit_spread(np.vstack([heads.texts, *vectors[own, part]])) for part in range(len(Gist._fields))])
    common = [word for word, _ in uses.most_common(MOST_WORDS)]
    known: dict[str, Vectors] = {}
    if previous and np.array_equal(previous.heads.word_spread, heads.word_spread):
        known = dict(zip(previous.vocabulary.words, previous.vocabulary.vectors, strict=True))
    embedded = _embed("Words", [word for word in common if word not in known], encoder, "query", workers)
    known |= {word: whiten(vector, heads.word_spread) for word, vector in embedded.items()}
    meanings = np.array([known[word] for word in common], np.float32).reshape(-1, heads.word_spread.shape[1])
    return Vocabulary({word: row for row, word in enumerate(common)}, meanings, np.array(rarity), np.array(spreads))
