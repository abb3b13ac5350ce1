"""Check this too: what the forum names along with a question, beyond its solutions."""

from dataclasses import replace

from actions.replies import CheckChip, CheckList
from actions.screens.page import AnswerPage, Screen
from actions.views import Listing, View
from core.insights.members import find_reachable_experts
from core.insights.related import Related, find_related


def add_checks(page: AnswerPage) -> bool:
    """List what else to check, and tell whether there is anything."""
    found = find_related(page.snapshot, page.answer)
    if found:
        page.add_text("checks")
        page.blocks.append(CheckList(chips=tuple(_make_chip(page, related) for related in found)))
    return bool(found)


def offer_checks(page: AnswerPage) -> None:
    """Add the button to what else to check."""
    page.add_button("related", page.say("check_too"), page.view.rise().descend("checks"))


def draw_checks(page: AnswerPage) -> Screen:
    """List the parts and symptoms that go with a question, beyond its solutions."""
    page.add_heading()
    page.add_notices(of_scope=False)
    if not add_checks(page):
        page.add_text("no_checks")
        _offer_other_ways(page)
    return page.close()


def _offer_other_ways(page: AnswerPage) -> None:
    question = page.view.rise()
    if page.answer.demands:
        page.add_button("related", page.say("related"), question.descend("demands"))
    if find_reachable_experts(page.snapshot, page.answer.query, 1):
        page.add_button("related", page.say("experts"), question.descend("experts"))
    page.offer_person()


def draw_check(page: AnswerPage) -> Screen:
    """Show the threads behind something to check, or say that it is a guess."""
    found = find_related(page.snapshot, page.answer)
    related = next((related for related in found if related.key == page.view.item), None)
    if related is None:
        return page.expire()
    page.add_text("check_heading", "heading", label=related.label)
    page.add_notices(related.sources, of_scope=False)
    line = "check_guess" if related.is_guess else "check_evidence"
    page.add_text(line, label=related.label, count=related.thread_count, problem=" + ".join(related.shared_with))
    page.blocks += [page.cite(source, opens=True) for source in related.sources]
    question = View.ask(
        page.context.compose(related.words, page.language), page.car_key or "", urgency=page.view.urgency
    )
    if page.context.has_solutions(question):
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
