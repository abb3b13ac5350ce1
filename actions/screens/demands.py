"""What members ask about a car, or within a question."""

from collections.abc import Sequence
from dataclasses import replace

from actions.replies import DemandChip, DemandList
from actions.screens.answer_page import AnswerPage
from actions.screens.page import Screen, take_page
from actions.screens.related import add_checks
from actions.screens.trends import offer_rising
from actions.views import Listing, Step
from core.answers import Demand

LEADING_DEMANDS = 5  # with three solutions below, a screen that still fits a phone
DEMANDS_A_PAGE = 8


def offer_demands(page: AnswerPage) -> None:
    """Add the button to the question's demands."""
    page.add_button("related", page.say("related"), page.view.rise().descend("demands"))


def draw_demands(page: AnswerPage) -> Screen:
    """List a page of demands and, below a question's first, what else to check."""
    demands, has_more = take_page(page.answer.demands, page.view.page, DEMANDS_A_PAGE)
    if not demands:
        return page.expire()
    head_demands(page, demands)
    page.add_notices()
    add_demands(page, demands)
    if page.view.screen == "demands" and not page.view.page:
        add_checks(page)
    if page.chatting:
        page.add_text("or_describe", "hint")
    if has_more:
        page.offer_more("more_demands")
    if not page.view.question and not page.view.page:
        offer_rising(page, page.car_key)
    return page.close()


def head_demands(page: AnswerPage, demands: Sequence[Demand]) -> None:
    """Name the subject and, above demands, count the questions that their shares are of."""
    if demands:
        asked = round(len(demands[0].questions) / demands[0].support)
        page.add_text("heading", "heading", subject=page.name_subject(), count=asked)
    else:
        page.add_heading()


def add_demands(page: AnswerPage, demands: Sequence[Demand]) -> None:
    """List demands, each with a button to its answer."""
    steps = [Step(demand.id, " ".join(demand.subtopics)) for demand in demands]
    start = replace(page.view, car=page.car_key or "", listing=Listing())
    chips = []
    for demand, step in zip(demands, steps, strict=True):
        label, count = demand.subtopics[-1], len(demand.questions)
        chips.append(
            DemandChip(
                id=demand.id,
                button=page.add_button("demand", label, start.open_demand(step)),
                label=label,
                support=demand.support,
                thread_count=count,
                summary=page.say("support", share=f"{max(demand.support, 0.01):.0%}", count=count),
            )
        )
    page.list_items(demands=tuple(steps), threads=())
    page.add_text("demands")
    page.blocks.append(DemandList(chips=tuple(chips)))
