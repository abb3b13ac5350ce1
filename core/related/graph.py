"""The knowledge graph: each thread is joined to the parts, symptoms and repairs that it names.

The lexicon has merged their synonyms, and the index's postings already hold the edges.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from core.index.index import Index
from core.index.postings import Marks, Postings, Rows, Scores
from core.lexicon import Lexicon

ENTITY_KINDS = ("part", "symptom", "repair")


def measure_jaccard(shared: Scores, sizes: Scores, size: Scores | int) -> Scores:
    """Divide the threads that each entity shares with a set of `size` by those that either has."""
    return np.asarray(shared / np.maximum(sizes + size - shared, 1), np.float32)


@dataclass(frozen=True, slots=True)
class Graph:
    """A row of `edges` is a thread, and a column is the entity at that place in `keys`."""

    keys: tuple[str, ...]
    edges: sparse.csc_array

    def count_threads(self, among: Marks) -> Scores:
        """Count, for each entity, its threads among some."""
        counts: Scores = self.edges.T @ among.astype(np.float32)
        return counts

    def compare_entities(self, among: Marks) -> Scores:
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


def draw_graph(index: Index, lexicon: Lexicon) -> Graph:
    """Join each thread to the entities that its question or its answers name."""
    keys = tuple(term.key for term in lexicon.terms.values() if term.kind in ENTITY_KINDS)
    asked = _take_edges(index.questions, [f"={key}" for key in keys])
    answered = _take_edges(index.answers, [f"#{key}" for key in keys])
    return Graph(keys, asked.maximum(answered))


def mark_discussions(index: Index) -> Marks:
    """Mark the threads that ask or answer something. An advert lists parts that have nothing to do with each other."""
    marks: Marks = index.rows["is_question"] | index.rows["answered"]
    return marks
