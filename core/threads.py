"""A forum's threads and replies, and their stable identity."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from json.encoder import encode_basestring_ascii
from typing import NamedTuple

DEFAULT_SOURCE = "default"


def make_id(*parts: str | None) -> str:
    """Hash some strings into a short id that is the same in every run."""
    # This is json.dumps(parts), which takes several times as long.
    spelled = f"[{', '.join(['null' if part is None else encode_basestring_ascii(part) for part in parts])}]"
    return hashlib.blake2b(spelled.encode(), digest_size=8).hexdigest()


class ThreadKey(NamedTuple):
    """A thread's identity: equal ids from two sources are two threads."""

    source: str
    id: str


@dataclass(frozen=True, slots=True)
class Reply:
    """A post under a thread. `id` and `reply_to` are the forum's own, and times are naive UTC."""

    body: str
    id: str | None = None
    author: str | None = None
    created_at: datetime | None = None
    score: int | None = None
    accepted: bool = False
    reply_to: str | None = None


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
    replies: tuple[Reply, ...] = ()

    @property
    def key(self) -> ThreadKey:
        """The thread's identity."""
        return ThreadKey(self.source, self.id)

    @property
    def posts(self) -> tuple[Reply, ...]:
        """The opening post's body, then the replies."""
        return (Reply(self.body, author=self.author, created_at=self.created_at), *self.replies)

    def identify_post(self, post: Reply) -> str:
        """Give a post an id that survives reordering, and changes when its text does."""
        return make_id(self.source, self.id, post.author, post.body)
