"""Whom to ask: the members who have answered most, best and latest on a topic, by the names that are stored now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

import numpy as np

from core.answering.candidates import list_tokens
from core.answering.meaning import rate_subject
from core.answering.snapshot import Snapshot
from core.answers import Source
from core.index.postings import RowMask, Rows
from core.insights.members.graph import Answers, Ids, Values, weigh_answers
from core.insights.members.interests import decay, measure_ages
from core.insights.members.study import MemberStudy, read_study
from core.mining.posts import number_member
from core.query import Query

LONGEST_NAME = 60  # characters
THREADS_TO_NAME = 3  # a member's threads that are searched for the name, in case an import has edited one

FEWEST_ANSWERS = 2  # in the whole forum: one answer is a passer-by's
LEAST_HELD = 0.6  # of a question that has no lexicon term, whose words may be about anything
SAME_MODEL, SAME_BRAND = 2.0, 0.5  # added to a thread's weight of 1
ANY_ANSWER = 0.1  # what an answer on something else weighs: who answers much will answer again
HALF_LIFE_WEEKS = 26  # of an answer, since members leave
OLDEST_WEEKS = 10 * HALF_LIFE_WEEKS  # older and undated answers weigh alike, and still rank their authors
THREADS_SHOWN, THREADS_COMPARED = 3, 15


@dataclass(frozen=True, slots=True)
class Member:
    """A member's masked name and standing. The counts are distinct threads of other members."""

    id: str
    name: str
    influence: float  # from 0 to 1
    answered: int
    accepted: int
    confirmed: int  # another member said that the fix had worked
    last_answer: datetime | None
    is_named: bool = True  # or else `name` is the forum's id for them


def _show_name(masked: str) -> str:
    name = " ".join(masked.split())
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def _read_names(snapshot: Snapshot, members: Sequence[int]) -> dict[int, tuple[str, bool]]:
    """Read each name from its member's shortest threads, as a long one costs more and tells no more."""
    posts, names = snapshot.index.posts, {}
    at = np.flatnonzero(np.isin(posts["member"], np.array(members, np.uint64)))
    at = at[snapshot.stored[posts["row"][at]]]
    rows, writers = posts["row"][at], posts["member"][at]
    order = np.argsort(posts["row"].searchsorted(rows, "right") - posts["row"].searchsorted(rows), kind="stable")
    places = {member: list(dict.fromkeys(rows[order][writers[order] == np.uint64(member)])) for member in members}
    for turn in range(THREADS_TO_NAME):
        wanted = [own[turn] for member, own in places.items() if member not in names and turn < len(own)]
        if not wanted:
            break
        for thread in snapshot.store.read_threads(snapshot.index.name_threads(wanted)).values():
            for post in thread.posts:
                if (member := number_member(thread.source, post, snapshot.parser.reader)) in places:
                    names[member] = _show_name(snapshot.mask(post.author or post.author_id or "")), bool(post.author)
    return names


def _describe(snapshot: Snapshot, study: MemberStudy, member: int, name: str, is_named: bool) -> Member:
    answers = study.answers
    own = np.flatnonzero(answers.member == np.uint64(member))
    own = own[snapshot.stored[answers.row[own]]]
    times = answers.time[own][~np.isnat(answers.time[own])]
    return Member(
        id=f"{member:016x}",
        name=name,
        influence=float(study.influence[study.members == np.uint64(member)].sum()),
        answered=len(own),
        accepted=int(answers.accepted[own].sum()),
        confirmed=int(answers.confirmed[own].sum()),
        last_answer=times.max().item() if len(times) else None,
        is_named=is_named,
    )


def introduce(snapshot: Snapshot, study: MemberStudy, ranked: Ids, most: int) -> Iterator[tuple[int, Member]]:
    """Give the first members of a ranking who are still stored, each with their place in it."""
    start = 0
    while most > 0 and (batch := ranked[start : start + most].tolist()):
        names = _read_names(snapshot, batch)
        for place, member in enumerate(batch, start):
            if member in names:
                yield place, _describe(snapshot, study, member, *names[member])
        start, most = start + len(batch), most - len(names)


@dataclass(frozen=True, slots=True)
class Expert:
    """A member to ask, and why. `answered` counts their threads on the topic, and the other counts are among those.

    When too few have answered on the topic, the forum's regulars follow. Their counts are 0, they have no `threads`,
    and `member.answered` is the reason to give.
    """

    member: Member
    answered: int
    on_car: int  # on the asked model, or on the brand when only that was named
    accepted: int
    confirmed: int
    threads: tuple[Source, ...]


@dataclass(frozen=True, slots=True)
class Bearing:
    """How each of the study's answers bears on a question. `counts` marks those stored that the asker can read."""

    counts: RowMask
    weights: Values
    on_topic: RowMask
    on_car: RowMask


def _measure_topic(snapshot: Snapshot, query: Query) -> tuple[Values, RowMask]:
    """Give each answered row its share of what the best one holds of a question, and mark those on its topic."""
    questions, lexicon = snapshot.index.answered.questions, snapshot.lexicon
    tokens = list_tokens(query, lexicon)
    if not tokens:
        return np.ones(len(questions.lengths)), np.ones(len(questions.lengths), bool)
    terms = [token for token in tokens if token[0] in "#@"]
    held = np.mean([questions.mark(token) for token in terms or tokens], axis=0)
    if not terms:
        held *= held >= LEAST_HELD
    on_topic = held > 0
    if query.topic and (query.codes or query.topic.key in lexicon.terms):
        on_topic &= questions.mark(query.topic.token)
    return held / (held.max(initial=0) or 1), on_topic


def measure_bearing(snapshot: Snapshot, answers: Answers, query: Query) -> Bearing:
    """Weigh the answers by their threads' topic and car. Those in the asker's language count alone, if any exist."""
    index, ids = snapshot.index, snapshot.index.answered.ids
    weights, on_topic = np.zeros(len(index)), np.zeros(len(index), bool)
    weights[ids], on_topic[ids] = _measure_topic(snapshot, query)
    stored = snapshot.stored[answers.row]
    readable = stored & (index.rows["chinese"][answers.row] == (query.language == "zh"))
    counts = readable if readable.any() else stored
    model, brand = snapshot.mark_cars(query.cars, answers.row)
    on_car = model if any(car.model for car in query.cars) else brand
    bearing = counts & (model | brand) if query.cars and not query.words else counts
    weights = weights[answers.row] * bearing * (1 + SAME_MODEL * model + SAME_BRAND * brand)
    on_topic = on_topic[answers.row] & (counts if query.words or not query.cars else counts & on_car)
    return Bearing(counts, weights, on_topic, on_topic & on_car)


def weigh_recency(answers: Answers) -> Values:
    """Halve an answer's weight for each half-life between it and the forum's latest."""
    ages = measure_ages(np.zeros(len(answers.time), np.intp), answers.time, 1)
    return decay(np.minimum(ages, OLDEST_WEEKS), HALF_LIFE_WEEKS)


def rank_experts(snapshot: Snapshot, study: MemberStudy, query: Query) -> tuple[Ids, Bearing]:
    """Rank those who have answered on the topic, then the other regulars, unless the question is not about cars."""
    answers, size = study.answers, len(study.members)
    bearing, places = measure_bearing(snapshot, answers, query), study.members.searchsorted(answers.member)
    merits = (bearing.weights + ANY_ANSWER * bearing.counts) * weigh_answers(answers) * weigh_recency(answers)
    scores = np.bincount(places, merits, size) * study.influence
    versed = np.bincount(places, bearing.on_topic, size) > 0
    regular = np.bincount(places, bearing.counts, size) >= FEWEST_ANSWERS
    about_cars = query.cars or query.codes or any(s.key in snapshot.lexicon.terms for s in query.slots)
    found = np.flatnonzero(regular if about_cars else regular & versed)
    return study.members[found[np.lexsort((-scores[found], ~versed[found]))]], bearing


def _choose_threads(snapshot: Snapshot, query: Query, rows: Rows) -> tuple[Source, ...]:
    """Show the first of some rows, but before all those whose titles name what was asked."""
    rows, asked = rows[:THREADS_COMPARED], {f"#{slot.key}" for slot in query.slots}
    named = np.array([len(asked.intersection(notes.title_tokens)) for notes in snapshot.index.read_notes(rows)])
    shown = rows[np.argsort(-named, kind="stable")[:THREADS_SHOWN]]
    return tuple(hit.source for hit in snapshot.read_rows(shown, query.language))


def iter_experts(snapshot: Snapshot, query: Query, batch: int, among: RowMask | None = None) -> Iterator[Expert]:
    """Give whom to ask, the best first, of all members or of the authors of the answers `among` the study's."""
    study = read_study(snapshot.index)
    if not study or not len(study.members):
        return
    if rate_subject(query, snapshot.index, snapshot.parser.reader, snapshot.weights.embeds) < 0:
        return
    answers = study.answers
    ranked, bearing = rank_experts(snapshot, study, query)
    ranked = ranked if among is None else ranked[np.isin(ranked, answers.member[among])]
    merits = weigh_answers(answers)
    for start in range(0, len(ranked), batch):
        for place, member in introduce(snapshot, study, ranked[start : start + batch], batch):
            own = np.flatnonzero((answers.member == ranked[start + place]) & bearing.on_topic)
            best = own[np.lexsort((answers.time[own].astype(int), merits[own], bearing.weights[own]))[::-1]]
            counts = (int(marks[own].sum()) for marks in (bearing.on_car, answers.accepted, answers.confirmed))
            on_car, accepted, confirmed = counts
            threads = _choose_threads(snapshot, query, answers.row[best])
            yield Expert(member, len(own), on_car, accepted, confirmed, threads)


def find_experts(snapshot: Snapshot, query: Query, most: int = 3) -> tuple[Expert, ...]:
    """Find whom to ask about a question, which may name only a car, or nothing. A forum without authors has nobody."""
    return tuple(islice(iter_experts(snapshot, query, most), most))
