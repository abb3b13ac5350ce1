"""Synonyms learned by word2vec, for the words that the written lexicon lacks."""

from collections.abc import Callable, Sequence

import numpy as np

SEED = 0
THRESHOLD = 0.6  # the paper's
FEWEST_USES = 20  # with fewer, every word's vector lies near every other's
MOST_WORDS = 8000  # the commonest; the similarity matrix is quadratic
NEIGHBOURS = 2


def learn_synonyms(texts: Sequence[Sequence[str]], is_written: Callable[[str], bool]) -> dict[str, tuple[str, ...]]:
    """Pair the words that are among each other's nearest.

    Words that the lexicon holds are left out, since word2vec joins opposites such as 前轮 and 后轮.
    """
    from gensim.models import Word2Vec

    # More than one worker would make the result depend on timing.
    model = Word2Vec(vector_size=64, min_count=FEWEST_USES, max_final_vocab=MOST_WORDS, workers=1, seed=SEED)
    model.build_vocab(texts)
    words = model.wv.index_to_key
    if len(words) <= NEIGHBOURS:
        return {}
    model.train(texts, total_examples=len(texts), epochs=model.epochs)
    vectors = model.wv.get_normed_vectors()
    similarity = vectors @ vectors.T
    np.fill_diagonal(similarity, -1)
    nearest = [np.argsort(-row, kind="stable")[:NEIGHBOURS].tolist() for row in similarity]
    synonyms = {
        word: tuple(
            words[other]
            for other in nearest[row]
            if row in nearest[other] and similarity[row, other] >= THRESHOLD and not is_written(words[other])
        )
        for row, word in enumerate(words)
        if not is_written(word)
    }
    return {word: alike for word, alike in synonyms.items() if alike}
