"""The questions that the bot failed, so that the staff know what to answer next."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Response

from actions.screens.page import shorten
from bot.console import Entry, Visit, Visiting
from bot.console.visit import link
from bot.conversations import feedback
from bot.conversations.feedback import Gap, rank_gaps
from core.storage.tables import read_clock

PERIODS = (1, 7, 0)  # days, with 0 for all that is kept
MAX_DAYS = 36_500
MOST_READ = 20_000  # of each kind of gap; beyond that the oldest are left out, and the page says so
TOPICS_A_PAGE = 20
GAPS_A_TOPIC, GAPS_OF_ONE_TOPIC = 5, 200
MAX_SHOWN_LENGTH = 160
MAX_LINKED_LENGTH = 400  # Chinese takes nine bytes a character in an address, and proxies refuse long ones
NO_TOPIC = "-"

router = APIRouter()
navigation = (Entry("/gaps", "title", order=80, icon="gap"),)


@dataclass(frozen=True, slots=True)
class Row:
    """A gap as it is shown, with its personal details masked."""

    gap: Gap
    text: str
    car: str
    lookup: str
    is_pinned: bool


@router.get("/gaps")
def show_gaps(
    visit: Visiting,
    days: Annotated[int, Query(ge=0, le=MAX_DAYS)] = 0,
    topic: str = "",
    page: Annotated[int, Query(ge=1, le=MOST_READ)] = 1,
) -> Response:
    """Rank the topics with their first gaps, or list all of one topic's."""
    database, since = visit.database, read_clock() - timedelta(days=days) if days else datetime.min
    found = feedback.list_misses(database, since, MOST_READ), feedback.list_thumbs_down(database, since, MOST_READ)
    ranked = [each for each in rank_gaps(*found) if topic in ("", each.key or NO_TOPIC)]
    lexicon = visit.snapshot.lexicon
    most = GAPS_OF_ONE_TOPIC if topic else GAPS_A_TOPIC
    topics = [
        (
            each,
            lexicon.label(each.key, visit.language) if each.key else visit.say("no_topic"),
            [_make_row(visit, gap) for gap in each.gaps[:most]],
        )
        for each in ranked[(page - 1) * TOPICS_A_PAGE : page * TOPICS_A_PAGE]
    ]
    return visit.render(
        "gaps.html",
        topics=topics,
        totals=feedback.count_totals(database, since),
        periods=PERIODS,
        days=days,
        chosen=topic,
        no_topic=NO_TOPIC,
        page=page,
        has_more=len(ranked) > page * TOPICS_A_PAGE,
        cut_at=MOST_READ if any(len(entries) == MOST_READ for entries in found) else 0,
    )


def _make_row(visit: Visit, gap: Gap) -> Row:
    snapshot, question = visit.snapshot, gap.question
    text, car = snapshot.mask(question.text), snapshot.find_car(question.car)
    is_pinned = bool(snapshot.curation.pins) and bool(
        snapshot.match_pins(replace(snapshot.parser.parse(text), cars=(car,) if car else ()))
    )
    lookup = link("/lookup", q=text[:MAX_LINKED_LENGTH], car=car.key if car else "")
    return Row(gap, shorten(text, MAX_SHOWN_LENGTH), car.say(visit.language) if car else "", lookup, is_pinned)
