"""What a question leaves unsaid: things to check too, and the question that tells its solutions apart."""

from collections.abc import Sequence
from dataclasses import replace

from actions.questions import add_reply
from actions.replies import CheckChip, CheckList
from actions.screens.answer_page import AnswerPage
from actions.screens.page import Screen
from actions.views import Listing, Step, View
from core.related import Related, SeparatingQuestion, find_related, find_separating_question


def add_checks(page: AnswerPage) -> bool:
    """List what else to check, and tell whether there is anything."""
    found = find_related(page.desk.engine.knowledge, page.answer)
    if found:
        page.add_text("checks")
        page.blocks.append(CheckList(chips=tuple(_make_chip(page, related) for related in found)))
    return bool(found)


def offer_checks(page: AnswerPage) -> None:
    """Add the button to what else to check."""
    page.add_button("related", page.say("check_too"), page.view.rise().descend("checks"))


def offer_demands(page: AnswerPage) -> None:
    """Add the button to the question's demands."""
    page.add_button("related", page.say("related"), page.view.rise().descend("demands"))


def draw_checks(page: AnswerPage) -> Screen:
    """List the parts and symptoms that go with a question, beyond its solutions."""
    page.add_heading()
    page.add_notices(of_scope=False)
    if not add_checks(page):
        page.add_text("no_checks")
    return page.close()


def draw_check(page: AnswerPage) -> Screen:
    """Show the threads behind something to check, or say that it is a guess."""
    found = find_related(page.desk.engine.knowledge, page.answer)
    related = next((related for related in found if related.key == page.view.item), None)
    if related is None:
        return page.expire()
    page.add_text("check_heading", "heading", label=related.label)
    page.add_notices(related.sources, of_scope=False)
    line = "check_guess" if related.is_guess else "check_evidence"
    page.add_text(line, label=related.label, count=related.thread_count, problem=" + ".join(related.shared_with))
    page.blocks += [page.cite(source, opens=True) for source in related.sources]
    question = View("answer", page.language, related.words, page.car_key or "", safety=page.view.safety)
    page.add_button("related", page.say("look_up", words=related.words), page.view.visit(question))
    return page.close()


def _make_chip(page: AnswerPage, related: Related) -> CheckChip:
    line = "guess" if related.is_guess else "named_together"
    target = page.view.visit(replace(page.view, screen="check", item=related.key, listing=Listing()))
    return CheckChip(
        button=page.add_button("check", related.label, target),
        label=related.label,
        guess=related.is_guess,
        summary=page.say(line, count=related.thread_count),
    )


def ask_to_separate(page: AnswerPage) -> Sequence[Step]:
    """Ask the question that tells the solutions apart, if there is one, and give its replies."""
    question = find_separating_question(page.desk.engine.knowledge, page.answer)
    return _ask(page, question) if question else ()


def offer_replies(page: AnswerPage, replies: Sequence[Step]) -> None:
    """Add a button for each reply to the separating question."""
    for reply in replies:
        page.add_button("choice", reply.words, add_reply(page.desk, page.view, page.car_key, reply.words))


def draw_separating_question(page: AnswerPage) -> Screen:
    """Ask the separating question, and say what each reply would point to."""
    question = find_separating_question(page.desk.engine.knowledge, page.answer)
    if question is None:
        return page.expire()
    page.add_heading()
    page.add_notices(of_scope=False)
    offer_replies(page, _ask(page, question))
    leads = (page.say("points_to", label=option.label, solution=option.points_to) for option in question.options)
    page.add_text("separating_leads", "hint", leads="\n".join(leads))
    if page.answer.demands:
        offer_demands(page)
    offer_checks(page)
    return page.close()


def _ask(page: AnswerPage, question: SeparatingQuestion) -> tuple[Step, ...]:
    *others, last = (page.say("quoted", words=option.label) for option in question.options)
    options = page.say("either", others=page.say("name_joint").join(others), last=last)
    page.add_text(f"separate_{question.kind}", about=question.about, options=options)
    replies = tuple(Step(option.key, option.words) for option in question.options)
    page.list_items(replies=replies)
    return replies
