"""The drafts of one thread, laid over what is stored of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from core.importing.drafts import Draft, make_title
from core.importing.records import Extent
from core.importing.report import ImportReport
from core.threads import Reply, Thread


def merge_drafts(stored: Thread | None, drafts: list[Draft], report: ImportReport) -> Thread | None:
    """Build a thread from its last opening post and all its replies, or skip replies that have no thread."""
    thread, replies = stored, list(stored.replies if stored else ())
    openings = [draft for draft in drafts if draft.extent in (Extent.WHOLE, Extent.OPENING)]
    added: list[Reply] = []
    for draft in openings:
        if draft is not openings[-1]:
            report.skip(draft.place, "its id comes again later")
        thread = draft.thread
        if draft.extent is Extent.WHOLE:
            replies, added = list(thread.replies), []
        else:
            added += thread.replies
    for draft in drafts:
        posts = draft.thread.replies if draft.extent in (Extent.REPLIES, Extent.POSTS) else ()
        if draft.extent is Extent.POSTS and (first := next((post for post in posts if post.body), None)):
            thread = thread or _open_thread(draft.thread, first)
            posts = tuple(post for post in posts if (post.author, post.body) != (thread.author, thread.body))
        if thread:
            added += posts
        else:
            for _ in filter(lambda post: post.body, posts):
                report.skip(draft.place, "its thread is neither in this import nor stored", "reply")
    if thread is None or not (replies or added):
        return thread
    return replace(thread, replies=tuple(reply for reply in _merge_replies(replies, added) if reply.body))


def _open_thread(blank: Thread, post: Reply) -> Thread:
    title = make_title(post.body) or post.body
    return replace(blank, title=title, body=post.body, author=post.author, created_at=post.created_at, score=post.score)


def _merge_replies(known: list[Reply], added: list[Reply]) -> Iterable[Reply]:
    """Replace the replies that are known, and add the rest in order of time."""
    merged = _index_replies(known) | _index_replies({reply.id or n: reply for n, reply in enumerate(added)}.values())
    if added and all(reply.created_at for reply in merged.values()):
        return sorted(merged.values(), key=lambda reply: reply.created_at or datetime.min)
    return merged.values()


def _index_replies(replies: Iterable[Reply]) -> dict[tuple[object, int], Reply]:
    """Key replies by id or content. A copy with an id is dropped, but two without may be "yes" said twice."""
    seen: Counter[object] = Counter()
    indexed: dict[tuple[object, int], Reply] = {}
    for reply in replies:
        identity = reply.id or (reply.author, reply.created_at, reply.body)
        if not (reply.id and indexed.get((identity, 0)) == reply):
            indexed[identity, seen[identity]] = reply
            seen[identity] += 1
    return indexed
