"""What a button stands for and what is on screen: a question and ids, never a post's text."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from pydantic import TypeAdapter

from core.insights.buyers.replies import Budget, Intent
from core.language import Language
from core.query import Query, Urgency
from core.threads import ThreadKey

Prompt = Literal["welcome", "ask_symptom", "ask_car"]
Supply = Literal["answer", "demands", "solution", "prices", "remarks", "thread"]
Beside = Literal["checks", "check", "separate", "experts"]  # of a question, beyond its solutions
Outlook = Literal["rising", "for_you", "buying"]  # of no question to the engine
ScreenName = Literal[Prompt, Supply, Beside, Outlook]
Request = Literal["person", "helpful", "unhelpful", "fixed"]

MOST_PARENTS = 3  # each button stores its whole way back


@dataclass(frozen=True, slots=True)
class Step:
    """A demand or a reply, and words that say the same."""

    id: str
    words: str


@dataclass(frozen=True, slots=True)
class Listing:
    """The items that the user last saw, so that "the second one" means the same after a rebuild."""

    demands: tuple[Step, ...] = ()
    solutions: tuple[str, ...] = ()
    threads: tuple[ThreadKey, ...] = ()
    leads: tuple[str, ...] = ()
    cars: tuple[str, ...] = ()
    replies: tuple[Step, ...] = ()  # to the bot's own question


@dataclass(frozen=True, slots=True)
class Change:
    """What a follow-up did to a question, as a line of the wording with its `words`, and the solution that led."""

    line: str
    words: str = ""
    former_lead: str | None = None


@dataclass(frozen=True, slots=True)
class BuyerQuestion:
    """What a buyer asks. Cars, aspects and the body type are keys, which hold in either language."""

    intent: Intent
    cars: tuple[str, ...] = ()
    aspects: tuple[str, ...] = ()
    budget: Budget | None = None
    year: int | None = None
    body: str | None = None
    used: bool = False


@dataclass(frozen=True, slots=True)
class View:
    """A screen, with the way that led to it.

    `query` is `text` as it was parsed or edited, or None until it is first shown. `car` is a key that replaces its
    cars, or "" for all cars. `urgency` is the gravest of the screens on the way, and `seen` stays on once the question
    has been answered. With a `request`, the view stands for that request about the screen. `parent` is where Back
    leads once the screen's own way is used up.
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
    urgency: Urgency | None = None
    listing: Listing = Listing()
    seen: bool = False
    replied: bool = False  # to the separating question
    request: Request | None = None
    buyer: BuyerQuestion | None = None
    item: str | None = None  # the key of what is open in a list, or what `remarks` are asked on
    parent: "View | None" = None
    then: ScreenName = "answer"  # what `ask_car` leads to
    query: Query | None = None
    change: Change | None = None  # told when the view is first shown

    @staticmethod
    def ask(query: Query, car: str | None = None, screen: ScreenName = "answer", **fields: Any) -> "View":
        """Make the view of a question that is parsed already."""
        return View(screen, query.language, query.text, car, query=query, **fields)

    @property
    def question(self) -> str:
        """Words for what is being asked, which after a demand are no longer the user's."""
        return self.steps[-1].words if self.steps else self.text

    @property
    def owner(self) -> "View":
        """The list that a thread was opened from if that holds no solution, and otherwise this view."""
        return self.parent if self.screen == "thread" and self.parent and not self.parent_pages else self

    @property
    def is_of_question(self) -> bool:
        """Whether the screen is drawn from the engine's answer to a question."""
        return self.owner.screen in (*get_args(Supply), *get_args(Beside))

    def warn(self, urgency: Urgency | None) -> "View":
        """Raise the view's urgency, which never falls."""
        return self if urgency is None or self.urgency == "stop" else replace(self, urgency=urgency)

    def name_car(self, car: str) -> "View":
        """Go on from asking which car is meant."""
        return replace(self, screen=self.then, car=car, listing=Listing(), then="answer")

    def visit(self, view: "View") -> "View":
        """Go to a view from which Back leads here."""
        return replace(view, page=0, parent_pages=(), parent=self._keep_parents(MOST_PARENTS - 1))

    def _keep_parents(self, count: int) -> "View":
        return replace(self, parent=self.parent._keep_parents(count - 1) if self.parent and count else None)

    def open_thread(self, thread: ThreadKey) -> "View":
        """Go to a thread that this screen cites."""
        if self.screen in get_args(Supply):
            return self.descend("thread", thread=thread)
        return self.visit(replace(self, screen="thread", thread=thread))

    def descend(self, screen: ScreenName, **changes: Any) -> "View":
        """Go one screen deeper, keeping the page to come back to."""
        return replace(self, screen=screen, page=0, parent_pages=(*self.parent_pages, self.page), **changes)

    def open_demand(self, step: Step) -> "View":
        """Go to a demand's answer."""
        steps = (*self.steps, step)
        return replace(self, screen="answer", steps=steps, solution=None, page=0, parent_pages=(), seen=False)

    def rise(self) -> "View":
        """Go up to the list of solutions."""
        if self.parent and not self.parent_pages and self.screen in ("check", "thread"):
            return self.parent.rise()
        page = self.page if self.screen == "answer" else next(iter(self.parent_pages), 0)
        return replace(self, screen="answer", solution=None, thread=None, page=page, parent_pages=())

    def go_back(self) -> "View | None":
        """Give the screen that Back leads to, or None from a question's first screen."""
        if self.page and self.screen in ("answer", "demands", "buying"):
            return replace(self, page=self.page - 1)
        if self.screen == "answer" and self.steps:
            return replace(self, steps=self.steps[:-1])
        if self.screen in ("thread", "prices", "remarks") and self.solution and len(self.parent_pages) > 1:
            answer_page, page, *_ = self.parent_pages
            return replace(self, screen="solution", thread=None, page=page, parent_pages=(answer_page,))
        return self.rise() if self.parent_pages else self.parent


_ADAPTER = TypeAdapter(View)


def dump_view(view: View) -> Any:
    """Turn a view into JSON values."""
    return _ADAPTER.dump_python(view, mode="json", exclude_defaults=True)


def load_view(values: Any) -> View:
    """Turn JSON values back into a view."""
    return _ADAPTER.validate_python(_upgrade(values))


def _upgrade(values: Any) -> Any:
    """Read what 0.1.0 stored: `safety` for the urgency "check", and `wish` for `buyer`."""
    if not isinstance(values, dict):
        return values
    renamed = {"urgency": "check" if values.get("safety") else None, "buyer": values.get("wish")}
    return {**renamed, **values, "parent": _upgrade(values.get("parent"))}
