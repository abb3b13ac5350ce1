"""Where a conversation stands when a message arrives."""

from collections.abc import Callable
from dataclasses import dataclass

from actions.desk import Desk
from actions.entities import Heard
from actions.screens import Page, Screen, draw_view
from actions.views import View
from core.insights.members import Asked
from core.language import Language


@dataclass(frozen=True, slots=True)
class Context:
    """Rasa's slots, and the button that was pressed if one was. Cars are catalogue keys.

    `must_stop` says that the message in hand calls for the warning to stop.
    """

    desk: Desk
    language: Language
    car: str | None = None
    page_car: str | None = None
    view: View | None = None
    earlier: View | None = None
    pressed: View | None = None
    examples: tuple[str, ...] = ()
    history: tuple[Asked, ...] = ()
    must_stop: bool = False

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

    def show(self, view: View) -> Screen:
        """Draw a view, which keeps the message's warning for the screens that follow from it."""
        return draw_view(self.desk, view.warn("stop" if self.must_stop else None), self.history)

    def remark(self, *names: str) -> Screen:
        """Say some lines, and leave the screen and its buttons as they are."""
        page = Page(self.desk, self.language)
        for name in names:
            page.add_text(name)
        return page.finish()


Move = Callable[[Context, Heard], Screen]
