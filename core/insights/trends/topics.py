"""The forum's topic map, weighed by one car's questions."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from core.answering.demands import FEWEST_QUESTIONS
from core.answering.snapshot import ALWAYS, Snapshot
from core.answers import Period
from core.cars import Car
from core.index.postings import Rows
from core.insights.trends.faults import mark_faults
from core.insights.trends.problems import Counts, Shares, mark_tokens, select_questions
from core.language import Language

MOST_WORDS = 10
LEAST_SHARE = 0.015  # a smaller topic has no room for its name


@dataclass(frozen=True, slots=True)
class TopicWord:
    """A word of a topic, and the words to ask about it with."""

    label: str
    words: str


@dataclass(frozen=True, slots=True)
class Topic:
    """The questions that one topic makes likeliest. Its first word is the commonest that heads no larger topic."""

    number: int
    count: int
    share: float  # of the questions that have a topic
    faults: int  # those of its threads that report one
    words: tuple[TopicWord, ...]


@dataclass(frozen=True)
class Assignment:
    """The map's terms, which of them some rows name, their weight in each topic, and each row's topic or -1."""

    keys: list[str]
    named: sparse.csr_array
    weights: Shares
    owners: Counts


def assign_topics(snapshot: Snapshot, rows: Rows) -> Assignment:
    """Give each of some rows to its likeliest topic."""
    topics = snapshot.index.manifest.topic_map.topics
    keys = sorted({key for topic in topics for key in topic})
    named = mark_tokens(snapshot.index.questions, [f"={key}" for key in keys], rows)
    if not keys:
        return Assignment(keys, named, np.empty((0, 0)), np.full(len(rows), -1))
    weights = np.sqrt([[topic.get(key, 0) for topic in topics] for key in keys])  # as in `TopicMap.find_topic`
    scores = named @ weights
    return Assignment(keys, named, weights, np.where(scores.any(axis=1), scores.argmax(axis=1), -1))


def weigh_topics(snapshot: Snapshot, car: Car | None, language: Language, period: Period = ALWAYS) -> list[Topic]:
    """Give each question of a model, a brand or all cars to its likeliest topic, and list the topics by size."""
    lexicon, rows = snapshot.lexicon, select_questions(snapshot, car, period).rows
    assigned, faults = assign_topics(snapshot, rows), mark_faults(snapshot)[rows]
    weights, owners = assigned.weights, assigned.owners
    sizes = np.bincount(owners[owners >= 0])
    headings: set[int] = set()

    def list_words(own: sparse.csr_array, topic: int) -> tuple[TopicWord, ...]:
        counts = own.sum(axis=0) * (weights[:, topic] > 0)
        places = [at for at in np.lexsort((-weights[:, topic], -counts))[:MOST_WORDS].tolist() if counts[at]]
        places.insert(0, places.pop(next((rank for rank, at in enumerate(places) if at not in headings), 0)))
        headings.add(places[0])
        labels = [lexicon.label(assigned.keys[at], language) for at in places]
        with_first = (own[:, places[:1]].T @ own[:, places]).toarray()[0] >= FEWEST_QUESTIONS
        return tuple(
            TopicWord(label, f"{labels[0]} {label}" if paired and at != places[0] else label)
            for at, label, paired in zip(places, labels, with_first, strict=True)
        )

    def describe(topic: int) -> Topic:
        size, own = int(sizes[topic]), owners == topic
        return Topic(
            topic, size, size / int(sizes.sum()), int(faults[own].sum()), list_words(assigned.named[own], topic)
        )

    order = np.argsort(-sizes, kind="stable").tolist()
    return [describe(topic) for topic in order if sizes[topic] >= max(LEAST_SHARE * sizes.sum(), FEWEST_QUESTIONS)]
