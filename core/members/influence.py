"""Influence: PageRank, centrality and approved answers, each scaled from 0 to 1."""

import numpy as np

from core.members.answers import Answers, Values
from core.members.graph import Graph

DAMPING = 0.85
TOLERANCE = 1e-9  # for each node: the library's own stops at once on a graph of a million


def measure_pagerank(graph: Graph) -> Values:
    """Give each member's PageRank, as a multiple of that of a member whom nobody is tied to."""
    import networkx as nx

    ranks = nx.pagerank(
        nx.from_scipy_sparse_array(graph.ties, create_using=nx.DiGraph), DAMPING, max_iter=200, tol=TOLERANCE
    )
    values = np.array([ranks[node] for node in range(len(ranks))])
    multiples: Values = values[: len(graph.members)] / values.min()
    return multiples


def measure_centrality(graph: Graph) -> Values:
    """Sum the weights of the ties that run to each member."""
    sums: Values = graph.ties.sum(axis=0)[: len(graph.members)]
    return sums


def scale(values: Values) -> Values:
    """Scale counts to the forum's highest by their logarithms, since a few members hold most of everything."""
    logarithms = np.log1p(values)
    return logarithms / (logarithms.max() or 1)


def measure_influence(graph: Graph, answers: Answers) -> Values:
    """Average each member's scaled PageRank, centrality and count of accepted or confirmed answers."""
    if not len(graph.members):
        return np.zeros(0)
    places = graph.members.searchsorted(answers.member)
    approved = np.bincount(places, answers.accepted | answers.confirmed, len(graph.members)).astype(float)
    return (scale(measure_pagerank(graph) - 1) + scale(measure_centrality(graph)) + scale(approved)) / 3
