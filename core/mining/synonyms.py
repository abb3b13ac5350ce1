"""Synonyms learned by word2vec. They widen only the words of a question that the written lexicon lacks."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

SEED = 0
THRESHOLD = 0.6  # the paper's
FEWEST_USES = 100  # with fewer, every word's vector lies near every other's
MOST_WORDS = 8000  # the commonest; the similarity matrix is quadratic
MOST_TOGETHER = 0.02  # of the rarer word's texts


def learn_synonyms(texts: Sequence[Sequence[str]]) -> dict[str, tuple[str, ...]]:
    """Pair the words that are each other's nearest, and are seldom used together.

    A writer picks one of two synonyms, but uses both of "front" and "rear", which word2vec finds as much alike.
    """
    from gensim.models import Word2Vec

    # More than one worker would make the result depend on timing.
    model = Word2Vec(vector_size=64, min_count=FEWEST_USES, max_final_vocab=MOST_WORDS, workers=1, seed=SEED)
    model.build_vocab(texts)
    words = model.wv.index_to_key
    if len(words) < 2:
        return {}
    model.train(texts, total_examples=len(texts), epochs=model.epochs)
    # All vectors lean one way, the more so in a small forum, which would put every pair above the threshold.
    vectors = model.wv.vectors - model.wv.vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    similarity = vectors @ vectors.T
    np.fill_diagonal(similarity, -1)
    nearest = similarity.argmax(axis=1)
    pairs = {
        words[row]: words[other]
        for row, other in enumerate(nearest)
        if nearest[other] == row and similarity[row, other] >= THRESHOLD and (words[row] + words[other]).isalpha()
    }
    users: dict[str, set[int]] = defaultdict(set)
    for number, text in enumerate(texts):
        for word in pairs.keys() & text:
            users[word].add(number)
    return {
        word: (other,)
        for word, other in pairs.items()
        if len(users[word] & users[other]) <= MOST_TOGETHER * min(len(users[word]), len(users[other]))
    }
