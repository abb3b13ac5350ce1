"""The forum's members at a glance: the most trusted, and the communities with their leaders."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.answering.knowledge import Knowledge
from core.cars import Car
from core.index.postings import Marks, Rows
from core.members.answers import Values
from core.members.communities import NO_COMMUNITY
from core.members.experts import FEWEST_ANSWERS
from core.members.roster import Member, introduce
from core.members.study import Study
from core.members.visits import list_labels

FEWEST_MEMBERS = 3  # two are an asker and whoever answered
FEWEST_THREADS = 2  # for a term or a car to describe a community
LEADERS, TERMS, CARS = 3, 5, 3


@dataclass(frozen=True, slots=True)
class Community:
    """A group of members. `terms` are the lexicon keys that its threads hold more often than the forum's."""

    number: int
    size: int
    threads: int  # that its members answered
    terms: tuple[str, ...]
    cars: tuple[Car, ...]
    leaders: tuple[Member, ...]


def _mark_regulars(knowledge: Knowledge, study: Study) -> Marks:
    places, stored = study.members.searchsorted(study.answers.member), knowledge.stored[study.answers.row]
    return np.bincount(places, stored, len(study.members)) >= FEWEST_ANSWERS


def _list_leaders(knowledge: Knowledge, study: Study, among: Marks, most: int) -> tuple[Member, ...]:
    ranked = study.members[among][np.argsort(-study.influence[among], kind="stable")]
    return tuple(member for _, member in introduce(knowledge, study, ranked, most))


def list_trusted(knowledge: Knowledge, study: Study, most: int, chinese: bool | None = None) -> tuple[Member, ...]:
    """List the most influential regulars, or those of them who answer in Chinese, or in English."""
    among = _mark_regulars(knowledge, study)
    if chinese is not None:
        among &= np.isin(
            study.members, study.answers.member[knowledge.index.rows["chinese"][study.answers.row] == chinese]
        )
    return _list_leaders(knowledge, study, among, most)


def measure_surplus(own: Values, everyone: Values) -> Values:
    """Give each term's part in how far a group's shares of the terms diverge from everyone's."""
    shares, usual = own / max(own.sum(), 1), everyone / max(everyone.sum(), 1)
    surplus: Values = shares * np.log(np.where(own > 0, shares / usual, 1))
    return surplus


def list_main_cars(knowledge: Knowledge, rows: Rows, fewest: int = 1) -> tuple[Car, ...]:
    """List the commonest cars of some rows."""
    places, keys = knowledge.index.rows["car"][rows], knowledge.index.list_values("car")
    commonest = Counter(places[places >= 0].tolist()).most_common(CARS)
    return tuple(
        car for place, count in commonest if count >= fewest and (car := knowledge.parser.cars.get(keys[place]))
    )


def list_communities(knowledge: Knowledge, study: Study, most: int) -> tuple[Community, ...]:
    """Describe the communities whose regulars have the most influence in all."""
    answers, regular = study.answers, _mark_regulars(knowledge, study) & (study.communities != NO_COMMUNITY)
    standing = np.bincount(study.communities[regular], study.influence[regular])
    stored = knowledge.stored[answers.row]
    rows, of_answers = np.unique(answers.row[stored]), study.communities[study.members.searchsorted(answers.member)]
    (labels, keys), found = list_labels(knowledge.index, rows), list[Community]()
    for number in np.argsort(-standing, kind="stable")[: np.count_nonzero(standing)].tolist():
        if len(found) == most:
            break
        inside = study.communities == number
        if inside.sum() < FEWEST_MEMBERS or not (leaders := _list_leaders(knowledge, study, inside & regular, LEADERS)):
            continue
        own = np.unique(answers.row[stored & (of_answers == number)])
        counts = labels[rows.searchsorted(own)].sum(axis=0)
        surplus = measure_surplus(counts, labels.sum(axis=0)) * (counts >= FEWEST_THREADS)
        terms = tuple(keys[at] for at in np.argsort(-surplus, kind="stable")[:TERMS] if surplus[at] > 0)
        cars = list_main_cars(knowledge, own, FEWEST_THREADS)
        found.append(Community(number + 1, int(inside.sum()), len(own), terms, cars, leaders))
    return tuple(sorted(found, key=lambda community: community.number))
