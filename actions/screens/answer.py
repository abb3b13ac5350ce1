"""A question's first screen, and its further solutions."""

from collections.abc import Sequence
from dataclasses import replace

from actions.answer_view import SolutionView
from actions.replies import CheckChip, CheckList, Quote, SolutionCard
from actions.screens.demands import (
    LEADING_DEMANDS,
    add_demands,
    ask_to_separate,
    draw_demands,
    head_demands,
    offer_demands,
    offer_replies,
)
from actions.screens.page import AnswerPage, Screen, shorten, take_page
from actions.screens.prompts import add_examples
from actions.screens.related import offer_checks
from actions.screens.solution import quote_evidence, summarise_counts
from actions.views import Listing
from core.answers import Source

SOLUTIONS_A_PAGE = 3
MOST_BUTTONS = 7  # on the first screen of a specific question
VOTE_BUTTONS = 2
MAX_DRAFT = 600  # characters of the user's own words in a question to post


def draw_answer(page: AnswerPage) -> Screen:
    """Draw whichever screen fits what the forum has."""
    answer = page.answer
    page.view = replace(page.view, listing=Listing())
    if answer.solutions:
        return _draw_solutions(page)
    if answer.similar:
        return _draw_similar(page)
    if answer.demands:
        return draw_demands(page)
    if answer.pinned and not page.view.page:
        return _draw_pinned(page)
    return page.expire() if page.view.steps or page.view.page else _draw_nothing(page)


def _open_screen(page: AnswerPage, sources: Sequence[Source]) -> int:
    """Add the heading, the notices and, for a broad question, its leading demands. Give the number of those."""
    leading = page.answer.demands[:LEADING_DEMANDS] if page.answer.broad and not page.view.page else ()
    head_demands(page, leading)
    page.add_notices(sources)
    if leading:
        add_demands(page, leading)
    return len(leading)


def _draw_solutions(page: AnswerPage) -> Screen:
    answer, first_page = page.answer, page.view.page == 0
    cards, has_more = take_page(page.shown.solutions, page.view.page, SOLUTIONS_A_PAGE)
    if not (solutions := [card.solution for card in cards]):
        return page.expire()
    page.list_items(solutions=tuple(solution.id for solution in solutions))
    shown = _open_screen(page, [evidence.source for solution in solutions for evidence in solution.elements])
    page.add_text(f"solutions_{answer.query.kind}" if first_page else "further_solutions", count=answer.thread_count)
    page.blocks += [_make_card(page, card, whole=card is cards[0]) for card in cards]
    _add_leads(page)
    if page.chatting and first_page and page.car is None:
        page.add_text("name_a_car", "hint")
    if has_more:
        page.offer_more("more_solutions")
    if solutions[0].key in answer.query.set_aside and first_page:
        page.offer_person()
    _offer_ways_on(page, shown)
    if first_page:
        page.offer_votes()
    return page.close()


def _offer_ways_on(page: AnswerPage, demands_shown: int) -> None:
    """Fill the room that is left on a first screen. What finds none is on the screen that the one button opens."""
    answer, first_page = page.answer, page.view.page == 0
    has_demands = len(answer.demands) > demands_shown
    if first_page and not answer.broad:
        room = MOST_BUTTONS - VOTE_BUTTONS - page.button_count - (page.view.go_back() is not None)
        replies = ask_to_separate(page) if page.chatting and not page.view.replied else ()
        if room < 1:
            return
        if len(replies) >= room:
            page.add_button("related", page.say("separate"), page.view.descend("separate"))
            return
        offer_replies(page, replies)
    if has_demands:
        offer_demands(page)
    if answer.query.kind == "fault" and not (first_page and has_demands):
        offer_checks(page)


def _make_card(page: AnswerPage, shown: SolutionView, *, whole: bool) -> SolutionCard:
    """Make a solution's card. Of a how-to's passages, only a screen's first is shown `whole`."""
    solution, sentences = shown.solution, shown.sentences if whole else shown.sentences[:1]
    return SolutionCard(
        id=solution.id,
        button=page.add_button("solution", solution.label, page.view.descend("solution", solution=solution.id)),
        label=solution.label,
        thread_count=solution.thread_count,
        confirmed=solution.confirmed,
        failed=solution.failed,
        share=shown.share,
        already_tried=solution.already_tried,
        summary=summarise_counts(page, solution),
        quote=quote_evidence(page, shown.evidence, sentences, page.cite(shown.evidence.source)),
    )


def _add_leads(page: AnswerPage) -> None:
    """List what members with neighbouring problems checked, each with a button to its threads."""
    if leads := page.answer.leads:
        page.list_items(leads=tuple(lead.id for lead in leads))
        chips = tuple(
            CheckChip(
                button=page.add_button("check", lead.label, page.view.descend("solution", solution=lead.id)),
                label=lead.label,
                guess=False,
                summary=page.say("lead_threads", count=lead.thread_count),
            )
            for lead in leads
        )
        page.add_text("leads")
        page.blocks.append(CheckList(chips=chips))


def _draw_similar(page: AnswerPage) -> Screen:
    """Show the nearest threads, and never say that nobody answered where the forum has replies."""
    if page.view.page:
        return page.expire()
    answer, sources = page.answer, [each.source for each in page.answer.similar]
    shown = _open_screen(page, sources)
    page.list_items(threads=tuple(source.key for source in sources))
    if any(each.passage for each in answer.similar):
        page.add_notice("loose")
    else:
        page.add_text("answers_not_stored" if any(source.unstored_replies for source in sources) else "unanswered")
    for each in answer.similar:
        unstored = each.source.unstored_replies
        source = page.cite(each.source, page.say("replies_on_forum", count=unstored) if unstored else None, opens=True)
        page.blocks.append(Quote(sentences=each.passage.key_sentences[:1], source=source) if each.passage else source)
    _add_leads(page)
    if not shown:
        page.add_text("post_it")
        _add_draft(page)
    if len(answer.demands) > shown:
        offer_demands(page)
    page.offer_person()
    page.offer_votes()
    return page.close()


def _draw_pinned(page: AnswerPage) -> Screen:
    """Show the staff's answer to a question on which the forum has nothing."""
    page.add_heading()
    page.add_notices(of_scope=False)
    page.add_text("only_pinned", "hint")
    page.offer_votes()
    return page.close()


def _draw_nothing(page: AnswerPage) -> Screen:
    query = page.answer.query
    if page.view.urgency:
        page.add_notice("safety")
    page.add_understanding()
    if query.words or query.codes:
        page.add_text("nothing" if query.topic or (page.car and page.view.car is None) else "nothing_of_cars")
        _add_draft(page)
    elif page.car:
        page.add_text("nothing_on_car", car=page.car.say(page.language))
    else:
        page.add_text("ask_symptom")
    if page.chatting:
        add_examples(page, page.car_key)
        if query.words or query.codes:
            page.offer_person()
            page.offer_votes()
    elif page.snapshot.is_demo:
        page.add_notice("demo")
    if page.snapshot.is_early:
        page.add_text("early", "hint")
    return page.close()


def _add_draft(page: AnswerPage) -> None:
    """Write the question as a post."""
    query, question = page.answer.query, shorten(page.word_question(), MAX_DRAFT)
    car = page.car.say(page.language) if page.car else page.say("draft_no_car")
    page.add_text("draft_fault" if query.kind == "fault" else "draft", "draft", car=car, question=question)
