"""The one question that the bot asks when no solution leads."""

from collections.abc import Sequence

from actions.questions import add_reply
from actions.replies import CheckChip, CheckList
from actions.screens.answer_page import AnswerPage
from actions.screens.demands import LEADING_DEMANDS, add_demands
from actions.screens.page import Screen
from actions.screens.related import offer_checks
from actions.views import Step
from core.related import SeparatingQuestion, find_separating_question


def ask_to_separate(page: AnswerPage) -> Sequence[Step]:
    """Ask the question that tells the solutions apart, if there is one, and give its replies."""
    question = find_separating_question(page.desk.engine.knowledge, page.answer)
    return _ask(page, question) if question else ()


def offer_replies(page: AnswerPage, replies: Sequence[Step]) -> None:
    """Add a button for each reply to the separating question."""
    for reply in replies:
        _offer_reply(page, reply)


def _offer_reply(page: AnswerPage, reply: Step) -> int:
    return page.add_button("choice", reply.words, add_reply(page.desk, page.view, page.car_key, reply.words))


def draw_separating_question(page: AnswerPage) -> Screen:
    """Ask the question with what each reply would point to, above the other ways to narrow it."""
    question = find_separating_question(page.desk.engine.knowledge, page.answer)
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
