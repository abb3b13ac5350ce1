"""Communities: groups of members who answer each other more than they answer the rest."""

import numpy as np
from scipy import sparse

from core.index.postings import Rows
from core.members.answers import Ids
from core.members.graph import Graph

SEED = 0
NO_COMMUNITY = -1
MOST_NODES = 20_000  # the best connected, for Louvain; the others join their neighbours, so the cost stays linear
LEAST_GAIN = 1e-3  # of modularity, for Louvain to merge once more
JOINING_ROUNDS = 2  # the second reaches a member who is tied only to an unknown asker


def _join_neighbours(ties: sparse.csr_array, labels: Rows) -> Rows:
    """Put each node that has no community into the one that it is tied to most."""
    for _ in range(JOINING_ROUNDS):
        placed, loose = np.flatnonzero(labels != NO_COMMUNITY), np.flatnonzero(labels == NO_COMMUNITY)
        if len(placed) and len(loose):
            cells = np.ones(len(placed)), (placed, labels[placed])
            pulls = ties[loose] @ sparse.csr_array(cells, shape=(len(labels), labels.max() + 1))
            labels[loose] = np.where(pulls.sum(axis=1) > 0, pulls.argmax(axis=1), NO_COMMUNITY)
    return labels


def find_communities(graph: Graph) -> Rows:
    """Number each member's community by the Louvain method, the largest first."""
    import networkx as nx

    ties = graph.ties + graph.ties.T
    labels = np.full(ties.shape[0], NO_COMMUNITY)
    if ties.nnz:
        core = np.sort(np.argsort(-ties.sum(axis=1), kind="stable")[:MOST_NODES])
        network = nx.from_scipy_sparse_array(ties[core][:, core])
        groups = nx.community.louvain_communities(network, threshold=LEAST_GAIN, seed=SEED)
        for number, group in enumerate(sorted((group for group in groups if len(group) > 1), key=len, reverse=True)):
            labels[core[list(group)]] = number
    return _join_neighbours(ties, labels)[: len(graph.members)]


def keep_communities(graph: Graph, members: Ids, communities: Rows) -> Rows:
    """Leave earlier members in their communities, and put the new ones with their neighbours."""
    labels = np.full(graph.ties.shape[0], NO_COMMUNITY)
    _, now, before = np.intersect1d(graph.members, members, assume_unique=True, return_indices=True)
    labels[now] = communities[before]
    return _join_neighbours(graph.ties + graph.ties.T, labels)[: len(graph.members)]
