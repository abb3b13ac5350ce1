"""The knowledge graph of threads and the terms that they name, and how near two terms are, by Jaccard or node2vec."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from core.index.index import Columns, Index
from core.index.postings import Postings, RowMask, Rows, Scores
from core.text.encoder import Vectors
from core.text.lexicon import Lexicon

ENTITY_KINDS = ("part", "symptom", "repair")

RETURN, IN_OUT = 0.25, 4.0  # p and q; these and the next four are the paper's
SIZE, WALKS_A_NODE, WALK_LENGTH, WINDOW = 128, 10, 30, 10
EPOCHS = 3
SEED = 0

POPULARITY = 0.1  # cosine for each e-fold of threads: alone, the cosine favours entities too rare to be likely


def measure_jaccard(shared: Scores, sizes: Scores, size: Scores | int) -> Scores:
    """Divide the threads that each entity shares with a set of `size` by those that either has."""
    return np.asarray(shared / np.maximum(sizes + size - shared, 1), np.float32)


@dataclass(frozen=True, slots=True)
class TermGraph:
    """A row of `edges` is a thread, and a column is the entity at that place in `keys`."""

    keys: tuple[str, ...]
    edges: sparse.csc_array

    def count_threads(self, among: RowMask) -> Scores:
        """Count, for each entity, its threads among some."""
        counts: Scores = self.edges.T @ among.astype(np.float32)
        return counts

    def compare_entities(self, among: RowMask) -> Scores:
        """Give the Jaccard similarity of each two entities' threads, among some."""
        edges = self.edges.tocsr()[np.flatnonzero(among)]
        shared = (edges.T @ edges).toarray()
        similarities = measure_jaccard(shared, shared.diagonal(), shared.diagonal()[:, None])
        np.fill_diagonal(similarities, 0)
        return similarities

    def list_threads(self, entity: int) -> Rows:
        """List the threads of one entity."""
        rows: Rows = self.edges.indices[slice(*self.edges.indptr[entity : entity + 2])]
        return rows


def _take_edges(postings: Postings, tokens: list[str]) -> sparse.csc_array:
    columns = [postings.look_up(token)[0] for token in tokens]
    starts = np.cumsum([0, *map(len, columns)])
    cells = np.ones(starts[-1], np.float32), np.concatenate(columns), starts
    return sparse.csc_array(cells, shape=(len(postings.lengths), len(tokens)))


def draw_graph(index: Index, lexicon: Lexicon) -> TermGraph:
    """Join each thread to the entities that its question or its answers name."""
    keys = tuple(term.key for term in lexicon.terms.values() if term.kind in ENTITY_KINDS)
    asked = _take_edges(index.questions, [f"={key}" for key in keys])
    answered = _take_edges(index.answers, [f"#{key}" for key in keys])
    return TermGraph(keys, asked.maximum(answered))


def mark_discussions(index: Index) -> RowMask:
    """Mark the threads that ask or answer something. An advert lists parts that have nothing to do with each other."""
    marks: RowMask = index.rows["is_question"] | index.rows["answered"]
    return marks


def bias_steps(weights: NDArray[np.float32]) -> NDArray[np.float32]:
    """Give the factor of a step to each column, after the row's node: 1/p to go back, 1 to stay near it, else 1/q."""
    bias = np.where(weights > 0, 1, 1 / IN_OUT).astype(np.float32)
    np.fill_diagonal(bias, 1 / RETURN)
    return bias


def make_walks(weights: NDArray[np.float32]) -> NDArray[np.intp]:
    """Walk from every node that has an edge, a row a walk."""
    random, bias = np.random.default_rng(SEED), bias_steps(weights)
    steps = [random.permutation(np.repeat(np.flatnonzero(weights.any(axis=1)), WALKS_A_NODE))]
    while len(steps) < WALK_LENGTH:
        odds = (weights[steps[-1]] * (bias[steps[-2]] if len(steps) > 1 else 1)).cumsum(axis=1)
        steps.append((odds > random.random((len(odds), 1)) * odds[:, -1:]).argmax(axis=1))
    return np.stack(steps, axis=1)


def embed_nodes(weights: NDArray[np.float32]) -> Vectors:
    """Give each node a unit vector by skip-gram on the walks, or zeros if it has no edge."""
    vectors = np.zeros((len(weights), SIZE), np.float32)
    if weights.any():
        from gensim.models import Word2Vec

        walks = make_walks(weights).tolist()
        # More than one worker would make the result depend on timing.
        model = Word2Vec(walks, vector_size=SIZE, window=WINDOW, sg=1, min_count=1, epochs=EPOCHS, workers=1, seed=SEED)
        # All vectors lean one way, which would make every cosine high.
        centred = model.wv.vectors - model.wv.vectors.mean(axis=0)
        vectors[model.wv.index_to_key] = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    return vectors


def study_related(index: Index, lexicon: Lexicon, earlier: Columns | None) -> Columns:
    """Embed the entities, unless the last build did."""
    if earlier and earlier["vectors"].any():
        return earlier
    graph = draw_graph(index, lexicon)
    # The paper weighs an edge by its count of threads, and then most walks stay among the few commonest entities.
    weights = graph.compare_entities(mark_discussions(index))
    return {"keys": np.array(graph.keys), "vectors": embed_nodes(weights)}


def score_neighbours(graph: TermGraph, sizes: Scores, slots: Sequence[RowMask], own_car: RowMask) -> Scores:
    """Sum each entity's Jaccard similarity with each slot's threads, and again with those of them on the asked car."""
    scores = np.zeros(len(sizes), np.float32)
    for threads in (*slots, *(slot & own_car for slot in slots)):
        if size := int(np.count_nonzero(threads)):
            scores += measure_jaccard(graph.count_threads(threads), sizes, size)
    return scores


def measure_cosines(graph: TermGraph, study: Columns, slots: Sequence[str]) -> Scores:
    """Give each entity's mean node2vec cosine with those of the slots that have a vector."""
    places = {key: place for place, key in enumerate(study["keys"].tolist())}
    vectors = study["vectors"]
    asked = [vectors[places[key]] for key in slots if key in places and vectors[places[key]].any()]
    if not asked:
        return np.zeros(len(graph.keys), np.float32)
    cosines = vectors @ np.mean(asked, axis=0)
    return np.array([cosines[places[key]] if key in places else 0 for key in graph.keys], np.float32)


def score_guesses(cosines: Scores, sizes: Scores) -> Scores:
    """Raise each entity's cosine a little for being common."""
    return (cosines + POPULARITY * np.log1p(sizes)).astype(np.float32)
