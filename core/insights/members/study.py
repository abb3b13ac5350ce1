"""What a build learns of a forum's members: their influence and communities, and its threads' reliability."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from core.index.index import Columns, Index
from core.index.postings import RowMask, Rows
from core.insights.members.graph import (
    Answers,
    Ids,
    ReplyGraph,
    Values,
    collect_answers,
    draw_graph,
    find_advertisers,
    find_askers,
    mark_sound_replies,
    read_elements,
)
from core.text.lexicon import Lexicon

DAMPING = 0.85
TOLERANCE = 1e-9  # for each node: the library's own stops at once on a graph of a million

SEED = 0
NO_COMMUNITY = -1
MOST_NODES = 20_000  # the best connected, for Louvain; the others join their neighbours, so the cost stays linear
LEAST_GAIN = 1e-3  # of modularity, for Louvain to merge once more
JOINING_ROUNDS = 2  # the second reaches a member who is tied only to an unknown asker

# Each is the trust that one sign gives alone. A repair that worked is worth more than any standing.
SOLVED = 0.7
ACCEPTED = 0.4
NAMES_FIX = 0.25
INFLUENCE = 0.3  # of the most influential member, had they answered
EACH_ANSWER = 0.05
MOST_ANSWERS = 4  # more are a chat, and no more proof


def measure_pagerank(graph: ReplyGraph) -> Values:
    """Give each member's PageRank, as a multiple of that of a member whom nobody is tied to."""
    import networkx as nx

    ranks = nx.pagerank(
        nx.from_scipy_sparse_array(graph.ties, create_using=nx.DiGraph), DAMPING, max_iter=200, tol=TOLERANCE
    )
    values = np.array([ranks[node] for node in range(len(ranks))])
    multiples: Values = values[: len(graph.members)] / values.min()
    return multiples


def measure_centrality(graph: ReplyGraph) -> Values:
    """Sum the weights of the ties that run to each member."""
    sums: Values = graph.ties.sum(axis=0)[: len(graph.members)]
    return sums


def scale(values: Values) -> Values:
    """Scale counts to the forum's highest by their logarithms, since a few members hold most of everything."""
    logarithms = np.log1p(values)
    return logarithms / (logarithms.max() or 1)


def measure_influence(graph: ReplyGraph, answers: Answers) -> Values:
    """Average each member's scaled PageRank, centrality and count of accepted or confirmed answers."""
    if not len(graph.members):
        return np.zeros(0)
    places = graph.members.searchsorted(answers.member)
    approved = np.bincount(places, answers.accepted | answers.confirmed, len(graph.members)).astype(float)
    return (scale(measure_pagerank(graph) - 1) + scale(measure_centrality(graph)) + scale(approved)) / 3


def _join_neighbours(ties: sparse.csr_array, labels: Rows) -> Rows:
    """Put each node that has no community into the one that it is tied to most."""
    for _ in range(JOINING_ROUNDS):
        placed, loose = np.flatnonzero(labels != NO_COMMUNITY), np.flatnonzero(labels == NO_COMMUNITY)
        if len(placed) and len(loose):
            cells = np.ones(len(placed)), (placed, labels[placed])
            pulls = ties[loose] @ sparse.csr_array(cells, shape=(len(labels), labels.max() + 1))
            labels[loose] = np.where(pulls.sum(axis=1) > 0, pulls.argmax(axis=1), NO_COMMUNITY)
    return labels


def find_communities(graph: ReplyGraph) -> Rows:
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


def keep_communities(graph: ReplyGraph, members: Ids, communities: Rows) -> Rows:
    """Leave earlier members in their communities, and put the new ones with their neighbours."""
    labels = np.full(graph.ties.shape[0], NO_COMMUNITY)
    _, now, before = np.intersect1d(graph.members, members, assume_unique=True, return_indices=True)
    labels[now] = communities[before]
    return _join_neighbours(graph.ties + graph.ties.T, labels)[: len(graph.members)]


def combine_signs(signs: Values) -> Values:
    """Give the chance that at least one of some independent signs, a row each, is right."""
    chances: Values = 1 - np.prod(1 - signs, axis=0)
    return chances


def measure_reliability(index: Index, solved: RowMask, answers: Answers, influence: Values, advertisers: Ids) -> Values:
    """Rate each answered row, given each answer's influence. An advert, or what asks nothing, gets 0."""
    posts, rows = index.posts, np.flatnonzero(index.rows["answered"])
    accepted, best = np.zeros((2, len(index)))
    accepted[posts["row"][posts["accepted"] & ~posts["worthless"]]] = 1
    np.maximum.at(best, answers.row, influence)
    counts = np.clip(np.bincount(answers.row, minlength=len(index)), 1, MOST_ANSWERS)
    signs = SOLVED * solved, ACCEPTED * accepted, NAMES_FIX * index.rows["names_fix"], INFLUENCE * best
    advert = posts["worthless"][posts["position"] == 0] | np.isin(find_askers(posts), advertisers)
    worthy = (index.rows["is_question"] | solved) & ~advert
    rated: Values = combine_signs(np.array([*signs, EACH_ANSWER * counts])[:, rows]) * worthy[rows]
    return rated


@dataclass(frozen=True, slots=True)
class MemberStudy:
    """`members` are those of the reply graph, sorted. `reliability` follows the answered rows."""

    answers: Answers
    members: Ids
    influence: Values
    communities: Rows
    advertisers: Ids
    reliability: Values


def study_members(index: Index, lexicon: Lexicon, earlier: Columns | None) -> Columns:
    """Learn from a new index, keeping the communities of an `earlier` study."""
    advertisers, facts = find_advertisers(index.posts), read_elements(index)
    sound = mark_sound_replies(index.posts, advertisers)
    answers = collect_answers(index, facts, sound)
    graph = draw_graph(index.posts, sound, answers)
    influence = measure_influence(graph, answers)
    if earlier and len(earlier["members"]):
        communities = keep_communities(graph, earlier["members"], earlier["communities"])
    else:
        communities = find_communities(graph)
    of_answers = influence[graph.members.searchsorted(answers.member)]
    return {f"answer_{name}": column for name, column in answers._asdict().items()} | {
        "members": graph.members,
        "influence": influence,
        "communities": communities,
        "advertisers": advertisers,
        "reliability": measure_reliability(index, facts.solved, answers, of_answers, advertisers),
    }


def read_study(index: Index) -> MemberStudy | None:
    """Give an index's study, or None if it was built without one."""
    if not (arrays := index.studies.get("members")):
        return None
    answers = Answers(*(arrays[f"answer_{name}"] for name in Answers._fields))
    names = "members", "influence", "communities", "advertisers", "reliability"
    return MemberStudy(answers, *(arrays[name] for name in names))
