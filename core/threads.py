"""A forum's threads and replies, and their stable identity."""

import hashlib
import re
from dataclasses import dataclass
from datetime import datetime
from json.encoder import encode_basestring_ascii
from typing import NamedTuple

DEFAULT_SOURCE = "default"
# A title made from a post's first sentence is about as long as one that a member would write.
MADE_TITLE_LENGTH = 120
# It stands in each post of the bot's, outlasts any export or conversion of markup, and is not what a member would type.
BOT_MARK = "Carlore·bot"

_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_FIRST_SENTENCE = re.compile(r"^(?!> ).{12,}?(?:[。！？]|[.!?](?= )|$)|^(?!> ).+", re.MULTILINE)


def make_id(*parts: str | None) -> str:
    """Hash some strings into a short id that is the same in every run."""
    # This is json.dumps(parts), which takes several times as long.
    spelled = f"[{', '.join(['null' if part is None else encode_basestring_ascii(part) for part in parts])}]"
    return hashlib.blake2b(spelled.encode(), digest_size=8).hexdigest()


def is_web_address(url: str | None) -> bool:
    """Tell whether a thread's address leads to the web, and not, say, to a script."""
    return _WEB_ADDRESS.fullmatch((url or "").strip().replace(" ", "%20")) is not None


def make_title(body: str) -> str:
    """Stand in for a missing title with the first sentence that is not a quotation, or else with the quotation."""
    sentence = match[0].strip() if (match := _FIRST_SENTENCE.search(body)) else body.partition("\n")[0].strip()
    if len(sentence) <= MADE_TITLE_LENGTH:
        return sentence
    return re.sub(r"(?<=.{60}) [!-~]*$", "", sentence[:MADE_TITLE_LENGTH]).strip()


def is_by_bot(body: str) -> bool:
    """Tell whether a post is one of the bot's, or a copy of one, and does not only quote it."""
    return BOT_MARK in body and any(BOT_MARK in line and not line.startswith(">") for line in body.splitlines())


class ThreadKey(NamedTuple):
    """A thread's identity: equal ids from two sources are two threads."""

    source: str
    id: str


@dataclass(frozen=True, slots=True)
class Reply:
    """A post of a thread. The ids and the position are the forum's own, and times are naive UTC."""

    body: str
    id: str | None = None
    author: str | None = None
    created_at: datetime | None = None
    score: int | None = None
    accepted: bool = False
    reply_to: str | None = None
    author_id: str | None = None
    edited_at: datetime | None = None
    position: int | None = None

    @property
    def member(self) -> str | None:
        """Who wrote it: their id where the forum gives one, since a name can be shared or changed."""
        return f"id\n{self.author_id}" if self.author_id else self.author

    def shares_author(self, other: "Reply") -> bool:
        """Tell whether one member wrote both posts, by the ids or, where one has none, by the names."""
        if self.author_id and other.author_id:
            return self.author_id == other.author_id
        return self.author is not None and self.author == other.author


@dataclass(frozen=True, slots=True)
class Thread:
    """An opening post with its replies, in the forum's order."""

    id: str
    title: str
    source: str = DEFAULT_SOURCE
    body: str = ""
    car: str | None = None
    author: str | None = None
    created_at: datetime | None = None
    url: str | None = None
    is_question: bool | None = None
    score: int | None = None
    reply_count: int | None = None
    author_id: str | None = None
    edited_at: datetime | None = None
    post_id: str | None = None  # the opening post's own id and position, where each post has one
    position: int | None = None
    orphaned: bool = False  # the opening post has not been imported, and the earliest reply stands in for it
    reply_to: str | None = None  # these two are that reply's, for when it takes its own place again
    accepted: bool = False
    replies: tuple[Reply, ...] = ()

    @property
    def key(self) -> ThreadKey:
        """The thread's identity."""
        return ThreadKey(self.source, self.id)

    @property
    def opening(self) -> Reply:
        """The opening post, without the id and the score, which count for replies only."""
        return Reply(self.body, author=self.author, created_at=self.created_at, author_id=self.author_id)

    @property
    def posts(self) -> tuple[Reply, ...]:
        """The opening post, then the replies."""
        return (self.opening, *self.replies)

    def identify_post(self, post: Reply) -> str:
        """Give a post an id that survives reordering, and changes when its text does."""
        return make_id(self.source, self.id, post.author, post.body)
