"""Knowledge conclusions: a solution's sentiment, keywords and best sentences (eq. 16 to 19)."""

import math
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from core.answering.similarity import Features, Words, compare_sentences

TOPIC_WEIGHT = 1.2  # the paper asks only that these two be above 1
KEYWORD_WEIGHT = 2.0
KEYWORD_COUNT = 3


def average_sentiment(elements: Sequence[Features]) -> float:
    """Take the mean of the elements' sentiment levels (eq. 16)."""
    return sum(element.sentiment for element in elements) / len(elements)


def weigh_words(elements: Sequence[Features], words: Iterable[str]) -> dict[str, float]:
    """Sum each word's weighted frequency in each element, raised by how many of its fields hold it (eq. 17, 18)."""
    importance = dict.fromkeys(words, 0.0)
    for element in elements:
        for word in importance.keys() & {*element.keywords, *element.key_sentences, *element.title, *element.topic}:
            fields = (
                element.title.count(word),
                TOPIC_WEIGHT * (word in element.topic),
                KEYWORD_WEIGHT * (word in element.keywords),
                element.key_sentences.count(word),
            )
            importance[word] += sum(fields) * math.log2(len(fields) - fields.count(0) + 1)
    return importance


def choose_keywords(elements: Sequence[Features]) -> list[str]:
    """Pick the most important of the answers' own keywords, since the titles only repeat the question."""
    importance = weigh_words(elements, (word for element in elements for word in element.keywords))
    return sorted(importance, key=lambda word: -importance[word])[:KEYWORD_COUNT]


def weigh_sentences(sentences: Sequence[Words], keywords: Collection[str]) -> NDArray[np.float64]:
    """Add each sentence's mean similarity to the others and the share of its words that are keywords (eq. 19)."""
    similarity = compare_sentences(sentences)
    agreement = (similarity.sum(axis=1) - similarity.diagonal()) / max(len(sentences) - 1, 1)
    density = np.array([sum(word in keywords for word in words) / max(len(words), 1) for words in sentences])
    importance: NDArray[np.float64] = agreement + density
    return importance
