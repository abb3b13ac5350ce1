"""A reply: worded blocks and numbered buttons, which a channel only has to draw.

Every string is plain text with no control characters, and a channel must escape it for its own markup. A block's
`button` is the number of the reply's button that opens it.
"""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from core.answers import Outcome
from core.language import Language
from core.threads import ThreadKey, is_web_address

# Control characters, halves of surrogate pairs, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def clean_text(text: str) -> str:
    """Put a space for each character that could command a terminal."""
    return _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n")).strip()


def keep_web_address(url: str | None) -> str | None:
    """Give a post's address if it leads to the web, and not, say, to a script."""
    address = clean_text(url or "").replace(" ", "%20")
    return address if is_web_address(address) else None


Lines = Annotated[str, AfterValidator(clean_text)]
Line = Annotated[str, AfterValidator(lambda text: " ".join(clean_text(text).split()))]
WebAddress = Annotated[str | None, AfterValidator(keep_web_address)]

NoticeKind = Literal[
    "demo", "widened", "loose", "other_language", "safety", "more_on_forum", "expired", "refused", "error"
]
ButtonRole = Literal[
    "demand",
    "solution",
    "thread",
    "question",
    "car",
    "check",
    "topic",
    "aspect",
    "choice",  # an answer to a question of the bot's
    "more",
    "related",
    "prices",
    "back",
    "helpful",
    "unhelpful",
    "person",
]


class Frozen(BaseModel):
    """A value that is stored and sent as JSON."""

    model_config = ConfigDict(frozen=True)


class Button(Frozen):
    """Something to press. Numbers count from 1, in the order of the reply's buttons."""

    id: str
    title: Line
    number: int
    role: ButtonRole


class Paragraph(Frozen):
    """The bot's own words. A `draft` is a question for the user to copy and post."""

    type: Literal["heading", "text", "hint", "draft"]
    text: Lines


class Notice(Frozen):
    """A line that qualifies the rest of the reply, or stands in for it. After `error`, the user can try again.

    `stop` marks the `safety` notice that says to stop the car, which is its reply's first block.
    """

    type: Literal["notice"] = "notice"
    kind: NoticeKind
    text: Line
    stop: bool = False


class DemandChip(Frozen):
    """A sub-problem. `support` runs from 0 to 1, and `summary` words it."""

    id: str
    button: int
    label: Line
    support: float
    thread_count: int
    summary: Line


class DemandList(Frozen):
    """Sub-problems, the most asked first."""

    type: Literal["demands"] = "demands"
    chips: tuple[DemandChip, ...]


class Citation(Frozen):
    """A thread. `caption` words its car, the quote's date and outcome, and what else the reader should know.

    The caption of a `solved` thread starts by saying so.
    """

    type: Literal["citation"] = "citation"
    thread: ThreadKey
    title: Line
    url: WebAddress
    car: Line | None
    language: Language
    caption: Line
    button: int | None = None
    solved: bool = False


class Quote(Frozen):
    """Sentences of one post. `steps` says that they are instructions, in order."""

    type: Literal["quote"] = "quote"
    sentences: tuple[Line, ...]
    steps: bool = False
    outcome: Outcome | None = None
    source: Citation


class SolutionCard(Frozen):
    """A solution. `share` is its part of the question's threads, from 0 to 1, and `summary` words the counts.

    A how-to's passage is no vote, and has no share.
    """

    type: Literal["solution"] = "solution"
    id: str
    button: int
    label: Line
    thread_count: int
    confirmed: int
    failed: int
    share: float | None
    already_tried: bool
    summary: Line
    quote: Quote | None


class Post(Frozen):
    """A stored post, or a page of a long one. `caption` says who wrote it, without a name, and when.

    A solved thread's `ending` is the post that says what fixed it, shown ahead of its place.
    """

    type: Literal["post"] = "post"
    caption: Line
    text: Lines
    ending: bool = False


class Pinned(Frozen):
    """An answer of the staff's, which is no member's vote. `label` says so, and `caption` says when it was given."""

    type: Literal["pinned"] = "pinned"
    label: Line
    text: Lines
    caption: Line


class CheckChip(Frozen):
    """Something else to check. `summary` words its evidence, or says that it is a `guess`."""

    button: int
    label: Line
    guess: bool
    summary: Line


class CheckList(Frozen):
    """Things to check beside the solutions, those with evidence first."""

    type: Literal["checks"] = "checks"
    chips: tuple[CheckChip, ...]


class Series(Frozen):
    """A topic's share of each week's threads, from 0 to 1. `forecast` goes on from `values`, and may be empty."""

    button: int
    label: Line
    summary: Line
    values: tuple[float, ...]
    forecast: tuple[float, ...] = ()


class Chart(Frozen):
    """Weekly series. `weeks` holds the first day of each value's week, and then of each forecast's."""

    type: Literal["chart"] = "chart"
    weeks: tuple[Line, ...]
    series: tuple[Series, ...]
    caption: Line
    forecast_label: Line


class Cell(Frozen):
    """What is said of one car in one respect. `summary` words the counts, which are all 0 where there are too few."""

    summary: Line
    positive: int = 0
    neutral: int = 0
    negative: int = 0
    quotes: tuple[Quote, ...] = ()


class Row(Frozen):
    """An aspect, with a cell for each column. `summary` is the verdict, and may be empty."""

    label: Line
    summary: Line
    cells: tuple[Cell, ...]
    button: int | None = None


class Comparison(Frozen):
    """Cars side by side, by aspect. One column is one car's review."""

    type: Literal["comparison"] = "comparison"
    columns: tuple[Line, ...]
    rows: tuple[Row, ...]


Block = Annotated[
    Paragraph | Notice | DemandList | SolutionCard | Quote | Citation | Post | Pinned | CheckList | Chart | Comparison,
    Field(discriminator="type"),
]


def _list_citations(block: Block) -> list[Citation]:
    match block:
        case Citation():
            return [block]
        case Quote():
            return [block.source]
        case SolutionCard(quote=Quote() as quote):
            return [quote.source]
        case Comparison():
            return [quote.source for row in block.rows for cell in row.cells for quote in cell.quotes]
    return []


def _list_item_buttons(block: Block) -> list[int | None]:
    match block:
        case SolutionCard():
            return [block.button]
        case DemandList() | CheckList():
            return [chip.button for chip in block.chips]
        case Chart():
            return [series.button for series in block.series]
        case Comparison():
            return [row.button for row in block.rows]
    return []


class Reply(Frozen):
    """One message's content."""

    language: Language
    blocks: tuple[Block, ...]
    buttons: tuple[Button, ...] = ()

    @property
    def says_stop(self) -> bool:
        """Whether the reply holds the warning to stop."""
        return any(isinstance(block, Notice) and block.stop for block in self.blocks)

    def list_citations(self) -> list[Citation]:
        """List the threads that the reply takes text from."""
        return [source for block in self.blocks for source in _list_citations(block)]

    def list_loose_buttons(self) -> list[Button]:
        """List the buttons that belong to no block, such as More and Back."""
        taken = {citation.button for citation in self.list_citations()}
        taken |= {number for block in self.blocks for number in _list_item_buttons(block)}
        return [button for button in self.buttons if button.number not in taken]


class Slots(Frozen):
    """What the conversation is about, in its language."""

    car: str | None = None
    topic: str | None = None
