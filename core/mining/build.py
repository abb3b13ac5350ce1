"""The build: mines the database into a new index, and swaps it in."""

import shutil
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.classifying import Classifier, learn_questions, load_classifier
from core.classifying.classifier import read_classifier
from core.classifying.heads import learn_heads
from core.errors import CarloreError
from core.files import hash_mining_data
from core.index.files import (
    UNFINISHED,
    find_current_index,
    has_forgotten_since,
    load_current_index,
    note_tombstones,
    replace_index,
    save_index,
)
from core.index.index import FORMAT, SCHEMA, Columns, Index, Manifest, join_keys
from core.index.postings import TITLE_TIMES, Postings
from core.index.topic_map import SAMPLE_SIZE, SEED, TopicMap, learn_topic_map
from core.mining.embeddings import embed_threads, embed_words, weigh_words
from core.mining.rows import Classifiers, WordSources, open_sources
from core.mining.screening import Screener
from core.mining.stances import learn_fixes
from core.mining.workers import Workers, hire_workers, join_tables, list_stored, mine_threads, refile, rescreen
from core.progress import show_step
from core.settings import Settings
from core.storage import Store
from core.text.encoder import Vectors
from core.text.lexicon import Lexicon
from core.threads import make_id

MOST_DRIFT = 0.1  # of the threads: when more have changed, the forum-wide models are fitted again
MOST_VOCABULARY_THREADS = 20_000  # a sample: how rare a word is is well known by then
MANY_ANSWERED = 5000  # threads, which take some minutes to embed

# What a build learns from the forum as a whole: a seeded function from the new index to plain arrays. It is given its
# arrays of the last build when few threads have changed, and may then keep what is slow to fit.
Study = Callable[[Index, Lexicon, Columns | None], Columns]


def _sample(rows: np.ndarray, size: int) -> np.ndarray:
    return np.sort(np.random.default_rng(SEED).choice(rows, size, replace=False)) if len(rows) > size else rows


def _learn_screen(store: Store, settings: Settings) -> Classifier:
    flagged = store.list_flagged()
    sources, titles, flags = ([row[place] for row in flagged] for place in range(3))
    return learn_questions(titles, flags, settings, sources)


def _learn_topics(table: pa.Table) -> TopicMap:
    asked, sizes = table["is_question"].to_numpy(), pc.list_value_length(table["terms"]).to_numpy()
    rows = np.flatnonzero(asked & (sizes > 1) if (asked & (sizes > 1)).any() else asked)
    return learn_topic_map(table["terms"].take(_sample(rows, SAMPLE_SIZE)).to_pylist())


def _open_previous(home: Path) -> Index | None:
    with suppress(CarloreError):  # a damaged index is the very thing that a build replaces
        return load_current_index(home, to_build=True)
    return None


def _may_keep_models(previous: Index, stored: pa.Table, changed: int, has_forgotten: bool) -> bool:
    """Tell whether few threads have changed and nothing has gone, as what is removed must leave no trace."""
    few = not has_forgotten and previous.manifest.drift + changed <= MOST_DRIFT * len(stored)
    return few and bool(pc.all(pc.is_in(join_keys(previous.table), join_keys(stored))).as_py())


def _take_hashes(table: pa.Table, stored: pa.Table) -> pa.Table:
    """Give rows the database's hashes, since a thread that an earlier version stored hashes otherwise today."""
    hashes = stored["content"].take(pc.index_in(join_keys(table), join_keys(stored))).combine_chunks()
    return table.set_column(SCHEMA.get_field_index("content"), "content", hashes)


def _build(
    settings: Settings,
    store: Store,
    home: Path,
    folder: Path,
    workers: Workers,
    studies: Mapping[str, Study],
    full: bool,
) -> Index:
    previous, is_first = None if full else _open_previous(home), not find_current_index(home)
    revision, tombstones = store.read_revision(), store.count_tombstones()
    note_tombstones(folder, tombstones)
    sources = WordSources(
        settings.home, hash_mining_data(settings.home), tuple(store.list_catalogue()), tuple(store.list_car_values())
    )
    reader, finder = open_sources(sources)
    catalogue = make_id(*sorted(map(repr, finder.list_cars())))
    stored = changed = list_stored(store)
    kept, keeps_models = SCHEMA.empty_table(), False
    if previous and previous.manifest.mining_data == sources.mining_data:
        changed = stored.filter(pc.invert(pc.is_in(stored["content"], previous.table["content"])))
        has_forgotten = has_forgotten_since(folder.with_name(previous.id), tombstones)
        keeps_models = _may_keep_models(previous, stored, len(changed), has_forgotten)
        kept = previous.table.filter(pc.is_in(previous.table["content"], stored["content"]))
        kept = kept if previous.manifest.catalogue == catalogue else refile(kept, store, reader.privacy, finder)
    if previous:  # its rows are most of a build's memory, and only their gists are read from here on
        previous = replace(previous, table=previous.table.select(["gist"]))
    models = previous if keeps_models else None
    with show_step("Question screening"):
        screen = (
            read_classifier(folder.with_name(models.id) / "question.npz") if models else _learn_screen(store, settings)
        )
        screen.save(folder / "question.npz")
        kept = kept if models else rescreen(kept, store, reader.privacy, screen)
    classifiers = Classifiers(screen, load_classifier("sentiment", settings), load_classifier("sentence", settings))
    table = _take_hashes(
        join_tables([kept, *mine_threads(store, changed, sources, classifiers, Screener(settings, reader), workers)]),
        stored,
    )
    del kept, stored
    with show_step("Inverted index"):
        questions = Postings.count((table["title_tokens"], TITLE_TIMES), (table["body_tokens"], 1))
        answers = Postings.count((table["answer_tokens"], 1))
    with show_step("Topic map"):
        topic_map = models.manifest.topic_map if models else _learn_topics(table)
    heads = learn_heads(settings)
    embedded = (
        previous if previous and previous.manifest.embedded and previous.manifest.encoder == settings.encoder else None
    )
    answered, unfinished = np.flatnonzero(table["answered"].to_numpy()), folder.with_name(UNFINISHED)
    is_early = is_first and len(answered) >= MANY_ANSWERED
    vectors: Vectors = np.empty(0, np.float32)
    if not is_early:
        vectors = embed_threads(table, store, reader.privacy, settings.encoder, embedded, workers, unfinished)
    vectors = vectors.reshape(-1, 2, heads.texts.shape[1])  # a forum may have no answered thread
    if models and embedded:
        vocabulary = models.vocabulary
    else:
        sample = _sample(np.arange(len(answered)), MOST_VOCABULARY_THREADS)
        sampled = vectors if is_early else vectors[sample]
        vocabulary, words = weigh_words(table.take(answered[sample]), sampled, store, reader, heads)
        if not is_early:
            vocabulary = embed_words(vocabulary, words, heads, settings.encoder, embedded, workers, unfinished)
    manifest = Manifest(
        format=FORMAT,
        revision=revision,
        mining_data=sources.mining_data,
        catalogue=catalogue,
        encoder=settings.encoder,
        drift=models.manifest.drift + len(changed) if models else 0,
        topic_map=topic_map,
        embedded=not is_early,
        learned_fixes=learn_fixes(table["fixes"].filter(table["answered"]).to_pylist()),
    )
    index = Index(folder.name, manifest, table, questions, answers, vectors, vocabulary, heads)
    made = {}
    for name, study in studies.items():
        with show_step(f"Study: {name}"):
            made[name] = study(index, reader.lexicon, models.studies.get(name) if models else None)
    return replace(index, studies=made)


def mine_forum(
    settings: Settings, store: Store, studies: Mapping[str, Study], home: Path, full: bool, scheduler: str | None
) -> Index:
    """Make a store's index the current one of `home`. Unless `full`, reuse the work on unchanged threads.

    A large forum's first build publishes an index without embeddings first, which answers meanwhile.
    """
    if not store.has_threads():
        raise CarloreError("There are no threads to build from: run `carlore import FILE` first.")
    with hire_workers(scheduler) as workers, replace_index(home) as folder:
        index = _build(settings, store, home, folder, workers, studies, full)
        save_index(index, folder)
        if index.manifest.embedded:
            shutil.rmtree(folder.with_name(UNFINISHED), ignore_errors=True)
            return index
    print("Carlore now answers by words alone, while this build goes on to read their meaning.", file=sys.stderr)
    del index
    pa.default_memory_pool().release_unused()
    return mine_forum(settings, store, studies, home, False, scheduler)
