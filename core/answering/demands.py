"""Knowledge demands: the sub-problems that members ask about, ranked by support (§2.3)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice

import numpy as np

from core.answers import Demand
from core.errors import CarloreError
from core.index.index import Index, ThreadKeys
from core.index.postings import RowMask, Rows
from core.index.topic_map import combine_topic_words
from core.language import Language
from core.parsing.parser import Parser
from core.query import Query
from core.text.lexicon import Lexicon, Term

FEWEST_QUESTIONS = 2  # one question is no pattern
MOST_DEMANDS = 12
MOST_CANDIDATES = 40  # the commonest words, of which the demands are the first few that differ
MOST_OVERLAP = 0.75  # a demand with more of its questions in a stronger one is that one, reworded
ALL_CARS = "all"

EXAMPLE_COUNT = 4
MOST_A_CAR = 2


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
    holders: Mapping[str, RowMask], candidates: Collection[frozenset[str]]
) -> list[tuple[frozenset[str], float, RowMask]]:
    """Give each frequent combination's support, which is the share of questions that hold all its words (eq. 4).

    `holders` marks the questions that hold each word. The result has each combination's questions too, and
    starts with the best supported. Only the candidates are counted, which gives FP-growth's result with no tree.
    """
    marked = ((words, reduce(np.logical_and, map(holders.__getitem__, words))) for words in candidates)
    counted = ((words, np.count_nonzero(marks), marks) for words, marks in marked)
    supported = [(words, count / len(marks), marks) for words, count, marks in counted if count >= FEWEST_QUESTIONS]
    return sorted(supported, key=lambda found: (-found[1], sorted(found[0])))


def _can_narrow(term: Term, topic: str | None, lexicon: Lexicon) -> bool:
    """Tell whether a term can narrow a topic. With no topic, the symptoms do."""
    if topic is None:
        return term.kind == "symptom" and len(term.lineage) == 1
    if term.kind == "condition" and (term.broad or topic in term.neighbours):
        return False
    # Where and when narrow a symptom. Another symptom is another problem.
    is_symptom = topic not in lexicon.terms or lexicon.terms[topic].kind == "symptom"
    kinds = ("part", "condition") if is_symptom else ("part", "condition", "symptom")
    return term.kind in kinds and term.key not in lexicon.trace(topic)


def _mark_subtopics(
    topic: str | None, rows: Rows, index: Index, lexicon: Lexicon, one_topic: bool
) -> dict[str, RowMask]:
    """Mark, for each of the commonest words that narrow a topic, those of some questions that hold it."""
    tokens, matrix = index.terms_by_row
    held = matrix[rows]
    counts = np.bincount(held.indices, minlength=len(tokens))
    words = index.manifest.topic_map.find_topic([topic]) if topic and one_topic else lexicon.terms
    columns = (
        column
        for column in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= FEWEST_QUESTIONS)].tolist()
        if (term := lexicon.terms.get(tokens[column][1:])) and term.key in words
        # A part counts as named, or the body would swallow the doors and the sunroof. A clunk is also a noise.
        if tokens[column][0] == ("=" if term.kind == "part" else "#") and _can_narrow(term, topic, lexicon)
    )
    common = list(islice(columns, MOST_CANDIDATES))
    return dict(zip((tokens[column][1:] for column in common), held[:, common].T.toarray("C"), strict=True))


def _is_reworded(key: str, questions: RowMask, chosen: Sequence[tuple[str, RowMask]], lexicon: Lexicon) -> bool:
    """Tell whether a stronger demand has most of these questions, or is the same thing, as 刹车 is 踩刹车."""
    term, most = lexicon.terms[key], MOST_OVERLAP * np.count_nonzero(questions)
    return any(
        (other in term.neighbours and lexicon.terms[other].kind != term.kind)
        or np.count_nonzero(questions & theirs) > most
        for other, theirs in chosen
    )


def is_broad(query: Query, lexicon: Lexicon) -> bool:
    """Tell whether a question names one symptom or one system, and little else."""
    terms = [lexicon.terms.get(slot.key) for slot in query.slots]
    alone = len(terms) == 1 and len(query.plain_words) <= 1 and not query.codes
    return alone and (query.kind == "fault" or bool(terms[0] and terms[0].broad))


def list_topic_rows(query: Query, index: Index) -> Rows:
    """List the rows that hold a question's topic, or all if it has none."""
    if not query.topic:
        return np.arange(len(index))
    return index.questions.look_up(query.topic.token)[0]


def find_demands(
    query: Query, car: str, rows: Rows, index: Index, lexicon: Lexicon, one_topic: bool
) -> tuple[Demand, ...]:
    """Find the demands among one car's questions on the asked topic, or its most asked problems if there is none."""
    topic = query.topic.key if query.topic else None
    if not (holders := _mark_subtopics(topic, rows, index, lexicon, one_topic)):
        return ()
    asked: tuple[str, ...] = (topic,) if topic else ()
    if topic:
        holders[topic] = np.ones(len(rows), bool)
    else:
        troubled = np.logical_or.reduce(list(holders.values()))
        rows, holders = rows[troubled], {key: marks[troubled] for key, marks in holders.items()}
    candidates = {words for words in combine_topic_words(holders, len(asked) + 1) if words.issuperset(asked)}

    chosen: list[tuple[str, RowMask]] = []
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


def suggest_questions(index: Index, parser: Parser, language: Language, car: str | None) -> tuple[str, ...]:
    """Word the commonest answered problems, of one car if it has any, and in this language's threads if it has any."""
    pool = index.rows["answered"] & (index.rows["car"] >= 0)
    for narrower in (index.mark_cars([car or ""]), index.rows["chinese"] == (language == "zh")):
        pool = pool & narrower if (pool & narrower).any() else pool
    counts = Counter(
        (index.list_values("car")[place], term.name.say(language))
        for term in parser.reader.lexicon.terms.values()
        if term.kind == "symptom" and len(term.lineage) == 1
        for rows in [index.questions.look_up(f"#{term.key}")[0]]
        for place in index.rows["car"][rows[pool[rows]]].tolist()
    )
    used: Counter[str] = Counter()
    questions = []
    for (key, symptom), _ in counts.most_common():
        used.update([key, symptom])
        if (named := parser.cars.get(key)) and used[symptom] == 1 and (key == car or used[key] <= MOST_A_CAR):
            questions.append(f"{named.say(language)} {symptom}")
    return tuple(questions[:EXAMPLE_COUNT])
