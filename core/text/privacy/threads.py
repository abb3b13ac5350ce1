"""Threads and their addresses with details masked: what mining, answers and screens read, so that none shows one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import count
from typing import Any
from urllib.parse import unquote

from core.text.privacy import find_details, mask_personal_details
from core.text.privacy.context import DIGITS, PLAIN, PrivacyWords
from core.threads import Reply, Thread, make_id

BLANK = "x"  # forums find a thread by its number, and redirect from any words beside it
SHORTEST_PIECE = 3  # letters of a detail that a slug's cut has left

_HOST = re.compile(r"(?:[a-z][a-z0-9+.-]*:)?//[^/?#]*", re.IGNORECASE)
_CHARACTER = re.compile(r"%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}|.", re.IGNORECASE | re.DOTALL)
_BETWEEN = r"(?:[^\w/?&]|_|at|dot|plus){0,5}"  # what a slug makes of a detail's punctuation

_REPLY_FIELDS = [field.name for field in fields(Reply)]
_THREAD_FIELDS = [field.name for field in fields(Thread)]


def _spell(text: str) -> str:
    return text.translate(PLAIN).translate(DIGITS).lower()


def _find_spellings(detail: str, path: str) -> Iterator[range]:
    """Find a detail's letters in a path, whole or as far as a slug that was cut short holds them."""
    letters = [letter for letter in _spell(detail) if letter.isalnum()]
    # A slug may drop or transliterate a Chinese character, as that of a plate.
    latin = [letter for letter in letters if letter.isascii()]
    for spelling in filter(None, (letters, latin)):
        yield from (range(*found.span()) for found in re.finditer(_BETWEEN.join(spelling), path))
    for size in range(SHORTEST_PIECE, len(latin)):
        piece = rf"(?<=[^\W_][-_+ ])({_BETWEEN.join(latin[:size])})(?=[-_]?(?:$|[/?&#.]))"
        yield from (range(*found.span()) for found in re.finditer(piece, path))


def mask_url(url: str, title: str, thread_id: str, words: PrivacyWords) -> str | None:
    """Blank a title's details in its thread's address, or give None if no id is left there to find the thread by."""
    if not (details := [title[start:end] for start, end in find_details(title, words)]):
        return url
    host = found[0] if (found := _HOST.match(url)) else ""
    written = _CHARACTER.findall(url, len(host))
    path = "".join(_spell(unquote(character))[0] for character in written)
    blanked = {place for detail in dict.fromkeys(details) for span in _find_spellings(detail, path) for place in span}
    if not blanked:
        return url
    left = "".join(character for place, character in enumerate(path) if place not in blanked)
    if not re.search(rf"\d|(?<![^/=]){re.escape(thread_id.lower())}(?![^/&])", left):
        return None
    return host + "".join(
        character if place not in blanked else "" if place - 1 in blanked else BLANK
        for place, character in enumerate(written)
    )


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


def mask_car(value: str, words: PrivacyWords) -> str:
    """Take the details out of a `car` value, which may become a model's name."""
    return mask_personal_details(value, words, "").strip()


def _list_texts(thread: Thread) -> list[str | None]:
    return [thread.title, thread.body, thread.car, thread.url, *(reply.body for reply in thread.replies)]


def _hash_texts(thread: Thread, words: PrivacyWords) -> int:
    return int(make_id(words.version, *_list_texts(thread)), 16)


def seal_thread(thread: Thread, masked: MaskedThread, words: PrivacyWords) -> int:
    """Hash the texts of a thread that has nothing to mask, with the rules that found so, or else give 0."""
    return _hash_texts(thread, words) if _list_texts(thread) == _list_texts(masked) else 0


def _mask_post(thread: Thread, post: Reply, number: int, words: PrivacyWords | None) -> MaskedPost:
    values: dict[str, Any] = {name: getattr(post, name) for name in _REPLY_FIELDS}
    if words:
        values["body"] = mask_personal_details(post.body, words)
    return MaskedPost(**values, post_id=thread.identify_post(post), number=number)


def mask_thread(
    thread: Thread, words: PrivacyWords, numbers: Iterable[int] | None = None, stored: int | None = None, seal: int = 0
) -> MaskedThread:
    """Mask a thread. Where it holds only some of the `stored` replies, `numbers` tells which.

    A thread is not searched again if its `seal` still holds, which any change of its texts or of the rules ends.
    """
    if isinstance(thread, MaskedThread):
        return thread
    rules = None if seal and seal == _hash_texts(thread, words) else words
    first, numbered = (
        _mask_post(thread, thread.opening, 0, rules),
        zip(thread.replies, numbers or count(1), strict=False),
    )
    values: dict[str, Any] = {name: getattr(thread, name) for name in _THREAD_FIELDS}
    values["replies"] = tuple(_mask_post(thread, reply, number, rules) for reply, number in numbered)
    if rules:
        values |= {
            "title": mask_personal_details(thread.title, words),
            "body": first.body,
            "car": thread.car and mask_car(thread.car, words),
            "url": thread.url and mask_url(thread.url, thread.title, thread.id, words),
        }
    return MaskedThread(**values, first=first, stored_replies=len(thread.replies) if stored is None else stored)
