"""The questions that the bot failed, so that the staff know what to answer next."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from bot.console import Entry, Visit, Visiting
from bot.console.visit import link
from bot.conversations import feedback
from bot.conversations.feedback import Gap, Question, rank_gaps, rank_texts
from core.cars import Car
from core.engine import MAX_PIN_LENGTH, list_pin_needs, name_need
from core.insights.grouping import Reading, group_questions, read_questions
from core.query import Query as Parsed
from core.storage.tables import read_clock

PERIODS = (1, 7, 0)  # days, with 0 for all that is kept
MAX_DAYS = 36_500
MOST_READ = 20_000  # of each kind of gap; beyond that the oldest are left out, and the page says so
NEW_A_PAGE, NEW_A_CALL = (
    100,
    500,
)  # texts to embed while the agent waits, and in each call by the script
GAPS_A_PAGE, WORDINGS_A_GAP = 20, 6
MAX_LINKED_LENGTH = 400  # Chinese takes nine bytes a character in an address, and proxies refuse long ones

router = APIRouter()
navigation = (Entry("/gaps", "title", order=80, icon="gap"),)

Days = Annotated[int, Query(ge=0, le=MAX_DAYS)]
Failures = tuple[list[feedback.Entry], list[feedback.Entry]]


@dataclass(frozen=True, slots=True)
class Wording:
    """One way in which a gap was asked, with its personal details masked."""

    query: Parsed
    lookup: str
    is_pinned: bool


@dataclass(frozen=True, slots=True)
class Row:
    """A gap as it is shown, with the terms and cars that a pin for its first wording may have."""

    gap: Gap
    wordings: list[Wording]
    needs: Mapping[str, str]
    cars: list[Car]


@router.get("/gaps")
def show_gaps(
    visit: Visiting,
    days: Days = 0,
    tab: Literal["about_cars", "chatter"] = "about_cars",
    page: Annotated[int, Query(ge=1, le=MOST_READ)] = 1,
) -> Response:
    """Rank the gaps that are about cars, or else the others."""
    found = _list_failures(visit, days)
    readings, ungrouped = _read_failures(visit, found, NEW_A_PAGE)
    tabs: dict[str, list[Gap]] = {"about_cars": [], "chatter": []}
    for gap in rank_gaps(*found, group_questions(readings, visit.snapshot.lexicon)):
        reading = readings.get(gap.wordings[0].text)
        tabs["chatter" if reading and reading.is_chatter and gap.wordings[0].text else "about_cars"].append(gap)
    pages = max(len(tabs[tab]) - 1, 0) // GAPS_A_PAGE + 1
    page = min(page, pages)
    return visit.render(
        "gaps.html",
        rows=[_make_row(visit, gap) for gap in tabs[tab][(page - 1) * GAPS_A_PAGE : page * GAPS_A_PAGE]],
        totals=feedback.count_totals(visit.database, _find_start(days)),
        counts={name: len(gaps) for name, gaps in tabs.items()},
        periods=PERIODS,
        days=days,
        tab=tab,
        page=page,
        pages=pages,
        ungrouped=ungrouped,
        cut_at=MOST_READ if any(len(entries) == MOST_READ for entries in found) else 0,
        max_pin_length=MAX_PIN_LENGTH,
    )


@router.post("/gaps/group")
def group_more(visit: Visiting, days: Days = 0) -> int:
    """Read more of the questions that the page had no time for, and tell how many are left."""
    return _read_failures(visit, _list_failures(visit, days), NEW_A_CALL)[1]


def _find_start(days: int) -> datetime:
    return read_clock() - timedelta(days=days) if days else datetime.min


def _list_failures(visit: Visit, days: int) -> Failures:
    database, since = visit.database, _find_start(days)
    return feedback.list_misses(database, since, MOST_READ), feedback.list_thumbs_down(database, since, MOST_READ)


def _read_failures(visit: Visit, found: Failures, most_new: int) -> tuple[dict[str, Reading], int]:
    """Read the texts, the most asked first, and count those that are left unread."""
    texts = rank_texts([*found[0], *found[1]])
    readings = read_questions(visit.snapshot, texts, most_new)
    return readings, len(texts) - len(readings)


def _make_wording(visit: Visit, question: Question) -> Wording:
    snapshot = visit.snapshot
    text, car = snapshot.mask(question.text), snapshot.find_car(question.car)
    query = replace(snapshot.parser.parse(text), cars=(car,) if car else ())
    lookup = link("/lookup", q=text[:MAX_LINKED_LENGTH], car=car.key if car else "")
    return Wording(query, lookup, bool(snapshot.match_pins(query)))


def _make_row(visit: Visit, gap: Gap) -> Row:
    wordings, lexicon = [_make_wording(visit, each) for each in gap.wordings[:WORDINGS_A_GAP]], visit.snapshot.lexicon
    needs = {
        need: name_need(need, lexicon, visit.language) for need in sorted(list_pin_needs(wordings[0].query, lexicon))
    }
    cars = [car for wording in wordings for car in wording.query.cars]
    brands = filter(None, (visit.snapshot.find_car(car.brand_key) for car in cars))
    return Row(gap, wordings, needs, list(dict.fromkeys((*cars, *brands))))
