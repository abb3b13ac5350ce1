"""One solution's elements, and what members paid."""

from collections.abc import Sequence
from datetime import datetime
from typing import get_args

from actions.answer_view import word_counts
from actions.replies import Citation, Quote
from actions.screens.page import AnswerPage, Screen, take_page
from core.answers import Evidence, Price, Solution
from core.engine import Topic, find_remarks
from core.threads import ThreadKey

THREADS_A_PAGE = 3
ELEMENTS_A_THREAD = 2
PRICES_A_PAGE = 5


def summarise_counts(page: AnswerPage, solution: Solution) -> str:
    """Word how many threads stand behind a solution, and how it went for their owners."""
    tried = [page.say("already_tried")] if solution.already_tried else []
    return page.say("list_joint").join([*word_counts(page.context.wording, page.answer.query, solution), *tried])


def quote_evidence(page: AnswerPage, evidence: Evidence, sentences: Sequence[str], source: Citation) -> Quote:
    """Quote an element, as steps if it is a how-to's passage."""
    steps = page.answer.query.kind == "howto" and len(sentences) > 1
    return Quote(sentences=tuple(sentences), steps=steps, outcome=evidence.outcome, source=source)


def draw_solution(page: AnswerPage) -> Screen:
    """Quote the posts behind a solution or a lead, each with a button to its thread."""
    solution = page.answer.find_solution(page.view.solution)
    by_thread: dict[ThreadKey, list[Evidence]] = {}
    for evidence in solution.elements if solution else ():
        by_thread.setdefault(evidence.source.key, []).append(evidence)
    threads, has_more = take_page(list(by_thread), page.view.page, THREADS_A_PAGE)
    if solution is None or not threads:
        return page.expire()
    page.list_items(demands=(), threads=tuple(threads))
    is_lead = solution in page.answer.leads
    counts = page.say("lead_threads", count=solution.thread_count) if is_lead else summarise_counts(page, solution)
    page.add_text("solution_heading", "heading", label=solution.label, counts=counts)
    page.add_notices([by_thread[thread][0].source for thread in threads], of_scope=not is_lead)
    if is_lead:
        page.add_notice("loose", "only_a_lead")
    for thread in threads:
        # In the order they were posted, so that the advice comes before the report on it.
        for evidence in sorted(by_thread[thread][:ELEMENTS_A_THREAD], key=lambda each: each.created_at or datetime.min):
            outcome = None if evidence.outcome == "suggested" else page.say(f"outcome_{evidence.outcome}")
            source = page.cite(evidence.source, outcome, date=evidence.created_at, opens=True)
            page.blocks.append(quote_evidence(page, evidence, evidence.key_sentences, source))
    if has_more:
        page.offer_more("more_threads")
    if page.snapshot.find_prices(solution):
        page.add_button("prices", page.say("prices"), page.view.descend("prices"))
    return page.close()


def draw_remarks(page: AnswerPage) -> Screen:
    """Quote what members say of a solution on what was asked about it, or say that they say nothing."""
    if not (solution := page.answer.find_solution(page.view.solution)):
        return page.expire()
    topic = next((each for each in get_args(Topic) if each == page.view.item), None)
    words = () if topic else (page.view.item or "").split()
    # Nothing may keep on the road a car that must stop.
    is_barred = page.view.urgency == "stop" and topic != "where"
    remarks = () if is_barred else find_remarks(page.snapshot, page.answer.query, solution, topic, words)
    page.list_items(demands=(), threads=tuple(dict.fromkeys(each.source.key for each in remarks)))
    page.add_text(f"remarks_{topic or 'about'}", "heading", label=solution.label)
    page.add_notices([each.source for each in remarks], of_scope=False)
    for each in remarks:
        page.blocks.append(Quote(sentences=each.key_sentences, source=page.cite(each.source, opens=True)))
    if not (remarks or is_barred):
        page.add_text("no_remarks")
    if topic == "severity" and not is_barred:
        page.add_text("cannot_judge")
        page.add_text("stop_signs")
    if not remarks:
        whole = page.view.rise().descend("solution", solution=solution.id)
        page.add_button("related", page.say("read_solution", label=solution.label), whole)
        page.offer_person()
    return page.close()


def draw_prices(page: AnswerPage) -> Screen:
    """Quote members' prices with their dates, newest first, for the open solution or else the listed ones."""
    wanted = (page.view.solution,) if page.view.solution else page.view.listing.solutions
    solutions = [each for each in (*page.answer.solutions, *page.answer.leads) if each.id in wanted]
    if not solutions:
        return page.expire()
    labels: dict[Price, str | None] = {}
    for solution in solutions:
        found = page.snapshot.find_prices(solution)
        for price in sorted(found, key=lambda price: price.created_at or datetime.min, reverse=True):
            labels.setdefault(price, solution.label if len(solutions) > 1 else None)
    prices, has_more = take_page(list(labels), page.view.page, PRICES_A_PAGE)
    page.list_items(demands=(), threads=tuple(dict.fromkeys(price.source.key for price in prices)))
    names = page.say("name_joint").join(solution.label for solution in solutions)
    page.add_text("prices_heading", "heading", labels=names)
    page.add_notices([price.source for price in prices], of_scope=bool(prices))
    for price in prices:
        undated = None if price.created_at else page.say("undated")
        source = page.cite(price.source, undated, labels[price], date=price.created_at, opens=True)
        page.blocks.append(Quote(sentences=(price.sentence,), source=source))
    if prices:
        page.add_text("prices_vary", "hint")
    else:
        page.add_text("no_prices")
    if has_more:
        page.offer_more("more_threads")
    return page.close()
