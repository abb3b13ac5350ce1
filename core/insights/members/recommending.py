"""For you: reliable threads on what a user has been asking about."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

import numpy as np

from core.answering.findings import Hit, list_findings
from core.answering.snapshot import Snapshot
from core.answers import Source
from core.index.postings import weigh_rarity
from core.insights.members.graph import Values
from core.insights.members.interests import (
    compare_topics,
    list_labels,
    spread_over_topics,
    weigh_visits,
)
from core.insights.members.study import read_study
from core.language import Language
from core.threads import ThreadKey

MOST_HISTORY = 100  # the latest questions
MOST_INTERESTS = 12
TOPIC_SHARE = 0.2  # of a thread's fit; the rest needs the very terms
SAME_MODEL, SAME_BRAND = 2.0, 0.5  # added to a thread's weight of 1
SERVED = 0.5  # what is left of an interest after each thread on it, so that the list covers several
SPARE = 2  # threads read for each one shown, since a title may repeat or its answers be gone


@dataclass(frozen=True, slots=True)
class Asked:
    """One question of a user: its lexicon keys, its car's key, and when."""

    keys: tuple[str, ...]
    car: str | None
    time: datetime


@dataclass(frozen=True, slots=True)
class Recommendation:
    """A thread, and why it is offered."""

    source: Source
    because: tuple[str, ...]  # the labels of the user's interests that it holds, the heaviest first
    own_car: bool  # it is on a model that the user asked about
    reliability: float  # from 0 to 1
    answers: int  # posts that answer something
    accepted: bool
    confirmed: bool  # a member says that a fix worked


def _weigh_cars(snapshot: Snapshot, cars: dict[str, float]) -> Values:
    """Give each answered row what its car adds, in full for the user's main car."""
    subset, top = snapshot.index.answered, max(cars.values(), default=1)
    gains = np.zeros(len(subset.ids))
    for key, weight in islice(cars.items(), MOST_INTERESTS):
        if car := snapshot.find_car(key):
            model, brand = snapshot.mark_cars([car], subset.ids)
            gains = np.maximum(gains, weight / top * (SAME_MODEL * model + SAME_BRAND * brand))
    return gains


def _choose(snapshot: Snapshot, interests: dict[str, float], worth: Values) -> Iterator[tuple[int, list[str]]]:
    """Give places among the answered rows, the best first, each with the interests that it holds."""
    if not interests:
        yield from ((int(at), []) for at in np.argsort(-worth, kind="stable")[: np.count_nonzero(worth)])
        return
    subset, topic_map, keys = snapshot.index.answered, snapshot.index.manifest.topic_map, list(interests)
    held = np.array([subset.questions.mark(f"#{key}") for key in keys]).T
    rarities = np.array([weigh_rarity(holders, len(held)) for holders in held.sum(axis=0)])
    places = np.flatnonzero(held.any(axis=1) & (worth > 0))
    labels, terms = list_labels(snapshot.index, subset.ids[places])
    weights = np.array(list(interests.values()))
    mixture = weights @ spread_over_topics(keys, topic_map)
    likeness = compare_topics(labels @ spread_over_topics(terms, topic_map), mixture)
    # A long story holds many terms, and is about few of them.
    focus = 1 / np.sqrt(np.maximum(labels.sum(axis=1), 1))
    held, worth, weights = held[places], worth[places], weights * rarities
    for _ in places:
        direct = held @ weights * focus
        fit = (1 - TOPIC_SHARE) * direct / direct.max() + TOPIC_SHARE * likeness
        best = int(np.argmax(fit * worth))
        yield int(places[best]), [key for key, holds in zip(keys, held[best], strict=True) if holds]
        worth[best] = 0
        weights[held[best]] *= SERVED


def _count_proof(hit: Hit, hidden: Collection[str]) -> tuple[int, bool, bool]:
    findings = list_findings(hit, hidden)
    confirmed = any(finding.element.stance == "confirmed" for finding in findings)
    return len({finding.element.post for finding in findings}), any(f.post.accepted for f in findings), confirmed


def recommend_threads(
    snapshot: Snapshot,
    history: Sequence[Asked],
    language: Language,
    most: int = 5,
    *,
    seen: Collection[ThreadKey] = (),
) -> tuple[Recommendation, ...]:
    """Rank threads by reliability and decayed interests, without those `seen` or whose elements are all hidden.

    A history of cars alone gets those cars' most reliable threads, and an empty one the forum's.
    """
    if not (study := read_study(snapshot.index)):
        return ()
    settings, lexicon = snapshot.settings, snapshot.lexicon
    history, subset = sorted(history, key=lambda asked: asked.time)[-MOST_HISTORY:], snapshot.index.answered
    terms = weigh_visits([(lexicon.terms.keys() & asked.keys, asked.time) for asked in history], settings)
    cars = weigh_visits([([asked.car], asked.time) for asked in history if asked.car], settings)
    gains, readable = _weigh_cars(snapshot, cars), subset.rows["chinese"] == (language == "zh")
    weights = 1 + gains if terms or not cars else gains
    unseen = ~np.isin(subset.ids, snapshot.index.find_rows(set(seen)))
    worth = study.reliability * weights * readable * snapshot.stored[subset.ids] * unseen
    interests = dict(islice(terms.items(), MOST_INTERESTS))
    chosen = dict(islice(_choose(snapshot, interests, worth), SPARE * most))
    own_cars, found = snapshot.index.mark_cars(cars, subset.ids), dict[str, Recommendation]()
    for hit in snapshot.read_rows(subset.ids[list(chosen)], language):
        at = int(subset.ids.searchsorted(hit.row))
        answers, accepted, confirmed = _count_proof(hit, snapshot.curation.hidden)
        if answers and hit.source.title not in found:
            because = tuple(lexicon.label(key, language) for key in chosen[at])
            found[hit.source.title] = Recommendation(
                hit.source, because, bool(own_cars[at]), float(study.reliability[at]), answers, accepted, confirmed
            )
    return tuple(found.values())[:most]
