"""What the screens for buyers share."""

from collections.abc import Sequence
from dataclasses import replace

from actions.desk import Desk
from actions.replies import Cell, Paragraph, Quote
from actions.screens.answer_page import describe_question
from actions.screens.page import Screen, ViewPage
from actions.views import View, Wish
from actions.wishes import list_terms, restore_frame, view_wish
from core import buyers
from core.answering.pins import match_pins
from core.cars import Car
from core.storage.curation import read_curation


class BuyerPage(ViewPage):
    """One of the screens of a buyer's question."""

    def __init__(self, desk: Desk, view: View, wish: Wish, *, chatting: bool = True) -> None:
        super().__init__(desk, replace(view, seen=True), chatting=chatting)
        self.wish, self.frame, self._fresh = wish, restore_frame(desk, view, wish), not view.seen
        self.knowledge = desk.engine.knowledge

    def name_cars(self, cars: Sequence[Car], joint: str = "name_joint") -> str:
        """Name some cars in one phrase."""
        return self.say(joint).join(car.say(self.language) for car in cars)

    def add_heading(self, subject: str) -> None:
        """Head the screen with its subject and what was asked of it, and any answer of the staff's."""
        text = " · ".join([subject, *list_terms(self.desk, self.frame, self.language)])
        self.blocks.append(Paragraph(type="heading", text=text))
        if not (self.view.page or self.view.item):
            pins = read_curation(self.desk.engine.store.database).pins
            self.add_pins(match_pins(pins, self.frame.query, self.knowledge.parser.reader.lexicon))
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
        review = view_wish(self.desk, self.language, Wish("opinion", (car.key,), year=self.wish.year))
        self.add_button("related", self.say("review_of", car=car.say(self.language)), self.view.visit(review))

    def offer_problems(self, car: Car) -> None:
        """Add the button to what a car's owners ask most."""
        title = self.say("common_problems", car=car.say(self.language))
        self.add_button("related", title, self.view.visit(View("answer", self.language, car=car.key)))

    def offer_all_aspects(self) -> None:
        """Add the button that drops the asked aspects."""
        wish = replace(self.wish, cars=tuple(car.key for car in self.frame.cars), aspects=())
        self.add_button("related", self.say("all_aspects"), self.view.visit(view_wish(self.desk, self.language, wish)))

    def conclude(self, shown: Sequence[str]) -> Screen:
        """Give the screen, which has the labels `shown`, or none if it declines."""
        if shown and not (self.view.page or self.view.item):
            self.offer_votes()
        asked = describe_question(self.desk, self.frame.query, self.view.text, "answered" if shown else "nothing")
        car = self.frame.cars[0].key if self.frame.cars else None
        topic = self.frame.aspects[0].name if self.frame.aspects else None
        return replace(
            self.close(), topic=topic, asked=replace(asked, car=car, solutions=tuple(shown), fresh=self._fresh)
        )
