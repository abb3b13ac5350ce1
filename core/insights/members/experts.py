"""Whom to ask: the members who have answered most, best and latest on a subject, each with such a post."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, partial
from itertools import islice

import numpy as np

from core.answering.findings import LEAST_STANDING, Finding
from core.answering.method import gather_field, read_question
from core.answering.quotes import Quoter
from core.answering.snapshot import Snapshot
from core.answers import Evidence
from core.index.postings import RowMask, Rows
from core.insights.members.graph import Answers, Ids, Values, weigh_answers
from core.insights.members.interests import decay, measure_ages
from core.insights.members.study import MemberStudy, read_study
from core.language import Language
from core.mining.posts import number_member
from core.query import Query
from core.text.words import stem

LONGEST_NAME = 60  # characters
THREADS_TO_NAME = 3  # a member's threads that are searched for the name, in case an import has edited one

FEWEST_ANSWERS = 2  # in the whole forum: one answer is a passer-by's
LEAST_CHANCE = 0.3  # that a thread answers the question: below it, most are on something else
LIKELY = 0.5  # the same, for a thread whose asker does not name all that the question does
MOST_TITLES = 300  # of the latest threads that hold a question's terms, since each title costs a read of its notes
SAME_MODEL, SAME_BRAND = 2.0, 0.5  # added to a thread's weight of 1
HALF_LIFE_WEEKS = 26  # of an answer, since members leave
OLDEST_WEEKS = 10 * HALF_LIFE_WEEKS  # older and undated answers weigh alike, and still rank their authors
POSTS_SHOWN, THREADS_READ = 3, 6  # of a member, with some to spare for posts that are asides, hidden or edited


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
    """A member to ask, with their best `posts` on the subject, of which there is one at least.

    `answered` counts their threads on the subject, and the other counts are among those.
    """

    member: Member
    answered: int
    on_car: int  # on the asked model, or on the brand when only that was named
    accepted: int
    confirmed: int
    posts: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True)
class Bearing:
    """How each of the study's answers bears on a question. One on another subject weighs 0."""

    weights: Values
    on_car: RowMask


def _find_titled(snapshot: Snapshot, query: Query, among: RowMask) -> Rows:
    """Find the rows whose titles name all of a question's terms, and whose askers use its other words too."""
    index, tokens = snapshot.index, {slot.token for slot in query.slots} | {f"@{code}" for code in query.codes}
    if not tokens:
        return np.zeros(0, np.intp)
    marks = [index.answered.questions.mark(token) for token in (*tokens, *map(stem, query.plain_words))]
    rows: Rows = index.answered.ids[np.all(marks, axis=0)]
    rows = rows[among[rows]]
    rows = rows[np.argsort(index.rows["time"][rows].astype(np.int64), kind="stable")[-MOST_TITLES:]]
    named: RowMask = np.array([tokens.issubset(notes.title_tokens) for notes in index.read_notes(rows)], bool)
    return rows[named]


def _rate_rows(snapshot: Snapshot, query: Query, among: RowMask) -> Values:
    """Give each of some rows the chance that it answers a question, or 0 if it is not on the subject."""
    if not query.words:
        return among.astype(float)
    quoter, chances, lexicon = read_question(snapshot, query), np.zeros(len(among)), snapshot.lexicon
    language: Language = "zh" if snapshot.index.rows["chinese"][among].any() else "en"
    field = gather_field(snapshot, quoter.query, quoter.meaning, among, language)
    if field.is_on_subject(quoter.meaning):
        chances[_find_titled(snapshot, query, among)] = LEAST_CHANCE
        for hit in field.rank(snapshot.weights.fit):
            named = {kin for key in hit.notes.terms for kin in lexicon.trace(key)}
            names_all = named.issuperset(slot.key for slot in query.slots if slot.key in lexicon.terms)
            if hit.chance >= (LEAST_CHANCE if names_all else LIKELY):
                chances[hit.row] = hit.chance
    return chances


def measure_bearing(snapshot: Snapshot, study: MemberStudy, query: Query) -> Bearing:
    """Weigh the regulars' answers by subject and car. Those in the asker's language count alone, if any exist."""
    index, answers = snapshot.index, study.answers
    stored, places = snapshot.stored[answers.row], study.members.searchsorted(answers.member)
    readable = stored & (index.rows["chinese"][answers.row] == (query.language == "zh"))
    counts = readable if readable.any() else stored
    counts = counts & (np.bincount(places, counts, len(study.members)) >= FEWEST_ANSWERS)[places]
    model, brand = snapshot.mark_cars(query.cars, answers.row)
    on_car = model if any(car.model for car in query.cars) else brand
    counts = counts & on_car if query.cars and not query.words else counts
    among = np.zeros(len(index), bool)
    among[answers.row[counts]] = True
    chances = _rate_rows(snapshot, query, among)[answers.row] * counts
    return Bearing(chances * (1 + SAME_MODEL * model + SAME_BRAND * brand), on_car)


def weigh_recency(answers: Answers) -> Values:
    """Halve an answer's weight for each half-life between it and the forum's latest."""
    ages = measure_ages(np.zeros(len(answers.time), np.intp), answers.time, 1)
    return decay(np.minimum(ages, OLDEST_WEEKS), HALF_LIFE_WEEKS)


def rank_experts(snapshot: Snapshot, study: MemberStudy, query: Query) -> tuple[Ids, Bearing]:
    """Rank those who have answered on a question's subject."""
    answers, bearing = study.answers, measure_bearing(snapshot, study, query)
    merits = bearing.weights * weigh_answers(answers) * weigh_recency(answers)
    sums = np.bincount(study.members.searchsorted(answers.member), merits, len(study.members))
    found = np.flatnonzero(sums)
    return study.members[found[np.argsort(-(sums * study.influence)[found], kind="stable")]], bearing


def _quote_members(snapshot: Snapshot, quoter: Quoter, row: int) -> dict[int, Finding]:
    """Find each member's best words in a thread, leaving out asides, dangerous advice and what is hidden or gone."""
    hits = snapshot.read_rows([row], quoter.query.language)
    quotes = [quote for hit in hits for quote in quoter.list_quotes(replace(hit, cited=True))]
    rated = sorted(quoter.rate(quotes, snapshot.weights.fit.quote), key=lambda each: each.quality)
    return {
        number_member(each.hit.thread.source, each.post, quoter.reader): each
        for each in rated
        if each.standing >= LEAST_STANDING and (each.is_advice if each.fix else each.is_answer)
    }


def iter_experts(snapshot: Snapshot, query: Query, batch: int, among: RowMask | None = None) -> Iterator[Expert]:
    """Give whom to ask, the best first, of all members or of the authors of the answers `among` the study's."""
    study = read_study(snapshot.index)
    if not study or not len(study.members):
        return
    answers = study.answers
    ranked, bearing = rank_experts(snapshot, study, query)
    ranked = ranked if among is None else ranked[np.isin(ranked, answers.member[among])]
    merits, quote = weigh_answers(answers), cache(partial(_quote_members, snapshot, read_question(snapshot, query)))
    for start in range(0, len(ranked), batch):
        for place, member in introduce(snapshot, study, ranked[start : start + batch], batch):
            number = int(ranked[start + place])
            own = np.flatnonzero((answers.member == np.uint64(number)) & (bearing.weights > 0))
            best = own[np.lexsort((answers.time[own].astype(int), merits[own], bearing.weights[own]))[::-1]]
            quoted = map(quote, answers.row[best[:THREADS_READ]].tolist())
            if posts := tuple(by_member[number].show() for by_member in quoted if number in by_member):
                counts = (int(marks[own].sum()) for marks in (bearing.on_car, answers.accepted, answers.confirmed))
                on_car, accepted, confirmed = counts
                yield Expert(member, len(own), on_car, accepted, confirmed, posts[:POSTS_SHOWN])


def find_experts(snapshot: Snapshot, query: Query, most: int = 3) -> tuple[Expert, ...]:
    """Find whom to ask about a question, which may name only a car, or nothing. A forum without authors has nobody."""
    return tuple(islice(iter_experts(snapshot, query, most), most))
