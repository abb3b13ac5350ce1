"""Interests: how much each term weighs for someone, by how often and how lately they took it up."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from core.index.index import Index
from core.index.postings import RowMask, Rows, flatten
from core.index.topic_map import TopicMap
from core.insights.members.graph import Ids, Times, Values, date_posts
from core.settings import Settings

SECONDS_A_WEEK = 7 * 24 * 3600


class Visits(NamedTuple):
    """One entry for each member and thread that has a term. An owner is a place in `members`, which are sorted."""

    members: Ids
    owners: Rows
    rows: Rows
    times: Times
    labels: sparse.csr_array
    keys: list[str]


def list_labels(index: Index, rows: Rows) -> tuple[sparse.csr_array, list[str]]:
    """Give the terms of some rows' questions as a matrix, with its columns' keys."""
    places, terms = flatten(index.table["terms"].take(rows))
    encoded = pc.dictionary_encode(terms.combine_chunks())
    cells = np.ones(len(places)), (places, encoded.indices.to_numpy())
    return sparse.csr_array(cells, shape=(len(rows), len(encoded.dictionary))), encoded.dictionary.to_pylist()


def list_visits(index: Index, among: RowMask) -> Visits:
    """List the visits that some posts make, each at its first post's time. Adverts make none."""
    posts, has_terms = index.posts, pc.list_value_length(index.table["terms"]).to_numpy() > 0
    at = np.flatnonzero(among & (posts["member"] > 0) & ~posts["worthless"] & has_terms[posts["row"]])
    members, owners = np.unique(posts["member"][at], return_inverse=True)
    first = np.unique(owners * len(index) + posts["row"][at], return_index=True)[1]
    rows = posts["row"][at[first]]
    return Visits(members, owners[first], rows, date_posts(index)[at[first]], *list_labels(index, rows))


def share_out(counts: sparse.csr_array) -> sparse.csr_array:
    """Scale each row to a sum of 1, and leave an empty one empty."""
    sums = counts.sum(axis=1)
    return sparse.csr_array(sparse.diags_array(1 / np.where(sums > 0, sums, 1)) @ counts)


def decay(weeks: Values, half_life: float) -> Values:
    """Give what is left of a weight after some weeks."""
    return np.exp2(-weeks / half_life)


def measure_ages(owners: Rows, times: Times, size: int) -> Values:
    """Give each visit's age in weeks at its owner's latest. An undated one is older than any dated one."""
    seconds = np.where(np.isnat(times), np.datetime64("0001"), times).astype("datetime64[s]").astype(float)
    latest = np.full(size, -np.inf)
    np.maximum.at(latest, owners, seconds)
    ages: Values = (latest[owners] - seconds) / SECONDS_A_WEEK
    return ages


def weigh_interests(
    owners: Rows, times: Times, labels: sparse.csr_array, size: int, settings: Settings
) -> sparse.csr_array:
    """Blend each owner's intensity, the labels' shares of all visits, with stability, the same after decay.

    A visit is a row of `labels`, and has at least one. Each of the `size` rows of the result sums to 1, or is empty.
    """
    cells, shape = (owners, np.arange(len(owners))), (size, len(owners))
    left = decay(measure_ages(owners, times, size), settings.interest_half_life_weeks)
    intensity = share_out(sparse.csr_array((np.ones(len(owners)), cells), shape=shape) @ labels)
    stability = share_out(sparse.csr_array((left, cells), shape=shape) @ share_out(labels))
    return settings.interest_intensity * intensity + (1 - settings.interest_intensity) * stability


def weigh_visits(visits: Sequence[tuple[Collection[str], datetime]], settings: Settings) -> dict[str, float]:
    """Weigh one person's labels, the heaviest first."""
    visits = [visit for visit in visits if visit[0]]
    if not visits:
        return {}
    keys = sorted({key for labels, _ in visits for key in labels})
    held = sparse.csr_array(np.array([[key in labels for key in keys] for labels, _ in visits], float))
    times = np.array([round(time.timestamp()) for _, time in visits], "datetime64[s]")
    weights = weigh_interests(np.zeros(len(visits), np.intp), times, held, 1, settings).toarray()[0]
    return {keys[at]: float(weights[at]) for at in np.argsort(-weights, kind="stable")}


def spread_over_topics(keys: Sequence[str], topic_map: TopicMap) -> Values:
    """Give each label's shares of the forum's topics, a row a label. One that no topic holds has none."""
    chances = np.array([[topic.get(key, 0.0) for topic in topic_map.topics] for key in keys])
    chances = chances.reshape(len(keys), len(topic_map.topics))
    sums = chances.sum(axis=1, keepdims=True)
    shares: Values = chances / np.where(sums > 0, sums, 1)
    return shares


def compare_topics(mixtures: Values, mixture: Values) -> Values:
    """Give the cosine between each of some topic mixtures and one more."""
    lengths = np.linalg.norm(mixtures, axis=1) * np.linalg.norm(mixture)
    cosines: Values = mixtures @ mixture / np.where(lengths > 0, lengths, 1)
    return cosines
