"""A stored thread as an agent reads it, with the quoted sentences marked."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from actions.replies import clean_text
from bot.console import Visit
from core.engine import Ending, read_ending, recall_quote
from core.threads import ThreadKey

POSTS_A_PAGE = 100


@dataclass(frozen=True, slots=True)
class ShownPost:
    """A post with its personal details masked. Every second one of its `pieces` is quoted."""

    pieces: list[str]
    by_asker: bool
    created_at: datetime | None
    score: int | None
    accepted: bool
    quoted: bool
    hidden: bool


@dataclass(frozen=True, slots=True)
class ShownThread:
    """One page of a thread. `unstored` counts the replies that only the forum has. `ending` heads every page."""

    key: ThreadKey
    title: str
    url: str | None
    car: str | None
    replies: int
    unstored: int
    posts: list[ShownPost]
    page: int
    pages: int
    solved: bool
    ending: Ending | None


def split_quoted(body: str, sentences: tuple[str, ...]) -> list[str]:
    """Cut a text so that every second piece is one of some sentences."""
    longest_first = sorted(map(clean_text, sentences), key=len, reverse=True)
    return re.split(f"({'|'.join(map(re.escape, longest_first))})", body) if sentences else [body]


def show_thread(visit: Visit, key: ThreadKey, quote_id: str = "", page: int = 0) -> ShownThread | None:
    """Read a page of a thread, by default the one that holds a quote."""
    snapshot, key = visit.snapshot, ThreadKey(*(part.replace("\0", "") for part in key))
    if not (head := visit.snapshot.read_thread(key, numbers=())):
        return None
    quoted, hidden = recall_quote(snapshot, key, quote_id) if quote_id else None, visit.snapshot.curation.hidden
    pages = head.stored_replies // POSTS_A_PAGE + 1
    page = min(max(page, 1), pages) if page or not quoted else quoted.post.number // POSTS_A_PAGE + 1
    numbers = range((page - 1) * POSTS_A_PAGE, page * POSTS_A_PAGE)
    thread, posts = visit.snapshot.read_thread(key, numbers) or head, []
    for post in thread.posts:
        own = quoted if quoted and quoted.post.number == post.number else None
        if post.number in numbers and (body := clean_text(post.body)):
            by_asker = not post.number or post.shares_author(thread.opening)
            pieces, is_hidden = split_quoted(body, own.sentences if own else ()), post.post_id in hidden
            posts.append(ShownPost(pieces, by_asker, post.created_at, post.score, post.accepted, bool(own), is_hidden))
    counts = thread.stored_replies, thread.unstored_replies
    solved, ending = read_ending(snapshot, key, visit.language)
    ending = ending and replace(ending, text=clean_text(ending.text))
    title = clean_text(thread.title)
    return ShownThread(key, title, thread.url, thread.car, *counts, posts, page, pages, solved, ending)
