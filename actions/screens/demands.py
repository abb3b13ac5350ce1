"""Ways to narrow a question: the sub-problems that members ask about, and the one question that the bot asks."""

from collections.abc import Sequence
from dataclasses import replace

from actions.replies import CheckChip, CheckList, DemandChip, DemandList
from actions.screens.page import AnswerPage, Screen, take_page
from actions.screens.related import add_checks, offer_checks
from actions.screens.trends import offer_rising
from actions.views import Listing, Step
from core.answers import Demand
from core.insights.related import SeparatingQuestion, find_separating_question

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


def ask_to_separate(page: AnswerPage) -> Sequence[Step]:
    """Ask the question that tells the solutions apart, if there is one, and give its replies."""
    question = find_separating_question(page.snapshot, page.answer)
    return _ask(page, question) if question else ()


def offer_replies(page: AnswerPage, replies: Sequence[Step]) -> None:
    """Add a button for each reply to the separating question."""
    for reply in replies:
        _offer_reply(page, reply)


def _offer_reply(page: AnswerPage, reply: Step) -> int:
    return page.add_button("choice", reply.words, page.context.add_reply(page.view, page.car_key, reply))


def draw_separating_question(page: AnswerPage) -> Screen:
    """Ask the question with what each reply would point to, above the other ways to narrow it."""
    question = find_separating_question(page.snapshot, page.answer)
    if question is None:
        return page.expire()
    page.add_heading()
    page.add_notices(of_scope=False)
    chips = (
        CheckChip(
            button=_offer_reply(page, reply),
            label=option.label,
            guess=False,
            summary=page.say("points_to", solution=option.points_to),
        )
        for reply, option in zip(_ask(page, question), question.options, strict=True)
    )
    page.blocks.append(CheckList(chips=tuple(chips)))
    if page.answer.demands:
        add_demands(page, page.answer.demands[:LEADING_DEMANDS])
    offer_checks(page)
    return page.close()


def _ask(page: AnswerPage, question: SeparatingQuestion) -> tuple[Step, ...]:
    *others, last = (page.say("quoted", words=option.label) for option in question.options)
    options = page.say("either", others=page.say("name_joint").join(others), last=last)
    page.add_text(f"separate_{question.kind}", about=question.about, options=options)
    replies = tuple(Step(option.key, option.words) for option in question.options)
    page.list_items(replies=replies)
    return replies
