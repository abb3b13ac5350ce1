"""Members for the console: one member's interests and peers, the most trusted, and the communities."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy import sparse

from core.answering.snapshot import Snapshot
from core.answers import Source
from core.cars import Car
from core.index.postings import RowMask, Rows
from core.insights.members.experts import FEWEST_ANSWERS, Member, introduce
from core.insights.members.graph import Values, date_posts
from core.insights.members.interests import (
    Visits,
    compare_topics,
    list_labels,
    list_visits,
    spread_over_topics,
    weigh_interests,
)
from core.insights.members.study import NO_COMMUNITY, MemberStudy, read_study
from core.language import Language
from core.mining.posts import number_member
from core.storage.authors import find_member_ids
from core.threads import Reply

FEWEST_VISITS = 3  # for a member to be offered as like-minded: one thread matches by luck
LEAST_LIKENESS = 0.5
INTERESTS, TOPICS, TOPIC_WORDS, PEERS, SHARED, THREADS = 10, 3, 4, 6, 3, 8

FEWEST_MEMBERS = 3  # two are an asker and whoever answered
FEWEST_THREADS = 2  # for a term or a car to describe a community
LEADERS, TERMS, CARS = 3, 5, 3


@dataclass(frozen=True, slots=True)
class Peer:
    """A like-minded member. `likeness` is the cosine of the two topic mixtures, and `shared` are lexicon keys."""

    member: Member
    likeness: float
    shared: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Profile:
    """A member in full. Interests are lexicon keys, topics are their first words' keys, and each has its share."""

    member: Member
    opened: int
    advertiser: bool
    community: int | None
    cars: tuple[Car, ...]
    threads: tuple[Source, ...]  # the latest that they wrote in
    interests: tuple[tuple[str, float], ...] = ()
    topics: tuple[tuple[tuple[str, ...], float], ...] = ()
    peers: tuple[Peer, ...] = ()


def name_lack(snapshot: Snapshot) -> Literal["study", "authors"] | None:
    """Name what a build lacks for its members to be shown, if anything."""
    if not read_study(snapshot.index):
        return "study"
    return None if snapshot.index.posts["member"].any() else "authors"


def find_members(snapshot: Snapshot, name: str) -> tuple[Member, ...]:
    """Find the members who wrote under exactly this name, in any source."""
    if not (study := read_study(snapshot.index)):
        return ()
    with snapshot.store.database.connect() as connection:
        found = find_member_ids(connection, name)
    posts = ((source, Reply("", author=name, author_id=author_id)) for source, author_id in found)
    numbers = np.unique(np.array([number_member(*post, snapshot.parser.reader) for post in posts], np.uint64))
    return tuple(member for _, member in introduce(snapshot, study, numbers[numbers > 0], len(numbers)))


def _take_heaviest(weights: Values, most: int) -> list[int]:
    return [at for at in np.argsort(-weights, kind="stable")[:most].tolist() if weights[at] > 0]


def _find_peers(
    snapshot: Snapshot, study: MemberStudy, visits: Visits, interests: sparse.csr_array, mixtures: Values, own: int
) -> tuple[Peer, ...]:
    """Find the members nearest in topics, among those who write in the same language."""
    counts = np.bincount(visits.owners)
    chinese = np.bincount(visits.owners, snapshot.index.rows["chinese"][visits.rows]) > counts / 2
    likeness = compare_topics(mixtures, mixtures[own])
    fit = (counts >= FEWEST_VISITS) & (chinese == chinese[own]) & (likeness >= LEAST_LIKENESS)
    fit &= (np.arange(len(counts)) != own) & ~np.isin(visits.members, study.advertisers)
    ranked, peers = np.flatnonzero(fit)[np.argsort(-likeness[fit], kind="stable")], []
    for place, member in introduce(snapshot, study, visits.members[ranked], PEERS):
        both = interests[[own, ranked[place]]].toarray().min(axis=0)
        shared = tuple(visits.keys[at] for at in _take_heaviest(both, SHARED))
        peers.append(Peer(member, float(likeness[ranked[place]]), shared))
    return tuple(peers)


def describe_member(snapshot: Snapshot, member_id: str, language: Language) -> Profile | None:
    """Describe a member, or give None if nobody stored has that id."""
    study = read_study(snapshot.index)
    number = np.uint64(int(member_id, 16) if re.fullmatch(r"[0-9a-f]{16}", member_id) else 0)
    if not study or not number or not (found := next(introduce(snapshot, study, np.array([number]), 1), None)):
        return None
    index, posts = snapshot.index, snapshot.index.posts
    stored = snapshot.stored[posts["row"]]
    written = np.flatnonzero(stored & (posts["member"] == number))
    latest = posts["row"][written[np.argsort(date_posts(index)[written].astype(int), kind="stable")[::-1]]]
    rows = np.array(list(dict.fromkeys(latest.tolist())))
    communities = study.communities[(study.members == number) & (study.communities != NO_COMMUNITY)]
    profile = Profile(
        member=found[1],
        opened=int((posts["position"][written] == 0).sum()),
        advertiser=number in study.advertisers,
        community=int(communities[0]) + 1 if len(communities) else None,
        cars=list_main_cars(snapshot, rows),
        threads=tuple(hit.source for hit in snapshot.read_rows(rows[:THREADS], language)),
    )
    visits = list_visits(index, stored)
    if number not in visits.members:
        return profile
    own, topic_map = int(visits.members.searchsorted(number)), index.manifest.topic_map
    interests = weigh_interests(visits.owners, visits.times, visits.labels, len(visits.members), snapshot.settings)
    mixtures, weights = interests @ spread_over_topics(visits.keys, topic_map), interests[[own]].toarray()[0]
    return replace(
        profile,
        interests=tuple((visits.keys[at], float(weights[at])) for at in _take_heaviest(weights, INTERESTS)),
        topics=tuple(
            (tuple(topic_map.topics[at])[:TOPIC_WORDS], float(mixtures[own, at]))
            for at in _take_heaviest(mixtures[own], TOPICS)
        ),
        peers=_find_peers(snapshot, study, visits, interests, mixtures, own),
    )


@dataclass(frozen=True, slots=True)
class Community:
    """A group of members. `terms` are the lexicon keys that its threads hold more often than the forum's."""

    number: int
    size: int
    threads: int  # that its members answered
    terms: tuple[str, ...]
    cars: tuple[Car, ...]
    leaders: tuple[Member, ...]


def _mark_regulars(snapshot: Snapshot, study: MemberStudy) -> RowMask:
    places, stored = study.members.searchsorted(study.answers.member), snapshot.stored[study.answers.row]
    return np.bincount(places, stored, len(study.members)) >= FEWEST_ANSWERS


def _list_leaders(snapshot: Snapshot, study: MemberStudy, among: RowMask, most: int) -> tuple[Member, ...]:
    ranked = study.members[among][np.argsort(-study.influence[among], kind="stable")]
    return tuple(member for _, member in introduce(snapshot, study, ranked, most))


def is_bilingual(snapshot: Snapshot) -> bool:
    """Tell whether members answer in both languages."""
    if not (study := read_study(snapshot.index)):
        return False
    chinese = snapshot.index.rows["chinese"][study.answers.row]
    return bool(chinese.any() and not chinese.all())


def list_trusted(snapshot: Snapshot, most: int, language: Language | None = None) -> tuple[Member, ...]:
    """List the most influential regulars, or those of them who answer in one language."""
    if not (study := read_study(snapshot.index)):
        return ()
    among = _mark_regulars(snapshot, study)
    if language:
        in_language = snapshot.index.rows["chinese"][study.answers.row] == (language == "zh")
        among &= np.isin(study.members, study.answers.member[in_language])
    return _list_leaders(snapshot, study, among, most)


def measure_surplus(own: Values, everyone: Values) -> Values:
    """Give each term's part in how far a group's shares of the terms diverge from everyone's."""
    shares, usual = own / max(own.sum(), 1), everyone / max(everyone.sum(), 1)
    surplus: Values = shares * np.log(np.where(own > 0, shares / usual, 1))
    return surplus


def list_main_cars(snapshot: Snapshot, rows: Rows, fewest: int = 1) -> tuple[Car, ...]:
    """List the commonest cars of some rows."""
    places, keys = snapshot.index.rows["car"][rows], snapshot.index.list_values("car")
    commonest = Counter(places[places >= 0].tolist()).most_common(CARS)
    return tuple(car for place, count in commonest if count >= fewest and (car := snapshot.find_car(keys[place])))


def list_communities(snapshot: Snapshot, most: int) -> tuple[Community, ...]:
    """Describe the communities whose regulars have the most influence in all."""
    if not (study := read_study(snapshot.index)):
        return ()
    answers, regular = study.answers, _mark_regulars(snapshot, study) & (study.communities != NO_COMMUNITY)
    standing = np.bincount(study.communities[regular], study.influence[regular])
    stored = snapshot.stored[answers.row]
    rows, of_answers = np.unique(answers.row[stored]), study.communities[study.members.searchsorted(answers.member)]
    (labels, keys), found = list_labels(snapshot.index, rows), list[Community]()
    for number in np.argsort(-standing, kind="stable")[: np.count_nonzero(standing)].tolist():
        if len(found) == most:
            break
        inside = study.communities == number
        if inside.sum() < FEWEST_MEMBERS or not (leaders := _list_leaders(snapshot, study, inside & regular, LEADERS)):
            continue
        own = np.unique(answers.row[stored & (of_answers == number)])
        counts = labels[rows.searchsorted(own)].sum(axis=0)
        surplus = measure_surplus(counts, labels.sum(axis=0)) * (counts >= FEWEST_THREADS)
        terms = tuple(keys[at] for at in np.argsort(-surplus, kind="stable")[:TERMS] if surplus[at] > 0)
        cars = list_main_cars(snapshot, own, FEWEST_THREADS)
        found.append(Community(number + 1, int(inside.sum()), len(own), terms, cars, leaders))
    return tuple(sorted(found, key=lambda community: community.number))
