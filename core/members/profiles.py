"""One member: their interests, the topics that those fall in, and who is like-minded."""

import re
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from core.answering.knowledge import Knowledge
from core.answers import Source
from core.cars import Car
from core.members.answers import Values, date_posts
from core.members.communities import NO_COMMUNITY
from core.members.interests import compare_topics, spread_over_topics, weigh_interests
from core.members.overview import list_main_cars
from core.members.roster import Member, introduce
from core.members.settings import InterestSettings
from core.members.study import Study
from core.members.visits import Visits, list_visits
from core.mining.posts import number_member
from core.storage.authors import find_member_ids
from core.text.folding import Language
from core.threads import Reply

FEWEST_VISITS = 3  # for a member to be offered as like-minded: one thread matches by luck
LEAST_LIKENESS = 0.5
INTERESTS, TOPICS, TOPIC_WORDS, PEERS, SHARED, THREADS = 10, 3, 4, 6, 3, 8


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


def find_members(knowledge: Knowledge, study: Study, name: str) -> tuple[Member, ...]:
    """Find the members who wrote under exactly this name, in any source."""
    with knowledge.store.database.connect() as connection:
        found = find_member_ids(connection, name)
    posts = ((source, Reply("", author=name, author_id=author_id)) for source, author_id in found)
    numbers = np.unique(np.array([number_member(*post, knowledge.parser.reader) for post in posts], np.uint64))
    return tuple(member for _, member in introduce(knowledge, study, numbers[numbers > 0], len(numbers)))


def _take_heaviest(weights: Values, most: int) -> list[int]:
    return [at for at in np.argsort(-weights, kind="stable")[:most].tolist() if weights[at] > 0]


def _find_peers(
    knowledge: Knowledge, study: Study, visits: Visits, interests: sparse.csr_array, mixtures: Values, own: int
) -> tuple[Peer, ...]:
    """Find the members nearest in topics, among those who write in the same language."""
    counts = np.bincount(visits.owners)
    chinese = np.bincount(visits.owners, knowledge.index.rows["chinese"][visits.rows]) > counts / 2
    likeness = compare_topics(mixtures, mixtures[own])
    fit = (counts >= FEWEST_VISITS) & (chinese == chinese[own]) & (likeness >= LEAST_LIKENESS)
    fit &= (np.arange(len(counts)) != own) & ~np.isin(visits.members, study.advertisers)
    ranked, peers = np.flatnonzero(fit)[np.argsort(-likeness[fit], kind="stable")], []
    for place, member in introduce(knowledge, study, visits.members[ranked], PEERS):
        both = interests[[own, ranked[place]]].toarray().min(axis=0)
        shared = tuple(visits.keys[at] for at in _take_heaviest(both, SHARED))
        peers.append(Peer(member, float(likeness[ranked[place]]), shared))
    return tuple(peers)


def describe_member(
    knowledge: Knowledge, study: Study, member_id: str, language: Language, settings: InterestSettings
) -> Profile | None:
    """Describe a member, or give None if nobody stored has that id."""
    number = np.uint64(int(member_id, 16) if re.fullmatch(r"[0-9a-f]{16}", member_id) else 0)
    if not number or not (found := next(introduce(knowledge, study, np.array([number]), 1), None)):
        return None
    index, posts = knowledge.index, knowledge.index.posts
    stored = knowledge.stored[posts["row"]]
    written = np.flatnonzero(stored & (posts["member"] == number))
    latest = posts["row"][written[np.argsort(date_posts(index)[written].astype(int), kind="stable")[::-1]]]
    rows = np.array(list(dict.fromkeys(latest.tolist())))
    communities = study.communities[(study.members == number) & (study.communities != NO_COMMUNITY)]
    profile = Profile(
        member=found[1],
        opened=int((posts["position"][written] == 0).sum()),
        advertiser=number in study.advertisers,
        community=int(communities[0]) + 1 if len(communities) else None,
        cars=list_main_cars(knowledge, rows),
        threads=tuple(hit.source for hit in knowledge.read_rows(rows[:THREADS], language)),
    )
    visits = list_visits(index, stored)
    if number not in visits.members:
        return profile
    own, topic_map = int(visits.members.searchsorted(number)), index.manifest.topic_map
    interests = weigh_interests(visits.owners, visits.times, visits.labels, len(visits.members), settings)
    mixtures, weights = interests @ spread_over_topics(visits.keys, topic_map), interests[[own]].toarray()[0]
    return replace(
        profile,
        interests=tuple((visits.keys[at], float(weights[at])) for at in _take_heaviest(weights, INTERESTS)),
        topics=tuple(
            (tuple(topic_map.topics[at])[:TOPIC_WORDS], float(mixtures[own, at]))
            for at in _take_heaviest(mixtures[own], TOPICS)
        ),
        peers=_find_peers(knowledge, study, visits, interests, mixtures, own),
    )
