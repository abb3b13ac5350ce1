"""Knowledge demands: the sub-problems that members ask about, ranked by support (§2.3)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.answers import Demand
from core.errors import CarloreError
from core.index.index import Index, ThreadKeys
from core.index.postings import Marks
from core.lexicon import Lexicon
from core.mining.topic_map import combine_topic_words
from core.parsing.query import Query
from core.text.folding import Language

FEWEST_QUESTIONS = 2  # one question is no pattern
MOST_DEMANDS = 12
MOST_CANDIDATES = 40  # the commonest words, of which the demands are the first few that differ
MOST_OVERLAP = 0.75  # a demand with more of its questions in a stronger one is that one, reworded
ALL_CARS = "all"


@dataclass(frozen=True, slots=True)
class DemandId:
    """What a demand's id spells out."""

    language: Language
    car: str
    keys: tuple[str, ...]

    def __str__(self) -> str:
        return "~".join((self.language, self.car, *self.keys))

    @staticmethod
    def parse(text: str) -> "DemandId":
        """Read an id that `str` made."""
        language, *parts = text.split("~")
        if language not in ("zh", "en") or len(parts) < 2:
            raise CarloreError(f"{text!r} is no demand id: take one from `carlore ask --json`.")
        return DemandId("zh" if language == "zh" else "en", parts[0], tuple(parts[1:]))


def measure_support(
    holders: Mapping[str, Marks], candidates: Collection[frozenset[str]]
) -> list[tuple[frozenset[str], float, Marks]]:
    """Give each frequent combination's support, which is the share of questions that hold all its words (eq. 4).

    `holders` marks the questions that hold each word. The result has each combination's questions too, and
    starts with the best supported.
    """
    import pandas as pd
    from mlxtend.frequent_patterns import fpgrowth

    table = pd.DataFrame(dict(holders))
    if not candidates or len(table) < FEWEST_QUESTIONS:
        return []
    least = (FEWEST_QUESTIONS - 0.5) / len(table)
    frequent = fpgrowth(table, least, use_colnames=True, max_len=max(map(len, candidates)))
    supported = [
        (words, float(support), np.logical_and.reduce([holders[word] for word in words]))
        for words, support in zip(frequent["itemsets"], frequent["support"], strict=True)
        if words in candidates
    ]
    return sorted(supported, key=lambda found: (-found[1], sorted(found[0])))


def _list_subtopics(topic: str | None, index: Index, lexicon: Lexicon, one_topic: bool) -> list[str]:
    """List the words that can narrow a topic. With no topic, they are the symptoms."""
    if topic is None:
        return [t.key for t in lexicon.terms.values() if t.kind == "symptom" and lexicon.trace(t.key)[1:] == ()]
    words = index.manifest.topic_map.find_topic([topic]) if one_topic else lexicon.terms
    # Where and when narrow a symptom. Another symptom is another problem.
    is_symptom = topic not in lexicon.terms or lexicon.terms[topic].kind == "symptom"
    kinds = ("part", "condition") if is_symptom else ("part", "condition", "symptom")
    return [
        term.key
        for term in (lexicon.terms[word] for word in words if word in lexicon.terms)
        if term.kind in kinds
        and term.key not in lexicon.trace(topic)
        and not (term.kind == "condition" and (term.broad or topic in term.neighbours))
    ]


def _is_reworded(key: str, questions: Marks, chosen: Sequence[tuple[str, Marks]], lexicon: Lexicon) -> bool:
    """Tell whether a stronger demand has most of these questions, or is the same thing, as 刹车 is 踩刹车."""
    term = lexicon.terms[key]
    return any(
        (other in term.neighbours and lexicon.terms[other].kind != term.kind)
        or (questions & theirs).sum() > MOST_OVERLAP * questions.sum()
        for other, theirs in chosen
    )


def find_demands(
    query: Query, car: str, among: Marks, index: Index, lexicon: Lexicon, one_topic: bool
) -> tuple[Demand, ...]:
    """Find the demands among one car's questions on the asked topic, or its most asked problems if there is none."""
    topic = query.topic.key if query.topic else None
    asked: tuple[str, ...] = (topic,) if topic else ()
    if query.topic:
        among = among & index.questions.mark(("@" if query.topic.kind == "code" else "#") + query.topic.key)
    subtopics = _list_subtopics(topic, index, lexicon, one_topic)
    # A part counts as named, or the body would swallow the doors and the sunroof. A clunk is also a noise.
    tokens = {key: ("=" if lexicon.terms[key].kind == "part" else "#") + key for key in subtopics}
    counts = {key: among[index.questions.look_up(token)[0]].sum() for key, token in tokens.items()}
    common = sorted((key for key in counts if counts[key] >= FEWEST_QUESTIONS), key=lambda key: -counts[key])
    marks = {key: index.questions.mark(tokens[key]) for key in common[:MOST_CANDIDATES]}
    if not marks:
        return ()
    rows = np.flatnonzero(among if topic else among & np.logical_or.reduce(list(marks.values())))
    holders = {key: np.ones(len(rows), bool) for key in asked} | {key: mark[rows] for key, mark in marks.items()}
    candidates = {words for words in combine_topic_words(holders, len(asked) + 1) if words.issuperset(asked)}

    chosen: list[tuple[str, Marks]] = []
    demands: list[Demand] = []
    for words, support, questions in measure_support(holders, candidates):
        (key,) = words.difference(asked)
        if len(demands) < MOST_DEMANDS and not _is_reworded(key, questions, chosen, lexicon):
            chosen.append((key, questions))
            labels = (*([query.topic.label] if query.topic else []), lexicon.label(key, query.language))
            threads = ThreadKeys(index, rows[questions])
            demands.append(
                Demand(str(DemandId(query.language, car, (*asked, key))), labels[0], labels, support, threads)
            )
    return tuple(demands)
