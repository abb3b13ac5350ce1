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
    return {"keys": np.array(graph.keys), "vectors": embed_nodes(graph.count_pairs(mark_discussions(index)))}
