"""Members as a user sees them. Names are read from the database each time, so a forgotten member drops out at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from core.answering.knowledge import Knowledge
from core.members.answers import Ids
from core.members.study import Study
from core.mining.posts import number_member
from core.text.privacy import mask_personal_details

LONGEST_NAME = 60  # characters
THREADS_TO_NAME = 3  # a member's threads that are searched for the name, in case an import has edited one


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


def _show_name(author: str) -> str:
    name = " ".join(mask_personal_details(author).split())
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def _read_names(knowledge: Knowledge, members: Sequence[int]) -> dict[int, str]:
    """Read each name from its member's shortest threads, as a long one costs more and tells no more."""
    posts, names = knowledge.index.posts, {}
    at = np.flatnonzero(np.isin(posts["member"], np.array(members, np.uint64)))
    at = at[knowledge.stored[posts["row"][at]]]
    rows, writers = posts["row"][at], posts["member"][at]
    order = np.argsort(posts["row"].searchsorted(rows, "right") - posts["row"].searchsorted(rows), kind="stable")
    places = {member: list(dict.fromkeys(rows[order][writers[order] == np.uint64(member)])) for member in members}
    for turn in range(THREADS_TO_NAME):
        wanted = [own[turn] for member, own in places.items() if member not in names and turn < len(own)]
        if not wanted:
            break
        for thread in knowledge.store.read_threads(knowledge.index.name_threads(wanted)).values():
            for post in thread.posts:
                if (member := number_member(thread.source, post, knowledge.parser.reader)) in places:
                    names[member] = _show_name(post.author or post.author_id or "")
    return names


def _describe(knowledge: Knowledge, study: Study, member: int, name: str) -> Member:
    answers = study.answers
    own = np.flatnonzero(answers.member == np.uint64(member))
    own = own[knowledge.stored[answers.row[own]]]
    times = answers.time[own][~np.isnat(answers.time[own])]
    return Member(
        id=f"{member:016x}",
        name=name,
        influence=float(study.influence[study.members == np.uint64(member)].sum()),
        answered=len(own),
        accepted=int(answers.accepted[own].sum()),
        confirmed=int(answers.confirmed[own].sum()),
        last_answer=times.max().item() if len(times) else None,
    )


def introduce(knowledge: Knowledge, study: Study, ranked: Ids, most: int) -> Iterator[tuple[int, Member]]:
    """Give the first members of a ranking who are still stored, each with their place in it."""
    start = 0
    while most > 0 and (batch := ranked[start : start + most].tolist()):
        names = _read_names(knowledge, batch)
        for place, member in enumerate(batch, start):
            if member in names:
                yield place, _describe(knowledge, study, member, names[member])
        start, most = start + len(batch), most - len(names)
