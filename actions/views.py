"""What a button stands for and what is on screen: a question and ids, never a post's text."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import TypeAdapter

from core.text.folding import Language
from core.threads import ThreadKey

ScreenName = Literal["welcome", "ask_symptom", "ask_car", "answer", "demands", "solution", "prices", "thread"]
Request = Literal["person", "helpful", "unhelpful"]


@dataclass(frozen=True, slots=True)
class Step:
    """A demand that was opened, and words that ask the same."""

    id: str
    words: str


@dataclass(frozen=True, slots=True)
class Listing:
    """The items that the user last saw, so that "the second one" means the same after a rebuild."""

    demands: tuple[Step, ...] = ()
    solutions: tuple[str, ...] = ()
    threads: tuple[ThreadKey, ...] = ()
    cars: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class View:
    """A screen, with the way that led to it.

    `car` is a key that replaces the cars of `text`, or "" for all cars. `safety` stays on once a screen on the way
    had the safety line, and `seen` once the question has been answered. With a `request`, the view stands for that
    request about the screen.
    """

    screen: ScreenName
    language: Language
    text: str = ""
    car: str | None = None
    steps: tuple[Step, ...] = ()
    solution: str | None = None
    thread: ThreadKey | None = None
    page: int = 0
    parent_pages: tuple[int, ...] = ()
    safety: bool = False
    listing: Listing = Listing()
    seen: bool = False
    request: Request | None = None

    @property
    def question(self) -> str:
        """Words for what is being asked, which after a demand are no longer the user's."""
        return self.steps[-1].words if self.steps else self.text

    def descend(self, screen: ScreenName, **changes: Any) -> "View":
        """Go one screen deeper, keeping the page to come back to."""
        return replace(self, screen=screen, page=0, parent_pages=(*self.parent_pages, self.page), **changes)

    def open_demand(self, step: Step) -> "View":
        """Go to a demand's answer."""
        steps = (*self.steps, step)
        return replace(self, screen="answer", steps=steps, solution=None, page=0, parent_pages=(), seen=False)

    def rise(self) -> "View":
        """Go up to the list of solutions."""
        page = self.page if self.screen == "answer" else next(iter(self.parent_pages), 0)
        return replace(self, screen="answer", solution=None, thread=None, page=page, parent_pages=())

    def go_back(self) -> "View | None":
        """Give the screen that Back leads to, or None from a question's first screen."""
        if self.page and self.screen in ("answer", "demands"):
            return replace(self, page=self.page - 1)
        if self.screen == "answer":
            return replace(self, steps=self.steps[:-1]) if self.steps else None
        if self.screen in ("thread", "prices") and self.solution and len(self.parent_pages) > 1:
            answer_page, page, *_ = self.parent_pages
            return replace(self, screen="solution", thread=None, page=page, parent_pages=(answer_page,))
        return self.rise() if self.screen in ("demands", "solution", "prices", "thread") else None


_ADAPTER = TypeAdapter(View)


def dump_view(view: View) -> Any:
    """Turn a view into JSON values."""
    return _ADAPTER.dump_python(view, mode="json", exclude_defaults=True)


def load_view(values: Any) -> View:
    """Turn JSON values back into a view."""
    return _ADAPTER.validate_python(values)
