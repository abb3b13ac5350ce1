"""Where a conversation stands when a message arrives."""

from dataclasses import dataclass

from actions.desk import Desk
from actions.screens import Page, Screen, draw_view
from actions.views import View
from core.text.folding import Language


@dataclass(frozen=True, slots=True)
class Context:
    """Rasa's slots, and the button that was pressed if one was. Cars are catalogue keys."""

    desk: Desk
    language: Language
    car: str | None = None
    page_car: str | None = None
    view: View | None = None
    earlier: View | None = None
    pressed: View | None = None
    examples: tuple[str, ...] = ()

    @property
    def answered_view(self) -> View | None:
        """The view, if it is one of a question's screens."""
        return self.view if self.view and self.view.screen not in ("welcome", "ask_symptom", "ask_car") else None

    def show(self, view: View) -> Screen:
        """Draw a view."""
        return draw_view(self.desk, view)

    def remark(self, *names: str) -> Screen:
        """Say some lines, and leave the screen and its buttons as they are."""
        page = Page(self.desk, self.language)
        for name in names:
            page.add_text(name)
        return page.finish()
