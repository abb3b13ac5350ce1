"""The topic map: LDA over the lexicon terms that the forum's questions hold."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

SEED = 0
MOST_TOPICS = 20
QUESTIONS_A_TOPIC = 15  # a small forum gets fewer topics
TOPIC_WORDS = 30  # as in the paper
SAMPLE_SIZE = 20_000  # questions: the topics no longer move beyond this
QUESTIONS_TO_SEE = 30_000  # over all passes
MOST_PASSES = 10


@dataclass(frozen=True, slots=True)
class TopicMap:
    """Each topic is its words' keys with their probabilities, the likeliest first."""

    topics: tuple[dict[str, float], ...]

    def find_topic(self, terms: Sequence[str]) -> tuple[str, ...]:
        """Give the words of the topic that makes some terms likeliest, or none if no topic holds them."""
        best = max(self.topics, key=lambda topic: sum([topic[t] ** 0.5 for t in terms if t in topic]), default={})
        return tuple(best) if any(term in best for term in terms) else ()


def combine_topic_words(words: Iterable[str], size: int = 2) -> list[frozenset[str]]:
    """List the candidate topic combinations: every choice of `size` words (eq. 2 and 3)."""
    return [frozenset(chosen) for chosen in combinations(words, size)]


def learn_topic_map(questions: Sequence[Sequence[str]]) -> TopicMap:
    """Fit LDA to the questions that hold two terms or more, since one term alone relates to nothing."""
    from gensim.corpora import Dictionary
    from gensim.models import LdaModel

    documents = [terms for terms in questions if len(terms) > 1] or [terms for terms in questions if terms]
    if not documents:
        return TopicMap(())
    documents = random.Random(SEED).sample(documents, min(len(documents), SAMPLE_SIZE))
    dictionary = Dictionary(documents)
    model = LdaModel(
        [dictionary.doc2bow(terms) for terms in documents],
        id2word=dictionary,
        num_topics=min(MOST_TOPICS, 1 + len(documents) // QUESTIONS_A_TOPIC),
        passes=min(MOST_PASSES, QUESTIONS_TO_SEE // len(documents)),
        eval_every=None,
        random_state=SEED,
    )
    topics = (model.show_topic(topic, TOPIC_WORDS) for topic in range(model.num_topics))
    return TopicMap(tuple({word: round(float(share), 5) for word, share in topic} for topic in topics))
