"""A screen that is drawn from the engine's answer to a question."""

from collections.abc import Sequence
from dataclasses import replace

from actions.desk import Desk
from actions.entities import list_build
from actions.outbox import Asked
from actions.replies import Paragraph
from actions.screens.page import Screen, ViewPage
from actions.views import View
from core.answers import Answer, Source, Status
from core.parsing.query import Query

SOLUTIONS_A_PAGE = 3
MAX_SUBJECTS = 4  # terms in a heading: a long question names a dozen


def ask_again(desk: Desk, view: View) -> Answer:
    """Ask the engine a view's question."""
    demand = view.steps[-1].id if view.steps else None
    return desk.engine.ask(view.text, car=view.car, demand=demand, language=view.language)


def describe_question(desk: Desk, query: Query, text: str, status: Status) -> Asked:
    """Describe a question by the terms of the lexicon that it holds."""
    terms = desk.engine.knowledge.parser.reader.lexicon.terms
    keys = tuple(dict.fromkeys(slot.key for slot in query.slots if slot.key in terms))
    topic = query.topic.key if query.topic and query.topic.key in keys else None
    return Asked(text, None, topic, keys, status, query.language)


class AnswerPage(ViewPage):
    """One of a question's screens."""

    def __init__(self, desk: Desk, view: View, answer: Answer, *, chatting: bool = True) -> None:
        super().__init__(desk, replace(view.warn(answer.query.urgency), seen=True), chatting=chatting)
        self.answer, self._fresh = answer, not view.seen
        if view.car is None:
            self.car = next(iter(answer.query.cars), None)

    def name_subject(self) -> str:
        """Name the car and what is asked, as in `迈腾 · 异响 · 前轮`."""
        query = self.answer.query
        cars = query.cars if self.view.car is None else [self.car] if self.car else []
        terms = [query.topic, *(slot for slot in query.slots if slot.key not in query.tried)] if query.topic else []
        labels = list(dict.fromkeys(slot.label for slot in terms))[:MAX_SUBJECTS]
        names = [car.say(self.language) for car in cars[:MAX_SUBJECTS]] or [self.say("all_cars")]
        return " · ".join([*names, *list_build(query.build), *labels])

    def word_question(self) -> str:
        """Give the question in the user's words, less any car that they have since changed."""
        if self.view.steps:
            return self.view.question
        named = self.desk.engine.parse(self.view.text).cars if self.view.car is not None else ()
        replaced = named and named[0] != self.car
        return " ".join((self.answer.query.rest.replace(" 's ", " ") if replaced else self.view.text).split())

    def add_heading(self) -> None:
        """Head the screen with the car and what is asked."""
        self.blocks.append(Paragraph(type="heading", text=self.name_subject()))

    def add_notices(self, sources: Sequence[Source] = (), *, of_scope: bool = True) -> None:
        """Say what comes before the forum's content: safety, the staff's answers, and where the content is from."""
        if self.view.urgency:
            self.add_notice("safety")
        if self.view.screen == "answer" and not self.view.page:
            self.add_pins(self.answer.pinned)
        car, scope = None if self.answer.loose else self.car, self.answer.scope
        if of_scope and car and scope == "all":
            self.add_notice("widened", "widened_to_all", car=car.say(self.language))
        elif of_scope and car and car.model and car.brand and scope == "brand":
            self.add_notice(
                "widened", "widened_to_brand", car=car.say(self.language), brand=car.brand.say(self.language)
            )
        super().add_notices(sources)

    def close(self) -> Screen:
        """Give the screen, with its topic and what it answers."""
        topic = self.answer.query.topic
        return replace(super().close(), topic=topic.label if topic else None, asked=self._describe())

    def _describe(self) -> Asked:
        asked = describe_question(self.desk, self.answer.query, self.word_question(), self.answer.status)
        shown = self.answer.solutions[: (self.view.rise().page + 1) * SOLUTIONS_A_PAGE]
        return replace(asked, car=self.car_key, solutions=tuple(each.label for each in shown), fresh=self._fresh)
