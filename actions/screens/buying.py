"""Screens for buyers: cars side by side, what owners like and dislike, and the cars that members recommend."""

from collections.abc import Sequence
from dataclasses import replace

from actions.context import Context
from actions.replies import Cell, Comparison, Paragraph, Quote, Row, SolutionCard
from actions.screens.page import Screen, ViewPage, describe_question, take_page
from actions.views import BuyerQuestion, View
from core.cars import Car
from core.insights import buyers
from core.insights.buyers import (
    FEWEST_THREADS,
    AspectRow,
    Coverage,
    Frame,
    Pick,
    Tally,
    compare_cars,
    recommend_cars,
    review_car,
)
from core.insights.buyers.words import load_words
from core.language import Language

ASPECTS_A_PAGE = 3
SIDES = {"likes": 2, "dislikes": 2, "mixed": 1}  # aspects of each side on a page of a review
QUOTES_IN_FULL = 4  # shared among the cars, for an aspect that was asked about or opened
QUOTES_OF_FEW = 2  # of one aspect, which gives both sides where there are two
PICKS_A_PAGE = 3


def keep_frame(frame: Frame) -> BuyerQuestion:
    """Reduce a frame to keys."""
    cars, aspects = tuple(car.key for car in frame.cars), tuple(aspect.key for aspect in frame.aspects)
    body = frame.body.key if frame.body else None
    return BuyerQuestion(frame.intent, cars, aspects, frame.budget, frame.year, body, frame.used)


def restore_frame(context: Context, view: View, buyer: BuyerQuestion) -> Frame:
    """Make a view's frame. The first car is the view's, which the user may have chosen among namesakes."""
    words, language = load_words(context.snapshot), view.language
    keys = buyer.cars if buyer.intent == "recommend" else (view.car or buyer.cars[0], *buyer.cars[1:])
    return Frame(
        query=context.read_query(view),
        intent=buyer.intent,
        cars=tuple(filter(None, map(context.snapshot.find_car, keys))),
        aspects=tuple(words.aspects[key].show(key, language) for key in buyer.aspects if key in words.aspects),
        budget=buyer.budget,
        year=buyer.year,
        body=words.bodies[buyer.body].show(buyer.body, language) if buyer.body and buyer.body in words.bodies else None,
        used=buyer.used,
    )


def list_terms(context: Context, frame: Frame, language: Language) -> list[str]:
    """Word a frame's aspects and constraints."""
    terms = (
        frame.budget and frame.budget.text,
        frame.year and str(frame.year),
        frame.used and context.wording.say(language, "used"),
        frame.body and frame.body.name,
    )
    return [*(term for term in terms if term), *(aspect.name for aspect in frame.aspects)]


def view_buyer(context: Context, language: Language, buyer: BuyerQuestion, car: str | None = None) -> View:
    """Give the view of a question that a buyer has not put in so many words. `car` stays under discussion."""
    view = View("buying", language, car=car if buyer.intent == "recommend" else buyer.cars[0], buyer=buyer)
    frame = restore_frame(context, view, buyer)
    cars = context.wording.say(language, "versus").join(each.say(language) for each in frame.cars)
    terms = list_terms(context, frame, language)
    text, rest = (
        context.wording.say(language, f"wish_{buyer.intent}", subject=" ".join(subject).strip())
        for subject in ([cars, *terms], terms)
    )
    return replace(view, text=text, query=replace(context.compose(rest, language), text=text, cars=frame.cars))


class BuyerPage(ViewPage):
    """One of the screens of a buyer's question."""

    def __init__(self, context: Context, view: View, buyer: BuyerQuestion, *, chatting: bool = True) -> None:
        super().__init__(context, replace(view, seen=True), chatting=chatting)
        self.buyer, self.frame, self._fresh = buyer, restore_frame(context, view, buyer), not view.seen

    def name_cars(self, cars: Sequence[Car], joint: str = "name_joint") -> str:
        """Name some cars in one phrase."""
        return self.say(joint).join(car.say(self.language) for car in cars)

    def add_heading(self, subject: str) -> None:
        """Head the screen with its subject and what was asked of it, and any answer of the staff's."""
        text = " · ".join([subject, *list_terms(self.context, self.frame, self.language)])
        self.blocks.append(Paragraph(type="heading", text=text))
        if not (self.view.page or self.view.item):
            self.add_pins(self.snapshot.match_pins(self.frame.query))
        self.add_notices()

    def open_item(self, key: str) -> View:
        """Give the view of one aspect or car of this screen."""
        return self.view.visit(replace(self.view, item=key))

    def quote(self, quote: buyers.Quote, *, opens: bool, with_side: bool = False) -> Quote:
        """Quote a member. The screen names the car, so the caption leaves it out."""
        side = self.say(f"side_{quote.sentiment}") if with_side else None
        source = self.cite(replace(quote.source, car=None), side, date=quote.created_at, opens=opens and self.chatting)
        return Quote(sentences=(quote.sentence,), source=source)

    def make_cell(self, tally: buyers.Tally, quotes: int, *, opens: bool) -> Cell:
        """Word what is said of a car in one respect, unless too few say it."""
        if not tally.enough:
            return Cell(summary=self.say("too_few_verdicts", count=tally.thread_count))
        counts = {"positive": tally.positive, "negative": tally.negative, "neutral": tally.neutral}
        sides = self.say("list_joint").join(self.say(side, count=count) for side, count in counts.items() if count)
        return Cell(
            summary=self.say("verdicts", count=tally.thread_count, sides=sides),
            quotes=tuple(self.quote(quote, opens=opens, with_side=True) for quote in tally.quotes[:quotes]),
            **counts,
        )

    def offer_review(self, car: Car) -> None:
        """Add the button to what owners think of a car."""
        review = view_buyer(self.context, self.language, BuyerQuestion("opinion", (car.key,), year=self.buyer.year))
        self.add_button("related", self.say("review_of", car=car.say(self.language)), self.view.visit(review))

    def offer_problems(self, car: Car) -> None:
        """Add the button to what a car's owners ask most."""
        title = self.say("common_problems", car=car.say(self.language))
        self.add_button("related", title, self.view.visit(View("answer", self.language, car=car.key)))

    def offer_all_aspects(self) -> None:
        """Add the button that drops the asked aspects."""
        buyer = replace(self.buyer, cars=tuple(car.key for car in self.frame.cars), aspects=())
        self.add_button(
            "related", self.say("all_aspects"), self.view.visit(view_buyer(self.context, self.language, buyer))
        )

    def conclude(self, *, answered: bool) -> Screen:
        """Give the screen, which declines unless it is `answered`."""
        if answered and not (self.view.page or self.view.item):
            self.offer_votes()
        asked = describe_question(self.context, self.frame.query, self.view.text, "answered" if answered else "nothing")
        car = self.frame.cars[0].key if self.frame.cars else None
        topic = self.frame.aspects[0].name if self.frame.aspects else None
        return replace(self.close(), topic=topic, asked=replace(asked, car=car, fresh=self._fresh))


def draw_buying(page: BuyerPage) -> Screen:
    """Draw the reply that a buyer's intent calls for."""
    intent = page.frame.intent
    if len(page.frame.cars) < {"compare": 2, "opinion": 1, "recommend": 0}[intent]:
        return page.expire()
    return {"compare": _draw_comparison, "opinion": _draw_review, "recommend": _draw_picks}[intent](page)


def _draw_comparison(page: BuyerPage) -> Screen:
    comparison = compare_cars(page.snapshot, page.frame)
    page.add_heading(page.name_cars(page.frame.cars, "versus"))
    if comparison.declined:
        return _decline(page, "cannot_compare", comparison.columns, [row.tallies for row in comparison.rows])
    rows = [row for row in comparison.rows if any(tally.enough for tally in row.tallies)]
    rows = [row for row in rows if page.view.item in (None, row.aspect.key)]
    shown, has_more = take_page(rows, page.view.page, ASPECTS_A_PAGE)
    if not shown:
        return page.expire()
    if len(rows) > 1:
        page.add_text("compared", counts=_count_threads(page, comparison.columns))
    columns = tuple(car.say(page.language) for car in page.frame.cars)
    made = (_make_row(page, row.tallies, _judge_row(page, row), alone=len(rows) == 1) for row in shown)
    page.blocks.append(Comparison(columns=columns, rows=tuple(made)))
    return _conclude(page, comparison.columns, has_more=has_more)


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
    review, name = review_car(page.snapshot, page.frame), page.name_cars(page.frame.cars)
    page.add_heading(page.say("review_of", car=name))
    if review.declined:
        return _decline(page, "cannot_review", [review.coverage], [[tally] for tally in review.few])
    found = zip(SIDES, (review.likes, review.dislikes, review.mixed), strict=True)
    sides = {side: [each for each in tallies if page.view.item in (None, each.aspect.key)] for side, tallies in found}
    alone, has_any, has_more = sum(map(len, sides.values())) == 1, False, False
    for side, tallies in sides.items():
        shown, more = take_page(tallies, page.view.page, SIDES[side])
        if shown:
            page.add_text(side)
            rows = tuple(_make_row(page, [tally], alone=alone, quotes=2 if side == "mixed" else 1) for tally in shown)
            page.blocks.append(Comparison(columns=(name,), rows=rows))
        has_any, has_more = has_any or bool(shown), has_more or more
    return _conclude(page, [review.coverage], has_more=has_more) if has_any else page.expire()


def _count_threads(page: BuyerPage, columns: Sequence[Coverage]) -> str:
    counts = (page.say("threads_on", car=each.car.say(page.language), count=each.thread_count) for each in columns)
    return page.say("list_joint").join(counts)


def _conclude(page: BuyerPage, columns: Sequence[Coverage], *, has_more: bool) -> Screen:
    page.add_text("opinions_sampled" if any(column.sampled for column in columns) else "opinions_only", "hint")
    if has_more:
        page.offer_more("more_aspects")
    if not page.view.item and page.frame.aspects:
        page.offer_all_aspects()
    elif not page.view.item and len(columns) == 1:
        page.offer_problems(columns[0].car)
    return page.conclude(answered=True)


def _decline(page: BuyerPage, line: str, columns: Sequence[Coverage], rows: Sequence[Sequence[Tally]]) -> Screen:
    """Say how little there is, and quote it."""
    page.add_text(line, counts=_count_threads(page, columns), fewest=FEWEST_THREADS)
    for place, column in enumerate(columns):
        quotes = {quote.sentence: quote for row in rows for quote in row[place].quotes[:QUOTES_OF_FEW]}
        if quotes:
            page.add_text("little_said", car=column.car.say(page.language))
            shown = list(quotes.values())[: QUOTES_IN_FULL // len(columns)]
            page.blocks += [page.quote(quote, opens=True, with_side=True) for quote in shown]
    if page.frame.aspects:
        page.offer_all_aspects()
    for column in columns:
        if len(columns) > 1 and column.thread_count >= FEWEST_THREADS:
            page.offer_review(column.car)
        elif page.snapshot.mark_car(column.car).any():
            page.offer_problems(column.car)
    return page.conclude(answered=False)


def _draw_picks(page: BuyerPage) -> Screen:
    advice = recommend_cars(page.snapshot, page.frame)
    brands = [car for car in page.frame.cars if not car.model]
    page.add_heading(" · ".join(filter(None, (page.say("picks_heading"), page.name_cars(brands)))))
    if page.view.item:
        pick = next((pick for pick in advice.picks if pick.car.key == page.view.item), None)
        return _draw_pick(page, pick) if pick else page.expire()
    if advice.declined:
        page.add_text("cannot_recommend")
        return page.conclude(answered=False)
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
    return page.conclude(answered=True)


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
    return page.conclude(answered=True)
