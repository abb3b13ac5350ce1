"""What a build learns for guesses: a node2vec vector for each entity."""

import numpy as np

from core.index.index import Index
from core.index.table import Columns
from core.lexicon import Lexicon
from core.related.graph import draw_graph, mark_discussions
from core.related.node2vec import embed_nodes


def study_related(index: Index, lexicon: Lexicon, earlier: Columns | None) -> Columns:
    """Embed the entities, unless the last build did."""
    if earlier and earlier["vectors"].any():
        return earlier
    graph = draw_graph(index, lexicon)
    # The paper weighs an edge by its count of threads, and then most walks stay among the few commonest entities.
    weights = graph.compare_entities(mark_discussions(index))
    return {"keys": np.array(graph.keys), "vectors": embed_nodes(weights)}
