"""The inverted index: for each token, the threads that hold it and how much it weighs there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

Scores = NDArray[np.float32]
Rows = NDArray[np.intp]
RowMask = NDArray[np.bool_]

K1, B = 1.5, 0.75  # BM25's usual saturation and length normalisation
TITLE_TIMES = 2  # how often a title's tokens count: it states the problem, where the body tells the story


def flatten(column: pa.ChunkedArray) -> tuple[NDArray[np.int32], pa.ChunkedArray]:
    """Give the items of a column of lists, each with its row."""
    lengths = pc.list_value_length(column).to_numpy()
    return np.repeat(np.arange(len(column), dtype=np.int32), lengths), pc.list_flatten(column)


@dataclass(frozen=True)
class Postings:
    """Token counts as a sparse matrix, a row a thread and a column a token."""

    columns: Mapping[str, int]
    counts: sparse.csc_array
    lengths: Scores  # of each thread

    @staticmethod
    def wrap(tokens: Sequence[str], counts: sparse.csc_array) -> "Postings":
        """Make postings of a count matrix and its columns' tokens."""
        lengths = np.asarray(counts.sum(axis=1), np.float32)
        return Postings({token: column for column, token in enumerate(tokens)}, counts, lengths)

    @staticmethod
    def count(*fields: tuple[pa.ChunkedArray, int]) -> "Postings":
        """Count the tokens of each thread, in columns of token lists, each with how many times it counts."""
        flat = [flatten(column) for column, _ in fields]
        encoded = pc.dictionary_encode(pa.concat_arrays([tokens.combine_chunks() for _, tokens in flat]))
        times = np.repeat([times for _, times in fields], [len(rows) for rows, _ in flat]).astype(np.float32)
        cells = times, (np.concatenate([rows for rows, _ in flat]), encoded.indices.to_numpy())
        shape = len(fields[0][0]), len(encoded.dictionary)
        return Postings.wrap(encoded.dictionary.to_pylist(), sparse.csc_array(cells, shape=shape))

    def take(self, rows: Rows) -> "Postings":
        """Keep some rows, which ascend."""
        return Postings(self.columns, self.counts[rows], self.lengths[rows])

    def save(self, stem: Path) -> None:
        """Write the matrix and the tokens beside each other."""
        sparse.save_npz(stem.with_suffix(".npz"), self.counts, compressed=False)
        stem.with_suffix(".txt").write_text("".join(f"{token}\n" for token in self.columns), "utf-8")

    @staticmethod
    def load(stem: Path) -> "Postings":
        """Read what `save` wrote."""
        tokens = stem.with_suffix(".txt").read_text("utf-8").splitlines()
        return Postings.wrap(tokens, sparse.load_npz(stem.with_suffix(".npz")))

    def look_up(self, token: str) -> tuple[Rows, Scores]:
        """Give the rows that hold a token, and how often each does."""
        column = self.columns.get(token)
        held = slice(0) if column is None else slice(*self.counts.indptr[column : column + 2])
        return self.counts.indices[held], self.counts.data[held]

    def mark(self, token: str) -> RowMask:
        """Mark the rows that hold a token."""
        marks = np.zeros(len(self.lengths), bool)
        marks[self.look_up(token)[0]] = True
        return marks

    def score_matching_degree(self, tokens: Sequence[str], rows: Rows) -> Scores:
        """Sum, for each of some rows, how often it holds each of a demand's words (eq. 7)."""
        degrees = np.zeros(len(rows), np.float32)
        for holders, counts in map(self.look_up, tokens):
            if len(holders):
                places = holders.searchsorted(rows.astype(holders.dtype)).clip(max=len(holders) - 1)
                degrees += counts[places] * (holders[places] == rows)
        return degrees

    def score_bm25(self, tokens: Mapping[str, float], among: RowMask) -> Scores:
        """Score the rows `among` by BM25 as if they were the whole corpus, for weighted tokens.

        A forum's languages, and its threads with and without replies, differ too much to share statistics.
        """
        scores = np.zeros(len(self.lengths), np.float32)
        size = int(np.count_nonzero(among))
        mean_length = max(float(self.lengths @ among.astype(np.float32)) / max(size, 1), 1e-6)
        for token, weight in tokens.items():
            rows, counts = self.look_up(token)
            kept = np.flatnonzero(among.take(rows))
            rows, counts = rows[kept].astype(np.intp), counts[kept]
            scores[rows] += weight * weigh_rarity(len(rows), size) * saturate(counts, self.lengths[rows] / mean_length)
        return scores


def saturate(counts: NDArray[Any], relative_lengths: NDArray[Any]) -> NDArray[Any]:
    """Give BM25's worth of a token's counts, in texts of some lengths as shares of the mean."""
    worth: NDArray[Any] = counts / (counts + K1 * (1 - B + B * relative_lengths))
    return worth


def weigh_rarity(holders: int, size: int) -> float:
    """Give BM25's inverse document frequency of a token that `holders` of `size` rows hold."""
    return float(np.log(1 + (size - holders + 0.5) / (holders + 0.5)))
