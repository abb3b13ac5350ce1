"""TextRank: the keywords and key sentences of a post."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

DAMPING = 0.85
ROUNDS = 15  # the order of a post's few nodes has settled by then
WINDOW = 3  # words that stand closer than this are linked
MOST_NODES = 120  # the graph is quadratic, and a post makes its point well before this


def rank_nodes(links: NDArray[np.float64]) -> list[int]:
    """Order the nodes of a weighted graph by PageRank. Of equal nodes, the earlier comes first."""
    shares = DAMPING * links / np.maximum(links.sum(axis=0), 1e-12)
    ranks = np.ones(len(links))
    for _ in range(ROUNDS):
        ranks = 1 - DAMPING + shares @ ranks
    return [int(node) for node in np.argsort(-ranks.round(9), kind="stable")]


def find_keywords(words: Sequence[str], count: int) -> tuple[str, ...]:
    """Pick the words that are most central in the graph of words that stand near each other."""
    words = words[:MOST_NODES]
    nodes = list(dict.fromkeys(words))
    if len(nodes) <= count:
        return tuple(nodes)
    path, size = np.array([nodes.index(word) for word in words]), len(nodes)
    cells = np.concatenate([path[:-distance] * size + path[distance:] for distance in range(1, WINDOW)])
    links = np.bincount(cells, minlength=size**2).reshape(size, size).astype(float)
    np.fill_diagonal(links, 0)
    return tuple(nodes[node] for node in rank_nodes(links + links.T)[:count])


def find_key_sentences(sentences: Sequence[Sequence[str]], count: int) -> list[int]:
    """Pick the sentences that share the most words with the others, in their own order."""
    bags = [set(words) for words in sentences[:MOST_NODES]]
    if len(bags) <= count:
        return list(range(len(bags)))
    links = np.array([[len(a & b) / math.log((len(a) + 2) * (len(b) + 2)) for b in bags] for a in bags])
    np.fill_diagonal(links, 0)
    return sorted(rank_nodes(links)[:count])
