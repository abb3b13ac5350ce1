"""What members have taken up: the terms of the threads that they opened or replied to."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from core.index.index import Index
from core.index.postings import Marks, Rows
from core.index.table import flatten
from core.members.answers import Ids, Times, date_posts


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


def list_visits(index: Index, among: Marks) -> Visits:
    """List the visits that some posts make, each at its first post's time. Adverts make none."""
    posts, has_terms = index.posts, pc.list_value_length(index.table["terms"]).to_numpy() > 0
    at = np.flatnonzero(among & (posts["member"] > 0) & ~posts["worthless"] & has_terms[posts["row"]])
    members, owners = np.unique(posts["member"][at], return_inverse=True)
    first = np.unique(owners * len(index) + posts["row"][at], return_index=True)[1]
    rows = posts["row"][at[first]]
    return Visits(members, owners[first], rows, date_posts(index)[at[first]], *list_labels(index, rows))
