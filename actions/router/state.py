"""Where a conversation stands when a message arrives."""

from dataclasses import dataclass, replace
from typing import Any

from actions.context import Context
from actions.screens import Page, Screen, draw_view
from actions.views import View
from actions.wording import Phrases
from core.insights.members import Asked
from core.language import Language
from core.query import Query


@dataclass(frozen=True, slots=True)
class State:
    """Rasa's slots, and the button that was pressed if one was. Cars are catalogue keys.

    Of the message in hand, `ordinal` is the place that it names, and `must_stop` that it calls for the warning to stop.
    """

    context: Context
    language: Language
    car: str | None = None
    page_car: str | None = None
    view: View | None = None
    earlier: View | None = None
    pressed: View | None = None
    examples: tuple[str, ...] = ()
    history: tuple[Asked, ...] = ()
    ordinal: int | None = None
    must_stop: bool = False

    @property
    def phrases(self) -> Phrases:
        """What users type that the parser has no use for."""
        return self.context.phrases

    @property
    def answered_view(self) -> View | None:
        """The view, if it is one of a question's screens."""
        return self.view if self.view and self.view.is_of_question else None

    @property
    def judged_view(self) -> View | None:
        """The view of the answer that a vote would be about, if one is open."""
        if self.view and self.view.owner.screen == "buying":
            return self.view.owner
        return self.answered_view.rise() if self.answered_view else None

    def choose_car(self, said: Query) -> str | None:
        """Give the car that a message names, or else the one under discussion."""
        return said.candidates[0] if said.cars else self.car

    def view_question(self, query: Query, car: str | None, **fields: Any) -> View:
        """Make the view of a question, in the language of the conversation."""
        return replace(View.ask(query, car, **fields), language=self.language)

    def show(self, view: View) -> Screen:
        """Draw a view, which keeps the message's warning for the screens that follow from it."""
        return draw_view(self.context, view.warn("stop" if self.must_stop else None), self.history)

    def remark(self, *names: str) -> Screen:
        """Say some lines, and leave the screen and its buttons as they are."""
        page = Page(self.context, self.language)
        for name in names:
            page.add_text(name)
        return page.finish()
