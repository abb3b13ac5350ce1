"""What members have taken up: the terms of the threads that they opened or replied to."""

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from core.index.index import Index
from core.index.postings import Rows
from core.index.table import flatten


def list_labels(index: Index, rows: Rows) -> tuple[sparse.csr_array, list[str]]:
    """Give the terms of some rows' questions as a matrix, with its columns' keys."""
    places, terms = flatten(index.table["terms"].take(rows))
    encoded = pc.dictionary_encode(terms.combine_chunks())
    cells = np.ones(len(places)), (places, encoded.indices.to_numpy())
    return sparse.csr_array(cells, shape=(len(rows), len(encoded.dictionary))), encoded.dictionary.to_pylist()
