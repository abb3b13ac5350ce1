"""An answer's elements as a graph of their similarities, in clusters by solution (figure 7)."""

from dataclasses import dataclass, replace

import numpy as np

from core.answering.recalling import recall_findings
from core.answering.similarity import Matrix, compare_elements
from core.answering.snapshot import Snapshot
from core.answering.solutions import describe_finding
from core.answers import Answer, Evidence
from core.threads import make_id

MOST_A_SOLUTION = 16  # elements; more dots than this cannot be told apart
NEAREST_WITHIN = 2  # edges from an element to its own solution: all pairs would be a blot
LEAST_BETWEEN = 0.1  # any two elements have up to 0.05 from their sentiment, title and topic alone


@dataclass(frozen=True, slots=True)
class Node:
    """An element. `centrality` is its mean similarity to the others of its solution, and 0 if it is alone."""

    evidence: Evidence
    solution: int  # a place in the answer's solutions
    centrality: float


@dataclass(frozen=True, slots=True)
class ElementGraph:
    """The nodes, eq. 8 for every pair of them, and the pairs that are worth a line."""

    nodes: tuple[Node, ...]
    similarity: Matrix
    edges: tuple[tuple[int, int], ...]


def measure_centrality(similarity: Matrix, groups: list[int]) -> list[float]:
    """Average each element's similarity to the others of its group."""
    peers = np.equal.outer(groups, groups) & ~np.eye(len(groups), dtype=bool)
    return [float(mean) for mean in (similarity * peers).sum(axis=1) / np.maximum(peers.sum(axis=1), 1)]


def choose_edges(similarity: Matrix, groups: list[int]) -> tuple[tuple[int, int], ...]:
    """Join each element to the nearest few of its group, and each group to the nearest element outside it."""
    edges: set[tuple[int, int]] = set()
    bridges: dict[int, tuple[float, int, int]] = {}
    for one, row in enumerate(similarity):
        others = [other for other in np.argsort(-row, kind="stable").tolist() if other != one]
        edges.update((one, other) for other in [o for o in others if groups[o] == groups[one]][:NEAREST_WITHIN])
        other = next((o for o in others if groups[o] != groups[one] and row[o] >= LEAST_BETWEEN), None)
        if other is not None:
            bridges[groups[one]] = max(bridges.get(groups[one], (0, 0, 0)), (float(row[other]), one, other))
    edges.update((one, other) for _, one, other in bridges.values())
    return tuple(sorted({(min(edge), max(edge)) for edge in edges}))


def graph_elements(snapshot: Snapshot, answer: Answer) -> ElementGraph | None:
    """Compare the elements that an answer shows. Prices are no elements, and have no graph."""
    shown = [(place, each) for place, s in enumerate(answer.solutions) for each in s.elements[:MOST_A_SOLUTION]]
    findings = recall_findings(snapshot, {each.source.key for _, each in shown}, answer.query.language)
    by_id = {finding.element.post: finding for finding in findings} | {finding.id: finding for finding in findings}
    if not (shown := [(place, each) for place, each in shown if each.id in by_id]):
        return None
    named, features = {solution.id for solution in answer.solutions}, []
    for _, evidence in shown:
        # A fix that no solution stands for was only the question's subject, and took no part in the clustering.
        finding = by_id[evidence.id]
        fix = finding.fix if make_id("fix", finding.fix) in named else None
        features.append(describe_finding(replace(finding, fix=fix), snapshot.parser.reader))
    similarity, groups = compare_elements(features, snapshot.weights.similarity), [place for place, _ in shown]
    centralities = measure_centrality(similarity, groups)
    nodes = (Node(each, place, centrality) for (place, each), centrality in zip(shown, centralities, strict=True))
    return ElementGraph(tuple(nodes), similarity, choose_edges(similarity, groups))
