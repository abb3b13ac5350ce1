"""Cars side by side, what one car's owners like and dislike, and the cars that members recommend."""

from collections.abc import Sequence

from actions.replies import Comparison, Row, SolutionCard
from actions.screens.buyer_page import BuyerPage
from actions.screens.page import Screen, take_page
from core.buyers import FEWEST_THREADS, AspectRow, Coverage, Pick, Tally, compare_cars, recommend_cars, review_car

ASPECTS_A_PAGE = 3
SIDES = {"likes": 2, "dislikes": 2, "mixed": 1}  # aspects of each side on a page of a review
QUOTES_IN_FULL = 4  # shared among the cars, for an aspect that was asked about or opened
PICKS_A_PAGE = 3


def draw_buying(page: BuyerPage) -> Screen:
    """Draw the reply that a buyer's intent calls for."""
    intent = page.frame.intent
    if len(page.frame.cars) < {"compare": 2, "opinion": 1, "recommend": 0}[intent]:
        return page.expire()
    return {"compare": _draw_comparison, "opinion": _draw_review, "recommend": _draw_picks}[intent](page)


def _draw_comparison(page: BuyerPage) -> Screen:
    comparison = compare_cars(page.knowledge, page.frame)
    page.add_heading(page.name_cars(page.frame.cars, "versus"))
    if comparison.declined:
        return _decline(page, "cannot_compare", comparison.columns)
    rows = [row for row in comparison.rows if page.view.item in (None, row.aspect.key)]
    shown, has_more = take_page(rows, page.view.page, ASPECTS_A_PAGE)
    if not shown:
        return page.expire()
    if len(rows) > 1:
        page.add_text("compared", counts=_count_threads(page, comparison.columns))
    columns = tuple(car.say(page.language) for car in page.frame.cars)
    made = (_make_row(page, row.tallies, _judge_row(page, row), alone=len(rows) == 1) for row in shown)
    page.blocks.append(Comparison(columns=columns, rows=tuple(made)))
    return _conclude(page, [row.aspect.name for row in shown], comparison.columns, has_more=has_more)


def _judge_row(page: BuyerPage, row: AspectRow) -> str:
    if row.leader:
        return page.say("leader", car=row.leader.say(page.language))
    return page.say("no_leader" if sum(tally.enough for tally in row.tallies) > 1 else "one_sided")


def _make_row(page: BuyerPage, tallies: Sequence[Tally], verdict: str = "", *, alone: bool, quotes: int = 1) -> Row:
    """Make an aspect's row. Alone on its screen, its quotes open their threads. Among others, it opens itself."""
    aspect = tallies[0].aspect
    button = None if alone else page.add_button("aspect", aspect.name, page.open_item(aspect.key))
    quotes = QUOTES_IN_FULL // len(tallies) if alone else quotes
    cells = tuple(page.make_cell(tally, quotes, opens=alone) for tally in tallies)
    return Row(label=aspect.name, summary=verdict, cells=cells, button=button)


def _draw_review(page: BuyerPage) -> Screen:
    review, name = review_car(page.knowledge, page.frame), page.name_cars(page.frame.cars)
    page.add_heading(page.say("review_of", car=name))
    if review.declined:
        return _decline(page, "cannot_review", [review.coverage])
    found = zip(SIDES, (review.likes, review.dislikes, review.mixed), strict=True)
    sides = {side: [each for each in tallies if page.view.item in (None, each.aspect.key)] for side, tallies in found}
    alone, labels, has_more = sum(map(len, sides.values())) == 1, list[str](), False
    for side, tallies in sides.items():
        shown, more = take_page(tallies, page.view.page, SIDES[side])
        if shown:
            page.add_text(side)
            rows = tuple(_make_row(page, [tally], alone=alone, quotes=2 if side == "mixed" else 1) for tally in shown)
            page.blocks.append(Comparison(columns=(name,), rows=rows))
        labels, has_more = labels + [tally.aspect.name for tally in shown], has_more or more
    return _conclude(page, labels, [review.coverage], has_more=has_more) if labels else page.expire()


def _count_threads(page: BuyerPage, columns: Sequence[Coverage]) -> str:
    counts = (page.say("threads_on", car=each.car.say(page.language), count=each.thread_count) for each in columns)
    return page.say("list_joint").join(counts)


def _conclude(page: BuyerPage, labels: Sequence[str], columns: Sequence[Coverage], *, has_more: bool) -> Screen:
    page.add_text("opinions_sampled" if any(column.sampled for column in columns) else "opinions_only", "hint")
    if has_more:
        page.offer_more("more_aspects")
    if not page.view.item and page.frame.aspects:
        page.offer_all_aspects()
    elif not page.view.item and len(columns) == 1:
        page.offer_problems(columns[0].car)
    return page.conclude(labels)


def _decline(page: BuyerPage, line: str, columns: Sequence[Coverage]) -> Screen:
    page.add_text(line, counts=_count_threads(page, columns), fewest=FEWEST_THREADS)
    if page.frame.aspects:
        page.offer_all_aspects()
    for column in columns:
        if len(columns) > 1 and column.thread_count >= FEWEST_THREADS:
            page.offer_review(column.car)
        elif page.knowledge.mark_car(column.car).any():
            page.offer_problems(column.car)
    return page.conclude(())


def _draw_picks(page: BuyerPage) -> Screen:
    advice = recommend_cars(page.knowledge, page.frame)
    brands = [car for car in page.frame.cars if not car.model]
    page.add_heading(" · ".join(filter(None, (page.say("picks_heading"), page.name_cars(brands)))))
    if page.view.item:
        pick = next((pick for pick in advice.picks if pick.car.key == page.view.item), None)
        return _draw_pick(page, pick) if pick else page.expire()
    if advice.declined:
        page.add_text("cannot_recommend")
        return page.conclude(())
    picks, has_more = take_page(advice.picks, page.view.page, PICKS_A_PAGE)
    if not picks:
        return page.expire()
    if advice.loose:
        page.add_notice("loose", "picks_loose")
    page.add_text("picks", count=advice.thread_count)
    for pick in picks:
        page.blocks.append(_make_card(page, pick, advice.thread_count))
    if page.chatting:
        page.add_text("picks_hint", "hint")
    if has_more:
        page.offer_more("more_cars")
    return page.conclude([pick.car.say(page.language) for pick in picks])


def _summarise_pick(page: BuyerPage, pick: Pick) -> str:
    counts = {"recommended": pick.thread_count, "warned": pick.warned}
    return page.say("list_joint").join(page.say(line, count=count) for line, count in counts.items() if count)


def _make_card(page: BuyerPage, pick: Pick, thread_count: int) -> SolutionCard:
    """Make a car's card. A sentence that names several cars is quoted once."""
    shown = {block.quote.sentences[0] for block in page.blocks if isinstance(block, SolutionCard) and block.quote}
    quote = next((quote for quote in pick.quotes if quote.sentence not in shown), None)
    label = pick.car.say(page.language)
    return SolutionCard(
        id=pick.car.key,
        button=page.add_button("solution", label, page.open_item(pick.car.key)),
        label=label,
        thread_count=pick.thread_count,
        confirmed=0,
        failed=0,
        share=pick.thread_count / max(thread_count, pick.thread_count),
        already_tried=False,
        summary=_summarise_pick(page, pick),
        quote=page.quote(quote, opens=False) if quote else None,
    )


def _draw_pick(page: BuyerPage, pick: Pick) -> Screen:
    label = pick.car.say(page.language)
    page.add_text("solution_heading", label=label, counts=_summarise_pick(page, pick))
    page.blocks += [page.quote(quote, opens=True) for quote in pick.quotes]
    page.offer_review(pick.car)
    return page.conclude([label])
