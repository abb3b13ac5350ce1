"""Where the bot falls short: questions that got no solution or a thumbs-down, by topic."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from core.storage.feedback import Entry, Question


@dataclass(frozen=True, slots=True)
class Gap:
    """A question as it was last asked. Every count is of people, so that one who repeats it counts once."""

    question: Question
    people: int
    nothing: int
    unanswered: int
    unhelpful: int
    last: datetime


@dataclass(frozen=True, slots=True)
class Topic:
    """The gaps of one lexicon term, or of the questions that name none."""

    key: str | None
    people: int
    gaps: tuple[Gap, ...]


def rank_gaps(misses: Sequence[Entry], thumbs_down: Sequence[Entry]) -> list[Topic]:
    """Rank topics and their questions by people, then by time. Questions of no topic come last: many are chatter."""
    groups: defaultdict[str | None, defaultdict[tuple[str, str | None], tuple[list[Entry], list[Entry]]]]
    groups = defaultdict(lambda: defaultdict(lambda: ([], [])))
    for side, entries in enumerate((misses, thumbs_down)):
        for entry in entries:
            groups[entry.question.topic][entry.question.subject][side].append(entry)
    topics = []
    for key, questions in groups.items():
        gaps = sorted((_count(*sides) for sides in questions.values()), key=lambda g: (g.people, g.last), reverse=True)
        entries = [entry for missed, voted in questions.values() for entry in (*missed, *voted)]
        topics.append(Topic(key, _count_people(entries), tuple(gaps)))
    return sorted(topics, key=lambda topic: (bool(topic.key), topic.people, topic.gaps[0].last), reverse=True)


def _count(missed: list[Entry], voted: list[Entry]) -> Gap:
    latest = max(missed + voted, key=lambda entry: entry.time)
    nothing, unanswered = (
        _count_people([entry for entry in missed if entry.question.status == status])
        for status in ("nothing", "unanswered")
    )
    return Gap(latest.question, _count_people(missed + voted), nothing, unanswered, _count_people(voted), latest.time)


def _count_people(entries: Sequence[Entry]) -> int:
    return len({entry.conversation_id for entry in entries})
