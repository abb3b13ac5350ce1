"""Node2vec: entities get vectors from biased walks over the network of those that share a thread.

The walks are made here, on a dense matrix of some hundred entities. The libraries for it are written for
large graphs, and either compile with Numba at each start or walk in pure Python.
"""

import numpy as np
from numpy.typing import NDArray

from core.encoder import Vectors

RETURN, IN_OUT = 0.25, 4.0  # p and q; these and the next four are the paper's
SIZE, WALKS_A_NODE, WALK_LENGTH, WINDOW = 128, 10, 30, 10
EPOCHS = 3
SEED = 0


def bias_steps(weights: NDArray[np.float32]) -> NDArray[np.float32]:
    """Give the factor of a step to each column, after the row's node: 1/p to go back, 1 to stay near it, else 1/q."""
    bias = np.where(weights > 0, 1, 1 / IN_OUT).astype(np.float32)
    np.fill_diagonal(bias, 1 / RETURN)
    return bias


def make_walks(weights: NDArray[np.float32]) -> NDArray[np.intp]:
    """Walk from every node that has an edge, a row a walk."""
    random, bias = np.random.default_rng(SEED), bias_steps(weights)
    steps = [random.permutation(np.repeat(np.flatnonzero(weights.any(axis=1)), WALKS_A_NODE))]
    while len(steps) < WALK_LENGTH:
        odds = (weights[steps[-1]] * (bias[steps[-2]] if len(steps) > 1 else 1)).cumsum(axis=1)
        steps.append((odds > random.random((len(odds), 1)) * odds[:, -1:]).argmax(axis=1))
    return np.stack(steps, axis=1)


def embed_nodes(weights: NDArray[np.float32]) -> Vectors:
    """Give each node a unit vector by skip-gram on the walks, or zeros if it has no edge."""
    vectors = np.zeros((len(weights), SIZE), np.float32)
    if weights.any():
        from gensim.models import Word2Vec

        walks = make_walks(weights).tolist()
        # More than one worker would make the result depend on timing.
        model = Word2Vec(walks, vector_size=SIZE, window=WINDOW, sg=1, min_count=1, epochs=EPOCHS, workers=1, seed=SEED)
        # All vectors lean one way, which would make every cosine high.
        centred = model.wv.vectors - model.wv.vectors.mean(axis=0)
        vectors[model.wv.index_to_key] = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    return vectors
