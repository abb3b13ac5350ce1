"""Threads with their details masked: what mining, answers and screens read, so that none of them can show a detail.

A post is masked whole, before any sentence or clip is cut from it. An element's spans count in the masked text.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from itertools import count
from typing import Any

from core.text.privacy import mask_personal_details
from core.text.privacy.urls import mask_url
from core.threads import Reply, Thread

_REPLY_FIELDS = [field.name for field in fields(Reply)]
_THREAD_FIELDS = [field.name for field in fields(Thread)]


@dataclass(frozen=True, slots=True, kw_only=True)
class MaskedPost(Reply):
    """A post as it may be shown. Its id is that of what was written, so it stays hidden when the masking changes."""

    post_id: str
    number: int  # among the thread's posts, where the opening one is 0


@dataclass(frozen=True, slots=True, kw_only=True)
class MaskedThread(Thread):
    """A thread as it may be shown, with all of its `stored_replies` or some."""

    first: MaskedPost
    replies: tuple[MaskedPost, ...] = ()
    stored_replies: int

    @property
    def opening(self) -> MaskedPost:
        """The opening post."""
        return self.first

    @property
    def posts(self) -> tuple[MaskedPost, ...]:
        """The opening post, then the replies."""
        return (self.first, *self.replies)

    @property
    def unstored_replies(self) -> int:
        """How many more replies the forum has than Carlore holds."""
        return max((self.reply_count or 0) - self.stored_replies, 0)

    def identify_post(self, post: Reply) -> str:
        """Give the id that a post has in the stored thread."""
        return post.post_id if isinstance(post, MaskedPost) else Thread.identify_post(self, post)


def mask_car(value: str) -> str:
    """Take the details out of a `car` value, which may become a model's name."""
    return mask_personal_details(value, "").strip()


def _mask_post(thread: Thread, post: Reply, number: int) -> MaskedPost:
    values: dict[str, Any] = {name: getattr(post, name) for name in _REPLY_FIELDS}
    values["body"] = mask_personal_details(post.body)
    return MaskedPost(**values, post_id=thread.identify_post(post), number=number)


def mask_thread(thread: Thread, numbers: Iterable[int] | None = None, stored: int | None = None) -> MaskedThread:
    """Mask a thread. Where it holds only some of the `stored` replies, `numbers` tells which."""
    if isinstance(thread, MaskedThread):
        return thread
    first, numbered = _mask_post(thread, thread.opening, 0), zip(thread.replies, numbers or count(1), strict=False)
    values: dict[str, Any] = {name: getattr(thread, name) for name in _THREAD_FIELDS}
    values |= {
        "title": mask_personal_details(thread.title),
        "body": first.body,
        "car": thread.car and mask_car(thread.car),
        "url": thread.url and mask_url(thread.url, thread.title, thread.id),
        "replies": tuple(_mask_post(thread, reply, number) for reply, number in numbered),
    }
    return MaskedThread(**values, first=first, stored_replies=len(thread.replies) if stored is None else stored)
