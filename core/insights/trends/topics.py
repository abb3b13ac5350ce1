"""The forum's topic map, weighed by one car's questions."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from core.answering.demands import FEWEST_QUESTIONS
from core.answering.snapshot import ALWAYS, Snapshot
from core.answers import Period
from core.cars import Car
from core.insights.trends.problems import find_mentions, mark_tokens, select_questions
from core.language import Language

MOST_WORDS = 10
LEAST_SHARE = 0.015  # a smaller topic has no room for its name


@dataclass(frozen=True, slots=True)
class TopicWord:
    """A word of a topic, the words to ask about it with, and how many of the topic's questions name it."""

    label: str
    words: str
    count: int


@dataclass(frozen=True, slots=True)
class Topic:
    """The questions that one topic makes likeliest. Its first word is the commonest that heads no larger topic."""

    count: int
    share: float  # of the questions that have a topic
    trouble: float  # the share of its questions that name a problem
    words: tuple[TopicWord, ...]


def weigh_topics(snapshot: Snapshot, car: Car | None, language: Language, period: Period = ALWAYS) -> list[Topic]:
    """Give each question of a model, a brand or all cars to its likeliest topic, and list the topics by size."""
    lexicon, topics = snapshot.lexicon, snapshot.index.manifest.topic_map.topics
    keys = sorted({key for topic in topics for key in topic})
    if not keys:
        return []
    rows = select_questions(snapshot, car, period).rows
    named = mark_tokens(snapshot.index.questions, [f"={key}" for key in keys], rows)
    weights = np.sqrt([[topic.get(key, 0) for topic in topics] for key in keys])  # as in `TopicMap.find_topic`
    scores = named @ weights
    owners = np.where(scores.any(axis=1), scores.argmax(axis=1), -1)
    troubled = find_mentions(snapshot, rows).marks.sum(axis=1) > 0
    sizes = np.bincount(owners[owners >= 0], minlength=len(topics))
    headings: set[int] = set()

    def list_words(own: sparse.csr_array, topic: int) -> tuple[TopicWord, ...]:
        counts = own.sum(axis=0) * (weights[:, topic] > 0)
        places = [at for at in np.lexsort((-weights[:, topic], -counts))[:MOST_WORDS].tolist() if counts[at]]
        places.insert(0, places.pop(next((rank for rank, at in enumerate(places) if at not in headings), 0)))
        headings.add(places[0])
        labels = [lexicon.label(keys[at], language) for at in places]
        with_first = (own[:, places[:1]].T @ own[:, places]).toarray()[0] >= FEWEST_QUESTIONS
        return tuple(
            TopicWord(label, f"{labels[0]} {label}" if paired and at != places[0] else label, int(counts[at]))
            for at, label, paired in zip(places, labels, with_first, strict=True)
        )

    def describe(topic: int) -> Topic:
        size, own = int(sizes[topic]), owners == topic
        return Topic(size, size / int(sizes.sum()), float(troubled[own].mean()), list_words(named[own], topic))

    order = np.argsort(-sizes, kind="stable").tolist()
    return [describe(topic) for topic in order if sizes[topic] >= max(LEAST_SHARE * sizes.sum(), FEWEST_QUESTIONS)]
